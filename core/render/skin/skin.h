/// Blush, sweat and particles, as the shaders take them.
#ifndef SCRIM_RENDER_SKIN_SKIN_H
#define SCRIM_RENDER_SKIN_SKIN_H

#include "blocks.h"
#include "skin/particles.h"

struct ScrimGraph;

/// In the order of SCRIM_SKIN_SWITCHES.
enum { SCRIM_SKIN_BLUSH, SCRIM_SKIN_SWEAT, SCRIM_SKIN_PAINTED_MASKS };

/// The device's copy of a ScrimSkinChart.
typedef struct ScrimDeviceChart {
    uint64_t id;
    int idle_pictures;
    ScrimGpuTexture records;
} ScrimDeviceChart;

/// A zeroed one is empty.
typedef struct ScrimSkinState {
    ScrimBlocks blocks;
    SCRIM_ARRAY(ScrimDeviceChart) charts;
    ScrimParticleState particles;
} ScrimSkinState;

/// Sets the items' switches, and uploads their blocks and the particles.
void scrim_skin_prepare(struct ScrimGraph *graph);
/// For an item that has any of those switches.
void scrim_skin_bind(struct ScrimGraph *graph, int item);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_skin_free(ScrimSkinState *skin, const ScrimGpu *gpu);

#endif
