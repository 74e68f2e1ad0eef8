// Where a cue lies in screen time. No clock runs backward, so each tick is found by a search, with
// the very tests that the stage plays by.
#include "draft.h"

#include <string.h>

/// What has not happened after this many ticks never does.
enum { FARTHEST = 1 << 26 };
/// How many earlier clips of a track a later one is held against.
enum { MOST_UNCOVERED = 32 };

typedef bool TickTest(const void *subject, int tick);

static int first_tick(TickTest *has_happened, const void *subject, int from) {
    int low = from - 1, high = from;
    for (int stride = 1; high < FARTHEST && !has_happened(subject, high); stride *= 2) {
        low = high;
        high += stride;
    }
    if (high >= FARTHEST) {
        return SCRIM_NEVER;
    }
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(has_happened(subject, middle) ? &high : &low) = middle;
    }
    return high;
}

typedef struct Alarm {
    const Clock *clock;
    double time;
} Alarm;

static bool has_rung(const void *subject, int tick) {
    const Alarm *alarm = subject;
    return scrim_clock_read(alarm->clock, tick).reach >= alarm->time;
}

int scrim_clock_first_tick(const Clock *clock, double time, int from) {
    return time < SCRIM_NEVER ? first_tick(has_rung, &(Alarm){clock, time}, from) : SCRIM_NEVER;
}

/// When on the outer clock a nested timeline that does not loop ends, if nothing cuts it short.
static double nested_end(const ScrimNesting *nesting, ScrimSpan span) {
    double length = scrim_timeline_whole_length(nesting->timeline);
    return span.start + scrim_speed_age(&nesting->speed, length - nesting->offset);
}

double scrim_timeline_whole_length(const ScrimTimeline *timeline) {
    double length = timeline->length;

    for (int index = 0; index < timeline->entry_count && !timeline->has_own_length; index++) {
        const ScrimEntry *entry = &timeline->entries[index];
        const ScrimNesting *nesting = entry->clip->nesting;
        if (nesting && !nesting->loops && entry->span.end == SCRIM_NEVER) {
            double end = nested_end(nesting, entry->span);
            length = isfinite(end) ? fmax(length, end) : length;
        }
    }
    return length;
}

static bool has_played_out(const void *subject, int tick) {
    const Cue *cue = subject;
    return scrim_animate_moment(cue, tick).seconds >= cue->animation.duration;
}

/// Narrows a clip to a span: its own, or that of a timeline around it.
static void narrow(ScrimOutlineClip *clip, const Clock *clock, ScrimSpan span) {
    int end = scrim_clock_first_tick(clock, span.end, clip->start);
    clip->rest = earlier_tick(clip->rest, end);
    if (span.blending.first > 0) {
        int full = scrim_clock_first_tick(clock, span.start + span.blending.first, clip->start);
        clip->blended_in = later_tick(clip->blended_in, full);
    }
    if (!span.hold) {
        int fading = scrim_clock_first_tick(clock, span.end - span.blending.second, clip->start);
        clip->blending_out = earlier_tick(clip->blending_out, fading);
        clip->end = earlier_tick(clip->end, end);
    }
}

/// When a clip that has no duration comes to rest all the same, or SCRIM_NEVER.
static int natural_rest(const Cue *cue, const ScrimOutlineClip *clip) {
    const ScrimNesting *nesting = cue->clip ? cue->clip->nesting : NULL;
    if (nesting && !nesting->loops) {

        return scrim_clock_first_tick(clip->fields->clock, nested_end(nesting, cue->span),
                                      clip->start);
    }
    if (cue->kind == SCRIM_CLIP_ANIMATE && cue->is_bound) {
        AnimateValues values = scrim_cue_values_at(cue, 0).animate;
        return values.loop || values.speed < 0 ? SCRIM_NEVER
                                               : first_tick(has_played_out, cue, clip->start);
    }
    if (cue->kind == SCRIM_CLIP_SET || cue->kind == SCRIM_CLIP_ATTACH) {
        int last_key =
            clip->keys && clip->key_count > 0 ? clip->keys[clip->key_count - 1] : clip->start;
        return later_tick(later_tick(last_key, clip->blended_in), clip->start + clip->repeats - 1);
    }
    return SCRIM_NEVER;
}

/// Leaves out those that a jump or an offset passed over, and those past its end.
static void place_keys(Draft *draft, ScrimOutlineClip *clip) {
    const struct ScrimOutlineFields *own = clip->fields;
    int count = own->sheet->key_count;
    int *keys =
        count > 0 ? scrim_draft_check(draft, SCRIM_NEW(draft->arena, int, (size_t)count)) : NULL;
    ClockReading first = scrim_clock_read(own->clock, clip->start);
    for (int index = 0, tick = clip->start; keys && index < count; index++) {
        double time = own->span.start + own->sheet->key_seconds[index] * SCRIM_TICKS_PER_SECOND;
        tick = scrim_clock_first_tick(own->clock, time, tick);
        if (tick == SCRIM_NEVER || tick > earlier_tick(clip->end, clip->rest)) {
            break;
        }
        bool is_passed = time < 2 * first.now - first.reach - 1;
        if (!is_passed && (clip->key_count == 0 || keys[clip->key_count - 1] < tick)) {
            keys[clip->key_count++] = tick;
        }
    }
    clip->keys = keys;
}

static int removal_tick(const Draft *draft, const Cue *cue) {
    const Journal *journal = &draft->stage->journal;
    int removal =
        cue->target.object >= 0 ? journal->objects.items[cue->target.object]->removal : SCRIM_NEVER;
    return removal < journal->commands.count ? journal->commands.items[removal].tick : SCRIM_NEVER;
}

void scrim_draft_place(Draft *draft, Use *use) {
    const Cue *cue = use->cue;
    ScrimOutlineClip *clip = &use->clip;
    struct ScrimOutlineFields own = {scrim_draft_sheet(draft, use),
                                     scrim_draft_clock(draft, cue->clock), cue->span};
    clip->fields = scrim_draft_check(draft, scrim_arena_copy(draft->arena, &own, 1, sizeof own));
    if (draft->has_failed) {
        return;
    }
    clip->name = own.sheet->name;
    clip->source = (ScrimSource){scrim_draft_text(draft, cue->source.file), cue->source.line};
    clip->is_scripted = !cue->clip;
    clip->start = clip->blended_in = cue->started;
    clip->end = use->released == SCRIM_NEVER ? SCRIM_NEVER : use->released + use->fade;
    clip->end = earlier_tick(clip->end, removal_tick(draft, cue));
    clip->blending_out = use->released;
    clip->rest = SCRIM_NEVER;
    narrow(clip, own.clock, cue->span);
    for (const Clock *clock = own.clock; clock && clock->outer; clock = clock->outer) {
        narrow(clip, clock->outer, clock->span);
    }
    place_keys(draft, clip);
    if (cue->span.end == SCRIM_NEVER) {
        clip->rest = earlier_tick(clip->rest, natural_rest(cue, clip));
    }
    clip->rest = earlier_tick(clip->rest, clip->end);
    clip->blended_in = earlier_tick(clip->blended_in, clip->end);
    clip->blending_out = earlier_tick(clip->blending_out, clip->end);
    // What a nested timeline holds is shown by its own clips.
    clip->hidden = cue->kind == SCRIM_CLIP_TIMELINE ? clip->rest : clip->end;
    use->is_left_out = cue->is_late && clip->end <= clip->start;
}

static bool covers(const Draft *draft, const Use *upper, const Use *lower) {
    const ClipRules *rules = scrim_clip_rules(upper->cue->kind);
    if (scrim_cue_stays(upper->cue)) {
        return true;
    }
    if (!rules->covers || upper->clip.blending_out < lower->clip.end) {
        return false;
    }
    if (upper->cue->is_bound && lower->cue->is_bound) {
        // An object that is made again under its name is another one.
        return upper->cue->target.object == lower->cue->target.object &&
               rules->covers(&draft->stage->scene, upper->cue, lower->cue);
    }
    // Nothing is loaded for a clip that is still to come, so its kind and its name must tell.
    return upper->cue->kind == SCRIM_CLIP_SHOT || upper->cue->kind == SCRIM_CLIP_ANIMATE ||
           strcmp(upper->clip.name, lower->clip.name) == 0;
}

void scrim_draft_cover(const Draft *draft, Use *const *uses, int count) {
    Use *uncovered[MOST_UNCOVERED];
    int uncovered_count = 0;
    for (int index = 0; index < count; index++) {
        const Use *upper = uses[index];
        int kept = 0;
        for (int below = uncovered_count == MOST_UNCOVERED; below < uncovered_count; below++) {
            Use *lower = uncovered[below];
            if (lower->clip.hidden > upper->clip.blended_in && covers(draft, upper, lower)) {
                lower->clip.hidden = upper->clip.blended_in;
                lower->clip.rest = earlier_tick(lower->clip.rest, lower->clip.hidden);
            }
            if (lower->clip.hidden > upper->clip.start) {
                uncovered[kept++] = lower;
            }
        }
        uncovered[kept] = uses[index];
        uncovered_count = kept + 1;
    }
}
