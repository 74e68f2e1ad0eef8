// Playing, pausing and stopping timelines.
#include "internal.h"

#include <string.h>

static Playback *playback_of(const ScrimStage *stage, int number) {
    return &stage->director.playbacks.items[number];
}

bool scrim_stage_start_clips(ScrimStage *stage, ScrimError *error) {
    for (int index = 0; index < stage->director.running.count; index++) {
        Run *run = playback_of(stage, stage->director.running.items[index])->run;
        if (!scrim_run_start_due(stage, run, false, error)) {
            return false;
        }
    }
    scrim_stage_settle_placings(stage, false);
    return true;
}

bool scrim_stage_is_playing(const ScrimStage *stage, int playback) {
    const Playback *state = playback_of(stage, playback);
    const Run *run = state->run;
    return !state->is_stopped &&
           (run->loops || scrim_clock_read(run->clock, stage->scene.tick).reach < run->end);
}

bool scrim_stage_retire_playbacks(ScrimStage *stage, const Run **awaited, ScrimError *error) {
    Numbers *running = &stage->director.running;
    int kept = 0;
    for (int index = 0; index < running->count; index++) {
        const Playback *playback = playback_of(stage, running->items[index]);
        bool is_playing = scrim_stage_is_playing(stage, running->items[index]);
        if (!playback->is_stopped && !scrim_run_tidy(playback->run, error)) {
            return false;
        }
        if (!playback->is_stopped && !playback->is_paused &&
            (is_playing || isfinite(scrim_run_next_time(playback->run)))) {
            running->items[kept++] = running->items[index];
            *awaited = is_playing && !playback->run->loops ? playback->run : *awaited;
        }
    }
    running->count = kept;
    return true;
}

void scrim_stage_end_loops(ScrimStage *stage) {
    Numbers *running = &stage->director.running;
    int kept = 0;
    for (int index = 0; index < running->count; index++) {
        if (!playback_of(stage, running->items[index])->run->loops) {
            running->items[kept++] = running->items[index];
        }
    }
    running->count = kept;
}

static bool keep_running(Numbers *running, int number) {
    int place = running->count;
    while (place > 0 && running->items[place - 1] > number) {
        place--;
    }
    if (place > 0 && running->items[place - 1] == number) {
        return true;
    }
    if (!SCRIM_RESERVE(*running, running->count + 1)) {
        return false;
    }
    int *slot = &running->items[place];
    memmove(slot + 1, slot, (size_t)(running->count++ - place) * sizeof *slot);
    *slot = number;
    return true;
}

bool scrim_playback_set_clock(ScrimStage *stage, int number, double time, double rate,
                              ScrimError *error) {
    const Clock *clock = playback_of(stage, number)->run->clock;
    Leg leg = {stage->scene.tick, stage->scene.tick, round(time - clock->offset), rate};
    stage->scene.stamp++;
    return (keep_running(&stage->director.running, number) &&
            scrim_legs_add(clock->legs, leg, &stage->journal.arena)) ||
           SCRIM_FAIL_MEMORY(error);
}

bool scrim_playback_rewind(ScrimStage *stage, int number, ScrimError *error) {
    Run *run = playback_of(stage, number)->run;
    Clock *clock = SCRIM_NEW(&stage->journal.arena, Clock, 1);
    Legs *legs = SCRIM_NEW(&stage->journal.arena, Legs, 1);
    if (!clock || !legs) {
        return SCRIM_FAIL_MEMORY(error);
    }
    clock->legs = legs;
    run->clock = clock;
    run->end = run->timeline->length;
    run->next = 0;
    return scrim_run_release(stage, run, 0, error) &&
           scrim_playback_set_clock(stage, number, 0, 1, error);
}

void scrim_playback_abandon(ScrimStage *stage, int number) {
    ScrimError later_error;
    stage->director.placings.count = stage->director.settled_count;
    playback_of(stage, number)->is_stopped = true;
    scrim_run_release(stage, playback_of(stage, number)->run, 0, &later_error);
}

static bool find_origin(ScrimStage *stage, const char *name, const Origin **kept,
                        ScrimError *error) {
    Cue probe = {.origin = SCRIM_HANDLE_NONE};
    if (!name) {
        return true;
    }
    if (!scrim_resolve(&stage->scene, name, PREFER_BONE, &probe.origin, error)) {
        scrim_error_prefix(error, "in origin, ");
        return false;
    }
    Origin origin = {name, scrim_cue_origin(&stage->scene, &probe)};
    *kept = scrim_arena_copy(&stage->journal.arena, &origin, 1, sizeof origin);
    return *kept || SCRIM_FAIL_MEMORY(error);
}

bool scrim_stage_play(ScrimStage *stage, const ScrimTimeline *timeline, const ScrimData *options,
                      ScrimSource source, int *playback, ScrimError *error) {
    Director *director = &stage->director;
    ClipValues values;
    if (!scrim_stage_read_options(stage, &SCRIM_PLAY_OPTIONS, options, source, &values, error)) {
        return false;
    }
    *playback = director->playbacks.count;
    Run run = {.playback = *playback, .source = source, .loops = values.nesting.loop};
    run.timeline =
        scrim_timeline_recast(timeline, values.nesting.cast, &stage->journal.arena, error);
    if (!run.timeline || !find_origin(stage, values.nesting.origin, &run.origin, error)) {
        scrim_error_locate(error, source);
        return false;
    }
    Playback fresh = {.run = scrim_run_create(run), .first_cue = stage->journal.cues.count};
    if (!fresh.run || !SCRIM_PUSH(director->playbacks, fresh)) {
        scrim_run_destroy(fresh.run);
        return SCRIM_FAIL_MEMORY(error);
    }
    if (scrim_playback_rewind(stage, *playback, error) &&
        scrim_run_start_due(stage, fresh.run, false, error)) {
        scrim_stage_settle_placings(stage, false);
        return true;
    }
    scrim_playback_abandon(stage, *playback);
    return false;
}

bool scrim_stage_pause(ScrimStage *stage, int playback, bool is_paused, ScrimSource source,
                       ScrimError *error) {
    Playback *state = playback_of(stage, playback);
    if (!scrim_stage_may_change(stage, error)) {
        scrim_error_locate(error, source);
        return false;
    }
    if (state->is_stopped || state->is_paused == is_paused) {
        return true;
    }
    double now = scrim_clock_read(state->run->clock, stage->scene.tick).now;
    if (!scrim_playback_set_clock(stage, playback, now, is_paused ? 0 : 1, error)) {
        return false;
    }
    state->is_paused = is_paused;
    return true;
}

bool scrim_stage_stop(ScrimStage *stage, int playback, const ScrimData *options, ScrimSource source,
                      ScrimError *error) {
    ClipValues values;
    if (!scrim_stage_read_options(stage, &SCRIM_RELEASE_OPTIONS, options, source, &values, error)) {
        return false;
    }
    Playback *state = playback_of(stage, playback);
    int fade = scrim_ticks_from_seconds(values.timing.blend.second);
    state->is_stopped = true;
    return scrim_run_release(stage, state->run, fade, error);
}

bool scrim_stage_take_event(ScrimStage *stage, ScrimEvent *event) {
    if (stage->director.taken_events == stage->journal.events.count) {
        return false;
    }
    *event = stage->journal.events.items[stage->director.taken_events++];
    return true;
}
