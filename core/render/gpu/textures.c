// Textures.
#include "gpu/device.h"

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

GLenum scrim_gpu_texture_target(const ScrimGpuTexture *texture) {
    return texture->shape.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static bool is_same_shape(ScrimGpuShape a, ScrimGpuShape b) {
    return a.format == b.format && a.width == b.width && a.height == b.height &&
           a.layers == b.layers && a.mipmaps == b.mipmaps;
}

// On a unit of its own, so that no slot of a pass is disturbed.
static GLenum bind_for_editing(ScrimGpu *gpu, const ScrimGpuTexture *texture) {
    scrim_gpu_flush(gpu);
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
    GLenum target = bind_for_editing(gpu, texture);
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
    GLenum target = bind_for_editing(gpu, texture);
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

void scrim_gpu_texture_fill_rows(ScrimGpu *gpu, ScrimGpuTexture *texture, int count,
                                 const void *pixels) {
    if (scrim_gpu_is_working(gpu)) {
        ScrimGpuShape shape = texture->shape;
        glTexSubImage3D(bind_for_editing(gpu, texture), 0, 0, 0, 0, shape.width, count, 1,
                        FORMATS[shape.format].channels, FORMATS[shape.format].type, pixels);
    }
}

void scrim_gpu_texture_levels(ScrimGpu *gpu, const ScrimGpuTexture *texture, int first, int last) {
    if (scrim_gpu_is_working(gpu)) {
        GLenum target = bind_for_editing(gpu, texture);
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
    if (texture->name) {
        scrim_gpu_forget_texture(scrim_gpu_current(), texture->name);
        glDeleteTextures(1, &texture->name);
    }
    *texture = (ScrimGpuTexture){0};
}
