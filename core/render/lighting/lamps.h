/// The list of lights that shaders do not take by name, and the grid by which they find lamps in
/// it.
#ifndef SCRIM_RENDER_LIGHTING_LAMPS_H
#define SCRIM_RENDER_LIGHTING_LAMPS_H

#include "blocks.h"
#include "lighting/lights.h"

#include <scrim/frame/light_grid.h>

/// A zeroed one is empty.
typedef struct ScrimLamps {
    ScrimGpuBuffer list;
    int sun_count, lamp_count;                     ///< In the list, in that order.
    int first_extra;                               ///< The place from which the lamps are presets'.
    int places[SCRIM_COUNT((ScrimLights){0}.all)]; ///< Of each of the frame's lamps.
    ScrimLightGrid *grid;      ///< Right only while there are lamps. It is from scrim_allocate.
    ScrimVec2 camera_tile;     ///< Where the camera is over it, in tiles.
    ScrimGpuTexture index_map; ///< Each tile's places in the list, and then -1.
    ScrimGpuTexture load_map;  ///< For the debug view.
    /// Under the light pre-pass, solids may have a grid of their own, which lacks some lamps. It
    /// follows the other in the index map. These two are set before scrim_lamps_prepare.
    bool has_solids_grid, is_off_solids[SCRIM_COUNT((ScrimLights){0}.all)];
} ScrimLamps;

/// `shadows` has the number of each light's shadow, or 0.
void scrim_lamps_prepare(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                         const int *shadows, const ScrimCamera *camera);

/// The presets' lamps that light one actor, in place of those that its tiles hold. So a face is
/// never split between two presets.
typedef struct ScrimOwnLamps {
    float places[SCRIM_TILE_LIGHTS]; ///< And then -1.
    float shares[SCRIM_TILE_LIGHTS];
} ScrimOwnLamps;

/// The set, which is a NULL actor, has none.
ScrimOwnLamps scrim_lamps_of(const ScrimLamps *lamps, const ScrimLights *lights,
                             const ScrimActorLighting *actor);

/// Fills a texture with a texel for each tile of the grid.
void scrim_lamps_fill_map(const ScrimLamps *lamps, ScrimGpu *gpu, ScrimGpuTexture *map,
                          ScrimVec4 (*describe)(const ScrimLightTile *tile, const void *context),
                          const void *context);

#endif
