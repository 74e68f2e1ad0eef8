/// An actor's blush and sweat.
#ifndef SCRIM_STAGE_LOOK_SKIN_H
#define SCRIM_STAGE_LOOK_SKIN_H

#include "rows.h"

#include <scrim/cast/head.h>

typedef struct SkinValues {
    ScrimDouble3 blush;
    double sweat;
} SkinValues;

extern const ScrimProperty SCRIM_SKIN_PROPERTIES[];

/// It is surveyed when it is first asked for, and lasts as long as the assets.
const ScrimHeadSurvey *scrim_assets_head(ScrimAssets *assets, const ScrimModelAsset *asset,
                                         ScrimError *error);

/// Once the frame has its draws. It also adds the particles.
bool scrim_describe_skin(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
