// Making static props, and keeping them still.
#include "asset_store.h"
#include "internal.h"

enum { MOST_SCATTERED_LIGHTS = 1024 };

static const void *make_rest_pose(const void *inputs, Asset *asset, ScrimError *error) {
    ScrimPose *pose = scrim_pose_create(inputs, &asset->arena);
    return pose || SCRIM_FAIL_MEMORY(error) ? pose : NULL;
}

const ScrimPose *scrim_assets_rest_pose(ScrimAssets *assets, const ScrimModelAsset *asset,
                                        ScrimError *error) {
    return scrim_assets_obtain(assets,
                               scrim_hash_integer(scrim_asset_key(ASSET_REST_POSE), asset->id),
                               make_rest_pose, asset->model, error);
}

static bool kind_moves(ScrimClipKind kind) {
    return kind == SCRIM_CLIP_MOVE || kind == SCRIM_CLIP_ATTACH || kind == SCRIM_CLIP_ANIMATE ||
           kind == SCRIM_CLIP_LOOK_AT || kind == SCRIM_CLIP_REACH || kind == SCRIM_CLIP_EXPRESSION;
}

/// The first field of a `set` that moves its target, or else reshapes a static one; or NULL.
static const char *moving_field(const Cue *cue, const Object *target) {
    for (int index = 0; cue->kind == SCRIM_CLIP_SET && index < cue->settings.count; index++) {
        ScrimSlot slot = cue->settings.items[index].slot;
        bool is_shape =
            slot.offset >= SHAPE_OFFSET && slot.offset < SHAPE_OFFSET + sizeof(ShapeValues);
        if (slot.offset < offsetof(ObjectValues, visible) || (target->still && is_shape)) {
            return slot.property->name;
        }
    }
    return NULL;
}

static bool may_move(const Scene *scene, int object) {
    const Object *record = scrim_scene_record(scene, object);
    HeldCues cues = scene->states.items[object]->cues;
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        if (kind_moves(cue->kind) || moving_field(cue, record)) {
            return true;
        }
    }
    return record->kind == SCRIM_OBJECT_ACTOR || scrim_kind_is_cloth(record->kind);
}

static bool check_parents(const Scene *scene, const Object *object, ScrimError *error) {
    for (int above = object->parent.object; above > STAGE_OBJECT;) {
        const Object *record = scrim_scene_record(scene, above);
        if (may_move(scene, above)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "it is static, so it cannot hang from the %s \"%s\", which %s",
                              SCRIM_OBJECT_KINDS[record->kind].name, record->name,
                              record->kind == SCRIM_OBJECT_ACTOR || record->cut
                                  ? "can move"
                                  : "a clip or a :set has moved");
        }
        above = record->parent.object;
    }
    return true;
}

static int64_t count_instances(const Object *object, const Still *still) {
    int64_t pieces = object->asset ? object->asset->model->piece_count : 1;
    for (int index = 0; index < still->detail_count; index++) {
        const ScrimModelAsset *asset = still->details[index].asset;
        pieces += asset ? asset->model->piece_count : 0;
    }
    return pieces * still->copy_count;
}

static bool check_limits(const Journal *journal, const Object *object, const Still *still,
                         ScrimError *error) {
    int64_t total = journal->instance_count + count_instances(object, still);
    int64_t lights = object->asset && still->copies
                         ? (int64_t)object->asset->model->light_count * still->copy_count
                         : 0;
    if (lights > MOST_SCATTERED_LIGHTS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "its model has lights, and its copies would have %lld; the limit is %d",
                          (long long)lights, MOST_SCATTERED_LIGHTS);
    }
    return total <= SCRIM_MAX_INSTANCES ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "with it, the static props would have %lld instances, one for each mesh of "
                      "each copy; the limit is %d",
                      (long long)total, SCRIM_MAX_INSTANCES);
}

bool scrim_static_prepare(ScrimStage *stage, const ScrimData *scatter, Object *object,
                          ScrimError *error) {
    if (object->kind != SCRIM_OBJECT_PROP || !(scatter || object->values.solid.is_static)) {
        return object->kind != SCRIM_OBJECT_PROP || !object->values.solid.levels ||
               SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "only a static prop has levels; add static = true");
    }
    Scene *scene = &stage->scene;
    Still still = {.first_number = stage->journal.instance_count, .copy_count = 1};
    if (!check_parents(scene, object, error) || !scrim_details_read(stage, object, &still, error) ||
        (scatter && !scrim_scatter_read(scatter, object, &stage->journal.arena, &still, error)) ||
        !check_limits(&stage->journal, object, &still, error) ||
        (object->asset &&
         !(still.pose = scrim_assets_rest_pose(stage->options.assets, object->asset, error)))) {
        return false;
    }
    ScrimPlace parent = object->parent.object > STAGE_OBJECT
                            ? scrim_scene_place(scene, object->parent)
                            : SCRIM_PLACE_IDENTITY;
    still.place = scrim_place_within(parent, &object->values);
    object->values.solid.is_static = true;
    object->still = scrim_arena_copy(&stage->journal.arena, &still, 1, sizeof still);
    return object->still || SCRIM_FAIL_MEMORY(error);
}

static void load_parents(Journal *journal, const Object *record, int change) {
    while (record->parent.object > STAGE_OBJECT) {
        Object *parent = journal->objects.items[record->parent.object];
        parent->static_load += change;
        parent->has_carried_static = true;
        record = parent;
    }
}

bool scrim_static_note_made(ScrimStage *stage, int object, ScrimError *error) {
    Journal *journal = &stage->journal;
    const Object *record = journal->objects.items[object];
    if (!record->still) {
        return true;
    }
    journal->instance_count += (int)count_instances(record, record->still);
    load_parents(journal, record, 1);
    bool is_needed = record->asset && record->asset->model->light_count > 0;
    return !is_needed || scrim_journal_wake(journal, object) || SCRIM_FAIL_MEMORY(error);
}

void scrim_static_note_removed(ScrimStage *stage, int object) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    if (record->still) {
        load_parents(&stage->journal, record, -1);
    }
}

static const Object *first_static_below(ScrimStage *stage, int carrier) {
    int object = carrier + 1;
    while (!scrim_scene_record(&stage->scene, object)->still ||
           !scrim_stage_descends(stage, object, (ScrimHandle){carrier, -1})) {
        object++;
    }
    return scrim_scene_record(&stage->scene, object);
}

/// `change` reads on from "cannot".
static bool refuse(ScrimStage *stage, int object, const char *change, const char *field,
                   ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    if (!record->still) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "\"%s\" carries the static prop \"%s\", so it cannot %s%s", record->name,
                          first_static_below(stage, object)->name, change, field);
    }
    return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "\"%s\" is %s, so it cannot %s%s; %s", record->name,
                      record->still->copies ? "a scatter" : "static", change, field,
                      record->still->copies ? "only its visible and its materials can be set"
                                            : "make it without static = true");
}

static bool is_pinned(const Object *record) {
    return record->still || record->static_load > 0;
}

bool scrim_static_admit_cue(ScrimStage *stage, const Cue *cue, ScrimError *error) {
    int holder = scrim_cue_holder(cue);
    const Object *record = scrim_scene_record(&stage->scene, holder);
    if (is_pinned(record) && kind_moves(cue->kind)) {
        return refuse(stage, holder, "move", "", error);
    }
    return !record->still || scrim_journal_wake(&stage->journal, holder) ||
           SCRIM_FAIL_MEMORY(error);
}

bool scrim_static_admit_set(ScrimStage *stage, const Cue *cue, ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, cue->target.object);
    const char *field = is_pinned(record) ? moving_field(cue, record) : NULL;
    return !field || refuse(stage, cue->target.object, "change its ", field, error);
}
