// The `blend_pose` clip.
#include "clip_rules.h"
#include "cloth_tick.h"

/// The share of the steps that move the pose. In the others the cloth settles.
static const double MOVING_SHARE = 1.0 / 3;

static const ScrimProperty BLEND_POSE_OWN[] = {
    SCRIM_PROPERTY(ClothPoseValues, steps, INTEGER,
                   "The first third carry the pose over, and in the rest the cloth settles.",
                   .low = 1, .high = 3600, .fixed = true, .initial = {30}),
    SCRIM_PROPERTY(ClothPoseValues, step_time, NUMBER, "The length of each.", .unit = "s",
                   .low = 1e-4, .high = 0.2, .fixed = true, .unset = "1/30"),
    {0},
};

static const ScrimProperty BLEND_POSE[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "A cloth, or an actor for all that hangs from it.",
                   .required = true),
    INLINE_AT(ClipValues, cloth_pose, BLEND_POSE_OWN),
    INLINE(SCRIM_MOMENT_PROPERTIES),
    {0},
};

static Transit transit_of(ScrimSettings settings) {
    ClipValues values;
    scrim_properties_reset(BLEND_POSE, &values);
    scrim_settings_apply(settings, 0, 1, &values);
    ClothPoseValues own = values.cloth_pose;
    return (Transit){.steps = own.steps,
                     .moving_steps = (int)ceil(own.steps * MOVING_SHARE - 0.01),
                     .step_seconds = isnan(own.step_time) ? 1.0 / 30 : own.step_time,
                     .is_unseen = true,
                     .is_thrifty = true};
}

Transit scrim_blend_transit(const Cue *blend) {
    return transit_of(blend->settings);
}

static bool check_blend_pose(const ScrimClip *clip, ScrimError *error) {
    Transit transit = transit_of(clip->settings);
    double seconds = transit.steps * transit.step_seconds;
    return seconds <= SCRIM_CLOTH_MAX_WARM_UP_SECONDS ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "steps times step_time is %g s, and may be at most %d", seconds,
                      SCRIM_CLOTH_MAX_WARM_UP_SECONDS);
}

static bool bind_blend_pose(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                            ScrimError *error) {
    (void)fields;
    ScrimObjectKind kind = scrim_stage_kind(stage, cue->target);
    scrim_stage_give_duration(stage, cue, 0);
    return kind == SCRIM_OBJECT_ACTOR || scrim_kind_is_cloth(kind) ||
           scrim_stage_refuse_target(stage, cue, "a cloth or an actor", error);
}

const ClipRules SCRIM_BLEND_POSE_RULES = {
    .kind = {"blend_pose",
             "Hides a snap. In place of this tick's step, unseen steps carry the cloth from the "
             "old pose to the new.",
             BLEND_POSE, false},
    .check = check_blend_pose,
    .bind = bind_blend_pose};

static const Cue *last_blend_on(const Scene *scene, int object, const Cue *last) {
    HeldCues cues = object >= 0 ? scene->states.items[object]->cues : (HeldCues){0};
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        if (cue->kind == SCRIM_CLIP_BLEND_POSE && scrim_cue_starts(cue, scene->tick) &&
            (!last || cue > last)) {
            last = cue;
        }
    }
    return last;
}

const Cue *scrim_part_find_blend(const Part *part, Scene *scene) {
    const Cue *own = last_blend_on(scene, part->object, NULL);
    return last_blend_on(scene, scrim_scene_actor_above(scene, part->object), own);
}
