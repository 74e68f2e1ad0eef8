#include "blocks.h"

void scrim_uniforms_set(ScrimGpu *gpu, ScrimGpuBuffer *buffer, int slot, const void *block,
                        size_t size) {
    scrim_gpu_buffer_update(gpu, buffer, block, size);
    scrim_gpu_bind_uniforms(gpu, slot, scrim_gpu_whole(*buffer));
}

void scrim_uniforms_choose(ScrimGpu *gpu, ScrimRecentBlocks *recent, int slot, const void *block,
                           size_t size) {
    uint64_t place = scrim_hash_bytes(0, block, size) % SCRIM_COUNT(recent->buffers);
    scrim_uniforms_set(gpu, &recent->buffers[place], slot, block, size);
}

void scrim_blocks_fill(ScrimBlocks *blocks, ScrimGpu *gpu, int count, size_t size,
                       void (*describe)(const void *context, int index, void *block),
                       const void *context) {
    size_t stride = scrim_gpu_align(size);
    char *bytes = scrim_allocate(count, stride);
    if (!bytes) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    for (int index = 0; index < count; index++) {
        describe(context, index, bytes + index * stride);
    }
    blocks->size = size;
    scrim_gpu_buffer_update(gpu, &blocks->buffer, bytes, count * stride);
    scrim_free(bytes);
}

void scrim_blocks_bind(const ScrimBlocks *blocks, ScrimGpu *gpu, int slot, int index) {
    ScrimGpuRange range = {blocks->buffer, index * scrim_gpu_align(blocks->size), blocks->size};
    scrim_gpu_bind_uniforms(gpu, slot, range);
}
