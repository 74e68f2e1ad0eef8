// The `cloth_pose` clip, and storing the poses that it applies.
#include "clip_rules.h"
#include "cloth_tick.h"

#include <string.h>

/// A pose fits if no segment of its rest shape differs by more than this share, and these metres.
static const float FIT_SHARE = 0.02f, FIT_DISTANCE = 1e-5f;

static const ScrimProperty CLOTH_POSE_OWN[] = {
    SCRIM_PROPERTY(ClothPoseValues, file, PATH, "From `save_pose` or `scrim bake`.", .fixed = true,
                   .required = true),
    {0},
};

static const ScrimProperty CLOTH_POSE[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "A cloth, or an actor for each part in the file.",
                   .required = true),
    INLINE_AT(ClipValues, cloth_pose, CLOTH_POSE_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const char *short_name(const Scene *scene, int object) {
    const char *name = scrim_scene_record(scene, object)->name, *slash = strchr(name, '/');
    return slash ? slash + 1 : name;
}

// Fitting.

static bool strand_fits(const ScrimVec3 *stored, const ScrimVec3 *own, int count, int strand,
                        ScrimError *error) {
    for (int index = 1; index < count; index++) {
        ScrimVec3 was = scrim_vec3_subtract(stored[index], stored[index - 1]);
        ScrimVec3 is = scrim_vec3_subtract(own[index], own[index - 1]);
        if (scrim_vec3_distance(was, is) > FIT_SHARE * scrim_vec3_length(is) + FIT_DISTANCE) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "its rest shape differs: the segment before point %d of strand %d "
                              "is (%.4g, %.4g, %.4g) in the pose, and (%.4g, %.4g, %.4g) in the "
                              "cloth",
                              index + 1, strand + 1, was.x, was.y, was.z, is.x, is.y, is.z);
        }
    }
    return true;
}

bool scrim_stored_pose_fits(const ScrimStoredPose *pose, const ScrimClothShape *shape,
                            ScrimError *error) {
    if (pose->strand_count != shape->strand_count) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "the number of strands is %d in the pose, and %d in the cloth",
                          pose->strand_count, shape->strand_count);
    }
    for (int strand = 0, first = 0; strand < shape->strand_count; strand++) {
        int count = shape->point_counts[strand];
        if (pose->point_counts[strand] != count) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "strand %d has %d points in the pose, and %d in the cloth",
                              strand + 1, pose->point_counts[strand], count);
        }
        if (!strand_fits(pose->points + first, shape->points + first, count, strand, error)) {
            return false;
        }
        first += count;
    }
    return true;
}

/// What a cue's file has for a cloth, or NULL. A file of one pose suits a target of any name.
static const ScrimStoredPose *pose_for(const Scene *scene, const Cue *cue, int object) {
    const ScrimPoseFile *file = cue->cloth_pose.file;
    for (int index = 0; index < file->part_count; index++) {
        if ((file->part_count == 1 && cue->target.object == object) ||
            strcmp(file->parts[index].name, short_name(scene, object)) == 0) {
            return &file->parts[index];
        }
    }
    return NULL;
}

static bool check_fit(const Scene *scene, const Cue *cue, int object, ScrimError *error) {
    const ScrimPoseFile *file = cue->cloth_pose.file;
    const Object *record = scrim_scene_record(scene, object);
    const ScrimStoredPose *pose = pose_for(scene, cue, object);
    if (pose && scrim_stored_pose_fits(pose, &record->cut->shape, error)) {
        return true;
    }
    if (!pose) {
        ScrimSuggestion suggestion = {.wanted = short_name(scene, object)};
        for (int index = 0; index < file->part_count; index++) {
            scrim_suggestion_offer(&suggestion, file->parts[index].name);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "it has no part \"%s\"", suggestion.wanted);
        scrim_suggestion_explain(&suggestion, "parts", error);
    }
    scrim_error_prefix(error, "%s does not fit \"%s\": ", file->path, record->name);
    return false;
}

/// Each part in the file must be one of the actor's.
static bool check_wearer(ScrimStage *stage, const Cue *cue, const char *name, ScrimError *error) {
    int actor = cue->target.object;
    ScrimSuggestion suggestion = {.wanted = name};
    for (int part = actor; (part = scrim_stage_next_part(stage, actor, part)) >= 0;) {
        if (strcmp(short_name(&stage->scene, part), name) == 0) {
            return check_fit(&stage->scene, cue, part, error);
        }
        scrim_suggestion_offer(&suggestion, short_name(&stage->scene, part));
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "%s does not fit \"%s\", who has no part \"%s\"",
                    cue->cloth_pose.file->path, scrim_stage_name(stage, cue->target), name);
    scrim_suggestion_explain(&suggestion, "parts", error);
    return false;
}

/// The script may yet dress an actor on this tick, so its parts are checked on the last try.
static bool find_cloth_pose(const Scene *scene, Cue *cue, const ScrimData *fields,
                            ScrimError *error) {
    (void)fields;
    return error || scrim_scene_record(scene, cue->target.object)->kind != SCRIM_OBJECT_ACTOR;
}

static bool bind_cloth_pose(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                            ScrimError *error) {
    (void)fields;
    ScrimObjectKind kind = scrim_stage_kind(stage, cue->target);
    if (kind != SCRIM_OBJECT_ACTOR && !scrim_kind_is_cloth(kind)) {
        return scrim_stage_refuse_target(stage, cue, "a cloth or an actor", error);
    }
    const char *path = scrim_cue_values(cue, stage->scene.tick).cloth_pose.file;
    const ScrimPoseFile *file = scrim_assets_pose(stage->options.assets, path, error);
    cue->cloth_pose.file = file;
    bool fits = file != NULL;
    for (int index = 0; fits && kind == SCRIM_OBJECT_ACTOR && index < file->part_count; index++) {
        fits = check_wearer(stage, cue, file->parts[index].name, error);
    }
    return fits &&
           (kind == SCRIM_OBJECT_ACTOR || check_fit(&stage->scene, cue, cue->target.object, error));
}

const ClipRules SCRIM_CLOTH_POSE_RULES = {
    .kind = {"cloth_pose",
             "In place of its step, the cloth takes a stored state, relative to its parent. With "
             "no `duration` it is let go as soon as it has blended in.",
             CLOTH_POSE, false},
    .find = find_cloth_pose,
    .bind = bind_cloth_pose};

// Applying.

/// Eased, so that the cloth neither sets off nor arrives with a jolt.
static float weight_on(const Scene *scene, HeldCue held, int tick) {
    double weight;
    return scrim_scene_weigh(scene, held, tick, &weight)
               ? (float)(weight * weight * (3 - 2 * weight))
               : 0;
}

static bool stand_in_pose(Solver *solver, Part *part, const ScrimStoredPose *pose, bool moves) {
    if (!(part->is_running
              ? scrim_cloth_carry(part->cloth, &part->input, solver->jobs, &part->error)
              : scrim_part_start(solver, part))) {
        return false;
    }
    scrim_cloth_approach_pose(part->cloth, pose->segments, 1);
    if (moves) {
        scrim_cloth_take_motion(part->cloth, pose->segments);
    } else {
        scrim_cloth_slow(part->cloth, 0);
    }
    part->is_running = part->is_posed = part->awaits_motion = true;
    return true;
}

static bool take_pose(Solver *solver, Part *part, HeldCue held) {
    Scene *scene = &solver->scene;
    const Cue *cue = scrim_scene_cue(scene, held);
    bool starts = scrim_cue_starts(cue, scene->tick), is_held = !isnan(cue->clip->timing.duration);
    float weight = weight_on(scene, held, scene->tick);
    float before = weight_on(scene, held, scene->tick - 1);
    bool is_missed = starts && cue->is_late && weight == 1;
    if (weight == 0 || (!is_held && (weight <= before || is_missed))) {
        return true;
    }
    // A part may have been made again in another shape since the cue was checked.
    const ScrimStoredPose *pose = pose_for(scene, cue, part->object);
    if (!pose || !scrim_stored_pose_fits(pose, &part->cut->shape, &part->error)) {
        return true;
    }
    if (weight == 1) {
        return stand_in_pose(solver, part, pose, starts && !is_held);
    }
    // The step comes after this, so colliders still have their say.
    if (part->is_running && weight > before) {
        scrim_cloth_approach_pose(part->cloth, pose->segments, (weight - before) / (1 - before));
    }
    if (part->is_running) {
        scrim_cloth_slow(part->cloth, 1 - weight);
    }
    return true;
}

bool scrim_part_take_poses(Solver *solver, Part *part) {
    const Scene *scene = &solver->scene;
    const Object *record = scrim_scene_record(scene, part->object);
    HeldCues own = scene->states.items[part->object]->cues;
    HeldCues shared = scrim_kind_is_part(record->kind)
                          ? scene->states.items[record->parent.object]->cues
                          : (HeldCues){0};
    // Both lists run from the lowest cue, and a later one lies over an earlier.
    for (int left = 0, right = 0; left < own.count || right < shared.count;) {
        bool is_own = right == shared.count ||
                      (left < own.count && own.items[left].cue < shared.items[right].cue);
        HeldCue held = is_own ? own.items[left++] : shared.items[right++];
        if (scrim_scene_cue(scene, held)->kind == SCRIM_CLIP_CLOTH_POSE &&
            !take_pose(solver, part, held)) {
            return false;
        }
    }
    return true;
}

// Storing.

typedef SCRIM_ARRAY(ScrimStoredPose) StoredPoses;

/// Adds nothing for cloth that is not being simulated.
static bool add_pose(ScrimStage *stage, int object, ScrimArena *arena, StoredPoses *poses,
                     ScrimError *error) {
    const Part *part = scrim_stage_part(stage, object, error);
    if (!part || !part->is_running) {
        return part != NULL;
    }
    const ScrimClothShape *shape = &part->cut->shape;
    ScrimSegmentPose *segments = SCRIM_NEW(arena, ScrimSegmentPose, (size_t)part->cut->point_count);
    ScrimStoredPose pose = {short_name(&stage->scene, object), shape->strand_count,
                            shape->point_counts, shape->points, segments};
    if (!segments || !SCRIM_PUSH(*poses, pose)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    scrim_cloth_read_pose(part->cloth, segments);
    return true;
}

static bool add_poses(ScrimStage *stage, int object, ScrimArena *arena, StoredPoses *poses,
                      ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    bool is_well = !record->cut || add_pose(stage, object, arena, poses, error);
    for (int part = object; is_well && (part = scrim_stage_next_part(stage, object, part)) >= 0;) {
        is_well = add_pose(stage, part, arena, poses, error);
    }
    if (is_well && poses->count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "the %s \"%s\" %s at %g s, so it has no pose",
                          SCRIM_OBJECT_KINDS[record->kind].name, record->name,
                          record->cut ? "is hidden or has yet to start" : "has no running cloth",
                          scrim_seconds_from_ticks(stage->scene.tick));
    }
    return is_well;
}

bool scrim_stage_save_pose(ScrimStage *stage, int object, const char *path, ScrimError *error) {
    ScrimArena arena = {0};
    StoredPoses poses = {0};
    bool is_saved = scrim_stage_check_exists(stage, object, error) &&
                    add_poses(stage, object, &arena, &poses, error) &&
                    scrim_pose_file_save(&(ScrimPoseFile){path, poses.count, poses.items}, error);
    scrim_free(poses.items);
    scrim_arena_free(&arena);
    return is_saved;
}
