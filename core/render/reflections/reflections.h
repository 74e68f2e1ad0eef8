/// A bake's reflection probes, as the shaders take them.
#ifndef SCRIM_RENDER_REFLECTIONS_H
#define SCRIM_RENDER_REFLECTIONS_H

#include "gpu/gpu.h"

struct ScrimGraph;

/// A zeroed one is empty.
typedef struct ScrimReflectionState {
    uint64_t digest;         ///< Of the pictures that are in the atlases.
    ScrimGpuTexture atlases; ///< A layer for each probe.
    ScrimGpuBuffer block;
} ScrimReflectionState;

/// After the lighting has set the items' switches: adds its own, and uploads.
void scrim_reflections_prepare(struct ScrimGraph *graph);
void scrim_reflections_bind_item(struct ScrimGraph *graph, int item);
/// With a NULL device it frees nothing.
void scrim_reflections_free(ScrimReflectionState *state, const ScrimGpu *gpu);

#endif
