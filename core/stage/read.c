// Reading a stage at its playhead.
#include "internal.h"

#include <stdlib.h>

int scrim_stage_tick(const ScrimStage *stage) {
    return stage->scene.tick;
}

ScrimStageStats scrim_stage_stats(const ScrimStage *stage) {
    return (ScrimStageStats){.cloth_ticks = stage->solver.solved_ticks,
                             .cloth_seconds = stage->solver.seconds,
                             .checkpoint_bytes =
                                 stage->solver.shelves.size + stage->scene_checkpoints.size};
}

int scrim_stage_next_part(const ScrimStage *stage, int actor, int after) {
    for (int object = after + 1; object < stage->scene.progress.object_count;
         object = scrim_scene_next(&stage->scene, object)) {
        const Object *record = scrim_scene_record(&stage->scene, object);
        if (scrim_kind_is_part(record->kind) && record->parent.object == actor &&
            scrim_scene_exists(&stage->scene, object)) {
            return object;
        }
    }
    return -1;
}

bool scrim_stage_exists(const ScrimStage *stage, int object) {
    return scrim_scene_exists(&stage->scene, object);
}

bool scrim_stage_check_exists(const ScrimStage *stage, int object, ScrimError *error) {
    if (scrim_scene_exists(&stage->scene, object)) {
        return true;
    }
    const Object *record = scrim_scene_record(&stage->scene, object);
    bool is_removed = record->removal < stage->scene.progress.cursor;
    int tick = is_removed ? stage->journal.commands.items[record->removal].tick : record->made_tick;
    return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                      "the %s \"%s\" %s %g s, and the playhead is at %g s",
                      SCRIM_OBJECT_KINDS[record->kind].name, record->name,
                      is_removed ? "was removed at" : "is not made until",
                      scrim_seconds_from_ticks(tick), scrim_seconds_from_ticks(stage->scene.tick));
}

/// The first of those that a bone carries, or -1.
static int piece_of(const ScrimStage *stage, ScrimHandle bone) {
    const ScrimModel *model = scrim_scene_record(&stage->scene, bone.object)->asset->model;
    for (int piece = 0; piece < model->piece_count; piece++) {
        if (model->pieces[piece].node == bone.bone) {
            return piece;
        }
    }
    return -1;
}

ScrimObjectKind scrim_stage_kind(const ScrimStage *stage, ScrimHandle handle) {
    if (handle.bone < 0) {
        return scrim_scene_record(&stage->scene, handle.object)->kind;
    }
    return piece_of(stage, handle) < 0 ? SCRIM_OBJECT_BONE : SCRIM_OBJECT_MESH;
}

const char *scrim_stage_name(const ScrimStage *stage, ScrimHandle handle) {
    const Object *record = scrim_scene_record(&stage->scene, handle.object);
    if (handle.bone < 0) {
        return record->name;
    }
    const ScrimModel *model = record->asset->model;
    const char *name = model->nodes[handle.bone].name;
    return name[0] ? name : scrim_model_mesh_name(model, handle.bone);
}

ScrimPlace scrim_stage_place(ScrimStage *stage, ScrimHandle handle) {
    return scrim_scene_place(&stage->scene, handle);
}

const void *scrim_stage_values(ScrimStage *stage, ScrimHandle handle) {
    if (handle.bone < 0) {
        return &scrim_scene_object(&stage->scene, handle.object)->values;
    }
    const ScrimPose *pose = scrim_scene_pose(&stage->scene, handle.object);
    stage->bone_values = scrim_bone_values(pose->locals[handle.bone]);
    int piece = piece_of(stage, handle);
    if (piece >= 0) {
        ScrimMaterial material =
            scrim_stage_change_material(stage, handle.object, handle.bone,
                                        scrim_scene_material(&stage->scene, handle.object, piece));
        ObjectValues mesh = scrim_scene_mesh(&stage->scene, handle.object, handle.bone);
        scrim_material_values_update(&mesh.paint.material, &material);
        stage->bone_values.visible = mesh.visible;
        stage->bone_values.paint = mesh.paint;
    }
    return &stage->bone_values;
}

bool scrim_stage_bounds(ScrimStage *stage, int object, ScrimDouble3 *low, ScrimDouble3 *high) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    const ObjectState *state = scrim_scene_object(&stage->scene, object);
    ScrimBounds bounds = scrim_bounds_empty();
    if (record->asset && !(record->still && record->still->copies)) {
        bounds = scrim_pose_bounds(scrim_scene_pose(&stage->scene, object), state->place.basis);
    } else if (record->kind == SCRIM_OBJECT_PROP) {
        bounds = scrim_affine_bounds((ScrimAffine){.basis = state->place.basis},
                                     scrim_solid_bounds(record, &state->values));
    }
    *low = scrim_double3_offset(state->place.origin, bounds.low);
    *high = scrim_double3_offset(state->place.origin, bounds.high);
    return !scrim_bounds_is_empty(bounds);
}

int64_t scrim_stage_vertex_count(const ScrimStage *stage, int object) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, object)->asset;
    int64_t count = 0;
    for (int piece = 0; asset && piece < asset->model->piece_count; piece++) {
        count += asset->model->pieces[piece].mesh->vertex_count;
    }
    return count;
}

const ScrimClothShape *scrim_stage_cloth_shape(const ScrimStage *stage, int object) {
    return &scrim_scene_record(&stage->scene, object)->cut->shape;
}

const ScrimCloth *scrim_stage_cloth(ScrimStage *stage, int object, ScrimError *error) {
    if (scrim_stage_cloth_shape(stage, object)->strand_count == 0) {
        scrim_error_set(error, SCRIM_ERROR_STATE,
                        "\"%s\" has no bones that hang free, so it is not simulated",
                        scrim_scene_record(&stage->scene, object)->name);
        return NULL;
    }
    Part *part = scrim_stage_part(stage, object, error);
    if (!part || part->is_running) {
        return part ? part->cloth : NULL;
    }
    // The solver starts an idle part afresh, so laying it out here changes no tick.
    ScrimClothInput input = scrim_part_input(part, &stage->scene);
    return scrim_cloth_start(part->cloth, &input, 0, NULL, error) ? part->cloth : NULL;
}

int scrim_stage_cloth_crossings(ScrimStage *stage, int object) {
    Solver *solver = &stage->solver;
    const Part *part = solver->parts.items[scrim_scene_record(&stage->scene, object)->cut->part];
    int count = 0;
    for (int index = 0; part->is_running && index < solver->parts.count; index++) {
        const Part *other = solver->parts.items[index];
        if (other->is_running && scrim_parts_meet(&solver->scene, part, other) != MEETING_NONE) {
            count += scrim_cloth_crossings(part->cloth, other->cloth);
        }
    }
    return count;
}

bool scrim_stage_point(ScrimStage *stage, ScrimNamedVector point, ScrimDouble3 *position,
                       ScrimError *error) {
    ScrimHandle space;
    *position = point.vector;
    if (!point.name) {
        return true;
    }
    if (!scrim_resolve(&stage->scene, point.name, PREFER_BONE, &space, error) ||
        !scrim_stage_check_exists(stage, space.object, error)) {
        return false;
    }
    *position = scrim_place_apply(scrim_scene_place(&stage->scene, space), to_floats(point.vector));
    return true;
}

int scrim_stage_event_count(const ScrimStage *stage) {
    int count = stage->journal.events.count;
    while (count > 0 && stage->journal.events.items[count - 1].tick > stage->scene.tick) {
        count--;
    }
    return count;
}

ScrimEvent scrim_stage_event(const ScrimStage *stage, int index) {
    return stage->journal.events.items[index];
}

static int compare_order(const void *a, const void *b) {
    return ((const ScrimActiveClip *)a)->order - ((const ScrimActiveClip *)b)->order;
}

static ScrimActiveClip describe_cue(const ScrimStage *stage, int number) {
    const Cue *cue = &stage->journal.cues.items[number];
    const ScrimKind *kind = cue->kind == SCRIM_CLIP_SET
                                ? &SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, cue->target)]
                                : SCRIM_CLIP_KINDS[cue->kind];
    return (ScrimActiveClip){.clip = cue->clip,
                             .start = cue->started,
                             .order = number,
                             .table = kind->table,
                             .settings = cue->settings,
                             .seconds = scrim_cue_seconds(cue, stage->scene.tick)};
}

bool scrim_stage_active(const ScrimStage *stage, ScrimActiveClips *clips, ScrimError *error) {
    const Scene *scene = &stage->scene;
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        HeldCues cues = scene->states.items[object]->cues;
        bool has_whole_shot = false;
        for (int index = cues.count - 1; index >= 0; index--) {
            const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
            ScrimActiveClip active = describe_cue(stage, cues.items[index].cue);
            bool is_shot = cue->kind == SCRIM_CLIP_SHOT;
            if (!cue->clip || (is_shot && has_whole_shot) ||
                (cue->target.object >= 0 && !scrim_scene_exists(scene, cue->target.object)) ||
                !scrim_scene_weigh(scene, cues.items[index], scene->tick, &active.weight)) {
                continue;
            }
            has_whole_shot = has_whole_shot || (is_shot && active.weight == 1);
            if (!SCRIM_PUSH(*clips, active)) {
                return SCRIM_FAIL_MEMORY(error);
            }
        }
    }
    if (clips->count > 0) {
        qsort(clips->items, (size_t)clips->count, sizeof *clips->items, compare_order);
    }
    return true;
}

static uint64_t hash_static(Scene *scene, int object, uint64_t digest) {
    const Object *record = scrim_scene_record(scene, object);
    const Still *still = record->still;
    digest = scrim_hash_text(digest, record->name);
    digest = scrim_hash_integer(digest, scrim_scene_shows_static(scene, object));
    digest = scrim_hash_bytes(digest, &still->place.basis, sizeof still->place.basis);
    digest = scrim_hash_bytes(digest, &still->place.origin, sizeof still->place.origin);
    return scrim_hash_bytes(digest, still->copies,
                            still->copies ? (size_t)still->copy_count * sizeof(ScrimAffine) : 0);
}

static uint64_t hash_object(Scene *scene, int object, uint64_t digest) {
    if (scrim_scene_record(scene, object)->still) {
        return hash_static(scene, object, digest);
    }
    const ObjectState *state = scrim_scene_object(scene, object);
    digest = scrim_hash_text(digest, scrim_scene_record(scene, object)->name);
    digest = scrim_hash_integer(digest, state->is_shown);
    digest = scrim_hash_bytes(digest, &state->place.basis, sizeof state->place.basis);
    digest = scrim_hash_bytes(digest, &state->place.origin, sizeof state->place.origin);
    if (state->pose) {
        const ScrimPose *pose = scrim_scene_pose(scene, object);
        digest = scrim_hash_bytes(digest, pose->globals,
                                  (size_t)pose->model->node_count * sizeof *pose->globals);
        digest = scrim_hash_bytes(digest, pose->weights,
                                  (size_t)pose->model->weight_count * sizeof *pose->weights);
    }
    return digest;
}

bool scrim_stage_hash(ScrimStage *stage, uint64_t *digest, ScrimError *error) {
    Scene *scene = &stage->scene;
    ScrimShot shot;
    if (!scrim_stage_camera(stage, &shot, error) || !scrim_stage_solve_all(stage, error)) {
        return false;
    }
    const ScrimCamera *camera = &shot.camera;
    const float lens[] = {camera->lens, camera->opening, camera->focus};
    *digest = scrim_hash_bytes(0, &camera->position, sizeof camera->position);
    *digest = scrim_hash_bytes(*digest, &camera->rotation, sizeof camera->rotation);
    *digest = scrim_hash_bytes(*digest, lens, sizeof lens);
    for (int object = 0; object < scene->progress.object_count; object++) {
        if (!scrim_scene_exists(scene, object)) {
            continue;
        }
        *digest = hash_object(scene, object, *digest);
        if (scrim_scene_record(scene, object)->cut) {
            const Part *part = scrim_stage_part(stage, object, error);
            if (!part) {
                return false;
            }
            *digest = part->is_running ? scrim_cloth_hash(part->cloth, *digest) : *digest;
        }
    }
    return true;
}
