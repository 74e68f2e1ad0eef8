/// A frame's particles, culled, sorted and on the device.
#ifndef SCRIM_RENDER_SKIN_PARTICLES_H
#define SCRIM_RENDER_SKIN_PARTICLES_H

#include "gpu/gpu.h"

struct ScrimGraph;

/// Particles that follow each other, and are lit alike.
typedef struct ScrimParticleBatch {
    int first, count;
    int lighting;
    bool is_lit; ///< Some of them do not glow.
} ScrimParticleBatch;

/// A zeroed one is empty.
typedef struct ScrimParticleState {
    ScrimGpuTexture records;                 ///< From the farthest.
    SCRIM_ARRAY(ScrimParticleBatch) batches; ///< The same.
} ScrimParticleState;

/// It also brings the frustum's near plane in to hold them.
void scrim_particles_prepare(struct ScrimGraph *graph);
/// With a NULL device it frees host memory alone.
void scrim_particles_free(ScrimParticleState *particles, const ScrimGpu *gpu);

#endif
