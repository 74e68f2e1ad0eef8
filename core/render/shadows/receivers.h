/// Where, as a sun sees it, there is anything in view for a shadow to fall on.
///
/// That is taken to be all the space between the camera and its depth, and not just the surfaces at
/// that depth. So it also holds what has no depth: glass, particles, and the background's floor.
#ifndef SCRIM_RENDER_SHADOWS_RECEIVERS_H
#define SCRIM_RENDER_SHADOWS_RECEIVERS_H

#include "gpu/gpu.h"
#include "shadows/maps.h"

struct ScrimGraph;

/// A zeroed one is empty.
typedef struct ScrimReceivers {
    /// How far the camera sees in each tile of the picture: in a slice's first sub-sample, and in a
    /// later one where that sees further.
    ScrimGpuTexture first_tiles, later_tiles;
    const ScrimGpuTexture *tiles; ///< Whichever was measured last.
    ScrimGpuTexture mask;         ///< One minus the depth of the last receiver, across one map.
} ScrimReceivers;

/// From the pre-pass of a slice's first sub-sample.
void scrim_receivers_measure(struct ScrimGraph *graph);
/// From that of a later one, which may see through a crack that the first did not. False if it sees
/// nothing new. It waits for the device.
bool scrim_receivers_measure_more(struct ScrimGraph *graph);
/// Draws the mask of what was last measured, for a sun's map whose shadows end this far ahead.
void scrim_receivers_mask(struct ScrimGraph *graph, const ScrimShadowMap *map, float distance);

#endif
