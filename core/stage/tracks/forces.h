/// The clips `wind` and `collider`.
#ifndef SCRIM_STAGE_TRACKS_FORCES_H
#define SCRIM_STAGE_TRACKS_FORCES_H

#include "shape_values.h"

typedef struct WindValues {
    ScrimDouble3 direction;
    double speed, turbulence;
    int seed;
    const ScrimData *affects;
} WindValues;

typedef struct ColliderValues {
    int unused;
} ColliderValues;

typedef struct CueForce {
    int unused;
} CueForce;

#endif
