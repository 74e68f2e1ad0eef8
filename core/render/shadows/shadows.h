/// Which shadow maps a picture has, and how the shaders find them.
#ifndef SCRIM_RENDER_SHADOWS_SHADOWS_H
#define SCRIM_RENDER_SHADOWS_SHADOWS_H

#include "blocks.h"
#include "lighting/lights.h"
#include "shadows/cascades.h"

struct ScrimGraph;

/// In the order of SCRIM_SHADOW_SWITCHES.
enum {
    SCRIM_SHADOWS_SUN_SHADOW,
    SCRIM_SHADOWS_SECOND_SUN_SHADOW,
};

/// A zeroed one is empty.
typedef struct ScrimShadows {
    int sun_count;
    ScrimCascades cascades[SCRIM_SHADOWED_SUNS];
    SCRIM_ARRAY(unsigned) layers; ///< For each item, a bit for each map that it is in.
    ScrimBounds shadowed_floor;   ///< Around the shadows on the background's floor, or empty.
    /// For each of the arranged lights, what receive.glsl's `lamp_reaching` takes. 0 is no shadow.
    int of_light[SCRIM_RENDER_MAX_LIGHTS + 1];
    uint64_t switches;
    ScrimGpuBuffer block;
    ScrimGpuTexture maps;
} ScrimShadows;

/// Fits the maps, and marks the items that cast into them.
void scrim_shadows_prepare(struct ScrimGraph *graph);
/// For a pass whose shaders include shadows/receive.glsl.
void scrim_shadows_bind(struct ScrimGraph *graph);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_shadows_free(ScrimShadows *shadows, const ScrimGpu *gpu);

#endif
