// Making and removing objects.
#include "figure.h"
#include "internal.h"

#include <string.h>

/// Sets the defaults that depend on another field.
static void take_defaults(ScrimObjectKind kind, ObjectValues *values) {
    if (kind == SCRIM_OBJECT_LIGHT) {
        values->light.shadow = values->light.type == SCRIM_LIGHT_SUN;
    } else if (kind == SCRIM_OBJECT_PROP && !values->solid.shape.model) {
        scrim_material_values_make_plain(&values->paint.material);
    } else if (scrim_kind_is_cloth(kind)) {
        scrim_cloth_take_fabric(kind, &values->cloth);
    }
}

/// A model that is only drawn needs no geometry, which takes time to make.
static bool read_shape(ScrimStage *stage, Object *object, ScrimSettings settings,
                       ScrimError *error) {
    ShapeValues *shape = &object->values.solid.shape;
    ScrimArena *arena = &stage->journal.arena;
    bool is_prop = object->kind == SCRIM_OBJECT_PROP;
    if (!is_prop && object->kind != SCRIM_OBJECT_COLLIDER) {
        return true;
    }
    if (!scrim_shape_choose(shape, SHAPE_OFFSET, settings, !is_prop, error) ||
        !scrim_affects_check(object->values.solid.affects, error)) {
        return false;
    }
    if (shape->shape >= SHAPE_SKIN) {
        return scrim_stage_make_skin(stage, object, settings, error);
    }
    if (((!shape->model || scrim_object_collides(object)) &&
         !scrim_shape_load(shape, true, stage->options.assets, arena, error))) {
        return false;
    }
    return !is_prop || !shape->points || shape->geometry->triangle_count == 0 ||
           (object->facets = scrim_shape_facets(shape->geometry, arena)) ||
           SCRIM_FAIL_MEMORY(error);
}

/// `others` is the table of any fields that are not the object's own, or NULL.
static bool read_values(ScrimStage *stage, const ScrimData *fields, const ScrimProperty *others,
                        Object *object, ScrimError *error) {
    ScrimReading reading = {.table = SCRIM_OBJECT_KINDS[object->kind].table,
                            .file = object->source.file,
                            .others = others};
    ObjectValues *values = &object->values;
    ScrimSettings settings;
    if (!scrim_settings_read(fields, reading, &stage->journal.arena, &settings, error)) {
        return false;
    }
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_NODE].table, values);
    scrim_properties_reset(reading.table, values);
    scrim_settings_apply(settings, 0, 1, values);
    take_defaults(object->kind, values);
    scrim_settings_apply(settings, 0, 1, values);
    return (object->kind != SCRIM_OBJECT_GARMENT ||
            scrim_garment_check(&values->cloth, settings, error)) &&
           ((object->kind != SCRIM_OBJECT_ACTOR && object->kind != SCRIM_OBJECT_PROP) ||
            scrim_probe_points_check(&values->solid.probes, error)) &&
           read_shape(stage, object, settings, error) &&
           scrim_stage_note_collision(stage, object->kind, settings, error);
}

static bool take_name(ScrimStage *stage, const char *name, int wearer, Object *object,
                      ScrimError *error) {
    if (!name[0] || strchr(name, '/')) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME,
                          "a name cannot be empty or hold \"/\", which leads to a bone or a part");
    }
    bool is_worn = scrim_kind_is_part(object->kind);
    const char *owner = is_worn ? scrim_scene_record(&stage->scene, wearer)->name : "";
    object->name =
        scrim_arena_format(&stage->journal.arena, "%s%s%s", owner, is_worn ? "/" : "", name);
    if (!object->name) {
        return SCRIM_FAIL_MEMORY(error);
    }
    int holder = scrim_stage_find(stage, object->name);
    if (holder == STAGE_OBJECT) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME, "clips use that name for the stage itself");
    }
    if (holder > STAGE_OBJECT) {
        const Object *other = scrim_scene_record(&stage->scene, holder);
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME, "that name is taken by the %s made at %s:%d",
                          SCRIM_OBJECT_KINDS[other->kind].name,
                          other->source.file ? other->source.file : "?", other->source.line);
    }
    return true;
}

static bool take_parent(ScrimStage *stage, int wearer, Object *object, ScrimError *error) {
    Scene *scene = &stage->scene;
    object->parent = (ScrimHandle){scrim_kind_is_part(object->kind) ? wearer : -1, -1};
    if (!object->values.parent) {
        return true;
    }
    if (!scrim_resolve(scene, object->values.parent, PREFER_BONE, &object->parent, error) ||
        !scrim_stage_check_exists(stage, object->parent.object, error)) {
        scrim_error_prefix(error, "for its parent, ");
        return false;
    }
    int depth = 0;
    for (int above = object->parent.object; above > STAGE_OBJECT; depth++) {
        above = scrim_scene_record(scene, above)->parent.object;
    }
    return depth < DEEPEST_NESTING ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "objects nest at most %d deep", DEEPEST_NESTING);
}

static bool load_model(ScrimStage *stage, Object *object, ScrimError *error) {
    const SolidValues *values = &object->values.solid;
    ScrimAssets *assets = stage->options.assets;
    if (object->kind != SCRIM_OBJECT_ACTOR) {
        const char *path = object->kind == SCRIM_OBJECT_PROP ? values->shape.model : NULL;
        return !path || (object->asset = scrim_assets_model(assets, path, error));
    }
    if (!values->shape.model == !values->figure) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it needs either a model, which is a file, or figure = {} for the "
                          "built-in one");
    }
    object->asset = values->figure ? scrim_assets_figure(assets, values->figure, error)
                                   : scrim_assets_model(assets, values->shape.model, error);
    return object->asset && scrim_stage_map_humanoid(stage, object, error);
}

static bool add(ScrimStage *stage, Object *object, ScrimError *error) {
    Journal *journal = &stage->journal;
    int number = journal->objects.count;
    bool is_cloth = scrim_kind_is_cloth(object->kind);
    if (!SCRIM_RESERVE(journal->colliders, journal->colliders.count + 1) ||
        !SCRIM_RESERVE(journal->skins, journal->skins.count + 1)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (is_cloth && !scrim_stage_cut(stage, object, error)) {
        return false;
    }
    if (!scrim_journal_add_object(journal, object, error)) {
        if (is_cloth) {
            scrim_solver_drop_last(&stage->solver);
        }
        return false;
    }
    if (scrim_object_collides(object)) {
        journal->colliders.items[journal->colliders.count++] = number;
    }
    if (object->skin) {
        journal->skins.items[journal->skins.count++] = number;
    }
    const ScrimData *affects =
        object->kind == SCRIM_OBJECT_COLLIDER ? object->values.solid.affects : NULL;
    return scrim_stage_record(stage, COMMAND_MAKE, number, 0, error) &&
           scrim_static_note_made(stage, number, error) &&
           scrim_stage_note_affects(stage, affects, object->source, error);
}

bool scrim_stage_add_part(ScrimStage *stage, const char *name, int wearer, Object *object,
                          ScrimError *error) {
    object->made_tick = stage->scene.tick;
    return take_name(stage, name, wearer, object, error) &&
           take_parent(stage, wearer, object, error) && add(stage, object, error);
}

/// Reads a skirt's petticoat before the skirt is made, so that a mistake in it changes nothing.
static bool read_petticoat(ScrimStage *stage, const char *name, const Object *skirt,
                           Object *petticoat, ScrimError *error) {
    const ScrimData *asked =
        skirt->kind == SCRIM_OBJECT_GARMENT ? skirt->values.cloth.petticoat : NULL;
    if (!asked || (asked->type == SCRIM_DATA_BOOLEAN && asked->numbers[0] == 0)) {
        return true;
    }
    *petticoat =
        (Object){.kind = skirt->kind, .source = skirt->source, .made_tick = skirt->made_tick};
    const ScrimData *fields = scrim_petticoat_fields(&skirt->values.cloth, &stage->journal.arena);
    name = scrim_arena_format(&stage->journal.arena, "%s_petticoat", name);
    if (((fields && name) || SCRIM_FAIL_MEMORY(error)) &&
        take_name(stage, name, skirt->parent.object, petticoat, error) &&
        read_values(stage, fields, NULL, petticoat, error) &&
        take_parent(stage, skirt->parent.object, petticoat, error)) {
        petticoat->values.cloth.over = stage->journal.objects.count;
        return true;
    }
    scrim_error_prefix(error, "in petticoat, ");
    return false;
}

bool scrim_stage_make(ScrimStage *stage, ScrimObjectKind kind, const char *name, int wearer,
                      const ScrimData *fields, ScrimSource source, int *made, ScrimError *error) {
    Object object = {.kind = kind, .source = source, .made_tick = stage->scene.tick},
           petticoat = {0};
    *made = stage->journal.objects.count;
    if (scrim_stage_may_change(stage, error) &&
        (!scrim_kind_is_part(kind) || scrim_stage_check_exists(stage, wearer, error)) &&
        take_name(stage, name, wearer, &object, error) &&
        read_values(stage, fields, NULL, &object, error) &&
        take_parent(stage, wearer, &object, error) &&
        read_petticoat(stage, name, &object, &petticoat, error) &&
        load_model(stage, &object, error) &&
        scrim_material_changes_make(stage, fields, &object, error) &&
        scrim_static_prepare(stage, NULL, &object, error) && add(stage, &object, error) &&
        (!petticoat.name || add(stage, &petticoat, error)) &&
        (kind != SCRIM_OBJECT_ACTOR || scrim_closeup_check(stage, *made, error)) &&
        (kind != SCRIM_OBJECT_ACTOR || !object.values.solid.springs ||
         !object.asset->model->springs || scrim_stage_make_springs(stage, *made, error))) {
        return scrim_stage_bind_waiting(stage, false, error);
    }
    scrim_error_prefix(error, "%s \"%s\": ", SCRIM_OBJECT_KINDS[kind].name, name);
    scrim_error_locate(error, source);
    return false;
}

bool scrim_stage_scatter(ScrimStage *stage, const char *name, const ScrimData *fields,
                         ScrimSource source, int *made, ScrimError *error) {
    Object object = {.kind = SCRIM_OBJECT_PROP, .source = source, .made_tick = stage->scene.tick};
    *made = stage->journal.objects.count;
    if (scrim_stage_may_change(stage, error) && take_name(stage, name, -1, &object, error) &&
        read_values(stage, fields, SCRIM_SCATTER_OPTIONS.table, &object, error) &&
        take_parent(stage, -1, &object, error) && load_model(stage, &object, error) &&
        scrim_material_changes_make(stage, fields, &object, error) &&
        scrim_static_prepare(stage, fields, &object, error) && add(stage, &object, error)) {
        return scrim_stage_bind_waiting(stage, false, error);
    }
    scrim_error_prefix(error, "scatter \"%s\": ", name);
    scrim_error_locate(error, source);
    return false;
}

bool scrim_stage_descends(ScrimStage *stage, int object, ScrimHandle ancestor) {
    Scene *scene = &stage->scene;
    ScrimHandle link = {object, -1};
    for (int depth = 0; depth <= DEEPEST_NESTING && scrim_scene_exists(scene, link.object);
         depth++) {
        const Object *record = scrim_scene_record(scene, link.object);
        if (link.object == ancestor.object) {
            while (link.bone > ancestor.bone) {
                link.bone = record->asset->model->nodes[link.bone].parent;
            }
            return link.bone == ancestor.bone;
        }
        // Most objects have no cue, and so need no working out.
        link = scene->states.items[link.object]->cues.count > 0
                   ? scrim_scene_object(scene, link.object)->parent
                   : record->parent;
    }
    return false;
}

static bool note_final_place(ScrimStage *stage, int object) {
    Object *record = stage->journal.objects.items[object];
    if (record->still) {
        record->final_place = record->still->place;
        record->final_bones = record->still->pose ? record->still->pose->globals : NULL;
        return true;
    }
    record->final_place = scrim_scene_object(&stage->scene, object)->place;
    if (!record->asset) {
        return true;
    }
    record->final_bones =
        scrim_arena_copy(&stage->journal.arena, scrim_scene_pose(&stage->scene, object)->globals,
                         (size_t)record->asset->model->node_count, sizeof(ScrimAffine));
    return record->final_bones != NULL;
}

/// The next object that may be `root`, or hang from it.
static int next_in_family(const Scene *scene, int object, int root, bool has_static) {
    int next = has_static ? object + 1 : scrim_scene_next(scene, object);
    return object < root && root < next ? root : next;
}

static bool remove_family(ScrimStage *stage, int root, Numbers *family, ScrimError *error) {
    // A child is made after its parent, unless a cue has moved it.
    int first = stage->director.reparented.count > 0 ? STAGE_OBJECT + 1 : root;
    bool has_static = scrim_scene_record(&stage->scene, root)->static_load > 0;
    for (int object = first; object < stage->journal.objects.count;
         object = next_in_family(&stage->scene, object, root, has_static)) {
        const Cut *cut = scrim_scene_record(&stage->scene, object)->cut;
        bool is_under = cut && cut->over == root && scrim_scene_exists(&stage->scene, object);
        if ((is_under || scrim_stage_descends(stage, object, (ScrimHandle){root, -1})) &&
            !(SCRIM_PUSH(*family, object) && note_final_place(stage, object))) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    for (int index = 0; index < family->count; index++) {
        stage->journal.objects.items[family->items[index]]->removal = stage->journal.commands.count;
        scrim_static_note_removed(stage, family->items[index]);
        if (!scrim_stage_record(stage, COMMAND_REMOVE, family->items[index], 0, error)) {
            return false;
        }
    }
    return true;
}

bool scrim_stage_remove(ScrimStage *stage, int object, ScrimSource source, ScrimError *error) {
    Numbers family = {0};
    bool is_removed =
        scrim_stage_may_change(stage, error) && scrim_stage_check_exists(stage, object, error) &&
        (object != STAGE_OBJECT ||
         SCRIM_FAIL(error, SCRIM_ERROR_STATE, "the stage itself cannot be removed")) &&
        remove_family(stage, object, &family, error);
    scrim_free(family.items);
    if (!is_removed) {
        scrim_error_locate(error, source);
    }
    return is_removed;
}
