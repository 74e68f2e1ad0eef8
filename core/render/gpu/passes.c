// Passes: where draws go.
#include "gpu/device.h"

static void attach(GLenum attachment, const ScrimGpuTexture *texture, const ScrimGpuPass *pass) {
    if (!texture) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, 0, 0);
    } else if (texture->shape.layers > 0) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->name, pass->level,
                                  pass->layer);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, scrim_gpu_texture_target(texture),
                               texture->name, pass->level);
    }
}

static void attach_all(const ScrimGpuPass *pass) {
    GLenum outputs[1 + SCRIM_GPU_MORE_COLORS];
    for (int index = 0; index < SCRIM_COUNT(outputs); index++) {
        const ScrimGpuTexture *color = index == 0 ? pass->color : pass->more_colors[index - 1];
        attach(GL_COLOR_ATTACHMENT0 + index, color, pass);
        outputs[index] = color ? GL_COLOR_ATTACHMENT0 + index : GL_NONE;
    }
    glDrawBuffers(SCRIM_COUNT(outputs), outputs);
    attach(GL_DEPTH_ATTACHMENT, pass->depth, pass);
}

static void clear_targets(ScrimGpu *gpu, const ScrimGpuPass *pass) {
    if (pass->clears_color || pass->clears_depth) {
        scrim_gpu_unmask(gpu);
    }
    if (pass->clears_color) {
        ScrimVec4 clear = pass->clear;
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){clear.x, clear.y, clear.z, clear.w});
        for (int index = 0; index < SCRIM_GPU_MORE_COLORS; index++) {
            glClearBufferfv(GL_COLOR, 1 + index, (const GLfloat[4]){0});
        }
    }
    if (pass->clears_depth) {
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

static int level_side(int side, int level) {
    return side >> level > 0 ? side >> level : 1;
}

void scrim_gpu_pass(ScrimGpu *gpu, const ScrimGpuPass *pass) {
    const ScrimGpuTexture *sized = pass->color ? pass->color : pass->depth;
    if (!sized || !scrim_gpu_is_working(gpu)) {
        return;
    }
    scrim_gpu_flush(gpu);
    scrim_gpu_unbind_textures(gpu);
    attach_all(pass);
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS,
                        "the graphics driver (%s) cannot draw to a target of %dx%d (status %#x)",
                        gpu->abilities.description, sized->shape.width, sized->shape.height,
                        status);
        return;
    }
    ScrimGpuArea whole = {0, 0, level_side(sized->shape.width, pass->level),
                          level_side(sized->shape.height, pass->level)};
    ScrimGpuArea area = pass->area.width > 0 ? pass->area : whole;
    glViewport(area.x, area.y, area.width, area.height);
    glScissor(area.x, area.y, area.width, area.height);
    scrim_gpu_set_enabled(GL_SCISSOR_TEST, pass->area.width > 0);
    scrim_gpu_set_enabled(GL_DEPTH_TEST, pass->depth != NULL);
    clear_targets(gpu, pass);
}

void scrim_gpu_window_pass(ScrimGpu *gpu, ScrimVec3 color) {
    scrim_gpu_flush(gpu);
    scrim_gpu_unbind_textures(gpu);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    scrim_gpu_unmask(gpu);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void scrim_gpu_viewport(int x, int y, int width, int height) {
    scrim_gpu_flush(scrim_gpu_current());
    glViewport(x, y, width, height);
}
