/// Blush and sweat, as the shaders take them.
#ifndef SCRIM_RENDER_SKIN_SKIN_H
#define SCRIM_RENDER_SKIN_SKIN_H

#include "blocks.h"

struct ScrimGraph;

/// A zeroed one is empty.
typedef struct ScrimSkinState {
    ScrimBlocks blocks;
} ScrimSkinState;

/// Sets the items' switches, and uploads their blocks.
void scrim_skin_prepare(struct ScrimGraph *graph);
/// For an item that has any of those switches.
void scrim_skin_bind(struct ScrimGraph *graph, int item);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_skin_free(ScrimSkinState *skin, const ScrimGpu *gpu);

#endif
