// The fields of the `animate` clip, and its clock.
#include "internal.h"

const ScrimProperty SCRIM_ANIMATE_PROPERTIES[] = {
    SCRIM_PROPERTY(AnimateValues, animation, INDEX,
                   "Which of the file's animations. With no file, a humanoid also has idle, walk, "
                   "run, turn, twirl, wave and bow.",
                   .low = 1, .high = 1e6, .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, file, PATH,
                   "A glTF, VRMA or BVH file, of a humanoid or with the same bone names.",
                   .unset = "the target's own model"),
    SCRIM_PROPERTY(AnimateValues, offset, NUMBER, "How far into the animation it starts.",
                   .unset = "0, or its end if it plays backward", .unit = "s",
                   .low = -SCRIM_MAX_SECONDS, .high = SCRIM_MAX_SECONDS),
    SCRIM_PROPERTY(AnimateValues, speed, NUMBER, "Below 0 it plays backward from `offset`.",
                   .low = -100, .high = 100, .initial = {1}),
    SCRIM_PROPERTY(AnimateValues, loop, BOOLEAN, "Without it the last pose holds."),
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

static AnimateValues values_at(const Cue *cue, int tick) {
    AnimateValues values = scrim_cue_values(cue, tick).animate;
    values.offset = isnan(values.offset) ? cue->animation.start : values.offset;
    return values;
}

/// How much a cue has played when it is this many ticks old, without its `offset`.
static double seconds_played(const Cue *cue, double speed, int age) {
    const CueAnimation *animation = &cue->animation;
    if (age < animation->clock_count) {
        return animation->clock[age];
    }
    int last = animation->clock_count > 0 ? animation->clock_count - 1 : 0;
    return (animation->clock ? animation->clock[last] : 0) +
           speed * scrim_seconds_from_ticks(age - last);
}

/// Sums a keyed speed tick by tick, so that a seek finds the time played without summing again.
static bool wind_clock(Cue *cue, ScrimArena *arena, ScrimError *error) {
    const ScrimSetting *speed =
        scrim_settings_find(cue->settings, offsetof(ClipValues, animate.speed));
    if (!speed || speed->keys.count == 0) {
        return true;
    }
    double last_key = speed->keys.items[speed->keys.count - 1].time;
    int count = (int)ceil(last_key * SCRIM_TICKS_PER_SECOND) + 1;
    double *clock = SCRIM_NEW(arena, double, (size_t)count);
    if (!clock) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int age = 1; age < count; age++) {
        double midway = scrim_setting_value(speed, (age - 0.5) / SCRIM_TICKS_PER_SECOND).numbers[0];
        clock[age] = clock[age - 1] + midway / SCRIM_TICKS_PER_SECOND;
    }
    cue->animation.clock = clock;
    cue->animation.clock_count = count;
    return true;
}

/// The tick when an unlooped animation reaches its end, at the speed that its keys leave it with.
static int last_animated_tick(const Cue *cue) {
    int age = scrim_ticks_from_seconds(cue->clip->last_key);
    AnimateValues values = values_at(cue, cue->span.start + age);
    double reached = values.offset + seconds_played(cue, values.speed, age);
    double left = values.speed > 0 ? cue->animation.duration - reached : reached;
    double seconds = values.speed == 0 ? 0 : fmax(left, 0) / fabs(values.speed);
    return cue->span.start + age + scrim_ticks_from_seconds(fmin(seconds, SCRIM_MAX_SECONDS));
}

bool scrim_stage_bind_animate(ScrimStage *stage, Cue *cue, ScrimError *error) {
    const Object *target = scrim_scene_record(&stage->scene, cue->target.object);
    if (!target->asset || cue->target.bone >= 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "target must be an actor or a prop with a model, not the %s \"%s\"",
                          SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, cue->target)].name,
                          scrim_stage_name(stage, cue->target));
    }
    AnimateValues values = values_at(cue, stage->scene.tick);
    cue->animation = (CueAnimation){0};
    if (!scrim_stage_cast_cue(stage, cue, &values, error) ||
        !wind_clock(cue, &stage->journal.arena, error)) {
        return false;
    }
    cue->animation.duration = scrim_performance_duration(cue->animation.performance);
    cue->animation.start = values.speed < 0 ? cue->animation.duration : 0;
    if (scrim_settings_find(cue->settings, offsetof(ClipValues, animate.root_motion))) {
        cue->animation.travel = values.root_motion ? TRAVEL_MOVES_ACTOR : TRAVEL_DROPPED;
    }
    if (cue->animation.travel == TRAVEL_MOVES_ACTOR &&
        !scrim_stage_open_trail(stage, cue->target.object, error)) {
        return false;
    }
    Playback *playback = &stage->director.playbacks.items[cue->playback];
    if (!values.loop && cue->span.end == SCRIM_NEVER && !playback->timeline->has_own_length) {
        int last = last_animated_tick(cue);
        playback->end = last > playback->end ? last : playback->end;
    }
    return true;
}

double scrim_animate_seconds_played(const Cue *cue, int tick) {
    return seconds_played(cue, values_at(cue, tick).speed, scrim_span_age(&cue->span, tick));
}

AnimateMoment scrim_animate_moment(const Cue *cue, int tick) {
    AnimateValues values = values_at(cue, tick);
    double duration = cue->animation.duration;
    double seconds = values.offset + scrim_cue_scaled_seconds(cue, tick);
    double rounds = values.loop && duration > 0 ? floor(seconds / duration) : 0;
    return (AnimateMoment){rounds, seconds - duration * rounds, values.weight};
}

void scrim_animate_pose(const Cue *cue, int tick, double weight, ScrimPose *pose) {
    AnimateMoment moment = scrim_animate_moment(cue, tick);
    ScrimPlaying playing = {.seconds = moment.seconds,
                            .weight = (float)(weight * moment.weight),
                            .mask = cue->animation.mask,
                            .in_place = cue->animation.travel != TRAVEL_IN_POSE};
    scrim_performance_apply(cue->animation.performance, playing, pose);
}
