/// The clips `shot` and `shake`.
#ifndef SCRIM_STAGE_CAMERA_CAMERA_H
#define SCRIM_STAGE_CAMERA_CAMERA_H

#include "rows.h"

typedef struct ShotValues {
    ScrimNamedVector position, look_at;
    const char *parent;
    double lens, roll;
} ShotValues;

typedef struct ShakeValues {
    int unused;
} ShakeValues;

/// What a shot is bound to.
typedef struct CueShot {
    ScrimHandle position, look_at;
} CueShot;

#endif
