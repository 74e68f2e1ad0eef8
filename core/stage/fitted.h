/// What is slow to fit to a model, and so is kept with the assets for the stage after a reload.
#ifndef SCRIM_STAGE_FITTED_H
#define SCRIM_STAGE_FITTED_H

#include <scrim/cast/costume.h>
#include <scrim/cast/performance.h>
#include <scrim/stage/assets.h>

/// A model, and what its bones are taken to be.
typedef struct Rig {
    const ScrimModelAsset *asset;
    ScrimHumanoid humanoid;
} Rig;

typedef struct GarmentOrder {
    const char *name; ///< Of its object. Two that are worn at once must not share working space.
    int pattern;      ///< Among SCRIM_PATTERNS.
    Rig wearer;
    const ScrimBody *body; ///< From scrim_assets_body.
    ScrimMeasures measures;
} GarmentOrder;

typedef struct AdhesionOrder {
    const ScrimModelAsset *asset;
    const bool *is_loose; ///< For each node.
    const ScrimVec3 *points;
    int point_count;
} AdhesionOrder;

typedef struct ClothMeshOrder {
    const ScrimClothShape *shape;
    ScrimTaper radius;
    bool has_rings;
} ClothMeshOrder;

// Each result lasts as long as the assets.

const ScrimBody *scrim_assets_body(ScrimAssets *assets, const Rig *rig, ScrimError *error);
const ScrimGarment *scrim_assets_garment(ScrimAssets *assets, const GarmentOrder *order,
                                         ScrimError *error);
const ScrimCostume *scrim_assets_costume(ScrimAssets *assets, const Rig *costume, const Rig *wearer,
                                         ScrimError *error);
/// `is_chosen` has a flag for each node, or is NULL for all.
const ScrimPatch *scrim_assets_patch(ScrimAssets *assets, const ScrimModelAsset *asset,
                                     const bool *is_chosen, ScrimError *error);
const ScrimAdhesion *scrim_assets_adhesion(ScrimAssets *assets, const AdhesionOrder *order,
                                           ScrimError *error);
const ScrimMesh *scrim_assets_cloth_mesh(ScrimAssets *assets, const ClothMeshOrder *order,
                                         ScrimError *error);
/// Animation `index` of `source`; or, if that is NULL, that one of SCRIM_GENERATED_MOTIONS.
const ScrimPerformance *scrim_assets_performance(ScrimAssets *assets, const Rig *source, int index,
                                                 const Rig *target, ScrimError *error);

#endif
