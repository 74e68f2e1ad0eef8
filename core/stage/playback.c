// Playing timelines: turning their clips into cues, events and markers as each falls due.
#include "internal.h"

static ScrimClipKind kind_of(const ScrimClip *clip) {
    int kind = 0;
    while (kind < SCRIM_CLIP_MARKER && SCRIM_CLIP_KINDS[kind] != clip->kind) {
        kind++;
    }
    return (ScrimClipKind)kind;
}

static bool start_entry(ScrimStage *stage, int number, const ScrimEntry *entry, ScrimError *error) {
    Playback *playback = &stage->director.playbacks.items[number];
    Journal *journal = &stage->journal;
    const ScrimClip *clip = entry->clip;
    Cue cue = {.kind = kind_of(clip),
               .playback = number,
               .clip = clip,
               .source = clip->source,
               .settings = clip->settings,
               .span = scrim_span_shifted(entry->span, playback->start),
               .origin = SCRIM_HANDLE_NONE,
               .target = SCRIM_HANDLE_NONE};
    int tick = stage->scene.tick, started;
    if (!scrim_journal_check_size(journal, error)) {
        scrim_error_locate(error, clip->source);
        return false;
    }
    if (cue.kind == SCRIM_CLIP_MARKER) {
        ScrimEvent marker = {tick, scrim_clip_marker(clip), NULL};
        return SCRIM_PUSH(journal->markers, marker) || SCRIM_FAIL_MEMORY(error);
    }
    if (cue.kind == SCRIM_CLIP_EVENT) {
        EventValues values = scrim_cue_values(&cue, tick).event;
        ScrimEvent event = {tick, values.name, values.data};
        return SCRIM_PUSH(journal->events, event) || SCRIM_FAIL_MEMORY(error);
    }
    return scrim_stage_start_cue(stage, cue, clip->fields, &started, error) &&
           (SCRIM_PUSH(playback->cues, started) || SCRIM_FAIL_MEMORY(error));
}

static bool start_due(ScrimStage *stage, int number, ScrimError *error) {
    Playback *playback = &stage->director.playbacks.items[number];
    const ScrimTimeline *timeline = playback->timeline;
    while (playback->next < timeline->entry_count &&
           playback->start + timeline->entries[playback->next].span.start <= stage->scene.tick) {
        if (!start_entry(stage, number, &timeline->entries[playback->next++], error)) {
            return false;
        }
    }
    return true;
}

static bool start_round(ScrimStage *stage, int number, ScrimError *error) {
    Playback *playback = &stage->director.playbacks.items[number];
    playback->start = stage->scene.tick;
    playback->end = playback->start + playback->timeline->length;
    playback->next = 0;
    return start_due(stage, number, error);
}

static bool release_cues(ScrimStage *stage, Playback *playback, int fade, ScrimError *error) {
    while (playback->cues.count > 0) {
        int cue = playback->cues.items[--playback->cues.count];
        if (!scrim_stage_release_cue(stage, cue, fade, error)) {
            return false;
        }
    }
    return true;
}

bool scrim_stage_start_clips(ScrimStage *stage, ScrimError *error) {
    for (int index = 0; index < stage->director.running.count; index++) {
        int number = stage->director.running.items[index];
        Playback *playback = &stage->director.playbacks.items[number];
        if (!start_due(stage, number, error)) {
            return false;
        }
        // Each time round starts afresh, and so looks like the first.
        if (playback->loops && stage->scene.tick >= playback->end &&
            !(release_cues(stage, playback, 0, error) && start_round(stage, number, error))) {
            return false;
        }
    }
    scrim_stage_settle_placings(stage, false);
    return true;
}

void scrim_stage_prolong(ScrimStage *stage, const Cue *cue, double seconds) {
    Playback *playback = &stage->director.playbacks.items[cue->playback];
    int last = cue->span.start + scrim_ticks_from_seconds(fmin(seconds, SCRIM_MAX_SECONDS));
    if (cue->span.end == SCRIM_NEVER && !playback->timeline->has_own_length &&
        last > playback->end) {
        playback->end = last;
    }
}

void scrim_stage_give_duration(ScrimStage *stage, Cue *cue, double seconds) {
    scrim_stage_prolong(stage, cue, seconds);
    if (cue->span.end == SCRIM_NEVER) {
        ScrimTiming timing = cue->clip->timing;
        timing.duration = fmin(seconds, SCRIM_MAX_SECONDS);
        cue->span = scrim_span_shifted(scrim_span_make(&timing, 0), cue->span.start);
    }
}

bool scrim_stage_is_playing(const ScrimStage *stage, int playback) {
    const Playback *state = &stage->director.playbacks.items[playback];
    return !state->is_stopped && (state->loops || stage->scene.tick < state->end);
}

bool scrim_stage_retire_playbacks(ScrimStage *stage, const Playback **awaited, ScrimError *error) {
    Numbers *running = &stage->director.running;
    int kept = 0;
    for (int index = 0; index < running->count; index++) {
        const Playback *playback = &stage->director.playbacks.items[running->items[index]];
        if (!scrim_stage_is_playing(stage, running->items[index])) {
            continue;
        }
        if (playback->end == playback->start) {
            scrim_error_set(error, SCRIM_ERROR_VALUE,
                            "a timeline of no length cannot loop; give it a duration");
            scrim_error_locate(error, playback->source);
            return false;
        }
        running->items[kept++] = running->items[index];
        *awaited = playback->loops ? *awaited : playback;
    }
    running->count = kept;
    return true;
}

bool scrim_stage_play(ScrimStage *stage, const ScrimTimeline *timeline, const ScrimData *options,
                      ScrimSource source, int *playback, ScrimError *error) {
    Director *director = &stage->director;
    ClipValues values;
    if (!scrim_stage_read_options(stage, &SCRIM_PLAY_OPTIONS, options, source, &values, error)) {
        return false;
    }
    *playback = director->playbacks.count;
    Playback fresh = {.timeline = timeline, .source = source, .loops = values.loop};
    if (!SCRIM_PUSH(director->playbacks, fresh) || !SCRIM_PUSH(director->running, *playback)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (start_round(stage, *playback, error)) {
        scrim_stage_settle_placings(stage, false);
        return true;
    }
    // The script may catch the error, and must then not be left with half a timeline.
    ScrimError later_error;
    director->placings.count = director->settled_count;
    director->playbacks.items[*playback].is_stopped = true;
    release_cues(stage, &director->playbacks.items[*playback], 0, &later_error);
    return false;
}

bool scrim_stage_stop(ScrimStage *stage, int playback, const ScrimData *options, ScrimSource source,
                      ScrimError *error) {
    ClipValues values;
    if (!scrim_stage_read_options(stage, &SCRIM_RELEASE_OPTIONS, options, source, &values, error)) {
        return false;
    }
    Playback *state = &stage->director.playbacks.items[playback];
    state->is_stopped = true;
    return release_cues(stage, state, scrim_ticks_from_seconds(values.timing.blend.second), error);
}

bool scrim_stage_take_event(ScrimStage *stage, ScrimEvent *event) {
    if (stage->director.taken_events == stage->journal.events.count) {
        return false;
    }
    *event = stage->journal.events.items[stage->director.taken_events++];
    return true;
}
