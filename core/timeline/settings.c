#include <scrim/timeline/settings.h>

#include <string.h>

typedef struct Reader {
    ScrimPurpose purpose;
    const char *file;
    ScrimArena *arena;
    SCRIM_ARRAY(ScrimSetting) settings;
    ScrimError *error;
} Reader;

static bool read_table(Reader *reader, const ScrimData *fields, ScrimReading reading,
                       size_t offset);

static bool read_keys(Reader *reader, const ScrimData *field, ScrimSetting *setting) {
    const ScrimProperty *property = setting->slot.property;
    if (!scrim_property_takes_keys(property)) {
        return SCRIM_FAIL(reader->error, SCRIM_ERROR_VALUE, "takes no keys; it must be %s",
                          scrim_property_form(property));
    }
    if (reader->purpose == SCRIM_PURPOSE_MAKE) {
        return SCRIM_FAIL(reader->error, SCRIM_ERROR_VALUE,
                          "takes no keys here; give them to :set or to a set clip");
    }
    if (!scrim_keys_read(property, field, reader->file, reader->arena, &setting->keys,
                         reader->error)) {
        return false;
    }
    setting->value = setting->keys.items[0].value;
    return true;
}

/// A member that follows another goes first, so that it blends from where its leader was.
static bool add_setting(Reader *reader, ScrimSetting setting) {
    if (!SCRIM_PUSH(reader->settings, setting)) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    if (setting.slot.property->leader != 0) {
        ScrimSetting *items = reader->settings.items;
        memmove(items + 1, items, (size_t)(reader->settings.count - 1) * sizeof *items);
        items[0] = setting;
    }
    return true;
}

static bool read_value(Reader *reader, const ScrimData *field, ScrimSlot slot) {
    ScrimSetting setting = {.slot = slot};
    if (slot.property->fixed && reader->purpose == SCRIM_PURPOSE_CHANGE) {
        return SCRIM_FAIL(reader->error, SCRIM_ERROR_STATE,
                          "cannot change once the object is made; remove it and make another");
    }
    if (slot.property->type == SCRIM_PROPERTY_GROUP) {
        return SCRIM_FAIL_MISMATCH(field, scrim_property_form(slot.property), reader->error);
    }
    bool is_read = field->type == SCRIM_DATA_KEYS
                       ? read_keys(reader, field, &setting)
                       : scrim_property_read(slot.property, field, reader->file, reader->arena,
                                             &setting.value, reader->error);
    return is_read && add_setting(reader, setting);
}

static bool is_record(const ScrimData *data) {
    return data->type == SCRIM_DATA_TABLE && data->item_count == 0;
}

/// The count is a setting too, so that an empty list differs from none.
static bool read_list(Reader *reader, const ScrimData *list, ScrimSlot slot) {
    static const ScrimProperty COUNT = {.name = "count", .type = SCRIM_PROPERTY_INTEGER};
    const ScrimProperty *row = slot.property;
    if (!scrim_data_is_list(list, -1)) {
        scrim_data_mismatch(list, "a list of tables, such as { { ... }, { ... } }", reader->error);
        scrim_error_prefix(reader->error, "%s ", row->name);
        return false;
    }
    if (list->item_count > row->most_items) {
        return SCRIM_FAIL(reader->error, SCRIM_ERROR_LIMIT, "%s lists %d, and the limit is %d",
                          row->name, list->item_count, row->most_items);
    }
    for (int index = 0; index < list->item_count; index++) {
        const ScrimData *item = &list->items[index];
        if (!is_record(item)) {
            scrim_data_mismatch(item, scrim_property_form(row), reader->error);
            scrim_error_prefix(reader->error, "%s[%d] ", row->name, index + 1);
            return false;
        }
        if (!read_table(reader, item, (ScrimReading){.table = row->table},
                        slot.offset + index * row->item_size)) {
            scrim_error_prefix(reader->error, "in %s[%d], ", row->name, index + 1);
            return false;
        }
    }
    ScrimSlot count = {&COUNT, slot.offset + row->most_items * row->item_size};
    return add_setting(reader, (ScrimSetting){count, {.numbers = {list->item_count}}, {0}});
}

static bool has_keyed_part(const ScrimData *field) {
    bool is_keyed = false;
    for (int index = 0; is_record(field) && index < field->field_count; index++) {
        is_keyed |= field->fields[index].type == SCRIM_DATA_KEYS;
    }
    return is_keyed;
}

/// Each part gets a setting of its own, and one that is left out is 0.
static bool read_keyed_blush(Reader *reader, const ScrimData *field, size_t offset) {
    static const ScrimProperty PARTS[] = {
        {.name = "cheeks", .type = SCRIM_PROPERTY_NUMBER, .offset = 0, .high = 1},
        {.name = "ears", .type = SCRIM_PROPERTY_NUMBER, .offset = sizeof(double), .high = 1},
        {.name = "nose", .type = SCRIM_PROPERTY_NUMBER, .offset = 2 * sizeof(double), .high = 1},
        {0}};
    for (const ScrimProperty *part = PARTS; part->name; part++) {
        if (!scrim_data_field(field, part->name) &&
            !add_setting(reader, (ScrimSetting){.slot = {part, offset + part->offset}})) {
            return false;
        }
    }
    return read_table(reader, field, (ScrimReading){.table = PARTS}, offset);
}

static bool read_field(Reader *reader, const ScrimData *field, ScrimSlot slot) {
    if (slot.property->most_items > 0) {
        return read_list(reader, field, slot);
    }
    if (slot.property->has_shorthand && !is_record(field)) {
        ScrimSlot enabled = scrim_properties_find(slot.property->table, "enabled");
        enabled.offset += slot.offset;
        bool is_switch = enabled.property && field->type == SCRIM_DATA_BOOLEAN;
        slot = is_switch ? enabled : scrim_slot_of_shorthand(slot);
    }
    bool is_group = slot.property->type == SCRIM_PROPERTY_GROUP && is_record(field);
    bool is_split = slot.property->type == SCRIM_PROPERTY_BLUSH && has_keyed_part(field);
    ScrimReading inner = {.table = slot.property->table};
    if (is_group   ? read_table(reader, field, inner, slot.offset)
        : is_split ? read_keyed_blush(reader, field, slot.offset)
                   : read_value(reader, field, slot)) {
        return true;
    }
    scrim_error_prefix(reader->error, is_group || is_split ? "in %s, " : "%s ", field->name);
    return false;
}

static bool fail_unknown(const char *name, ScrimReading reading, ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = name};
    scrim_properties_offer(reading.table, &suggestion);
    if (reading.others) {
        scrim_properties_offer(reading.others, &suggestion);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "there is no field \"%s\"", name);
    scrim_suggestion_explain(&suggestion, "fields", error);
    return false;
}

static bool check_required(const ScrimData *fields, const ScrimProperty *table, ScrimError *error) {
    for (const ScrimProperty *row = table; row->type != SCRIM_PROPERTY_END; row++) {
        if (row->type == SCRIM_PROPERTY_INLINE && !check_required(fields, row->table, error)) {
            return false;
        }
        if (row->required && !scrim_data_field(fields, row->name)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the field \"%s\" is missing. %s",
                              row->name, row->documentation);
        }
    }
    return true;
}

static bool read_table(Reader *reader, const ScrimData *fields, ScrimReading reading,
                       size_t offset) {
    for (int index = 0; is_record(fields) && index < fields->field_count; index++) {
        const ScrimData *field = &fields->fields[index];
        ScrimSlot slot = scrim_properties_find(reading.table, field->name);
        if (slot.property) {
            slot.offset += offset;
            if (!read_field(reader, field, slot)) {
                return false;
            }
        } else if (!reading.open &&
                   !(reading.others &&
                     scrim_properties_find(reading.others, field->name).property)) {
            return fail_unknown(field->name, reading, reader->error);
        }
    }
    return reader->purpose == SCRIM_PURPOSE_CHANGE ||
           check_required(fields, reading.table, reader->error);
}

bool scrim_settings_read(const ScrimData *fields, ScrimReading reading, ScrimArena *arena,
                         ScrimSettings *settings, ScrimError *error) {
    if (fields->type != SCRIM_DATA_NIL && !is_record(fields)) {
        scrim_data_mismatch(fields, "a table of names and values, { name = value }", error);
        scrim_error_prefix(error, "the fields ");
        return false;
    }
    Reader reader = {reading.purpose, reading.file, arena, {0}, error};
    bool is_read = read_table(&reader, fields, reading, 0);
    *settings = (ScrimSettings){0};
    if (is_read && reader.settings.count > 0) {
        settings->items = scrim_arena_copy(arena, reader.settings.items,
                                           (size_t)reader.settings.count, sizeof(ScrimSetting));
        settings->count = settings->items ? reader.settings.count : 0;
        is_read = settings->items || SCRIM_FAIL_MEMORY(error);
    }
    scrim_free(reader.settings.items);
    return is_read;
}

ScrimValue scrim_setting_value(const ScrimSetting *setting, double seconds) {
    return setting->keys.count > 0
               ? scrim_keys_sample(setting->slot.property, setting->keys, seconds)
               : setting->value;
}

void scrim_settings_apply(ScrimSettings settings, double seconds, double weight, void *values) {
    for (int index = 0; index < settings.count; index++) {
        const ScrimSetting *setting = &settings.items[index];
        scrim_slot_blend(setting->slot, values, scrim_setting_value(setting, seconds), weight);
    }
}

bool scrim_settings_fill(const ScrimData *fields, const ScrimProperty *table, const char *file,
                         ScrimArena *arena, void *values, ScrimError *error) {
    ScrimReading reading = {.table = table, .purpose = SCRIM_PURPOSE_MAKE, .file = file};
    ScrimSettings settings;
    if (!scrim_settings_read(fields, reading, arena, &settings, error)) {
        return false;
    }
    scrim_properties_reset(table, values);
    scrim_settings_apply(settings, 0, 1, values);
    return true;
}

const ScrimSetting *scrim_settings_find(ScrimSettings settings, size_t offset) {
    for (int index = 0; index < settings.count; index++) {
        if (settings.items[index].slot.offset == offset) {
            return &settings.items[index];
        }
    }
    return NULL;
}
