/// What the passes of the lens and of the post effects share.
#ifndef SCRIM_RENDER_POST_POST_H
#define SCRIM_RENDER_POST_POST_H

#include "blocks.h"
#include "post/lens.h"

struct ScrimGraph;

/// As passes/defocus.c describes it.
typedef struct ScrimBlurLevel {
    ScrimGpuTexture sorted, tiles, blurred;
} ScrimBlurLevel;

/// The sub-samples' sums on one side of the focus, as defocus/sift.frag.glsl writes them.
typedef struct ScrimBlurSums {
    ScrimGpuTexture own, wider, extras, revealed;
} ScrimBlurSums;

/// A colour table on the device.
typedef struct ScrimDeviceTable {
    uint64_t id;
    ScrimGpuTexture entries;
} ScrimDeviceTable;

enum { SCRIM_BLOOM_MAX_LEVELS = 12 };

/// A zeroed one is empty.
typedef struct ScrimEffects {
    ScrimLens lens;
    ScrimBlurSums far, near;
    ScrimGpuTexture blurred_shares; ///< Of each pixel, behind the focus and in front of it.
    ScrimGpuTexture spare;          ///< Changes places with the GATHERED resource.
    ScrimBlurLevel levels[SCRIM_BLUR_MAX_LEVELS];
    ScrimGpuTexture facets[2];                     ///< Of passes/occlusion.c, drawn to in turn.
    ScrimGpuTexture glows[SCRIM_BLOOM_MAX_LEVELS]; ///< The levels after the BLOOM resource.
    ScrimDeviceTable tables[SCRIM_POST_MAX_TABLES];
    ScrimGpuBuffer block;
} ScrimEffects;

void scrim_effects_prepare(struct ScrimGraph *graph);
/// Binds the block of post/defocus/lens.glsl in the running pass's own slot.
void scrim_effects_bind_lens(struct ScrimGraph *graph);
/// For a pass that reads the bloom, if there is any.
void scrim_effects_bind_bloom(struct ScrimGraph *graph);
/// Binds the frame's colour tables and their block, as post/tables.glsl reads them. Gives how many.
int scrim_effects_bind_tables(struct ScrimGraph *graph);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_effects_free(ScrimEffects *effects, const ScrimGpu *gpu);

#endif
