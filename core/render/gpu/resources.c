// Buffers and textures.
#include "gpu/device.h"

static const struct {
    GLenum stored, type;
} FORMATS[] = {
    [SCRIM_GPU_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE},
    [SCRIM_GPU_SRGBA8] = {GL_SRGB8_ALPHA8, GL_UNSIGNED_BYTE},
    [SCRIM_GPU_RGBA16F] = {GL_RGBA16F, GL_FLOAT},
    [SCRIM_GPU_RGBA32F] = {GL_RGBA32F, GL_FLOAT},
    [SCRIM_GPU_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_FLOAT},
};

static void fill_buffer(ScrimGpu *gpu, GLenum target, ScrimGpuBuffer *buffer, const void *bytes,
                        size_t size) {
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    GLenum usage = buffer->name ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    if (!buffer->name) {
        glGenBuffers(1, &buffer->name);
    }
    glBindBuffer(target, buffer->name);
    glBufferData(target, (GLsizeiptr)size, bytes, usage);
    buffer->size = size;
}

void scrim_gpu_buffer_fill(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const void *bytes, size_t size) {
    fill_buffer(gpu, GL_ARRAY_BUFFER, buffer, bytes, size);
}

void scrim_gpu_indices_fill(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const uint32_t *indices,
                            int count) {
    fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, buffer, indices, (size_t)count * sizeof *indices);
}

void scrim_gpu_buffer_free(ScrimGpuBuffer *buffer) {
    glDeleteBuffers(1, &buffer->name);
    *buffer = (ScrimGpuBuffer){0};
}

GLenum scrim_gpu_texture_target(const ScrimGpuTexture *texture) {
    if (texture->shape.multisample) {
        return GL_TEXTURE_2D_MULTISAMPLE;
    }
    return texture->shape.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static bool is_same_shape(ScrimGpuShape a, ScrimGpuShape b) {
    return a.format == b.format && a.width == b.width && a.height == b.height &&
           a.layers == b.layers && a.multisample == b.multisample && a.mipmaps == b.mipmaps;
}

// On a unit of its own, so that no slot of a pass is disturbed.
static GLenum bind_for_editing(const ScrimGpuTexture *texture) {
    GLenum target = scrim_gpu_texture_target(texture);
    glActiveTexture(GL_TEXTURE0 + SCRIM_GPU_MAX_TEXTURES);
    glBindTexture(target, texture->name);
    return target;
}

void scrim_gpu_texture_shape(ScrimGpu *gpu, ScrimGpuTexture *texture, ScrimGpuShape shape) {
    int side = shape.width > shape.height ? shape.width : shape.height;
    if ((texture->name && is_same_shape(texture->shape, shape)) ||
        !scrim_gpu_within(gpu, side, gpu->abilities.texture_side, "pixels along one side") ||
        !scrim_gpu_within(gpu, shape.layers, SCRIM_GPU_MAX_LAYERS, "layers in a texture")) {
        return;
    }
    scrim_gpu_texture_free(texture);
    texture->shape = shape;
    glGenTextures(1, &texture->name);
    GLenum target = bind_for_editing(texture);
    GLenum format = FORMATS[shape.format].stored;
    int levels = 1;
    while (shape.mipmaps && side >> levels) {
        levels++;
    }
    if (shape.multisample) {
        glTexStorage2DMultisample(target, SCRIM_GPU_MULTISAMPLES, format, shape.width, shape.height,
                                  GL_TRUE);
    } else if (shape.layers > 0) {
        glTexStorage3D(target, levels, format, shape.width, shape.height, shape.layers);
    } else {
        glTexStorage2D(target, levels, format, shape.width, shape.height);
    }
    if (scrim_gpu_failed(gpu)) {
        scrim_gpu_texture_free(texture);
    }
}

void scrim_gpu_texture_fill(ScrimGpu *gpu, ScrimGpuTexture *texture, ScrimGpuShape shape,
                            const void *pixels) {
    scrim_gpu_texture_shape(gpu, texture, shape);
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    GLenum target = bind_for_editing(texture);
    glTexSubImage2D(target, 0, 0, 0, shape.width, shape.height, GL_RGBA, FORMATS[shape.format].type,
                    pixels);
    if (shape.mipmaps) {
        glGenerateMipmap(target);
    }
}

void scrim_gpu_texture_read(ScrimGpu *gpu, const ScrimGpuTexture *texture, void *pixels) {
    scrim_gpu_pass(gpu, &(ScrimGpuPass){.color = texture});
    if (scrim_gpu_is_working(gpu)) {
        glReadPixels(0, 0, texture->shape.width, texture->shape.height, GL_RGBA,
                     FORMATS[texture->shape.format].type, pixels);
    }
}

void scrim_gpu_texture_free(ScrimGpuTexture *texture) {
    glDeleteTextures(1, &texture->name);
    *texture = (ScrimGpuTexture){0};
}
