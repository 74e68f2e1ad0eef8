// Compiles shaders, and checks them against the least limits of OpenGL ES 3.1.
#include "gpu/device.h"

enum { MAX_LOG = 400 };

static const char CORE_PREAMBLE[] = "#version 430 core\n";
static const char ES_PREAMBLE[] = "#version 310 es\n"
                                  "precision highp float;\n"
                                  "precision highp int;\n"
                                  "precision highp sampler2D;\n"
                                  "precision highp sampler2DArray;\n"
                                  "precision highp sampler2DShadow;\n"
                                  "precision highp sampler2DArrayShadow;\n";

// Drivers name a place as "file:line", with the file as a number.
static void report_compile_failure(ScrimGpu *gpu, GLuint shader, const char *legend) {
    char log[MAX_LOG] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    scrim_error_set(&gpu->failure, SCRIM_ERROR_GRAPHICS, "%s cannot compile a shader: %s (%s)",
                    gpu->abilities.description, log, legend);
}

static void add_stage(ScrimGpu *gpu, GLuint program, GLenum stage, const char *text,
                      const char *legend) {
    if (!text || !scrim_gpu_is_working(gpu)) {
        return;
    }
    const char *texts[] = {scrim_context_is_es(&gpu->context) ? ES_PREAMBLE : CORE_PREAMBLE, text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, SCRIM_COUNT(texts), texts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        report_compile_failure(gpu, shader, legend);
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

static int count_textures(GLuint program, GLenum stage) {
    const GLenum wanted[] = {GL_BLOCK_INDEX, stage};
    GLint uniforms = 0, count = 0;
    glGetProgramInterfaceiv(program, GL_UNIFORM, GL_ACTIVE_RESOURCES, &uniforms);
    // Samplers are the only uniforms that our shaders keep outside blocks.
    for (GLint index = 0; index < uniforms; index++) {
        GLint block_and_use[2] = {0};
        glGetProgramResourceiv(program, GL_UNIFORM, index, 2, wanted, 2, NULL, block_and_use);
        count += block_and_use[0] < 0 && block_and_use[1];
    }
    return count;
}

// A block of std140 counts wherever it is declared, even if nothing reads it.
static int count_fragment_blocks(GLuint program) {
    static const GLenum WANTED = GL_REFERENCED_BY_FRAGMENT_SHADER;
    GLint blocks = 0, count = 0;
    glGetProgramInterfaceiv(program, GL_UNIFORM_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    for (GLint index = 0; index < blocks; index++) {
        GLint is_used = 0;
        glGetProgramResourceiv(program, GL_UNIFORM_BLOCK, index, 1, &WANTED, 1, NULL, &is_used);
        count += is_used;
    }
    return count;
}

static void check_limits(ScrimGpu *gpu, GLuint program, bool is_compute) {
    GLenum stage = is_compute ? GL_REFERENCED_BY_COMPUTE_SHADER : GL_REFERENCED_BY_FRAGMENT_SHADER;
    scrim_gpu_within(gpu, count_textures(program, stage), SCRIM_GPU_MAX_TEXTURES, "textures");
    scrim_gpu_within(gpu, count_textures(program, GL_REFERENCED_BY_VERTEX_SHADER),
                     SCRIM_GPU_MAX_TEXTURES, "textures");
    scrim_gpu_within(gpu, count_fragment_blocks(program), SCRIM_GPU_MAX_UNIFORM_BLOCKS,
                     "uniform blocks");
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
    add_stage(gpu, program, GL_VERTEX_SHADER, sources->vertex, sources->legend);
    add_stage(gpu, program, GL_FRAGMENT_SHADER, sources->fragment, sources->legend);
    add_stage(gpu, program, GL_COMPUTE_SHADER, sources->compute, sources->legend);
    if (scrim_gpu_is_working(gpu)) {
        link_program(gpu, program);
    }
    if (scrim_gpu_is_working(gpu)) {
        check_limits(gpu, program, sources->compute != NULL);
    }
    if (!scrim_gpu_is_working(gpu)) {
        glDeleteProgram(program);
        return (ScrimGpuProgram){0};
    }
    return (ScrimGpuProgram){program};
}
