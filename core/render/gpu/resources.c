// Buffers and textures.
#include "gpu/device.h"

#include <string.h>

static const struct {
    GLenum stored, channels, type;
} FORMATS[] = {
    [SCRIM_GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SCRIM_GPU_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SCRIM_GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [SCRIM_GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [SCRIM_GPU_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [SCRIM_GPU_R16F] = {GL_R16F, GL_RED, GL_FLOAT},
    [SCRIM_GPU_RG16F] = {GL_RG16F, GL_RG, GL_FLOAT},
    [SCRIM_GPU_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [SCRIM_GPU_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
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

static bool bind_for_copying(ScrimGpu *gpu, ScrimGpuRange range) {
    if (range.size == 0 ||
        !scrim_gpu_within(gpu, range.offset + range.size, range.buffer.size, "bytes of a buffer")) {
        return false;
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, range.buffer.name);
    return true;
}

void scrim_gpu_buffer_write(ScrimGpu *gpu, ScrimGpuRange range, const void *bytes) {
    if (bind_for_copying(gpu, range)) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)range.offset, (GLsizeiptr)range.size,
                        bytes);
    }
}

void scrim_gpu_buffer_read(ScrimGpu *gpu, ScrimGpuRange range, void *bytes) {
    if (!bind_for_copying(gpu, range)) {
        return;
    }
    const void *mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)range.offset,
                                          (GLsizeiptr)range.size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(bytes, mapped, range.size);
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    }
}

void scrim_gpu_buffer_free(ScrimGpuBuffer *buffer) {
    glDeleteBuffers(1, &buffer->name);
    *buffer = (ScrimGpuBuffer){0};
}

GLenum scrim_gpu_texture_target(const ScrimGpuTexture *texture) {
    return texture->shape.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static bool is_same_shape(ScrimGpuShape a, ScrimGpuShape b) {
    return a.format == b.format && a.width == b.width && a.height == b.height &&
           a.layers == b.layers && a.mipmaps == b.mipmaps;
}

// On a unit of its own, so that no slot of a pass is disturbed.
static GLenum bind_for_editing(const ScrimGpuTexture *texture) {
    GLenum target = scrim_gpu_texture_target(texture);
    glActiveTexture(GL_TEXTURE0 + SCRIM_GPU_TEXTURE_SLOTS);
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
    if (shape.layers > 0) {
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
    GLenum channels = FORMATS[shape.format].channels, type = FORMATS[shape.format].type;
    if (shape.layers > 0) {
        glTexSubImage3D(target, 0, 0, 0, 0, shape.width, shape.height, shape.layers, channels, type,
                        pixels);
    } else {
        glTexSubImage2D(target, 0, 0, 0, shape.width, shape.height, channels, type, pixels);
    }
    if (shape.mipmaps) {
        glGenerateMipmap(target);
    }
}

void scrim_gpu_texture_levels(ScrimGpu *gpu, const ScrimGpuTexture *texture, int first, int last) {
    if (scrim_gpu_is_working(gpu)) {
        GLenum target = bind_for_editing(texture);
        glTexParameteri(target, GL_TEXTURE_BASE_LEVEL, first);
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, last);
    }
}

void scrim_gpu_texture_read(ScrimGpu *gpu, const ScrimGpuTexture *texture, void *pixels) {
    scrim_gpu_pass(gpu, &(ScrimGpuPass){.color = texture});
    if (scrim_gpu_is_working(gpu)) {
        glReadPixels(0, 0, texture->shape.width, texture->shape.height, GL_RGBA,
                     FORMATS[texture->shape.format].type, pixels);
    }
}

void scrim_gpu_texture_copy(ScrimGpu *gpu, const ScrimGpuTexture *texture, ScrimGpuTexture *copy) {
    int width = texture->shape.width, height = texture->shape.height;
    bool is_depth = texture->shape.format == SCRIM_GPU_DEPTH;
    scrim_gpu_texture_shape(gpu, copy, texture->shape);
    scrim_gpu_pass(gpu, is_depth ? &(ScrimGpuPass){.depth = copy} : &(ScrimGpuPass){.color = copy});
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    GLenum attachment = is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gpu->copy_framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture->name, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, attachment, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gpu->framebuffer);
}

void scrim_gpu_texture_free(ScrimGpuTexture *texture) {
    glDeleteTextures(1, &texture->name);
    *texture = (ScrimGpuTexture){0};
}
