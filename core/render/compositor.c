#include "programs.h"

#include <scrim/render/compositor.h>

static const ScrimRecipe LAYER = {.vertex = "layer.vert.glsl", .fragment = "layer.frag.glsl"};

typedef struct Upload {
    ScrimGpuTexture texture;
    uint64_t digest;
} Upload;

struct ScrimCompositor {
    ScrimGpu *gpu;
    ScrimPrograms programs;
    Upload uploads[SCRIM_COMPOSITOR_MAX_LAYERS];
};

ScrimCompositor *scrim_compositor_create(ScrimError *error) {
    ScrimCompositor *compositor = scrim_allocate(1, sizeof *compositor);
    if ((compositor || SCRIM_FAIL_MEMORY(error)) && (compositor->gpu = scrim_gpu_borrow(error))) {
        return compositor;
    }
    scrim_free(compositor);
    return NULL;
}

void scrim_compositor_destroy(ScrimCompositor *compositor) {
    if (compositor) {
        scrim_gpu_destroy(compositor->gpu);
        scrim_free(compositor->programs.items);
        scrim_free(compositor);
    }
}

static void draw_layer(ScrimGpu *gpu, ScrimGpuProgram program, const ScrimLayer *layer,
                       Upload *upload, int window_height) {
    ScrimGpuShape held = upload->texture.shape;
    if (upload->digest != layer->digest || held.width != layer->width ||
        held.height != layer->height) {
        ScrimGpuShape shape = {.width = layer->width, .height = layer->height};
        scrim_gpu_texture_fill(gpu, &upload->texture, shape, layer->pixels);
        upload->digest = layer->digest;
    }
    bool is_stretched = layer->width != layer->box.width || layer->height != layer->box.height;
    ScrimGpuSampler sampler = {.filter = is_stretched ? SCRIM_GPU_LINEAR : SCRIM_GPU_NEAREST};
    ScrimGpuPipeline pipeline = {.program = program,
                                 .blend = layer->is_opaque ? SCRIM_GPU_REPLACE : SCRIM_GPU_OVER};
    scrim_gpu_viewport(layer->box.x, window_height - layer->box.y - layer->box.height,
                       layer->box.width, layer->box.height);
    scrim_gpu_bind_texture(gpu, 0, &upload->texture, sampler);
    scrim_gpu_draw(gpu, &pipeline, NULL);
}

bool scrim_compositor_draw(ScrimCompositor *compositor, int window_height, ScrimVec3 background,
                           const ScrimLayer *layers, int count, ScrimError *error) {
    if (count > SCRIM_COMPOSITOR_MAX_LAYERS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "cannot draw %d layers: the limit is %d", count,
                          SCRIM_COMPOSITOR_MAX_LAYERS);
    }
    ScrimGpu *gpu = compositor->gpu;
    if (!scrim_gpu_begin(gpu, error)) {
        return false;
    }
    ScrimGpuProgram program =
        scrim_programs_find(&compositor->programs, gpu, &LAYER, (ScrimSwitches){0});
    scrim_gpu_window_pass(gpu, background);
    for (int index = 0; index < count; index++) {
        const ScrimLayer *layer = &layers[index];
        if (layer->pixels && layer->width > 0 && layer->height > 0) {
            draw_layer(gpu, program, layer, &compositor->uploads[index], window_height);
        }
    }
    return scrim_gpu_end(gpu, error);
}
