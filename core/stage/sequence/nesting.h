/// The `timeline` clip, and the `cast` and `origin` that it shares with `stage:play`.
#ifndef SCRIM_STAGE_SEQUENCE_NESTING_H
#define SCRIM_STAGE_SEQUENCE_NESTING_H

#include "rows.h"

typedef struct NestingValues {
    const ScrimData *timeline, *cast;
    const char *origin;
    double speed, offset;
    bool loop;
} NestingValues;

/// The object in whose space a timeline is set.
typedef struct Origin {
    const char *name;
    ScrimPlace first_place; ///< As the timeline began, for what would otherwise follow itself.
} Origin;

/// A copy of a timeline with its names changed, or itself if `cast` is NULL. It keeps nothing of
/// the cast.
const ScrimTimeline *scrim_timeline_recast(const ScrimTimeline *timeline, const ScrimData *cast,
                                           ScrimArena *arena, ScrimError *error);

#endif
