/// The device's copies of meshes and images, found by their ids.
#ifndef SCRIM_RENDER_ASSETS_H
#define SCRIM_RENDER_ASSETS_H

#include "meshes.h"
#include "places.h"

/// An asset is dropped after this many pictures without it.
enum { SCRIM_ASSET_PATIENCE = 240 };

/// It is dropped sooner while such assets pass this size. A paused window draws one picture a save,
/// so every version of a model that is being edited would stay.
enum { SCRIM_IDLE_ASSET_MEGABYTES = 256 };

/// A zeroed one is empty.
typedef struct ScrimAssets {
    SCRIM_ARRAY(struct ScrimAsset *) sorted;
    ScrimMeshShelves shelves;
    ScrimPlaces places;
} ScrimAssets;

/// Each uploads on first use, and gives NULL if memory runs out.
ScrimDeviceMesh *scrim_assets_mesh(ScrimAssets *assets, ScrimGpu *gpu, const ScrimMesh *mesh);
const ScrimGpuTexture *scrim_assets_image(ScrimAssets *assets, ScrimGpu *gpu,
                                          const ScrimImage *image, bool is_srgb);
/// In sRGB, and padded as materials/padding.h says.
const ScrimGpuTexture *scrim_assets_cutout(ScrimAssets *assets, ScrimGpu *gpu,
                                           const ScrimImage *image);

/// Call it after each picture.
void scrim_assets_age(ScrimAssets *assets, ScrimGpu *gpu);
/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_assets_free(ScrimAssets *assets, const ScrimGpu *gpu);

#endif
