// Adds up the sub-samples of one slice of the shutter.
#include "passes/passes.h"

enum { VIEW_FINAL, DEFOCUS };

static const ScrimRecipe GATHER = {.vertex = "screen.vert.glsl",
                                   .fragment = "gather.frag.glsl",
                                   .switches =
                                       (const char *const[]){"VIEW_FINAL", "DEFOCUS", NULL}};

static void gather(ScrimGraph *graph) {
    const ScrimRenderOptions *options = &graph->scene.options;
    bool is_blurred = scrim_graph_has(graph, SCRIM_RESOURCE_BLUR);
    scrim_graph_begin(graph,
                      (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_GATHERED,
                                                                 SCRIM_GPU_RGBA16F)});
    if (is_blurred) {
        scrim_effects_bind_lens(graph);
    }
    int count = scrim_graph_slice_samples(graph);
    ScrimVec4 share = {.x = 1.0f / count};
    scrim_uniforms_set(graph->gpu, &graph->history.block, SCRIM_BLOCK_TEMPORAL, &share,
                       sizeof share);
    ScrimSwitches switches = {.own =
                                  (options->view != SCRIM_VIEW_LINEAR ? SCRIM_ON(VIEW_FINAL) : 0) |
                                  (is_blurred ? SCRIM_ON(DEFOCUS) : 0)};
    scrim_graph_draw_screen(graph, &GATHER, switches,
                            (ScrimGpuPipeline){.blend = graph->sub_sample % count > 0
                                                            ? SCRIM_GPU_ADD
                                                            : SCRIM_GPU_REPLACE});
}

const ScrimPass SCRIM_PASS_GATHER = {.name = "gather",
                                     .reads = SCRIM_USE(COLOR) | SCRIM_USE(DEPTH) | SCRIM_USE(BLUR),
                                     .writes = SCRIM_USE(GATHERED),
                                     .run = gather};
