/// Models and panoramas, each loaded once. They can outlast a stage, and serve the next.
#ifndef SCRIM_STAGE_ASSETS_H
#define SCRIM_STAGE_ASSETS_H

#include <scrim/cast.h>

typedef struct ScrimAssets ScrimAssets;

/// A model, and what is worked out from it alone.
typedef struct ScrimModelAsset {
    const ScrimModel *model;
    ScrimHumanoid humanoid;
    ScrimBounds rest_bounds;
} ScrimModelAsset;

ScrimAssets *scrim_assets_create(ScrimReporter warnings, ScrimError *error);
void scrim_assets_destroy(ScrimAssets *assets);

ScrimReporter scrim_assets_warnings(const ScrimAssets *assets);

// Each result lasts as long as the assets.

const ScrimModelAsset *scrim_assets_model(ScrimAssets *assets, const char *path, ScrimError *error);
/// The model that is kept under this path, or NULL.
const ScrimModelAsset *scrim_assets_find_model(const ScrimAssets *assets, const char *path);
/// Takes a model that code has made, even on failure, and keeps it under its path.
const ScrimModelAsset *scrim_assets_keep_model(ScrimAssets *assets, ScrimModel *model,
                                               ScrimError *error);
const ScrimPanorama *scrim_assets_panorama(ScrimAssets *assets, const char *path,
                                           ScrimError *error);
/// The mesh or the hull of a model's rest pose.
const ScrimGeometry *scrim_assets_geometry(ScrimAssets *assets, const char *path,
                                           ScrimShapeKind kind, ScrimError *error);
/// The surroundings of the default studio.
const ScrimPanorama *scrim_assets_studio(ScrimAssets *assets, ScrimError *error);
/// The unit mesh of <scrim/model/mesh.h> for a shape.
const ScrimMesh *scrim_assets_shape(ScrimAssets *assets, ScrimShapeKind kind, ScrimError *error);

#endif
