/// A picture of depths, shrunk again and again, where each texel keeps the greatest that it covers.
/// A few texels then tell whether a box of any size lies past all of them.
#ifndef SCRIM_RENDER_GROUPS_PYRAMID_H
#define SCRIM_RENDER_GROUPS_PYRAMID_H

#include "gpu/gpu.h"

struct ScrimGraph;

/// A zeroed one is empty.
typedef struct ScrimPyramid {
    ScrimGpuTexture texture;
    int width, height; ///< Of what it was made from.
    int level_count;
} ScrimPyramid;

/// From a texture that covers a whole view, and has depths from 0 to 1 in its first channel. It
/// ends the pass.
void scrim_pyramid_build(struct ScrimGraph *graph, ScrimPyramid *pyramid,
                         const ScrimGpuTexture *depths);

#endif
