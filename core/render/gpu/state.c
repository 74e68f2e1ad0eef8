// Sets those parts of a pipeline that differ from the last one's.
#include "gpu/device.h"

void scrim_gpu_set_enabled(GLenum ability, bool enabled) {
    if (enabled) {
        glEnable(ability);
    } else {
        glDisable(ability);
    }
}

static void apply_layout(const ScrimGpuLayout *layout) {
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

static void apply_faces(const ScrimGpuPipeline *pipeline) {
    scrim_gpu_set_enabled(GL_CULL_FACE, pipeline->faces != SCRIM_GPU_BOTH);
    glCullFace(pipeline->faces == SCRIM_GPU_BACK ? GL_FRONT : GL_BACK);
    glFrontFace(pipeline->clockwise ? GL_CW : GL_CCW);
}

static void apply_depth(const ScrimGpuPipeline *pipeline) {
    static const GLenum TESTS[] = {GL_LEQUAL, GL_EQUAL, GL_GREATER, GL_ALWAYS};
    glDepthMask(pipeline->writes_depth);
    glDepthFunc(TESTS[pipeline->depth_test]);
}

static void apply_blend(ScrimGpuBlend blend) {
    GLboolean writes_color = blend != SCRIM_GPU_NO_COLOR;
    glColorMask(writes_color, writes_color, writes_color, writes_color);
    scrim_gpu_set_enabled(GL_BLEND, writes_color && blend != SCRIM_GPU_REPLACE);
    if (blend == SCRIM_GPU_MULTIPLY) {
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    } else {
        glBlendFunc(GL_ONE, blend == SCRIM_GPU_OVER ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    }
}

void scrim_gpu_reset_state(ScrimGpu *gpu) {
    gpu->state = (ScrimGpuState){0};
    apply_layout(NULL);
    apply_faces(&gpu->state.pipeline);
    apply_depth(&gpu->state.pipeline);
    apply_blend(gpu->state.pipeline.blend);
}

void scrim_gpu_use_program(ScrimGpu *gpu, ScrimGpuProgram program) {
    if (gpu->state.pipeline.program.name != program.name) {
        scrim_gpu_flush(gpu);
        glUseProgram(program.name);
        gpu->state.pipeline.program = program;
        gpu->counts.bindings++;
    }
}

void scrim_gpu_use_pipeline(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline) {
    ScrimGpuPipeline *held = &gpu->state.pipeline;
    scrim_gpu_use_program(gpu, pipeline->program);
    if (held->layout != pipeline->layout) {
        scrim_gpu_flush(gpu);
        apply_layout(pipeline->layout);
    }
    if (held->faces != pipeline->faces || held->clockwise != pipeline->clockwise) {
        scrim_gpu_flush(gpu);
        apply_faces(pipeline);
    }
    if (held->writes_depth != pipeline->writes_depth || held->depth_test != pipeline->depth_test) {
        scrim_gpu_flush(gpu);
        apply_depth(pipeline);
    }
    if (held->blend != pipeline->blend) {
        scrim_gpu_flush(gpu);
        apply_blend(pipeline->blend);
    }
    *held = *pipeline;
}

void scrim_gpu_unmask(ScrimGpu *gpu) {
    ScrimGpuPipeline pipeline = gpu->state.pipeline;
    pipeline.writes_depth = true;
    pipeline.blend = SCRIM_GPU_REPLACE;
    scrim_gpu_use_pipeline(gpu, &pipeline);
}
