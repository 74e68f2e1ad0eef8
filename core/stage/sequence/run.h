/// One time through a timeline, with the runs of those that it holds. A run turns its clips into
/// cues, events and markers as each falls due. Only a tick's first visit has need of it.
#ifndef SCRIM_STAGE_SEQUENCE_RUN_H
#define SCRIM_STAGE_SEQUENCE_RUN_H

#include "journal.h"

typedef struct Run {
    const ScrimTimeline *timeline;
    const Clock *clock;
    const Origin *origin; ///< Or NULL.
    int playback;
    ScrimSource source;
    bool loops;
    int order; ///< Of its clip, in the outer timeline's list.
    struct Run *outer, *first_inner, *next_inner;
    double entered; ///< An offset has passed over all before this time.
    double end;     ///< An animation, a sound or a nested timeline may put it off.
    int next;       ///< The first entry that has yet to start.
    Numbers cues;   ///< Until they are released.
} Run;

/// A run at the start of its clock, with the members of `model` up to `outer`; or NULL.
Run *scrim_run_create(Run model);
void scrim_run_destroy(Run *run);

/// When the next thing in it falls due on its clock, or infinity.
double scrim_run_next_time(Run *run);

/// Starts all that is due, in the order of its times. If a jump is `passing` over this moment, no
/// event or marker fires.
bool scrim_run_start_due(ScrimStage *stage, Run *run, bool passing, ScrimError *error);

/// Releases its cues and those of the runs within, which it forgets.
bool scrim_run_release(ScrimStage *stage, Run *run, int fade, ScrimError *error);

/// At the end of a tick, when every length is known: refuses a loop of no length, and forgets the
/// inner runs that have nothing more to start.
bool scrim_run_tidy(Run *run, ScrimError *error);

#endif
