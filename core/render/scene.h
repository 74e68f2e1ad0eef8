/// A frame as the passes need it: placed around the camera, bounded, culled and sorted.
#ifndef SCRIM_RENDER_SCENE_H
#define SCRIM_RENDER_SCENE_H

#include "assets.h"
#include "cascades.h"

#include <scrim/render.h>

/// One draw that the camera or a shadow map needs.
typedef struct ScrimItem {
    const ScrimDraw *draw;
    ScrimDeviceMesh *mesh;
    const ScrimGpuTexture *textures[SCRIM_TEXTURE_SLOT_COUNT]; ///< NULL where it has none.
    ScrimAffine place;                                         ///< From the camera.
    bool is_skinned, is_morphed;
    bool is_mirrored;    ///< Its front faces wind clockwise.
    bool is_seen;        ///< By the camera.
    unsigned cascades;   ///< A bit for each that it is drawn in.
    unsigned features;   ///< Of its shader.
    float order;         ///< Items are drawn from the least.
    size_t posed_offset; ///< Of its vertices, if it is skinned or morphed, among the posed ones.
} ScrimItem;

typedef struct ScrimScene {
    const ScrimFrame *frame;
    ScrimRenderOptions options; ///< With the samples that the device really takes.
    unsigned features;          ///< Those that all shaders share.
    ScrimFrustum frustum;
    /// The first sun; and the first with a shadow, or else the same. Each may be NULL.
    const ScrimLight *key_light, *sun;
    ScrimCascades cascades;
    SCRIM_ARRAY(ScrimItem) items;
    size_t posed_size; ///< Bytes.
} ScrimScene;

/// Replaces what the scene held, keeping its memory, and uploads the assets that it needs.
bool scrim_scene_prepare(ScrimScene *scene, const ScrimFrame *frame,
                         const ScrimRenderOptions *options, ScrimAssets *assets, ScrimGpu *gpu,
                         ScrimError *error);

#endif
