/// What the files of gpu/ share.
#ifndef SCRIM_RENDER_GPU_DEVICE_H
#define SCRIM_RENDER_GPU_DEVICE_H

#include "gpu/context.h"
#include "gpu/gpu.h"

#include <glad/gl.h>

enum { SCRIM_GPU_FILTER_COUNT = SCRIM_GPU_COMPARED + 1, SCRIM_GPU_WRAP_COUNT = 3 };

/// The most draws in one call, and in the buffer that such calls take turns to use.
enum { SCRIM_GPU_BATCH_DRAWS = 4096, SCRIM_GPU_KEPT_DRAWS = 1 << 16 };

/// A buffer as a slot holds it. `size` is the stride, in the slot of a stream.
typedef struct ScrimGpuBinding {
    GLuint name;
    size_t offset, size;
} ScrimGpuBinding;

/// What the context has bound and set. A zeroed one is what scrim_gpu_reset_state leaves.
typedef struct ScrimGpuState {
    ScrimGpuPipeline pipeline;
    GLuint indices, commands;
    ScrimGpuBinding streams[SCRIM_GPU_STREAMS];
    ScrimGpuBinding uniforms[SCRIM_GPU_UNIFORM_SLOTS], storage[SCRIM_GPU_MAX_STORAGE_BLOCKS];
    struct {
        GLenum target;
        GLuint name, sampler;
    } textures[SCRIM_GPU_TEXTURE_SLOTS];
} ScrimGpuState;

/// Draws that are held back in case more can join them.
typedef struct ScrimGpuBatch {
    bool is_allowed;
    int count;
    ScrimGpuCommand waiting[SCRIM_GPU_BATCH_DRAWS];
    ScrimGpuBuffer buffer;
    int next;                                   ///< The place in the buffer for the next call.
    ScrimGpuCommand kept[SCRIM_GPU_KEPT_DRAWS]; ///< What the buffer holds.
} ScrimGpuBatch;

struct ScrimGpu {
    ScrimContext context;
    ScrimGpuAbilities abilities;
    ScrimError failure;
    uint64_t failures; ///< After each, nobody knows which uploads arrived.
    ScrimGpu *outer;   ///< That this thread was using before scrim_gpu_begin.
    GLuint framebuffer, copy_framebuffer, vertex_array;
    GLuint samplers[SCRIM_GPU_FILTER_COUNT][SCRIM_GPU_WRAP_COUNT][SCRIM_GPU_WRAP_COUNT];
    /// OpenGL ES has these only as extensions, under other names.
    PFNGLMULTIDRAWELEMENTSINDIRECTPROC draw_many;
    PFNGLDRAWELEMENTSINSTANCEDBASEVERTEXBASEINSTANCEPROC draw_from;
    ScrimGpuCounts counts;
    ScrimGpuState state;
    ScrimGpuBatch batch;
};

/// The one whose context is current on this thread.
ScrimGpu *scrim_gpu_current(void);

static inline bool scrim_gpu_is_working(const ScrimGpu *gpu) {
    return gpu->failure.code == SCRIM_ERROR_NONE;
}

/// Whether commands may go on. It fails the device if `amount` of `what` is over `limit`.
bool scrim_gpu_within(ScrimGpu *gpu, size_t amount, size_t limit, const char *what);

GLenum scrim_gpu_texture_target(const ScrimGpuTexture *texture);

// state.c. Each of these does nothing if it would change nothing.

void scrim_gpu_set_enabled(GLenum ability, bool enabled);
/// For a context that is new, or that its owner may have used.
void scrim_gpu_reset_state(ScrimGpu *gpu);
void scrim_gpu_use_program(ScrimGpu *gpu, ScrimGpuProgram program);
void scrim_gpu_use_pipeline(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline);
/// Lets a clear reach colour and depth.
void scrim_gpu_unmask(ScrimGpu *gpu);

// bindings.c. The same.

void scrim_gpu_bind_stream(ScrimGpu *gpu, int stream, ScrimGpuBinding binding);
void scrim_gpu_bind_indices(ScrimGpu *gpu, GLuint name);
void scrim_gpu_bind_commands(ScrimGpu *gpu, GLuint name);
void scrim_gpu_unbind_textures(ScrimGpu *gpu);
/// GL unbinds what is deleted, and gives its name to something else.
void scrim_gpu_forget_buffer(ScrimGpu *gpu, GLuint name);
void scrim_gpu_forget_texture(ScrimGpu *gpu, GLuint name);

// draws.c

/// Sends the draws that are held back. All that could change what they draw must call it first.
void scrim_gpu_flush(ScrimGpu *gpu);

#endif
