/// Clips and timelines: what applies on which tick, and how strongly. What a clip then does is the
/// stage's business. Nothing here changes once it is made.
#ifndef SCRIM_TIMELINE_H
#define SCRIM_TIMELINE_H

#include <scrim/timeline/speed.h>

#include <limits.h>

/// The end of what does not end.
enum { SCRIM_NEVER = INT_MAX };

/// The nearest tick.
int scrim_ticks_from_seconds(double seconds);
double scrim_seconds_from_ticks(int ticks);

/// The first member of the struct that each clip kind's table describes.
typedef struct ScrimTiming {
    ScrimNamedNumber at;
    double duration; ///< NaN if it has none.
    bool hold;
    ScrimPair blend;
} ScrimTiming;

extern const ScrimProperty SCRIM_MOMENT_PROPERTIES[]; ///< `at` alone.
extern const ScrimProperty SCRIM_FADE_PROPERTIES[];   ///< All but `at`.
extern const ScrimProperty SCRIM_SPAN_PROPERTIES[];   ///< All of them.

/// A kind of clip or of object.
typedef struct ScrimKind {
    const char *name, *documentation;
    const ScrimProperty *table;
    bool open; ///< It also takes the fields of its target, which are read when that is known.
} ScrimKind;

extern const ScrimKind SCRIM_MARKER_KIND;

/// What a clip that plays another timeline knows of it.
typedef struct ScrimNesting {
    const struct ScrimTimeline *timeline;
    ScrimSpeed speed;
    int offset; ///< Ticks.
    bool loops;
} ScrimNesting;

typedef struct ScrimClip {
    const ScrimKind *kind;
    ScrimSource source;
    const ScrimData *fields; ///< As they were written.
    ScrimSettings settings;  ///< Of its kind's table.
    ScrimTiming timing;
    double last_key;             ///< Seconds from its start.
    const ScrimNesting *nesting; ///< Or NULL.
} ScrimClip;

/// The clip lives in the arena, and keeps nothing of `fields`.
const ScrimClip *scrim_clip_make(const ScrimKind *kind, const ScrimData *fields, ScrimSource source,
                                 ScrimArena *arena, ScrimError *error);

/// The timing among the settings of a table that starts with one.
ScrimTiming scrim_timing_from_settings(ScrimSettings settings);

/// A marker's name, or NULL for another kind of clip.
const char *scrim_clip_marker(const ScrimClip *clip);

/// When a clip applies, in ticks.
typedef struct ScrimSpan {
    int start, end;
    bool hold;          ///< Its last state stays after its end.
    ScrimPair blending; ///< Ticks in and out.
} ScrimSpan;

/// The span of a timing that starts at this time.
ScrimSpan scrim_span_make(const ScrimTiming *timing, double start_seconds);
ScrimSpan scrim_span_shifted(ScrimSpan span, int ticks);
/// A nested timeline may be between two of its ticks.
bool scrim_span_applies(const ScrimSpan *span, double tick);
/// From 0 to 1, on a tick when it applies.
double scrim_span_weight(const ScrimSpan *span, double tick);
/// The clip's own time, in ticks. It stops at the span's end.
double scrim_span_age(const ScrimSpan *span, double tick);

typedef struct ScrimEntry {
    const ScrimClip *clip;
    ScrimSpan span; ///< From the timeline's start.
    int order;      ///< In the author's list.
} ScrimEntry;

typedef struct ScrimTimeline {
    int entry_count;
    const ScrimEntry *entries; ///< By start, and then in the author's order.
    int length;                ///< Ticks to the end of its last clip or key.
    bool has_own_length;       ///< Its `duration` gave the length, and no animation adds to it.
    int depth;                 ///< Of the timelines within it.
    int clip_count;            ///< With theirs.
} ScrimTimeline;

enum { SCRIM_DEEPEST_TIMELINE = 32, SCRIM_MOST_CLIPS = 1000000 };

/// Its fields, beside the list of clips.
extern const ScrimKind SCRIM_TIMELINE_KIND;

/// The clips must outlast it. An error starts with the place of the clip at fault, or `source`.
const ScrimTimeline *scrim_timeline_make(const ScrimClip *const *clips, int clip_count,
                                         const ScrimData *fields, ScrimSource source,
                                         ScrimArena *arena, ScrimError *error);

/// Where a marker lies, in ticks: the timeline's own, or else the first within it.
bool scrim_timeline_find_marker(const ScrimTimeline *timeline, const char *name, double *tick,
                                ScrimError *error);

#endif
