/// A speed that may have keys, and how much has been played at it. All times are in ticks.
#ifndef SCRIM_TIMELINE_SPEED_H
#define SCRIM_TIMELINE_SPEED_H

#include <scrim/timeline/settings.h>

typedef struct ScrimSpeed {
    double first, last; ///< Before and after its keys.
    /// With keys, what has been played after each tick up to the last of them.
    const double *played;
    int count;
} ScrimSpeed;

/// With no setting the speed is 1. False when memory runs out.
bool scrim_speed_make(const ScrimSetting *setting, ScrimArena *arena, ScrimSpeed *speed);

double scrim_speed_played(const ScrimSpeed *speed, double age);

/// The first age at which it has played this much, or infinity. It must never be below 0.
double scrim_speed_age(const ScrimSpeed *speed, double played);

#endif
