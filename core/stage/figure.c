#include "figure.h"

const ScrimModelAsset *scrim_assets_figure(ScrimAssets *assets, const ScrimData *options,
                                           ScrimError *error) {
    (void)assets, (void)options;
    (void)SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "there is no figure");
    return NULL;
}
