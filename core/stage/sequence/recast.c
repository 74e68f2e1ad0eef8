// `cast`: a timeline is copied with other names in its clips, so nothing that plays it need know.
#include "values.h"

#include <string.h>

/// All text in these fields names objects, as it does in any field whose type is a point.
static const char *const NAMING_FIELDS[] = {"actor", "origin", "parent", "path", "target", NULL};

typedef struct Casting {
    const ScrimData *cast;
    ScrimArena *arena;
    int renamed; ///< Names, so far.
    bool lacks_memory;
} Casting;

static void *copy_of(Casting *casting, const void *items, int count, size_t item_size) {
    void *copy =
        count > 0 ? scrim_arena_copy(casting->arena, items, (size_t)count, item_size) : NULL;
    casting->lacks_memory = casting->lacks_memory || (count > 0 && !copy);
    return copy;
}

/// A whole name in the cast, such as "he/cape", goes before the name of its object.
static const char *rename_text(Casting *casting, const char *name) {
    const ScrimData *role = scrim_data_field(casting->cast, name);
    size_t length = role ? strlen(name) : strcspn(name, "/");
    for (int index = 0; !role && name[length] && index < casting->cast->field_count; index++) {
        const ScrimData *field = &casting->cast->fields[index];
        role = strncmp(field->name, name, length) == 0 && !field->name[length] ? field : NULL;
    }
    if (!role) {
        return name;
    }
    const char *renamed = scrim_arena_format(casting->arena, "%s%s", role->text, name + length);
    casting->renamed++;
    casting->lacks_memory = casting->lacks_memory || !renamed;
    return renamed ? renamed : name;
}

/// Renames within a list of names or points. What has no name to change is shared, not copied.
static ScrimData rename_value(Casting *casting, ScrimData value, bool is_key) {
    if (value.type == SCRIM_DATA_TEXT) {
        value.text = rename_text(casting, value.text);
    }
    if (value.type != SCRIM_DATA_TABLE && value.type != SCRIM_DATA_KEYS) {
        return value;
    }
    ScrimData *items = NULL;
    // The third item of a key is its ease.
    for (int index = 0; index < value.item_count && !(is_key && index == 2); index++) {
        int before = casting->renamed;
        ScrimData item = rename_value(casting, value.items[index], value.type == SCRIM_DATA_KEYS);
        if (!items && casting->renamed > before) {
            items = copy_of(casting, value.items, value.item_count, sizeof *items);
        }
        if (items) {
            items[index] = item;
        }
    }
    value.items = items ? items : value.items;
    return value;
}

static ScrimData rename_fields(Casting *casting, ScrimData record, const ScrimProperty *table);

static ScrimData rename_list(Casting *casting, ScrimData list, const ScrimProperty *table) {
    ScrimData *items = copy_of(casting, list.items, list.item_count, sizeof *items);
    for (int index = 0; items && index < list.item_count; index++) {
        items[index] = rename_fields(casting, items[index], table);
    }
    list.items = items ? items : list.items;
    return list;
}

/// `table` describes the fields, or is NULL.
static ScrimData rename_fields(Casting *casting, ScrimData record, const ScrimProperty *table) {
    ScrimData *fields = NULL;
    for (int index = 0; record.type == SCRIM_DATA_TABLE && index < record.field_count; index++) {
        ScrimData field = record.fields[index];
        const ScrimProperty *row = table ? scrim_properties_find(table, field.name).property : NULL;
        int before = casting->renamed;
        if (scrim_names_find(NAMING_FIELDS, field.name) >= 0 ||
            (row && (row->type == SCRIM_PROPERTY_POINT || row->type == SCRIM_PROPERTY_DISTANCE))) {
            field = rename_value(casting, field, false);
        } else if (row && row->most_items > 0) {
            field = rename_list(casting, field, row->table);
        } else if (row && row->type == SCRIM_PROPERTY_GROUP) {
            field = rename_fields(casting, field, row->table);
        } else if (strcmp(field.name, "affects") == 0) {
            field = rename_fields(casting, field, NULL);
        }
        if (!fields && casting->renamed > before) {
            fields = copy_of(casting, record.fields, record.field_count, sizeof *fields);
        }
        if (fields) {
            fields[index] = field;
        }
    }
    if (fields) {
        record.fields = fields;
    }
    return record;
}

static const ScrimTimeline *recast(Casting *casting, const ScrimTimeline *timeline,
                                   ScrimError *error);

static const ScrimClip *recast_clip(Casting *casting, const ScrimClip *clip, ScrimError *error) {
    int before = casting->renamed;
    ScrimData fields = rename_fields(casting, *clip->fields, clip->kind->table);
    const ScrimClip *renamed =
        casting->renamed > before
            ? scrim_clip_make(clip->kind, &fields, clip->source, casting->arena, error)
            : clip;
    if (!renamed || !clip->nesting) {
        return renamed;
    }
    ScrimClip *copy = copy_of(casting, renamed, 1, sizeof *copy);
    ScrimNesting *nesting = copy_of(casting, clip->nesting, 1, sizeof *nesting);
    if (!copy || !nesting) {
        return NULL;
    }
    copy->nesting = nesting;
    nesting->timeline = recast(casting, nesting->timeline, error);
    return nesting->timeline ? copy : NULL;
}

static const ScrimTimeline *recast(Casting *casting, const ScrimTimeline *timeline,
                                   ScrimError *error) {
    ScrimTimeline *copy = copy_of(casting, timeline, 1, sizeof *copy);
    ScrimEntry *entries =
        copy_of(casting, timeline->entries, timeline->entry_count, sizeof *entries);
    if (!copy) {
        return NULL;
    }
    for (int index = 0; entries && index < timeline->entry_count; index++) {
        entries[index].clip = recast_clip(casting, entries[index].clip, error);
        if (!entries[index].clip) {
            return NULL;
        }
    }
    copy->entries = entries;
    return copy;
}

static bool check_cast(const ScrimData *cast, ScrimError *error) {
    if (cast->type != SCRIM_DATA_TABLE || cast->item_count > 0) {
        scrim_data_mismatch(cast, "a table such as { he = \"ren\" }", error);
        scrim_error_prefix(error, "cast ");
        return false;
    }
    for (int index = 0; index < cast->field_count; index++) {
        const ScrimData *role = &cast->fields[index];
        if (role->type != SCRIM_DATA_TEXT || !role->text[0]) {
            scrim_data_mismatch(role, "an object or its name", error);
            scrim_error_prefix(error, "in cast, %s ", role->name);
            return false;
        }
    }
    return true;
}

const ScrimTimeline *scrim_timeline_recast(const ScrimTimeline *timeline, const ScrimData *cast,
                                           ScrimArena *arena, ScrimError *error) {
    if (!cast) {
        return timeline;
    }
    Casting casting = {.cast = cast, .arena = arena};
    const ScrimTimeline *copy = check_cast(cast, error) ? recast(&casting, timeline, error) : NULL;
    return !casting.lacks_memory || SCRIM_FAIL_MEMORY(error) ? copy : NULL;
}
