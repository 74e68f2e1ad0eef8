/// Uniform blocks. A struct for one follows std140, field for field as its shader declares it.
#ifndef SCRIM_RENDER_BLOCKS_H
#define SCRIM_RENDER_BLOCKS_H

#include "slots.h"

/// Fills a buffer with one block unless it holds that already, and binds it. Earlier commands still
/// see the old contents.
void scrim_uniforms_set(ScrimGpu *gpu, ScrimGpuBuffer *buffer, int slot, const void *block,
                        size_t size);

/// For a slot that is set many times in a picture. A block goes to the buffer that its digest
/// chooses, where the next picture most likely still finds it. A zeroed one is empty.
typedef struct ScrimRecentBlocks {
    ScrimGpuBuffer buffers[512];
} ScrimRecentBlocks;

void scrim_uniforms_choose(ScrimGpu *gpu, ScrimRecentBlocks *recent, int slot, const void *block,
                           size_t size);

/// Many blocks of one kind, in one buffer. A zeroed one is empty.
typedef struct ScrimBlocks {
    ScrimGpuBuffer buffer;
    size_t size; ///< Of each.
} ScrimBlocks;

/// `describe` fills in each block, which starts zeroed. They are uploaded if any has changed.
void scrim_blocks_fill(ScrimBlocks *blocks, ScrimGpu *gpu, int count, size_t size,
                       void (*describe)(const void *context, int index, void *block),
                       const void *context);
void scrim_blocks_bind(const ScrimBlocks *blocks, ScrimGpu *gpu, int slot, int index);

#endif
