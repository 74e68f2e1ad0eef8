// The device's life, what it can do, and its failures.
#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

static _Thread_local ScrimGpu *current;

static int get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool has_extension(const char *name) {
    int count = get_integer(GL_NUM_EXTENSIONS);
    for (int index = 0; index < count; index++) {
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, index), name) == 0) {
            return true;
        }
    }
    return false;
}

static void find_multi_draw(ScrimGpu *gpu) {
    if (!scrim_context_is_es(&gpu->context)) {
        gpu->draw_many = glMultiDrawElementsIndirect;
        gpu->draw_from = glDrawElementsInstancedBaseVertexBaseInstance;
    } else if (has_extension("GL_EXT_multi_draw_indirect") &&
               has_extension("GL_EXT_base_instance")) {
        gpu->draw_many =
            (PFNGLMULTIDRAWELEMENTSINDIRECTPROC)eglGetProcAddress("glMultiDrawElementsIndirectEXT");
        gpu->draw_from = (PFNGLDRAWELEMENTSINSTANCEDBASEVERTEXBASEINSTANCEPROC)eglGetProcAddress(
            "glDrawElementsInstancedBaseVertexBaseInstanceEXT");
    }
    gpu->abilities.multi_draw = gpu->draw_many && gpu->draw_from;
    gpu->batch.is_allowed = gpu->abilities.multi_draw;
}

static void set_up(ScrimGpu *gpu) {
    ScrimGpuAbilities *abilities = &gpu->abilities;
    snprintf(abilities->description, sizeof abilities->description, "%s, %s",
             (const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VERSION));
    if (scrim_context_is_es(&gpu->context) && !has_extension("GL_EXT_color_buffer_float")) {
        scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS,
                        "cannot draw: the graphics driver (%s) lacks EXT_color_buffer_float",
                        abilities->description);
        return;
    }
    abilities->texture_side = get_integer(GL_MAX_TEXTURE_SIZE);
    find_multi_draw(gpu);
    glGenFramebuffers(1, &gpu->framebuffer);
    glGenFramebuffers(1, &gpu->copy_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    scrim_gpu_reset_state(gpu);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

static ScrimGpu *create(bool (*get_context)(ScrimContext *, ScrimError *), ScrimError *error) {
    ScrimGpu *gpu = scrim_allocate(1, sizeof *gpu);
    if (!gpu) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    if (get_context(&gpu->context, error) && scrim_gpu_begin(gpu, error)) {
        set_up(gpu);
        if (scrim_gpu_end(gpu, error)) {
            return gpu;
        }
    }
    scrim_gpu_destroy(gpu);
    return NULL;
}

ScrimGpu *scrim_gpu_create(ScrimError *error) {
    return create(scrim_context_create, error);
}

ScrimGpu *scrim_gpu_borrow(ScrimError *error) {
    return create(scrim_context_borrow, error);
}

void scrim_gpu_destroy(ScrimGpu *gpu) {
    if (gpu) {
        scrim_context_destroy(&gpu->context);
        scrim_free(gpu);
    }
}

const ScrimGpuAbilities *scrim_gpu_abilities(const ScrimGpu *gpu) {
    return &gpu->abilities;
}

bool scrim_gpu_begin(ScrimGpu *gpu, ScrimError *error) {
    gpu->failure.code = SCRIM_ERROR_NONE;
    if (!scrim_context_enter(&gpu->context, error)) {
        return false;
    }
    gpu->outer = current;
    current = gpu;
    gpu->counts = (ScrimGpuCounts){0};
    gpu->batch.next = 0;
    if (gpu->context.is_borrowed && gpu->vertex_array) {
        scrim_gpu_reset_state(gpu);
    }
    return true;
}

ScrimGpu *scrim_gpu_current(void) {
    return current;
}

ScrimGpuCounts scrim_gpu_counts(ScrimGpu *gpu) {
    scrim_gpu_flush(gpu);
    return gpu->counts;
}

bool scrim_gpu_failed(ScrimGpu *gpu) {
    scrim_gpu_flush(gpu);
    GLenum code = glGetError();
    if (code != GL_NO_ERROR && scrim_gpu_is_working(gpu)) {
        scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS,
                        "the graphics driver (%s) %s (GL error %#x)", gpu->abilities.description,
                        code == GL_OUT_OF_MEMORY ? "ran out of memory" : "refused a call", code);
    }
    return !scrim_gpu_is_working(gpu);
}

void scrim_gpu_fail_memory(ScrimGpu *gpu) {
    if (scrim_gpu_is_working(gpu)) {
        (void)SCRIM_FAIL_MEMORY(&gpu->failure);
    }
}

void scrim_gpu_finish(ScrimGpu *gpu) {
    if (scrim_gpu_is_working(gpu)) {
        scrim_gpu_flush(gpu);
        glFinish();
    }
}

bool scrim_gpu_end(ScrimGpu *gpu, ScrimError *error) {
    bool failed = scrim_gpu_failed(gpu);
    scrim_context_leave(&gpu->context);
    current = gpu->outer;
    if (failed) {
        gpu->failures++;
        memset(gpu->batch.kept, 0, sizeof gpu->batch.kept);
        *error = gpu->failure;
    }
    return !failed;
}

bool scrim_gpu_within(ScrimGpu *gpu, size_t amount, size_t limit, const char *what) {
    if (amount > limit && scrim_gpu_is_working(gpu)) {
        scrim_error_set(&gpu->failure, SCRIM_ERROR_LIMIT,
                        "cannot draw with %zu %s: the graphics limit is %zu", amount, what, limit);
    }
    return scrim_gpu_is_working(gpu);
}
