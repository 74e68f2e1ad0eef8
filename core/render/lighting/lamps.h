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
    int sun_count, lamp_count; ///< In the list, in that order.
    ScrimLightGrid *grid;      ///< Right only while there are lamps. It is from scrim_allocate.
    ScrimVec2 camera_tile;     ///< Where the camera is over it, in tiles.
    ScrimGpuTexture index_map; ///< Each tile's places in the list, and then -1.
    ScrimGpuTexture load_map;  ///< For the debug view.
} ScrimLamps;

/// `shadows` has the number of each light's shadow, or 0.
void scrim_lamps_prepare(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                         const int *shadows, const ScrimCamera *camera);

/// Fills a texture with a texel for each tile of the grid.
void scrim_lamps_fill_map(const ScrimLamps *lamps, ScrimGpu *gpu, ScrimGpuTexture *map,
                          ScrimVec4 (*describe)(const ScrimLightTile *tile, const void *context),
                          const void *context);

#endif
