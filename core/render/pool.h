/// Blocks of one size on the device, found by what they hold. Equal blocks are one, and a block
/// that the last round had too is not uploaded again.
#ifndef SCRIM_RENDER_POOL_H
#define SCRIM_RENDER_POOL_H

#include "gpu/gpu.h"

typedef struct ScrimPoolSlot {
    uint64_t digest;
    int next; ///< One more than the next slot of its bucket or of the free ones, or 0.
    bool is_held, is_wanted, is_uploaded;
} ScrimPoolSlot;

/// A zeroed one is empty.
typedef struct ScrimPool {
    ScrimGpuBuffer buffer;
    size_t size, stride; ///< Of a block, and from one to the next.
    int capacity;        ///< Of each of these three. It is a power of two.
    unsigned char *blocks;
    ScrimPoolSlot *slots;
    int *buckets; ///< One more than the first slot of each.
    int first_free;
} ScrimPool;

/// Starts a round. The sizes are multiples of 8, and the same each time.
void scrim_pool_begin(ScrimPool *pool, size_t size, size_t stride);
/// The slot that holds these bytes until the next round. A failure is the device's, and gives 0.
int scrim_pool_add(ScrimPool *pool, ScrimGpu *gpu, const void *block);
/// Uploads the blocks that are new, and frees those that this round did not add.
void scrim_pool_end(ScrimPool *pool, ScrimGpu *gpu);

static inline ScrimGpuRange scrim_pool_range(const ScrimPool *pool, int slot) {
    return (ScrimGpuRange){pool->buffer, slot * pool->stride, pool->size};
}

/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_pool_free(ScrimPool *pool, const ScrimGpu *gpu);

#endif
