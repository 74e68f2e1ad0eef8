// Slow motion. A tick's `time_scale` governs the step from it to the next, since the script has
// already seen that tick's poses when it sets one.
#include "internal.h"

double scrim_scene_time_scale(const Scene *scene, int tick) {
    return scrim_legs_at(&scene->journal->scaled_time, tick - 1).rate;
}

double scrim_scene_scaled_seconds(const Scene *scene, int tick) {
    Leg leg = scrim_legs_at(&scene->journal->scaled_time, tick);
    return scrim_leg_read(leg, tick) / SCRIM_TICKS_PER_SECOND;
}

/// The time that a cue would have played with no slow motion.
static double unscaled_seconds(const Cue *cue, int tick) {
    bool has_speed = cue->kind == SCRIM_CLIP_ANIMATE || cue->kind == SCRIM_CLIP_CLOTH_ANIMATION;
    return has_speed ? scrim_animate_seconds_played(cue, tick) : scrim_cue_seconds(cue, tick);
}

double scrim_cue_scaled_seconds(const Cue *cue, int tick) {
    return scrim_leg_read(scrim_legs_at(cue->pace, tick), unscaled_seconds(cue, tick));
}

/// Makes the cue go on at this scale from where it is.
static bool keep_pace(ScrimStage *stage, const Cue *cue, double scale) {
    int tick = stage->scene.tick;
    Leg leg = {tick, unscaled_seconds(cue, tick), scrim_cue_scaled_seconds(cue, tick), scale};
    return scrim_legs_at(cue->pace, tick).rate == scale ||
           scrim_legs_add(cue->pace, leg, &stage->journal.arena);
}

static double present_scale(const ScrimStage *stage) {
    return scrim_legs_at(&stage->journal.scaled_time, stage->scene.tick).rate;
}

bool scrim_stage_pace_cue(ScrimStage *stage, Cue *cue, ScrimError *error) {
    const Jump *jump = stage->director.jump;
    double scale = jump && jump->scale >= 0 ? jump->scale : present_scale(stage);
    cue->pace = SCRIM_NEW(&stage->journal.arena, Legs, 1);
    return (cue->pace && keep_pace(stage, cue, scale)) || SCRIM_FAIL_MEMORY(error);
}

/// Of one playback's cues, or of all given NO_PLAYBACK.
static bool set_pace(ScrimStage *stage, int playback, double scale, ScrimError *error) {
    const Scene *scene = &stage->scene;
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        HeldCues cues = scene->states.items[object]->cues;
        for (int index = 0; index < cues.count; index++) {
            const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
            if (cue->pace && (playback == NO_PLAYBACK || cue->playback == playback) &&
                !keep_pace(stage, cue, scale)) {
                return SCRIM_FAIL_MEMORY(error);
            }
        }
    }
    return scrim_journal_check_size(&stage->journal, error);
}

bool scrim_stage_scale_time(ScrimStage *stage, ScrimError *error) {
    Scene *scene = &stage->scene;
    Legs *legs = &stage->journal.scaled_time;
    if (!stage->director.scales_time) {
        return true;
    }
    double scale = scrim_scene_values(scene, STAGE_OBJECT)->values.stage.time_scale;
    Leg last = scrim_legs_at(legs, scene->tick);
    Leg leg = {scene->tick, scene->tick, scrim_leg_read(last, scene->tick), scale};
    return scale == last.rate ||
           ((scrim_legs_add(legs, leg, &stage->journal.arena) || SCRIM_FAIL_MEMORY(error)) &&
            set_pace(stage, NO_PLAYBACK, scale, error));
}

bool scrim_stage_pace_jump(ScrimStage *stage, ScrimError *error) {
    const Scene *scene = &stage->scene;
    Jump *jump = stage->director.jump;
    HeldCues cues = scrim_scene_stage_cues(scene);
    ObjectValues values = {.stage = {.time_scale = 1}};
    if (!stage->director.scales_time) {
        return true;
    }
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_SET && cue->playback == jump->playback &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, scene->tick), weight,
                                 &values);
        }
    }
    bool is_same = values.stage.time_scale == jump->scale;
    jump->scale = values.stage.time_scale;
    return is_same || set_pace(stage, jump->playback, jump->scale, error);
}

bool scrim_stage_pace_landing(ScrimStage *stage, int playback, ScrimError *error) {
    return !stage->director.scales_time || set_pace(stage, playback, present_scale(stage), error);
}
