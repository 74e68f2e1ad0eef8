/// An outline while it is being made.
#ifndef SCRIM_STAGE_OUTLINE_DRAFT_H
#define SCRIM_STAGE_OUTLINE_DRAFT_H

#include "clip_rules.h"

#include <scrim/stage/outline.h>

/// One line of a clip's values.
typedef struct Field {
    const char *name;
    const ScrimData *written; ///< NULL if the script set it, for the journal keeps no such text.
    ScrimSetting setting;     ///< Its property is NULL if it is written and has no keys.
    const ScrimValue *series; ///< Of a repeated `:set`, its value on each tick; or NULL.
} Field;

/// What all uses of one clip share.
typedef struct Sheet {
    const char *name;
    const Field *fields;
    const double *key_seconds; ///< In order.
    int field_count, key_count;
} Sheet;

struct ScrimOutlineFields {
    const Sheet *sheet;
    const Clock *clock;
    ScrimSpan span;
};

/// A cue of the journal's, or one that is foreseen and so is not bound.
typedef struct Use {
    const Cue *cue;
    int released, fade;
    int next_repeat; ///< The use that repeats this `:set` on the next tick, or 0.
    bool is_left_out;
    const char *target;
    ScrimOutlineClip clip;
} Use;

typedef struct Memo {
    uint64_t key;
    void *value;
} Memo;

/// Once memory has run out, calls on a draft give NULL or do nothing, and it is thrown away.
typedef struct Draft {
    const ScrimStage *stage;
    ScrimArena *arena; ///< The outline's.
    ScrimArena scratch;
    SCRIM_ARRAY(Use) uses; ///< The first are the journal's cues, by their numbers.
    SCRIM_ARRAY(ScrimMoment) moments;
    Memo *memos; ///< A hash table.
    int memo_count, memo_capacity;
    int length;
    bool has_failed;
} Draft;

// copies.c

/// Gives the block back, and notes a NULL as a failure.
void *scrim_draft_check(Draft *draft, void *block);
/// What was last kept under this key, or NULL.
void *scrim_draft_recall(const Draft *draft, uint64_t key);
void scrim_draft_keep(Draft *draft, uint64_t key, void *value);
/// These give the outline's own copy, which is made once. NULL stays NULL.
const char *scrim_draft_text(Draft *draft, const char *text);
const Clock *scrim_draft_clock(Draft *draft, const Clock *clock);
Legs *scrim_draft_legs(Draft *draft, const Legs *legs);
void scrim_draft_moment(Draft *draft, ScrimMomentKind kind, int tick, int end, const char *name);

// sheet.c

const Sheet *scrim_draft_sheet(Draft *draft, const Use *use);

// spans.c

/// The first tick, from `from` on, on which a clock gets to this time; or SCRIM_NEVER.
int scrim_clock_first_tick(const Clock *clock, double time, int from);
/// Ticks, with all that the timelines within it add. An animation or a sound may add more.
double scrim_timeline_whole_length(const ScrimTimeline *timeline);
/// Fills a use's clip, but for its track.
void scrim_draft_place(Draft *draft, Use *use);
/// Finds where later clips hide earlier ones, among the uses of one track.
void scrim_draft_cover(const Draft *draft, Use *const *uses, int count);

// forecast.c

/// Adds what the playing timelines have yet to start, and finds the length.
void scrim_draft_forecast(Draft *draft);

static inline int earlier_tick(int a, int b) {
    return a < b ? a : b;
}

static inline int later_tick(int a, int b) {
    return a > b ? a : b;
}

#endif
