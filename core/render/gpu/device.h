/// What the files of gpu/ share.
#ifndef SCRIM_RENDER_GPU_DEVICE_H
#define SCRIM_RENDER_GPU_DEVICE_H

#include "gpu/context.h"
#include "gpu/gpu.h"

#include <glad/gl.h>

enum { SCRIM_GPU_FILTER_COUNT = 5, SCRIM_GPU_WRAP_COUNT = 3 };

struct ScrimGpu {
    ScrimContext context;
    ScrimGpuAbilities abilities;
    ScrimError failure;
    GLuint framebuffer, copy_framebuffer, vertex_array;
    GLuint samplers[SCRIM_GPU_FILTER_COUNT][SCRIM_GPU_WRAP_COUNT][SCRIM_GPU_WRAP_COUNT];
    GLenum bound_targets[SCRIM_GPU_TEXTURE_SLOTS]; ///< Zero for an empty slot.
    const ScrimGpuLayout *layout;                  ///< As the vertex array is set up.
};

static inline bool scrim_gpu_is_working(const ScrimGpu *gpu) {
    return gpu->failure.code == SCRIM_ERROR_NONE;
}

/// Whether commands may go on. It fails the device if `amount` of `what` is over `limit`.
bool scrim_gpu_within(ScrimGpu *gpu, size_t amount, size_t limit, const char *what);

GLenum scrim_gpu_texture_target(const ScrimGpuTexture *texture);

#endif
