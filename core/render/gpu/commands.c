// Passes, bindings, draws and dispatches.
#include "gpu/device.h"

static void set_enabled(GLenum ability, bool enabled) {
    if (enabled) {
        glEnable(ability);
    } else {
        glDisable(ability);
    }
}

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

static void unbind_textures(ScrimGpu *gpu) {
    for (int slot = 0; slot < SCRIM_GPU_TEXTURE_SLOTS; slot++) {
        if (gpu->bound_targets[slot]) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(gpu->bound_targets[slot], 0);
            gpu->bound_targets[slot] = 0;
        }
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

static void clear_targets(const ScrimGpuPass *pass) {
    if (pass->clears_color) {
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        ScrimVec4 clear = pass->clear;
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){clear.x, clear.y, clear.z, clear.w});
        for (int index = 0; index < SCRIM_GPU_MORE_COLORS; index++) {
            glClearBufferfv(GL_COLOR, 1 + index, (const GLfloat[4]){0});
        }
    }
    if (pass->clears_depth) {
        glDepthMask(GL_TRUE);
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
    unbind_textures(gpu);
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
    set_enabled(GL_SCISSOR_TEST, pass->area.width > 0);
    set_enabled(GL_DEPTH_TEST, pass->depth != NULL);
    clear_targets(pass);
}

void scrim_gpu_window_pass(ScrimGpu *gpu, ScrimVec3 color) {
    unbind_textures(gpu);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void scrim_gpu_viewport(int x, int y, int width, int height) {
    glViewport(x, y, width, height);
}

static GLuint find_sampler(ScrimGpu *gpu, ScrimGpuSampler wanted) {
    static const GLint WRAPS[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLint SHRUNK[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR};
    static const GLint MAGNIFIED[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR, GL_NEAREST, GL_LINEAR};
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

void scrim_gpu_bind_texture(ScrimGpu *gpu, int slot, const ScrimGpuTexture *texture,
                            ScrimGpuSampler sampler) {
    if (scrim_gpu_within(gpu, slot + 1, SCRIM_GPU_TEXTURE_SLOTS, "texture slots")) {
        gpu->bound_targets[slot] = scrim_gpu_texture_target(texture);
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(gpu->bound_targets[slot], texture->name);
        glBindSampler(slot, find_sampler(gpu, sampler));
    }
}

static void bind_range(ScrimGpu *gpu, GLenum target, int slot, ScrimGpuRange range) {
    if (scrim_gpu_within(gpu, range.offset % SCRIM_GPU_OFFSET_ALIGNMENT, 0,
                         "bytes past an aligned offset")) {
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

static void apply_layout(ScrimGpu *gpu, const ScrimGpuLayout *layout) {
    if (gpu->layout == layout) {
        return;
    }
    gpu->layout = layout;
    for (int index = 0; index < SCRIM_GPU_MAX_ATTRIBUTES; index++) {
        if (!layout || layout->attributes[index].floats == 0) {
            glDisableVertexAttribArray(index);
            continue;
        }
        glEnableVertexAttribArray(index);
        glVertexAttribFormat(index, layout->attributes[index].floats, GL_FLOAT, GL_FALSE,
                             layout->attributes[index].offset);
        glVertexAttribBinding(index, layout->attributes[index].stream);
    }
    for (int stream = 0; layout && stream < SCRIM_GPU_STREAMS; stream++) {
        glVertexBindingDivisor(stream, layout->per_instance[stream]);
    }
}

static void apply_pipeline(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline) {
    static const GLenum TESTS[] = {GL_LEQUAL, GL_EQUAL, GL_GREATER, GL_ALWAYS};
    ScrimGpuBlend blend = pipeline->blend;
    GLboolean writes_color = blend != SCRIM_GPU_NO_COLOR;
    glUseProgram(pipeline->program.name);
    apply_layout(gpu, pipeline->layout);
    set_enabled(GL_CULL_FACE, pipeline->faces != SCRIM_GPU_BOTH);
    glCullFace(pipeline->faces == SCRIM_GPU_BACK ? GL_FRONT : GL_BACK);
    glFrontFace(pipeline->clockwise ? GL_CW : GL_CCW);
    glDepthMask(pipeline->writes_depth);
    glColorMask(writes_color, writes_color, writes_color, writes_color);
    glDepthFunc(TESTS[pipeline->depth_test]);
    set_enabled(GL_BLEND, writes_color && blend != SCRIM_GPU_REPLACE);
    if (blend == SCRIM_GPU_MULTIPLY) {
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    } else {
        glBlendFunc(GL_ONE, blend == SCRIM_GPU_OVER ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    }
}

static void apply_geometry(const ScrimGpuLayout *layout, const ScrimGpuGeometry *geometry) {
    for (int stream = 0; stream < SCRIM_GPU_STREAMS; stream++) {
        ScrimGpuRange range = geometry->streams[stream];
        glBindVertexBuffer(stream, range.buffer.name, (GLintptr)range.offset,
                           layout->strides[stream]);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices.name);
}

// GL takes an offset into a bound buffer as a pointer.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

void scrim_gpu_draw(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                    const ScrimGpuGeometry *geometry) {
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    apply_pipeline(gpu, pipeline);
    if (!geometry) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        return;
    }
    apply_geometry(pipeline->layout, geometry);
    int count = geometry->index_count ? geometry->index_count
                                      : (int)(geometry->indices.size / sizeof(uint32_t));
    glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                            as_pointer(geometry->first_index * sizeof(uint32_t)),
                            geometry->instance_count ? geometry->instance_count : 1);
}

void scrim_gpu_draw_indirect(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                             const ScrimGpuGeometry *geometry, ScrimGpuRange commands) {
    if (!scrim_gpu_is_working(gpu) || commands.size == 0) {
        return;
    }
    apply_pipeline(gpu, pipeline);
    apply_geometry(pipeline->layout, geometry);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer.name);
    if (gpu->abilities.multi_draw) {
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, as_pointer(commands.offset),
                                    (GLsizei)(commands.size / sizeof(ScrimGpuCommand)), 0);
        return;
    }
    for (size_t done = 0; done < commands.size; done += sizeof(ScrimGpuCommand)) {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, as_pointer(commands.offset + done));
    }
}

void scrim_gpu_draw_vertices(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline, int count) {
    if (scrim_gpu_is_working(gpu)) {
        apply_pipeline(gpu, pipeline);
        glDrawArrays(GL_TRIANGLES, 0, count);
    }
}

void scrim_gpu_dispatch(ScrimGpu *gpu, ScrimGpuProgram program, int groups) {
    if (scrim_gpu_within(gpu, groups, SCRIM_GPU_MAX_GROUPS, "groups in a dispatch")) {
        glUseProgram(program.name);
        glDispatchCompute(groups, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                        GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                        GL_UNIFORM_BARRIER_BIT);
    }
}
