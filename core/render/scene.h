/// A frame as the passes need it: placed around the camera, bounded, culled and sorted.
#ifndef SCRIM_RENDER_SCENE_H
#define SCRIM_RENDER_SCENE_H

#include "assets.h"
#include "groups/state.h"
#include "lightmaps/lightmaps.h"
#include "programs.h"
#include "view.h"

#include <scrim/render.h>

/// One draw of the frame.
typedef struct ScrimItem {
    const ScrimDraw *draw;
    ScrimDeviceMesh *mesh;
    ScrimAffine place;  ///< From the camera.
    ScrimBounds bounds; ///< The same.
    bool is_skinned, is_morphed;
    /// Passes go through the items out of the draws' order, in which it is slow to read from each
    /// draw and mesh. So what they all ask is copied here.
    bool is_blended, is_double_sided, is_outlined, scatters;
    int first_index, index_count, first_vertex;
    int rig;                ///< That lights it.
    bool is_mirrored;       ///< Its front faces wind clockwise.
    bool is_seen;           ///< By the camera.
    bool is_caster;         ///< A shadow map needs it.
    bool is_reflected;      ///< A flat mirror shows it.
    ScrimSwitches switches; ///< Of the shader that lights it. Each part sets its own.
    int instance;           ///< Among the places.
    int move;               ///< Among the blocks for motion vectors.
    int block, toon_block;  ///< Its material's, in their pools.
    uint64_t look;          ///< A digest of its material's blocks and maps.
    size_t posed_offset;    ///< Of its vertices, if it is skinned or morphed, among the posed ones.
    ScrimGpuRange earlier;  ///< Its vertices as they were, where motion is wanted.
    const ScrimBatch *batch; ///< Of the set, whose instances it draws; or NULL.
    int level;               ///< Of detail, in that batch.
} ScrimItem;

typedef struct ScrimScene {
    const ScrimFrame *frame;
    ScrimRenderOptions options;
    ScrimFrustum frustum;
    SCRIM_ARRAY(ScrimItem) items; ///< In the order of drawing, once they are sorted.
    ScrimGroups groups;
    ScrimLightmapState lightmaps;
} ScrimScene;

/// Makes an item of each draw that has a size and a place, and uploads its mesh. It keeps the
/// memory of the last scene.
bool scrim_scene_make(ScrimScene *scene, const ScrimFrame *frame, const ScrimRenderOptions *options,
                      ScrimAssets *assets, ScrimGpu *gpu, ScrimError *error);

/// Puts the items in the order of drawing, once their materials' switches and looks are set. False
/// if memory runs out.
bool scrim_scene_sort(ScrimScene *scene);

static inline bool scrim_item_is_drawn(const ScrimItem *item) {
    return item->is_seen || item->is_caster || item->is_reflected;
}

static inline bool scrim_item_is_blended(const ScrimItem *item) {
    return item->is_blended;
}

#endif
