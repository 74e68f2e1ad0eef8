#include "clip_rules.h"

/// How often a playback's loops may go round within one tick, and within one jump.
enum { MOST_ROUNDS = 1000, MOST_ROUNDS_IN_JUMP = 10000 };

/// The start of a run's next entry, or of its next round.
typedef struct Happening {
    Run *run; ///< Or NULL if nothing is left to happen.
    bool is_round;
    /// On the clock and in the list of the run that was asked.
    double time;
    int order;
} Happening;

static const Happening NOTHING = {.time = INFINITY};

/// A timeline lasts as long as those within it, unless something gives them another length.
static void lengthen(Run *run, double end) {
    if (!run->timeline->has_own_length && isfinite(end)) {
        run->end = fmax(run->end, end);
    }
}

static void lengthen_outer(const Run *run) {
    for (; run->outer && !run->loops && run->clock->span.end == SCRIM_NEVER; run = run->outer) {
        lengthen(run->outer, scrim_clock_to_outer(run->clock, run->end));
    }
}

Run *scrim_run_create(Run model) {
    Run *run = scrim_allocate(1, sizeof *run);
    if (!run) {
        return NULL;
    }
    *run = model;
    run->end = run->timeline->length;
    if (run->outer) {
        run->next_inner = run->outer->first_inner;
        run->outer->first_inner = run;
        lengthen_outer(run);
    }
    return run;
}

static void forget_inner(Run *run) {
    while (run->first_inner) {
        Run *inner = run->first_inner;
        run->first_inner = inner->next_inner;
        scrim_run_destroy(inner);
    }
}

void scrim_run_destroy(Run *run) {
    if (run) {
        forget_inner(run);
        scrim_free(run->cues.items);
        scrim_free(run);
    }
}

static Happening earlier(Happening a, Happening b) {
    bool is_tie = a.run && b.run && fabs(a.time - b.time) < SAME_TIME;
    return (is_tie ? a.order <= b.order : a.time <= b.time) ? a : b;
}

/// A timeline's very end still starts its clips, but no further round of a loop within it.
static bool is_by_end(const Run *run, Happening happening) {
    return happening.time < run->end + (happening.is_round ? -SAME_TIME : SAME_TIME);
}

static Happening next_happening(Run *run);

/// The same, as the run around it sees that.
static Happening next_from_outside(Run *inner) {
    Happening happening = next_happening(inner);
    bool is_last = !happening.is_round && happening.time > inner->end - SAME_TIME;
    happening.time = scrim_clock_to_outer(inner->clock, happening.time);
    happening.order = inner->order;
    // What lies just where a duration cuts a timeline short belongs to the part that is cut off.
    bool is_in_span = happening.time < inner->clock->span.end + (is_last ? SAME_TIME : -SAME_TIME);
    return happening.run && is_in_span ? happening : NOTHING;
}

static Happening next_happening(Run *run) {
    Happening first = NOTHING;
    if (run->next < run->timeline->entry_count) {
        const ScrimEntry *entry = &run->timeline->entries[run->next];
        first = (Happening){run, false, entry->span.start, entry->order};
        first = is_by_end(run, first) ? first : NOTHING;
    }
    bool is_bounded = run->loops || run->timeline->has_own_length;
    for (Run *inner = run->first_inner; inner; inner = inner->next_inner) {
        Happening happening = next_from_outside(inner);
        first = !is_bounded || is_by_end(run, happening) ? earlier(first, happening) : first;
    }
    return !first.run && run->loops && run->end > 0 ? (Happening){run, true, run->end, INT_MAX}
                                                    : first;
}

double scrim_run_next_time(Run *run) {
    return next_happening(run).time;
}

static const Clock *keep_clock(ScrimStage *stage, Clock clock) {
    return scrim_arena_copy(&stage->journal.arena, &clock, 1, sizeof clock);
}

static bool open_inner(ScrimStage *stage, Run *run, const ScrimEntry *entry, Cue *cue) {
    const ScrimNesting *nesting = entry->clip->nesting;
    Origin origin = {scrim_cue_values(cue, stage->scene.tick).nesting.origin, SCRIM_PLACE_IDENTITY};
    cue->inner_origin = NULL;
    if (origin.name) {
        cue->inner_origin = scrim_arena_copy(&stage->journal.arena, &origin, 1, sizeof origin);
        cue->set_in = cue->inner_origin;
    }
    const Clock *clock = keep_clock(stage, (Clock){run->clock, run->clock->legs, &nesting->speed,
                                                   entry->span, nesting->offset});
    if (!clock || (origin.name && !cue->inner_origin)) {
        return false;
    }
    Run inner = {.timeline = nesting->timeline,
                 .clock = clock,
                 .origin = cue->set_in,
                 .playback = run->playback,
                 .source = entry->clip->source,
                 .loops = nesting->loops,
                 .order = entry->order,
                 .outer = run,
                 .entered = scrim_clock_from_outer(clock, fmax(run->entered, entry->span.start))};
    return scrim_run_create(inner) != NULL;
}

static bool fire(ScrimStage *stage, const Cue *cue) {
    int tick = stage->scene.tick;
    if (cue->kind == SCRIM_CLIP_MARKER) {
        return SCRIM_PUSH(stage->journal.markers,
                          (ScrimEvent){tick, scrim_clip_marker(cue->clip), NULL});
    }
    EventValues values = scrim_cue_values(cue, tick).event;
    return SCRIM_PUSH(stage->journal.events, (ScrimEvent){tick, values.name, values.data});
}

static bool start_entry(ScrimStage *stage, Run *run, bool passing, ScrimError *error) {
    const ScrimEntry *entry = &run->timeline->entries[run->next++];
    const ScrimClip *clip = entry->clip;
    Cue cue = {.kind = scrim_clip_kind(clip),
               .playback = run->playback,
               .clip = clip,
               .source = clip->source,
               .settings = clip->settings,
               .clock = run->clock,
               .span = entry->span,
               .is_late = passing || entry->span.start < run->entered - SAME_TIME,
               .set_in = run->origin,
               .target = SCRIM_HANDLE_NONE};
    if (!scrim_journal_check_size(&stage->journal, error)) {
        scrim_error_locate(error, clip->source);
        return false;
    }
    if (cue.kind == SCRIM_CLIP_MARKER || cue.kind == SCRIM_CLIP_EVENT) {
        return cue.is_late || fire(stage, &cue) || SCRIM_FAIL_MEMORY(error);
    }
    bool is_over = !entry->span.hold && entry->span.end <= run->entered;
    if (cue.is_late && is_over && !scrim_clip_rules(cue.kind)->leaves_a_mark) {
        return true;
    }
    int number;
    return (!clip->nesting || open_inner(stage, run, entry, &cue) || SCRIM_FAIL_MEMORY(error)) &&
           scrim_stage_start_cue(stage, cue, clip->fields, &number, error) &&
           (SCRIM_PUSH(run->cues, number) || SCRIM_FAIL_MEMORY(error));
}

/// Each round starts afresh, and so looks like the first. An offset may pass many at once.
static bool start_round(ScrimStage *stage, Run *run, ScrimError *error) {
    Clock clock = *run->clock;
    double passed = run->end * fmax(floor((run->entered + SAME_TIME) / run->end), 1);
    clock.offset -= passed;
    const Clock *kept = keep_clock(stage, clock);
    if (!(kept || SCRIM_FAIL_MEMORY(error)) || !scrim_run_release(stage, run, 0, error)) {
        return false;
    }
    run->clock = kept;
    run->entered -= passed;
    run->end = run->timeline->length;
    run->next = 0;
    return true;
}

static bool count_round(int *rounds, Jump *jump, ScrimError *error) {
    if (jump && ++jump->rounds > MOST_ROUNDS_IN_JUMP) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "a jump can pass at most %d rounds of loops",
                          MOST_ROUNDS_IN_JUMP);
    }
    return ++*rounds <= MOST_ROUNDS ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "loops go round over %d times in one tick; lower their speed", MOST_ROUNDS);
}

bool scrim_run_start_due(ScrimStage *stage, Run *run, bool passing, ScrimError *error) {
    for (int rounds = 0;;) {
        Happening next = next_happening(run);
        if (!next.run || next.time > scrim_clock_read(run->clock, stage->scene.tick).reach) {
            return true;
        }
        if (next.is_round && !count_round(&rounds, stage->director.jump, error)) {
            scrim_error_locate(error, next.run->source);
            return false;
        }
        if (!(next.is_round ? start_round(stage, next.run, error)
                            : start_entry(stage, next.run, passing, error))) {
            return false;
        }
    }
}

bool scrim_run_release(ScrimStage *stage, Run *run, int fade, ScrimError *error) {
    for (Run *inner = run->first_inner; inner; inner = inner->next_inner) {
        if (!scrim_run_release(stage, inner, fade, error)) {
            return false;
        }
    }
    forget_inner(run);
    while (run->cues.count > 0) {
        if (!scrim_stage_release_cue(stage, run->cues.items[--run->cues.count], fade, error)) {
            return false;
        }
    }
    return true;
}

static bool adopt_cues(Run *run, const Run *inner) {
    bool has_room = true;
    for (int index = 0; has_room && index < inner->cues.count; index++) {
        has_room = SCRIM_PUSH(run->cues, inner->cues.items[index]);
    }
    for (const Run *within = inner->first_inner; has_room && within; within = within->next_inner) {
        has_room = adopt_cues(run, within);
    }
    return has_room;
}

bool scrim_run_tidy(Run *run, ScrimError *error) {
    if (run->loops && run->end == 0) {
        scrim_error_set(error, SCRIM_ERROR_VALUE,
                        "a timeline of no length cannot loop; give it a duration");
        scrim_error_locate(error, run->source);
        return false;
    }
    for (Run **link = &run->first_inner; *link;) {
        Run *inner = *link;
        if (!scrim_run_tidy(inner, error)) {
            return false;
        }
        if (next_from_outside(inner).run) {
            link = &inner->next_inner;
            continue;
        }
        if (!adopt_cues(run, inner)) {
            return SCRIM_FAIL_MEMORY(error);
        }
        *link = inner->next_inner;
        scrim_run_destroy(inner);
    }
    return true;
}

static Run *find_run(Run *run, const Clock *clock) {
    Run *found = run->clock == clock ? run : NULL;
    for (Run *inner = run->first_inner; !found && inner; inner = inner->next_inner) {
        found = find_run(inner, clock);
    }
    return found;
}

/// When a loop or a duration cuts off what runs on this clock, or infinity.
static double cut_on(Run *root, const Clock *clock) {
    const Run *run = find_run(root, clock);
    double cut = run && run->loops ? run->end : INFINITY;
    // As in scrim_clock_read, whose reach never passes this.
    double end = clock->span.end == SCRIM_NEVER ? INFINITY : clock->span.end - SAME_TIME;
    double outer = clock->outer ? fmin(cut_on(root, clock->outer), end) : INFINITY;
    return isfinite(outer) ? fmin(cut, scrim_clock_from_outer(clock, outer)) : cut;
}

CueStep scrim_stage_whole_step(const ScrimStage *stage, const Cue *cue) {
    int tick = stage->scene.tick;
    ClockReading time = scrim_clock_read(cue->clock, tick);
    double cut =
        fmin(cut_on(stage->director.playbacks.items[cue->playback].run, cue->clock), cue->span.end);
    bool is_first =
        scrim_cue_starts(cue, tick) &&
        time.now - cue->span.start <= (time.reach - time.now) * (0.5 + SAME_TIME) / HALF_TICK;
    bool is_last = time.reach < cut && scrim_clock_read(cue->clock, tick + 1).reach >= cut;
    return (CueStep){is_first ? 0 : scrim_cue_seconds(cue, tick),
                     is_last ? (cut - cue->span.start) / SCRIM_TICKS_PER_SECOND
                             : scrim_cue_seconds(cue, tick + 1)};
}

void scrim_stage_prolong(ScrimStage *stage, const Cue *cue, double seconds) {
    Run *run = find_run(stage->director.playbacks.items[cue->playback].run, cue->clock);
    if (run && cue->span.end == SCRIM_NEVER) {
        lengthen(run, cue->span.start + scrim_ticks_from_seconds(fmin(seconds, SCRIM_MAX_SECONDS)));
        lengthen_outer(run);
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
