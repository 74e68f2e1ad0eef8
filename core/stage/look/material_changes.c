#include "asset_store.h"
#include "internal.h"

#include <string.h>

const char *const SCRIM_CLOTH_MATERIAL_NAMES[] = {[CLOTH_MATERIAL_MAIN] = "cloth",
                                                  [CLOTH_MATERIAL_TRIM] = "trim",
                                                  [CLOTH_MATERIAL_ORNAMENT] = "ornament",
                                                  NULL};

typedef struct Reader {
    ScrimStage *stage;
    ScrimReading reading;
    const ScrimModel *model; ///< Or NULL.
    bool is_cloth;
    ScrimError *error;
} Reader;

/// The name of its material of this number, which may be empty; or NULL past the last.
static const char *material_name(const Reader *reader, int index) {
    if (!reader->model) {
        return reader->is_cloth ? SCRIM_CLOTH_MATERIAL_NAMES[index] : NULL;
    }
    if (index == reader->model->piece_count) {
        return NULL;
    }
    const char *name = reader->model->pieces[index].material->name;
    return name ? name : "";
}

static const char *find_material(const Reader *reader, const char *wanted) {
    const char *name;
    for (int index = 0; wanted[0] && (name = material_name(reader, index)); index++) {
        if (strcmp(name, wanted) == 0) {
            return name;
        }
    }
    return NULL;
}

/// Meshes may share a material, or its name, and a list should have that name once.
static bool is_among_first(const Reader *reader, int count, const char *name) {
    enum { MOST_COMPARED = 256 };
    for (int earlier = 0; earlier < count && earlier < MOST_COMPARED; earlier++) {
        if (strcmp(material_name(reader, earlier), name) == 0) {
            return true;
        }
    }
    return false;
}

static bool fail_unknown(const Reader *reader, const char *wanted) {
    ScrimSuggestion suggestion = {.wanted = wanted};
    const char *name;
    for (int index = 0; (name = material_name(reader, index)); index++) {
        scrim_suggestion_offer(&suggestion, is_among_first(reader, index, name) ? NULL : name);
    }
    for (int piece = 0; reader->model && piece < reader->model->piece_count; piece++) {
        int node = reader->model->pieces[piece].node;
        if (piece == 0 || node != reader->model->pieces[piece - 1].node) {
            name = reader->model->nodes[node].name;
            bool is_listed = name && is_among_first(reader, reader->model->piece_count, name);
            scrim_suggestion_offer(&suggestion, is_listed ? NULL : name);
        }
    }
    scrim_error_set(reader->error, SCRIM_ERROR_NAME, "there is no material or mesh \"%s\"", wanted);
    scrim_suggestion_explain(&suggestion, "names", reader->error);
    return false;
}

/// Its files are read now, so that a bad one is told with this line and not amid a render.
static bool read_settings(const Reader *reader, const ScrimData *fields, MaterialChange *change) {
    MaterialValues values;
    ScrimMaterial trial = scrim_material_default();
    if (scrim_settings_read(fields, reader->reading, &reader->stage->journal.arena,
                            &change->settings, reader->error)) {
        scrim_properties_reset(SCRIM_MATERIAL_PROPERTIES, &values);
        scrim_settings_apply(change->settings, 0, 1, &values);
        if (scrim_material_values_apply(&values, reader->stage->options.assets, &trial,
                                        reader->error)) {
            return true;
        }
    }
    scrim_error_prefix(reader->error, "in %s, ", fields->name);
    return false;
}

static bool read_named(const Reader *reader, const ScrimData *fields, MaterialChange *change) {
    const char *name = find_material(reader, fields->name);
    int node = !name && reader->model ? scrim_find_mesh(reader->model, fields->name) : -1;
    *change = (MaterialChange){name ? SCOPE_MATERIAL : SCOPE_MESH, name ? name : "", node, {0}};
    return (name || node >= 0 || fail_unknown(reader, fields->name)) &&
           read_settings(reader, fields, change);
}

/// `node` is the mesh that the fields are for, or -1.
static bool read_changes(Reader *reader, const Object *object, int node, const ScrimData *fields,
                         MaterialChanges *changes) {
    const ScrimData *whole = scrim_data_field(fields, "material");
    const ScrimData *named = scrim_data_field(fields, "materials");
    if (!whole && !named) {
        return true;
    }
    if (named && (named->type != SCRIM_DATA_TABLE || named->item_count > 0)) {
        scrim_data_mismatch(named, "a table of names and materials, { Skin = { ... } }",
                            reader->error);
        scrim_error_prefix(reader->error, "materials ");
        return false;
    }
    reader->is_cloth = scrim_kind_is_cloth(object->kind);
    const ScrimModelAsset *asset = object->asset;
    if (reader->is_cloth && object->values.cloth.model &&
        !(asset = scrim_assets_model(reader->stage->options.assets, object->values.cloth.model,
                                     reader->error))) {
        return false;
    }
    reader->model = asset ? asset->model : NULL;
    int named_count = named ? named->field_count : 0;
    MaterialChange *items =
        SCRIM_NEW(&reader->stage->journal.arena, MaterialChange, (size_t)named_count + 1);
    if (!items) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    for (int index = 0; index < named_count; index++) {
        if (!read_named(reader, &named->fields[index], &items[index])) {
            scrim_error_prefix(reader->error, "in materials, ");
            return false;
        }
    }
    items[named_count] = (MaterialChange){node < 0 ? SCOPE_OBJECT : SCOPE_MESH, "", node, {0}};
    *changes = (MaterialChanges){named_count + (whole != NULL), items};
    return !whole || read_settings(reader, whole, &items[named_count]);
}

bool scrim_material_changes_make(ScrimStage *stage, const ScrimData *fields, Object *object,
                                 ScrimError *error) {
    ScrimReading reading = {.table = SCRIM_MATERIAL_PROPERTIES, .file = object->source.file};
    return read_changes(&(Reader){.stage = stage, .reading = reading, .error = error}, object, -1,
                        fields, &object->materials);
}

bool scrim_material_changes_bind(ScrimStage *stage, const ScrimData *fields, Cue *cue,
                                 ScrimError *error) {
    ScrimReading reading = {.table = SCRIM_MATERIAL_PROPERTIES,
                            .purpose = SCRIM_PURPOSE_CHANGE,
                            .file = cue->source.file};
    return read_changes(&(Reader){.stage = stage, .reading = reading, .error = error},
                        scrim_scene_record(&stage->scene, cue->target.object), cue->target.bone,
                        fields, &cue->materials);
}

static bool covers(const MaterialChange *upper, const MaterialChange *lower) {
    bool is_covered = upper->node == lower->node && strcmp(upper->name, lower->name) == 0;
    for (int index = 0; is_covered && index < lower->settings.count; index++) {
        is_covered = scrim_settings_find(upper->settings, lower->settings.items[index].slot.offset);
    }
    return is_covered;
}

bool scrim_material_changes_cover(MaterialChanges upper, MaterialChanges lower) {
    bool is_covered = true;
    for (int below = 0; is_covered && below < lower.count; below++) {
        is_covered = false;
        for (int above = 0; above < upper.count; above++) {
            is_covered = is_covered || covers(&upper.items[above], &lower.items[below]);
        }
    }
    return is_covered;
}
