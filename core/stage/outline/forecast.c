// What the playing timelines will start if the script leaves them alone. It follows the rules of
// sequence/run.c, but loads nothing, so a length that comes from a file is not yet known.
#include "draft.h"

/// Past this many clips and rounds, nothing more is foreseen.
enum { MOST_FORESEEN = 50000 };

typedef struct Forecast {
    Draft *draft;
    int horizon; ///< Loops go round up to this tick.
    int steps;
} Forecast;

/// What is left of a run, or all of one that has yet to begin.
typedef struct Course {
    const ScrimTimeline *timeline;
    const Clock *clock;
    bool loops;
    double entered, end;
    double until; ///< Past this time a loop or a duration cuts it off.
    int next;
    int first;    ///< No clip of it starts before this tick.
    int released; ///< By the next round of a loop.
} Course;

static void follow(Forecast *forecast, Course course, const Run *run);

static const Clock *new_clock(Draft *draft, Clock clock) {
    return scrim_draft_check(draft, scrim_arena_copy(&draft->scratch, &clock, 1, sizeof clock));
}

static int tick_at(Draft *draft, const Course *course, double time) {
    return scrim_clock_first_tick(scrim_draft_clock(draft, course->clock), time, course->first);
}

static void follow_inner(Forecast *forecast, Course outer, const ScrimEntry *entry, int tick) {
    const ScrimNesting *nesting = entry->clip->nesting;
    Course inner = {.timeline = nesting->timeline,
                    .loops = nesting->loops,
                    .end = scrim_timeline_whole_length(nesting->timeline),
                    .first = tick,

                    .released = outer.released};
    inner.clock =
        new_clock(forecast->draft, (Clock){outer.clock, outer.clock->legs, &nesting->speed,
                                           entry->span, nesting->offset});
    if (inner.clock) {
        inner.entered = scrim_clock_from_outer(inner.clock, fmax(outer.entered, entry->span.start));
        inner.until = scrim_clock_from_outer(inner.clock, outer.until);
        follow(forecast, inner, NULL);
    }
}

static void foresee_entry(Forecast *forecast, Course course, const ScrimEntry *entry, int tick) {
    Draft *draft = forecast->draft;
    Cue cue = {.kind = scrim_clip_kind(entry->clip),
               .clip = entry->clip,
               .source = entry->clip->source,
               .settings = entry->clip->settings,
               .clock = course.clock,
               .span = entry->span,
               .started = tick,
               .is_late = entry->span.start < course.entered - SAME_TIME,
               .target = SCRIM_HANDLE_NONE};
    if (cue.kind == SCRIM_CLIP_MARKER || cue.kind == SCRIM_CLIP_EVENT) {
        if (!cue.is_late) {
            scrim_draft_moment(
                draft, cue.kind == SCRIM_CLIP_EVENT ? SCRIM_MOMENT_EVENT : SCRIM_MOMENT_MARKER,
                tick, tick, scrim_data_field(entry->clip->fields, "name")->text);
        }
        return;
    }
    Use use = {.released = course.released, .clip = {.order = -1, .repeats = 1}};
    use.cue = scrim_draft_check(draft, scrim_arena_copy(&draft->scratch, &cue, 1, sizeof cue));
    draft->has_failed = draft->has_failed || !SCRIM_PUSH(draft->uses, use);
    if (entry->clip->nesting) {
        follow_inner(forecast, course, entry, tick);
    }
}

static Course course_of(const Run *run, Course outer) {
    double until = run->outer ? scrim_clock_from_outer(run->clock, outer.until) : INFINITY;
    double end = fmax(run->end, scrim_timeline_whole_length(run->timeline));
    return (Course){run->timeline, run->clock, run->loops,  run->entered,  end,
                    until,         run->next,  outer.first, outer.released};
}

static bool may_go_on(Forecast *forecast) {
    return !forecast->draft->has_failed && forecast->steps++ < MOST_FORESEEN;
}

static void follow_round(Forecast *forecast, Course course, const Run *run) {
    Draft *draft = forecast->draft;
    for (int index = 0; run && index < run->cues.count; index++) {
        Use *use = &draft->uses.items[run->cues.items[index]];
        use->released = earlier_tick(use->released, course.released);
    }
    for (const Run *inner = run ? run->first_inner : NULL; inner; inner = inner->next_inner) {
        follow(forecast, course_of(inner, course), inner);
    }
    for (; course.next < course.timeline->entry_count && may_go_on(forecast); course.next++) {
        const ScrimEntry *entry = &course.timeline->entries[course.next];
        int tick = tick_at(draft, &course, entry->span.start);
        if (entry->span.start > fmin(course.end, course.until) + SAME_TIME || tick == SCRIM_NEVER) {
            break;
        }
        foresee_entry(forecast, course, entry, tick);
    }
}

static void follow(Forecast *forecast, Course course, const Run *run) {
    Draft *draft = forecast->draft;
    do {
        Course round = course;
        int end = tick_at(draft, &course, course.end);
        if (course.loops || course.timeline->has_own_length) {
            round.until = fmin(round.until, course.end);
        }
        bool goes_round = course.loops && course.end > 0 && course.end < course.until - SAME_TIME;
        round.released = goes_round ? earlier_tick(round.released, end) : round.released;
        follow_round(forecast, round, run);
        if (!goes_round || end > forecast->horizon) {
            return;
        }
        Clock clock = *course.clock;
        double passed = course.end * fmax(floor((course.entered + SAME_TIME) / course.end), 1);
        clock.offset -= passed;
        course.clock = new_clock(draft, clock);
        course.entered -= passed;
        course.until -= passed;
        course.first = end;
        course.next = 0;
        run = NULL;
    } while (may_go_on(forecast));
}

/// A paused playback is taken to go on from the next tick, or nothing of it could be shown.
static void resume(Draft *draft, const Clock *clock) {
    int tick = draft->stage->visited + 1;
    Legs *legs = scrim_draft_legs(draft, clock->legs);
    Leg leg = {tick, tick, scrim_leg_read(scrim_legs_at(clock->legs, tick), tick), 1};
    draft->has_failed = draft->has_failed || !scrim_legs_add(legs, leg, draft->arena);
}

void scrim_draft_forecast(Draft *draft) {
    const ScrimStage *stage = draft->stage;
    const Playback *playbacks = stage->director.playbacks.items;
    int count = stage->end == SCRIM_NEVER ? stage->director.playbacks.count : 0;
    Course whole = {.first = stage->visited + 1, .released = SCRIM_NEVER};
    draft->length = stage->end == SCRIM_NEVER ? later_tick(stage->visited, 0) : stage->end;
    for (int index = 0; index < count && !draft->has_failed; index++) {
        const Run *run = playbacks[index].run;
        if (playbacks[index].is_stopped ||
            scrim_clock_read(run->clock, stage->visited).reach >= run->end) {
            continue;
        }
        if (playbacks[index].is_paused) {
            resume(draft, run->clock);
        }
        Course course = course_of(run, whole);
        int end = draft->has_failed ? SCRIM_NEVER : tick_at(draft, &course, course.end);
        draft->length = end == SCRIM_NEVER ? draft->length : later_tick(draft->length, end);
    }
    Forecast forecast = {.draft = draft, .horizon = draft->length};
    for (int index = 0; index < count && !draft->has_failed; index++) {
        if (!playbacks[index].is_stopped) {
            follow(&forecast, course_of(playbacks[index].run, whole), playbacks[index].run);
        }
    }
}
