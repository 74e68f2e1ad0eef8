// Binds textures and buffers, unless they are bound already.
#include "gpu/device.h"

static void prepare_to_bind(ScrimGpu *gpu) {
    scrim_gpu_flush(gpu);
    gpu->counts.bindings++;
}

static GLuint find_sampler(ScrimGpu *gpu, ScrimGpuSampler wanted) {
    static const GLint WRAPS[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLint SHRUNK[] = {GL_NEAREST,
                                   GL_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR,
                                   GL_NEAREST_MIPMAP_NEAREST,
                                   GL_LINEAR};
    static const GLint MAGNIFIED[] = {GL_NEAREST, GL_LINEAR,  GL_LINEAR,
                                      GL_NEAREST, GL_NEAREST, GL_LINEAR};
    GLuint *sampler = &gpu->samplers[wanted.filter][wanted.wrap_u][wanted.wrap_v];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, SHRUNK[wanted.filter]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, MAGNIFIED[wanted.filter]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, WRAPS[wanted.wrap_u]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, WRAPS[wanted.wrap_v]);
        glSamplerParameteri(*sampler, GL_TEXTURE_COMPARE_MODE,
                            wanted.filter == SCRIM_GPU_COMPARED ? GL_COMPARE_REF_TO_TEXTURE
                                                                : GL_NONE);
    }
    return *sampler;
}

static void bind_to_unit(ScrimGpu *gpu, int slot, GLenum target, GLuint name) {
    prepare_to_bind(gpu);
    glActiveTexture(GL_TEXTURE0 + slot);
    glBindTexture(target, name);
    gpu->state.textures[slot].target = target;
    gpu->state.textures[slot].name = name;
}

static void unbind_texture(ScrimGpu *gpu, int slot) {
    if (gpu->state.textures[slot].name) {
        bind_to_unit(gpu, slot, gpu->state.textures[slot].target, 0);
    }
}

void scrim_gpu_unbind_textures(ScrimGpu *gpu) {
    for (int slot = 0; slot < SCRIM_GPU_TEXTURE_SLOTS; slot++) {
        unbind_texture(gpu, slot);
    }
}

void scrim_gpu_bind_texture(ScrimGpu *gpu, int slot, const ScrimGpuTexture *texture,
                            ScrimGpuSampler sampler) {
    if (!scrim_gpu_within(gpu, slot + 1, SCRIM_GPU_TEXTURE_SLOTS, "texture slots")) {
        return;
    }
    if (gpu->state.textures[slot].name != texture->name) {
        // A unit holds a texture of each kind, and the old one would stay.
        GLenum target = scrim_gpu_texture_target(texture);
        if (gpu->state.textures[slot].target != target) {
            unbind_texture(gpu, slot);
        }
        if (gpu->state.textures[slot].name != texture->name) {
            bind_to_unit(gpu, slot, target, texture->name);
        }
    }
    GLuint name = find_sampler(gpu, sampler);
    if (gpu->state.textures[slot].sampler != name) {
        prepare_to_bind(gpu);
        glBindSampler(slot, name);
        gpu->state.textures[slot].sampler = name;
    }
}

// True if the caller must now bind it.
static bool replace(ScrimGpu *gpu, ScrimGpuBinding *held, ScrimGpuBinding wanted) {
    if (held->name == wanted.name && held->offset == wanted.offset && held->size == wanted.size) {
        return false;
    }
    prepare_to_bind(gpu);
    *held = wanted;
    return true;
}

static void bind_range(ScrimGpu *gpu, GLenum target, int slot, ScrimGpuRange range) {
    if (!scrim_gpu_within(gpu, range.offset % SCRIM_GPU_OFFSET_ALIGNMENT, 0,
                          "bytes past an aligned offset")) {
        return;
    }
    ScrimGpuBinding *slots = target == GL_UNIFORM_BUFFER ? gpu->state.uniforms : gpu->state.storage;
    if (replace(gpu, &slots[slot],
                (ScrimGpuBinding){range.buffer.name, range.offset, range.size})) {
        glBindBufferRange(target, slot, range.buffer.name, (GLintptr)range.offset,
                          (GLsizeiptr)range.size);
    }
}

void scrim_gpu_bind_uniforms(ScrimGpu *gpu, int slot, ScrimGpuRange range) {
    scrim_gpu_within(gpu, slot + 1, SCRIM_GPU_UNIFORM_SLOTS, "uniform slots");
    scrim_gpu_within(gpu, range.size, SCRIM_GPU_MAX_UNIFORM_BYTES, "bytes in a uniform block");
    bind_range(gpu, GL_UNIFORM_BUFFER, slot, range);
}

void scrim_gpu_bind_storage(ScrimGpu *gpu, int slot, ScrimGpuRange range) {
    scrim_gpu_within(gpu, slot + 1, SCRIM_GPU_MAX_STORAGE_BLOCKS, "storage blocks");
    scrim_gpu_within(gpu, range.size, SCRIM_GPU_MAX_STORAGE_BYTES, "bytes in a storage block");
    bind_range(gpu, GL_SHADER_STORAGE_BUFFER, slot, range);
}

void scrim_gpu_bind_stream(ScrimGpu *gpu, int stream, ScrimGpuBinding binding) {
    if (replace(gpu, &gpu->state.streams[stream], binding)) {
        glBindVertexBuffer(stream, binding.name, (GLintptr)binding.offset, (GLsizei)binding.size);
    }
}

void scrim_gpu_bind_indices(ScrimGpu *gpu, GLuint name) {
    if (gpu->state.indices != name) {
        prepare_to_bind(gpu);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
        gpu->state.indices = name;
    }
}

void scrim_gpu_bind_commands(ScrimGpu *gpu, GLuint name) {
    if (gpu->state.commands != name) {
        prepare_to_bind(gpu);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, name);
        gpu->state.commands = name;
    }
}

static void forget_among(ScrimGpuBinding *slots, int count, GLuint name) {
    for (int slot = 0; slot < count; slot++) {
        if (slots[slot].name == name) {
            slots[slot] = (ScrimGpuBinding){0};
        }
    }
}

void scrim_gpu_forget_buffer(ScrimGpu *gpu, GLuint name) {
    ScrimGpuState *state = &gpu->state;
    scrim_gpu_flush(gpu);
    forget_among(state->streams, SCRIM_COUNT(state->streams), name);
    forget_among(state->uniforms, SCRIM_COUNT(state->uniforms), name);
    forget_among(state->storage, SCRIM_COUNT(state->storage), name);
    state->indices = state->indices == name ? 0 : state->indices;
    state->commands = state->commands == name ? 0 : state->commands;
}

void scrim_gpu_forget_texture(ScrimGpu *gpu, GLuint name) {
    scrim_gpu_flush(gpu);
    for (int slot = 0; slot < SCRIM_GPU_TEXTURE_SLOTS; slot++) {
        if (gpu->state.textures[slot].name == name) {
            gpu->state.textures[slot].name = 0;
        }
    }
}
