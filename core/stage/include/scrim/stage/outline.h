/// A cutscene as an editor shows it: which clips lie where in screen time, after all nesting,
/// loops, pauses and jumps. An outline keeps nothing of its stage and never changes, so it may
/// outlast the stage and be read from any thread. All times are the stage's ticks.
#ifndef SCRIM_STAGE_OUTLINE_H
#define SCRIM_STAGE_OUTLINE_H

#include <scrim/stage.h>

/// One use of a timeline's clip, or one of the script's own `:set`s and lighting pushes.
typedef struct ScrimOutlineClip {
    const char *name; ///< What tells it from its neighbours: its text, its file or its fields.
    ScrimSource source;
    int track;
    int start, end; ///< It applies up to, and not on, `end`, which may be SCRIM_NEVER.
    int rest;       ///< From here on it only holds its last state.
    int hidden;     ///< From here on nothing shows of it: it is over, or a later clip covers it.
    int blended_in, blending_out; ///< It has its full weight from the one to the other.
    const int *keys;              ///< In order.
    int key_count;
    int repeats;      ///< A `:set` that one line makes on tick after tick is one clip of so many.
    int order;        ///< As scrim_stage_active gives it, or -1 for a clip that is still to come.
    bool is_scripted; ///< It comes from no timeline.
    const struct ScrimOutlineFields *fields; ///< For scrim_outline_value.
} ScrimOutlineClip;

/// The clips of one kind on one target.
typedef struct ScrimOutlineTrack {
    ScrimClipKind kind;
    const char *target; ///< Such as "mira" or "mira/head"; or "" for the stage itself.
    int first_clip, clip_count;
} ScrimOutlineTrack;

typedef enum ScrimMomentKind {
    SCRIM_MOMENT_MARKER,
    SCRIM_MOMENT_EVENT,
    SCRIM_MOMENT_SHOT, ///< The start of one.
    SCRIM_MOMENT_QUESTION,
} ScrimMomentKind;

typedef struct ScrimMoment {
    ScrimMomentKind kind;
    int tick;
    int end;          ///< When a question is answered, which may be SCRIM_NEVER; else `tick`.
    const char *name; ///< A question's is its answer, or "".
} ScrimMoment;

typedef struct ScrimOutline {
    uint64_t id;    ///< No two outlines have the same.
    int visited;    ///< The last tick that the script has run. What lies later is a forecast.
    int length;     ///< The cutscene's; or, until that is known, as far as anything is foreseen.
    bool has_ended; ///< The length is known.
    const ScrimOutlineTrack *tracks; ///< The stage's first, then by target, and then by kind.
    const ScrimOutlineClip *clips;   ///< By track, and then by start.
    const ScrimMoment *moments;      ///< By tick.
    int track_count, clip_count, moment_count;
    ScrimArena arena;
} ScrimOutline;

/// All that the script has done so far, wherever the playhead is, and what its playing timelines
/// will do if it leaves them alone. It runs no script and solves no cloth.
ScrimOutline *scrim_stage_outline(const ScrimStage *stage, ScrimError *error);
void scrim_outline_destroy(ScrimOutline *outline);

/// The tick of the nearest moment of a kind after this tick, or before it if `direction` is below
/// 0. It is -1 if there is none.
int scrim_outline_next_moment(const ScrimOutline *outline, ScrimMomentKind kind, int tick,
                              int direction);

/// One field of a clip, as text.
typedef struct ScrimOutlineValue {
    const char *name;  ///< Dots lead into groups, as in "preset.rim.intensity".
    char written[256]; ///< As Lua source, cut short if need be.
    char now[256];     ///< What its keys give on the tick, or "" if it has none.
} ScrimOutlineValue;

/// Gives the clip's field at this index, from 0. False past the last.
bool scrim_outline_value(const ScrimOutlineClip *clip, int index, int tick,
                         ScrimOutlineValue *value);

#endif
