/// An actor's `figure` field.
#ifndef SCRIM_STAGE_FIGURE_H
#define SCRIM_STAGE_FIGURE_H

#include "rows.h"

extern const ScrimProperty SCRIM_FIGURE_PROPERTIES[];

/// The figure with these options, which is built once for each set of them.
const ScrimModelAsset *scrim_assets_figure(ScrimAssets *assets, const ScrimData *options,
                                           ScrimError *error);

bool scrim_figure_hair_color(const ScrimData *options, ScrimVec3 *color, ScrimError *error);

#endif
