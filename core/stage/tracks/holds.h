/// The clips `param_edit`, `pin` and `cloth_animation`.
#ifndef SCRIM_STAGE_TRACKS_HOLDS_H
#define SCRIM_STAGE_TRACKS_HOLDS_H

#include "animate.h"

typedef struct HoldValues {
    int unused;
} HoldValues;

typedef struct CueHold {
    int unused;
} CueHold;

#endif
