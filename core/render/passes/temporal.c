// Smooths a live picture with those before it, which were shifted differently within the pixel.
#include "passes/passes.h"

// As in motion/temporal.frag.glsl.
enum { SLOT_LIGHT = SCRIM_SLOT_OWN, SLOT_MOTION };

/// Of the newest picture, in what stands still. With less, edges are calmer and shadows lag more.
static const float LEAST_SHARE = 0.125f;

static const ScrimRecipe TEMPORAL = {.vertex = "screen.vert.glsl",
                                     .fragment = "motion/temporal.frag.glsl"};

static void swap(ScrimGpuTexture *one, ScrimGpuTexture *other) {
    ScrimGpuTexture first = *one;
    *one = *other;
    *other = first;
}

static void mix_with_history(ScrimGraph *graph) {
    ScrimHistory *history = &graph->history;
    ScrimGpuTexture *gathered = &graph->textures[SCRIM_RESOURCE_GATHERED];
    ScrimVec4 block = {.x = fmaxf(1.0f / (history->age + 1), LEAST_SHARE)};
    scrim_gpu_texture_shape(graph->gpu, &history->spare, gathered->shape);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &history->spare});
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_gpu_bind_texture(graph->gpu, SLOT_LIGHT, &history->light,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    scrim_gpu_bind_texture(graph->gpu, SLOT_MOTION, &history->motion, (ScrimGpuSampler){0});
    scrim_graph_draw_screen(graph, &TEMPORAL, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    swap(&history->spare, gathered);
}

static void smooth(ScrimGraph *graph) {
    ScrimHistory *history = &graph->history;
    if (history->age > 0) {
        mix_with_history(graph);
    }
    scrim_gpu_texture_copy(graph->gpu, &graph->textures[SCRIM_RESOURCE_GATHERED], &history->light);
    scrim_gpu_texture_copy(graph->gpu, &graph->textures[SCRIM_RESOURCE_MOTION], &history->motion);
}

static bool is_live(const ScrimGraph *graph) {
    return graph->scene.options.is_live && scrim_view_is_lit(graph->scene.options.view);
}

const ScrimPass SCRIM_PASS_TEMPORAL = {.name = "temporal",
                                       .reads = SCRIM_USE(GATHERED) | SCRIM_USE(MOTION),
                                       .writes = SCRIM_USE(GATHERED),
                                       .is_wanted = is_live,
                                       .run = smooth};
