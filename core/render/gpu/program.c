// Compiles shaders, and checks them against the least limits of OpenGL ES 3.1.
#include "gpu/device.h"

#include <stdio.h>

enum { MAX_LOG = 1024 };

static const char CORE_PREAMBLE[] = "#version 430 core\n";
static const char ES_PREAMBLE[] = "#version 310 es\n"
                                  "precision highp float;\n"
                                  "precision highp int;\n"
                                  "precision highp sampler2D;\n"
                                  "precision highp sampler2DArray;\n"
                                  "precision highp sampler2DMS;\n";

// Drivers name a place as "file:line", with the file as a number.
static void report_compile_failure(ScrimGpu *gpu, GLuint shader,
                                   const ScrimEmbeddedFile *const *files, int file_count) {
    char log[MAX_LOG] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS, "%s cannot compile a shader (",
                    gpu->abilities.description);
    for (int index = 0; index < file_count; index++) {
        scrim_error_append(&gpu->failure, "%s%d is %s", index ? ", " : "", index + 1,
                           files[index]->name);
    }
    scrim_error_append(&gpu->failure, "): %s", log);
}

static void add_stage(ScrimGpu *gpu, GLuint program, GLenum stage, const char *defines,
                      const ScrimEmbeddedFile *const *files) {
    if (!files[0] || !scrim_gpu_is_working(gpu)) {
        return;
    }
    const char *texts[2 + 2 * SCRIM_GPU_MAX_FILES] = {
        scrim_context_is_es(&gpu->context) ? ES_PREAMBLE : CORE_PREAMBLE, defines};
    char markers[SCRIM_GPU_MAX_FILES][32];
    int count = 2, file_count = 0;
    for (; file_count < SCRIM_GPU_MAX_FILES && files[file_count]; file_count++) {
        snprintf(markers[file_count], sizeof markers[0], "#line 1 %d\n", file_count + 1);
        texts[count++] = markers[file_count];
        texts[count++] = files[file_count]->text;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, texts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        report_compile_failure(gpu, shader, files, file_count);
    }
    glDeleteShader(shader);
}

static void link_program(ScrimGpu *gpu, GLuint program) {
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MAX_LOG] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS, "%s cannot link a shader: %s",
                        gpu->abilities.description, log);
    }
}

// The number of blocks and textures is checked as they are bound.
static void check_limits(ScrimGpu *gpu, GLuint program, bool is_compute) {
    GLint storage_blocks = 0;
    glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &storage_blocks);
    if (!is_compute) {
        scrim_gpu_within(gpu, storage_blocks, 0, "storage blocks outside a compute shader");
        return;
    }
    GLint size[3] = {0};
    glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, size);
    scrim_gpu_within(gpu, storage_blocks, SCRIM_GPU_MAX_STORAGE_BLOCKS, "storage blocks");
    scrim_gpu_within(gpu, size[0] * size[1] * size[2], SCRIM_GPU_MAX_GROUP_SIZE,
                     "invocations in a group");
}

ScrimGpuProgram scrim_gpu_program_create(ScrimGpu *gpu, const ScrimGpuSources *sources) {
    GLuint program = glCreateProgram();
    const char *defines = sources->defines ? sources->defines : "";
    add_stage(gpu, program, GL_VERTEX_SHADER, defines, sources->vertex);
    add_stage(gpu, program, GL_FRAGMENT_SHADER, defines, sources->fragment);
    add_stage(gpu, program, GL_COMPUTE_SHADER, defines, sources->compute);
    if (scrim_gpu_is_working(gpu)) {
        link_program(gpu, program);
    }
    if (scrim_gpu_is_working(gpu)) {
        check_limits(gpu, program, sources->compute[0] != NULL);
    }
    if (!scrim_gpu_is_working(gpu)) {
        glDeleteProgram(program);
        return (ScrimGpuProgram){0};
    }
    return (ScrimGpuProgram){program};
}
