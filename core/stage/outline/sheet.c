// What an outline keeps of a clip's fields, and the name that it makes from them.
#include "draft.h"

#include <stdlib.h>
#include <string.h>

typedef struct Gathering {
    Draft *draft;
    ScrimSettings settings;
    int next_setting;
    SCRIM_ARRAY(Field) fields;
    SCRIM_ARRAY(double) seconds;
} Gathering;

static const char *joined(Draft *draft, const char *first, const char *between, const char *last) {
    const char *text = scrim_draft_check(
        draft, scrim_arena_format(&draft->scratch, "%s%s%s", first, *first ? between : "", last));
    return text ? text : "";
}

static ScrimValue copy_value(Draft *draft, const ScrimProperty *property, ScrimValue value) {
    if (property->type != SCRIM_PROPERTY_DATA) {
        value.text = scrim_draft_text(draft, value.text);
    } else if (value.data) {
        value.data = scrim_data_copy(value.data, draft->arena);
        draft->has_failed = draft->has_failed || !value.data;
    }
    return value;
}

static ScrimSetting copy_setting(Draft *draft, ScrimSetting setting) {
    const ScrimProperty *property = setting.slot.property;
    ScrimKey *keys = NULL;
    if (setting.keys.count > 0) {
        keys =
            scrim_draft_check(draft, SCRIM_NEW(draft->arena, ScrimKey, (size_t)setting.keys.count));
    }
    for (int index = 0; keys && index < setting.keys.count; index++) {
        keys[index] = setting.keys.items[index];
        keys[index].value = copy_value(draft, property, keys[index].value);
    }
    setting.value = copy_value(draft, property, setting.value);
    setting.keys.items = keys;
    return setting;
}

static void add_field(Gathering *gathering, Field field) {
    gathering->draft->has_failed |= !SCRIM_PUSH(gathering->fields, field);
}

static void add_key(Gathering *gathering, double seconds) {
    gathering->draft->has_failed |= !SCRIM_PUSH(gathering->seconds, seconds);
}

/// Settings are read in the order of the fields, so two of one name in two groups are told apart.
/// A sky may go by its group's name.
static ScrimSetting next_keyed(Gathering *gathering, const char *name) {
    for (int index = gathering->next_setting; index < gathering->settings.count; index++) {
        const ScrimSetting *setting = &gathering->settings.items[index];
        const ScrimProperty *row = setting->slot.property;
        if (setting->keys.count > 0 &&
            (strcmp(row->name, name) == 0 || row->type == SCRIM_PROPERTY_SKY)) {
            gathering->next_setting = index + 1;
            return copy_setting(gathering->draft, *setting);
        }
    }
    return (ScrimSetting){0};
}

static const char *item_name(Draft *draft, const char *list, int item) {
    const char *name =
        scrim_draft_check(draft, scrim_arena_format(&draft->scratch, "%s.%d", list, item + 1));
    return name ? name : "";
}

static bool is_record(const ScrimData *data) {
    return data->type == SCRIM_DATA_TABLE && data->field_count > 0 && data->item_count == 0;
}

static bool is_list_of_records(const ScrimData *data) {
    bool is_list = scrim_data_is_list(data, -1) && data->item_count > 0;
    for (int item = 0; is_list && item < data->item_count; item++) {
        is_list = is_record(&data->items[item]);
    }
    return is_list;
}

static void gather_written(Gathering *gathering, const ScrimData *table, const char *path) {
    Draft *draft = gathering->draft;
    for (int index = 0; table->type == SCRIM_DATA_TABLE && index < table->field_count; index++) {
        const ScrimData *data = &table->fields[index];
        Field field = {.name = data->name, .written = data};
        if (*path) {
            field.name = scrim_draft_text(draft, joined(draft, path, ".", data->name));
        }
        if (is_record(data)) {
            gather_written(gathering, data, field.name);
            continue;
        }
        if (is_list_of_records(data)) {
            for (int item = 0; item < data->item_count; item++) {
                gather_written(gathering, &data->items[item], item_name(draft, field.name, item));
            }
            continue;
        }
        ScrimError told_when_read;
        if (data->type == SCRIM_DATA_KEYS && scrim_keys_check(data, &told_when_read)) {
            field.setting = next_keyed(gathering, data->name);
            for (int key = 0; key < data->item_count; key++) {
                add_key(gathering, data->items[key].items[0].numbers[0]);
            }
        }
        add_field(gathering, field);
    }
}

/// The name of the row at this offset, after those of the groups that hold it; or NULL.
static const char *path_of(Draft *draft, const ScrimProperty *table, ScrimSlot wanted) {
    ScrimSlot slot;
    for (int index = 0; (slot = scrim_properties_at(table, index)).property; index++) {
        if (slot.property == wanted.property && slot.offset == wanted.offset) {
            return slot.property->name;
        }
        if (slot.property->type == SCRIM_PROPERTY_GROUP && slot.offset <= wanted.offset) {
            ScrimSlot inner = {wanted.property, wanted.offset - slot.offset};
            const char *name = slot.property->name;
            size_t size = slot.property->item_size;
            if (inner.offset < slot.property->most_items * size) {
                name = item_name(draft, name, (int)(inner.offset / size));
                inner.offset %= size;
            } else if (size > 0 && inner.offset == slot.property->most_items * size) {
                return name;
            }
            const char *rest = path_of(draft, slot.property->table, inner);
            if (rest) {
                return joined(draft, name, ".", rest);
            }
        }
    }
    return NULL;
}

static const ScrimValue *gather_series(Draft *draft, const Use *use, int index) {
    ScrimValue *series =
        scrim_draft_check(draft, SCRIM_NEW(draft->arena, ScrimValue, (size_t)use->clip.repeats));
    int first_tick = use->cue->started;
    for (; series && use; use = use->next_repeat ? &draft->uses.items[use->next_repeat] : NULL) {
        const ScrimSetting *setting = &use->cue->settings.items[index];
        series[use->cue->started - first_tick] =
            copy_value(draft, setting->slot.property, setting->value);
    }
    return series;
}

static void gather_settings(Gathering *gathering, const Use *use) {
    Draft *draft = gathering->draft;
    const ScrimKind *kind =
        use->cue->kind == SCRIM_CLIP_SET
            ? &SCRIM_OBJECT_KINDS[scrim_stage_kind(draft->stage, use->cue->target)]
            : &SCRIM_PUSH_OPTIONS;
    for (int index = 0; index < gathering->settings.count; index++) {
        ScrimSetting setting = gathering->settings.items[index];
        const char *path = path_of(draft, kind->table, setting.slot);
        add_field(
            gathering,
            (Field){.name = scrim_draft_text(draft, path ? path : setting.slot.property->name),
                    .setting = copy_setting(draft, setting),
                    .series = use->next_repeat ? gather_series(draft, use, index) : NULL});
        for (int key = 0; key < setting.keys.count; key++) {
            add_key(gathering, setting.keys.items[key].time);
        }
    }
}

/// A field's text, or the name that leads a point such as { "mira/head", { 0, 0, 1 } }.
static const char *text_of(const ScrimData *fields, const char *name) {
    const ScrimData *data = scrim_data_field(fields, name);
    data = data && data->type == SCRIM_DATA_TABLE && data->item_count > 0 ? data->items : data;
    return data && data->type == SCRIM_DATA_TEXT && *data->text ? data->text : NULL;
}

static const char *number_text(Draft *draft, const ScrimData *number) {
    const char *text = scrim_arena_format(&draft->scratch, "%.4g", number->numbers[0]);
    draft->has_failed = draft->has_failed || !text;
    return text ? text : "";
}

static const char *name_shot(Draft *draft, const ScrimData *fields) {
    const ScrimData *lens = scrim_data_field(fields, "lens");
    const char *subject = text_of(fields, "look_at");
    if (!lens || lens->type != SCRIM_DATA_NUMBER) {
        return subject ? subject : "shot";
    }
    const char *length = joined(draft, number_text(draft, lens), " ", "mm");
    return joined(draft, subject ? subject : "", ", ", length);
}

/// The fields that say what a clip is, the most telling first.
static const char *name_by_field(Draft *draft, const Cue *cue) {
    static const char *const WORDS[] = {"name", "text", "animation", "point", "parent", "type"};
    static const char *const FILES[] = {"file", "timeline", "preset"};
    const ScrimData *fields = cue->clip->fields;
    if (cue->kind == SCRIM_CLIP_SHOT && !text_of(fields, "name")) {
        return name_shot(draft, fields);
    }
    for (int index = 0; index < SCRIM_COUNT(WORDS); index++) {
        if (text_of(fields, WORDS[index])) {
            return text_of(fields, WORDS[index]);
        }
    }
    for (int index = 0; index < SCRIM_COUNT(FILES); index++) {
        const char *path = text_of(fields, FILES[index]);
        if (path) {
            return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
        }
    }
    return NULL;
}

/// A list of what it sets. In a preset that is its lights, and not each of their values.
static const char *name_by_list(Gathering *gathering, const Cue *cue) {
    static const char *const UNTELLING[] = {"target", "seed", "direction", "point", NULL};
    const char *list = "", *last = "";
    for (int index = 0; index < gathering->fields.count && index < 12; index++) {
        const char *name = gathering->fields.items[index].name;
        if (scrim_names_find(UNTELLING, name) >= 0 ||
            scrim_properties_find(SCRIM_SPAN_PROPERTIES, name).property) {
            continue;
        }
        name += cue->kind == SCRIM_CLIP_LIGHTING && strchr(name, '.') ? strcspn(name, ".") + 1 : 0;
        const char *word = scrim_draft_check(
            gathering->draft,
            scrim_arena_format(&gathering->draft->scratch, "%.*s", (int)strcspn(name, "."), name));
        if (word && strcmp(word, last) != 0) {
            list = joined(gathering->draft, list, ", ", word);
            const ScrimData *data = gathering->fields.items[index].written;
            if (data && data->type == SCRIM_DATA_NUMBER && !strchr(name, '.')) {
                list = joined(gathering->draft, list, " ", number_text(gathering->draft, data));
            }
            last = word;
        }
    }
    // One keyed field, such as a wind's "speed", says less than the kind does.
    bool is_bare = cue->kind != SCRIM_CLIP_SET && cue->kind != SCRIM_CLIP_PARAM_EDIT &&
                   cue->kind != SCRIM_CLIP_LIGHTING && !strchr(list, ' ');
    return *list && !is_bare ? list : SCRIM_CLIP_KINDS[cue->kind]->name;
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Sheet *keep_sheet(Gathering *gathering, const Cue *cue) {
    Draft *draft = gathering->draft;
    bool lists = !cue->clip || cue->kind == SCRIM_CLIP_SET;
    const char *name = lists ? NULL : name_by_field(draft, cue);
    const ScrimData *cast = name ? scrim_data_field(cue->clip->fields, "cast") : NULL;
    // One timeline is often played for several actors at once.
    if (cast && cast->type == SCRIM_DATA_TABLE && cast->field_count > 0 &&
        cast->fields->type == SCRIM_DATA_TEXT) {
        name = joined(draft, name, " for ", cast->fields->text);
    }
    const ScrimSetting *preset =
        cue->kind == SCRIM_CLIP_LIGHTING
            ? scrim_settings_find(cue->settings, offsetof(ClipValues, preset.name))
            : NULL;
    name = preset ? preset->value.text : name;
    Sheet sheet = {.name = scrim_draft_text(draft, name ? name : name_by_list(gathering, cue)),
                   .field_count = gathering->fields.count,
                   .key_count = gathering->seconds.count};
    if (sheet.field_count > 0) {
        sheet.fields =
            scrim_draft_check(draft, scrim_arena_copy(draft->arena, gathering->fields.items,
                                                      (size_t)sheet.field_count, sizeof(Field)));
    }
    if (sheet.key_count > 0) {
        qsort(gathering->seconds.items, (size_t)sheet.key_count, sizeof(double), compare_seconds);
        sheet.key_seconds =
            scrim_draft_check(draft, scrim_arena_copy(draft->arena, gathering->seconds.items,
                                                      (size_t)sheet.key_count, sizeof(double)));
    }
    return scrim_draft_check(draft, scrim_arena_copy(draft->arena, &sheet, 1, sizeof sheet));
}

const Sheet *scrim_draft_sheet(Draft *draft, const Use *use) {
    const Cue *cue = use->cue;
    // A `set` has its settings only once it is bound.
    uint64_t key = (uintptr_t)cue->clip + cue->is_bound;
    Sheet *sheet = cue->clip ? scrim_draft_recall(draft, key) : NULL;
    if (sheet) {
        return sheet;
    }
    Gathering gathering = {.draft = draft, .settings = cue->settings};
    const ScrimData *fields = cue->clip ? scrim_data_copy(cue->clip->fields, draft->arena) : NULL;
    if (fields) {
        gather_written(&gathering, fields, "");
    } else if (cue->clip) {
        draft->has_failed = true;
    } else {
        gather_settings(&gathering, use);
    }
    sheet = draft->has_failed ? NULL : keep_sheet(&gathering, cue);
    scrim_draft_keep(draft, key, cue->clip ? sheet : NULL);
    scrim_free(gathering.fields.items);
    scrim_free(gathering.seconds.items);
    return draft->has_failed ? NULL : sheet;
}
