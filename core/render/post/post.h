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

/// A zeroed one is empty.
typedef struct ScrimEffects {
    ScrimLens lens;
    ScrimBlurLevel levels[SCRIM_BLUR_MAX_LEVELS];
    ScrimGpuBuffer block;
} ScrimEffects;

void scrim_effects_prepare(struct ScrimGraph *graph);
/// For a pass that reads the blur.
void scrim_effects_bind_blur(struct ScrimGraph *graph);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_effects_free(ScrimEffects *effects, const ScrimGpu *gpu);

#endif
