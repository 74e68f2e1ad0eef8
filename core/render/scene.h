/// A frame as the passes need it: placed around the camera, bounded, culled and sorted.
#ifndef SCRIM_RENDER_SCENE_H
#define SCRIM_RENDER_SCENE_H

#include "assets.h"
#include "cascades.h"
#include "lens.h"
#include "lights.h"
#include "programs.h"

#include <scrim/render.h>

/// One draw that the camera or a shadow map needs.
typedef struct ScrimItem {
    const ScrimDraw *draw;
    ScrimDeviceMesh *mesh;
    const ScrimGpuTexture *textures[SCRIM_TEXTURE_SLOT_COUNT]; ///< NULL where it has none.
    ScrimAffine place;                                         ///< From the camera.
    bool is_skinned, is_morphed;
    bool is_mirrored;       ///< Its front faces wind clockwise.
    bool is_seen;           ///< By the camera.
    unsigned cascades;      ///< A bit for each layer of the shadow maps that it is in.
    ScrimFeatures features; ///< Of its shader.
    int toon_block;         ///< Among those of the scene's toon items.
    float order;            ///< Items are drawn from the least.
    size_t posed_offset;    ///< Of its vertices, if it is skinned or morphed, among the posed ones.
} ScrimItem;

typedef struct ScrimScene {
    const ScrimFrame *frame;
    ScrimRenderOptions options; ///< With the samples that the device really takes.
    ScrimFeatures features;     ///< Those that all shaders share.
    ScrimFrustum frustum;
    ScrimLens lens;
    ScrimLights lights;
    ScrimCascades cascades[SCRIM_SHADOWED_SUNS]; ///< For each of the lights' suns.
    SCRIM_ARRAY(ScrimItem) items;
    ScrimBounds shadowed_floor; ///< Around the shadows on the background's floor, or empty.
    size_t posed_size;          ///< Bytes.
    int toon_count;             ///< Of its items.
} ScrimScene;

/// An outline is `fixed + growth * min(depth, reach)` metres wide.
typedef struct ScrimOutlineWidth {
    float fixed, growth, reach;
} ScrimOutlineWidth;

ScrimOutlineWidth scrim_scene_outline_width(const ScrimScene *scene, const ScrimToon *toon);

/// Starts a scene with no items, keeping the memory of the last. `sky_sun` is the panorama's.
void scrim_scene_begin(ScrimScene *scene, const ScrimFrame *frame,
                       const ScrimRenderOptions *options, ScrimSkySun sky_sun, const ScrimGpu *gpu);

/// Adds the frame's draws, and uploads the assets that they need.
bool scrim_scene_add_items(ScrimScene *scene, ScrimAssets *assets, ScrimGpu *gpu,
                           ScrimError *error);

/// Once the items are there: gives a final view the frame's depth of field and its fade.
void scrim_scene_add_effects(ScrimScene *scene);

#endif
