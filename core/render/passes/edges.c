// Smooths the edges of a draft or a first live picture, which has only one sub-sample to go by.
#include "passes/passes.h"

static const ScrimRecipe EDGES = {.vertex = "screen.vert.glsl", .fragment = "edges.frag.glsl"};

static void smooth_edges(ScrimGraph *graph) {
    ScrimGpuTexture *gathered = &graph->textures[SCRIM_RESOURCE_GATHERED];
    scrim_gpu_texture_copy(graph->gpu, gathered, &graph->history.spare);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = gathered});
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &graph->history.spare,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    scrim_graph_draw_screen(graph, &EDGES, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

static bool is_rough(const ScrimGraph *graph) {
    const ScrimRenderOptions *options = &graph->scene.options;
    bool is_hasty =
        options->is_live ? graph->history.age == 0 : options->quality == SCRIM_QUALITY_DRAFT;
    return is_hasty && options->sub_samples == 1 && options->view == SCRIM_VIEW_FINAL;
}

const ScrimPass SCRIM_PASS_EDGES = {.name = "edges",
                                    .reads = SCRIM_USE(GATHERED),
                                    .writes = SCRIM_USE(GATHERED),
                                    .is_wanted = is_rough,
                                    .run = smooth_edges};
