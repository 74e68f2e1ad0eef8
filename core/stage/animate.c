// The fields of the `animate` clip, and its clock.
#include "clip_rules.h"

const ScrimProperty SCRIM_ANIMATE_TIMING[] = {
    SCRIM_PROPERTY(AnimateValues, offset, NUMBER, "How far into the animation it starts.",
                   .unset = "0, or its end if it plays backward", .unit = "s",
                   .low = -SCRIM_MAX_SECONDS, .high = SCRIM_MAX_SECONDS),
    SCRIM_PROPERTY(AnimateValues, speed, NUMBER, "Below 0 it plays backward from `offset`.",
                   .low = -100, .high = 100, .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, loop, BOOLEAN, "Without it the last pose holds."),
    {0},
};

static const ScrimProperty OWN[] = {
    SCRIM_PROPERTY(AnimateValues, animation, INDEX,
                   "Which of the file's animations. With no file, a humanoid also has idle, walk, "
                   "run, turn, twirl, wave and bow.",
                   .low = 1, .high = 1e6, .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, file, PATH,
                   "A glTF, VRMA or BVH file, of a humanoid or with the same bone names.",
                   .unset = "the target's own model"),
    INLINE(SCRIM_ANIMATE_TIMING),
    SCRIM_PROPERTY(AnimateValues, weight, NUMBER, "How much of it lies over the pose beneath.",
                   .high = 1, .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, root_motion, BOOLEAN,
                   "If true, the travel moves the target itself, adds up over loops and stays "
                   "after the clip. If false, it is dropped.",
                   .unset = "the hips move as authored"),
    SCRIM_PROPERTY(AnimateValues, mask, DATA, "Only these bones move, and all below them.",
                   .unset = "all bones", .lua_type = "string|string[]"),
    SCRIM_PROPERTY(AnimateValues, humanoid, DATA,
                   "Says which node of `file` is which humanoid bone, where the guess is wrong.",
                   .unset = "from the file", .lua_type = "table<string, string|integer|false>"),
    {0},
};

static const ScrimProperty ANIMATE[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "An actor, or a prop with a model.", .required = true),
    INLINE_AT(ClipValues, animate, OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static AnimateValues values_at(const Cue *cue, double seconds) {
    AnimateValues values = scrim_cue_values_at(cue, seconds).animate;
    values.offset = isnan(values.offset) ? cue->animation.start : values.offset;
    return values;
}

static double played_by(const Cue *cue, double seconds) {
    return scrim_speed_played(&cue->animation.speed, seconds * SCRIM_TICKS_PER_SECOND) /
           SCRIM_TICKS_PER_SECOND;
}

/// When an unlooped animation reaches its end, at the speed that its keys leave it with.
static double seconds_to_end(const Cue *cue) {
    double age = cue->clip->last_key;
    AnimateValues values = values_at(cue, age);
    double reached = values.offset + played_by(cue, age);
    double left = values.speed > 0 ? cue->animation.duration - reached : reached;
    return age + (values.speed == 0 ? 0 : fmax(left, 0) / fabs(values.speed));
}

bool scrim_stage_time_animation(ScrimStage *stage, Cue *cue, ScrimError *error) {
    AnimateValues values = values_at(cue, 0);
    const ScrimSetting *speed =
        scrim_settings_find(cue->settings, offsetof(ClipValues, animate.speed));
    if (!scrim_speed_make(speed, &stage->journal.arena, &cue->animation.speed)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    cue->animation.duration = scrim_performance_duration(cue->animation.performance);
    cue->animation.start = values.speed < 0 ? cue->animation.duration : 0;
    if (!values.loop) {
        scrim_stage_prolong(stage, cue, seconds_to_end(cue));
    }
    return true;
}

static bool bind_animate(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    const Object *target = scrim_scene_record(&stage->scene, cue->target.object);
    if (!target->asset || cue->target.bone >= 0) {
        return scrim_stage_refuse_target(stage, cue, "an actor or a prop with a model", error);
    }
    cue->animation = (CueAnimation){0};
    AnimateValues values = values_at(cue, 0);
    if (!scrim_stage_cast_cue(stage, cue, &values, error)) {
        return false;
    }
    if (scrim_settings_find(cue->settings, offsetof(ClipValues, animate.root_motion))) {
        cue->animation.travel = values.root_motion ? TRAVEL_MOVES_ACTOR : TRAVEL_DROPPED;
    }
    if (cue->animation.travel == TRAVEL_MOVES_ACTOR &&
        !scrim_stage_open_trail(stage, cue->target.object, error)) {
        return false;
    }
    return scrim_stage_time_animation(stage, cue, error);
}

static bool moves_node(const Cue *cue, int node) {
    return (!cue->animation.mask || cue->animation.mask[node]) &&
           scrim_performance_drives(cue->animation.performance, node);
}

static bool covers_animate(const Scene *scene, const Cue *upper, const Cue *lower) {
    const ScrimModel *model = scrim_scene_record(scene, lower->target.object)->asset->model;
    bool covers = !scrim_settings_find(upper->settings, offsetof(ClipValues, animate.weight));
    for (int node = 0; covers && node < model->node_count; node++) {
        covers = !moves_node(lower, node) || moves_node(upper, node);
    }
    return covers;
}

const ClipRules SCRIM_ANIMATE_RULES = {.kind = {"animate", "Plays an animation.", ANIMATE, false},
                                       .is_slowed = true,
                                       .bind = bind_animate,
                                       .covers = covers_animate};

double scrim_animate_seconds_played(const Cue *cue, int tick) {
    return played_by(cue, scrim_cue_seconds(cue, tick));
}

AnimateMoment scrim_animate_moment_at(const Cue *cue, int tick, double age) {
    AnimateValues values = values_at(cue, age);
    double duration = cue->animation.duration;
    double seconds =
        values.offset + scrim_leg_read(scrim_legs_at(cue->pace, tick), played_by(cue, age));
    double rounds = values.loop && duration > 0 ? floor(seconds / duration) : 0;
    return (AnimateMoment){rounds, seconds - duration * rounds, values.weight};
}

AnimateMoment scrim_animate_moment(const Cue *cue, int tick) {
    return scrim_animate_moment_at(cue, tick, scrim_cue_seconds(cue, tick));
}

void scrim_animate_pose(const Cue *cue, int tick, double weight, ScrimPose *pose) {
    AnimateMoment moment = scrim_animate_moment(cue, tick);
    ScrimPlaying playing = {.seconds = moment.seconds,
                            .weight = (float)(weight * moment.weight),
                            .mask = cue->animation.mask,
                            .in_place = cue->animation.travel != TRAVEL_IN_POSE};
    scrim_performance_apply(cue->animation.performance, playing, pose);
}
