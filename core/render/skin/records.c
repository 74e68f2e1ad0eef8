#include "skin/records.h"

#include <string.h>

enum { ROW = 2048 }; // As in records.glsl.

void scrim_records_fill(ScrimGpu *gpu, ScrimGpuTexture *texture, const void *records, size_t size) {
    const size_t row_size = ROW * sizeof(ScrimVec4);
    ScrimGpuShape shape = {
        .format = SCRIM_GPU_RGBA32F, .width = ROW, .height = (int)(size / row_size) + 1};
    void *whole_rows = scrim_allocate((size_t)shape.height, row_size);
    if (!whole_rows) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    memcpy(whole_rows, records, size);
    scrim_gpu_texture_fill(gpu, texture, shape, whole_rows);
    scrim_free(whole_rows);
}
