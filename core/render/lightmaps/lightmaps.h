/// Draws the set with its baked light.
#ifndef SCRIM_RENDER_LIGHTMAPS_LIGHTMAPS_H
#define SCRIM_RENDER_LIGHTMAPS_LIGHTMAPS_H

#include "gpu/gpu.h"

#include <scrim/frame.h>
#include <scrim/frame/lightmaps.h>

struct ScrimGraph;

/// What a renderer keeps of one bake's lightmaps, for one set. A zeroed one is empty.
typedef struct ScrimLightmapState {
    uint64_t version; ///< Of the two together, or 0 if there are no lightmaps.
    ScrimArena arena;
    /// For each level of each group, its mesh as it is cut into charts; or NULL.
    const ScrimMesh **meshes;
    ScrimVec4 *spares; ///< For each instance, as lightmaps/place.glsl reads them.
    uint64_t uploaded; ///< The id of the bake that the texture holds.
    uint64_t light;    ///< 0 while its light is that bake's. Otherwise it tells one relighting from
                       ///< another.
    ScrimGpuTexture texture;
} ScrimLightmapState;

/// Before the set's items are made. False if memory runs out.
bool scrim_lightmaps_arrange(ScrimLightmapState *state, const ScrimFrame *frame);
/// The mesh to draw for a level of a group, which is its own if it has no lightmap.
const ScrimMesh *scrim_lightmaps_mesh(const ScrimLightmapState *state, const ScrimSet *set,
                                      int group, int level);
/// After the lighting is prepared: sets the items' switches, and uploads.
void scrim_lightmaps_prepare(struct ScrimGraph *graph);
/// What the texture's first layer holds for a texel with this light.
ScrimVec4 scrim_lightmaps_pixel(const ScrimLightmapTexel *texel, ScrimVec3 light);
/// Binds what one of the scene's items reads.
void scrim_lightmaps_bind_item(struct ScrimGraph *graph, int item);
/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_lightmaps_free(ScrimLightmapState *state, const ScrimGpu *gpu);

#endif
