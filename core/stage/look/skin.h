/// An actor's blush and sweat.
#ifndef SCRIM_STAGE_LOOK_SKIN_H
#define SCRIM_STAGE_LOOK_SKIN_H

#include "rows.h"

typedef struct SkinValues {
    double sweat;
} SkinValues;

extern const ScrimProperty SCRIM_SKIN_PROPERTIES[];

/// Once the frame has its draws.
bool scrim_describe_skin(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
