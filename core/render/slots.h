/// Where shaders find their textures and uniform blocks. Each part of the renderer has a range of
/// slots, from the one named here to the next.
#ifndef SCRIM_RENDER_SLOTS_H
#define SCRIM_RENDER_SLOTS_H

#include "gpu/gpu.h"

enum {
    SCRIM_SLOT_OWN = 0, ///< A material's maps, or else the pass's own textures.
    SCRIM_SLOT_LIGHTING = 20,
    SCRIM_SLOT_SHADOWS = 26,
    SCRIM_SLOT_MIRRORS = 28,
    SCRIM_SLOT_PROBES = 30,
    SCRIM_SLOT_SKIN = 31,
    SCRIM_SLOT_RESOURCES = 34, ///< In the order of ScrimResource, as screen.glsl declares them.
};

enum {
    SCRIM_BLOCK_VIEW = 0,
    SCRIM_BLOCK_DRAW = 1,
    SCRIM_BLOCK_OWN = 2, ///< The pass's.
    SCRIM_BLOCK_MATERIALS = 4,
    SCRIM_BLOCK_LIGHTING = 8,
    SCRIM_BLOCK_SHADOWS = 12,
    SCRIM_BLOCK_SKIN = 16,
    SCRIM_BLOCK_POST = 20,
    SCRIM_BLOCK_TEMPORAL = 24,
    SCRIM_BLOCK_PROBES = 30,
    SCRIM_BLOCK_MIRRORS = 33,
};

#endif
