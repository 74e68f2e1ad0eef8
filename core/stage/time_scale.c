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
    return cue->kind == SCRIM_CLIP_ANIMATE ? scrim_animate_seconds_played(cue, tick)
                                           : scrim_cue_seconds(cue, tick);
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

bool scrim_stage_pace_cue(ScrimStage *stage, Cue *cue, ScrimError *error) {
    double scale = scrim_legs_at(&stage->journal.scaled_time, stage->scene.tick).rate;
    cue->pace = SCRIM_NEW(&stage->journal.arena, Legs, 1);
    return (cue->pace && keep_pace(stage, cue, scale)) || SCRIM_FAIL_MEMORY(error);
}

bool scrim_stage_scale_time(ScrimStage *stage, ScrimError *error) {
    Scene *scene = &stage->scene;
    Legs *legs = &stage->journal.scaled_time;
    if (!stage->director.scales_time) {
        return true;
    }
    double scale = scrim_scene_values(scene, STAGE_OBJECT)->values.stage.time_scale;
    Leg last = scrim_legs_at(legs, scene->tick);
    if (scale == last.rate) {
        return true;
    }
    Leg leg = {scene->tick, scene->tick, scrim_leg_read(last, scene->tick), scale};
    bool has_room = scrim_legs_add(legs, leg, &stage->journal.arena);
    for (int object = 0; has_room && object < scene->progress.object_count; object++) {
        HeldCues cues = scene->states.items[object]->cues;
        for (int index = 0; has_room && index < cues.count; index++) {
            const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
            has_room = !cue->pace || keep_pace(stage, cue, scale);
        }
    }
    return has_room ? scrim_journal_check_size(&stage->journal, error) : SCRIM_FAIL_MEMORY(error);
}
