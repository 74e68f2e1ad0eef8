/// The clips `shot` and `shake`.
#ifndef SCRIM_STAGE_CAMERA_CAMERA_H
#define SCRIM_STAGE_CAMERA_CAMERA_H

#include "rows.h"

/// Seconds. A damped shot looks back over four times as many.
enum { MOST_DAMPING = 5 };

/// Degrees.
enum { USUAL_SHUTTER = 180, WHOLE_SHUTTER = 360 };

typedef struct ShotValues {
    ScrimNamedVector position, look_at;
    const char *parent;
    double lens, roll, damping, aperture, shutter;
    ScrimDistance focus;
} ShotValues;

typedef struct ShakeValues {
    double amplitude, frequency;
    int seed;
} ShakeValues;

/// What a shot is bound to.
typedef struct CueShot {
    ScrimHandle position, look_at;
    const ScrimHandle *focus; ///< One for each of its keys, or one in all; NULL if it is unset.
} CueShot;

#endif
