// Turns the scene's light into the picture.
#include "passes/passes.h"

enum { VIEW_FINAL };

static const ScrimRecipe DEVELOP = {.vertex = "screen.vert.glsl",
                                    .fragment = "post/develop.frag.glsl",
                                    .switches = (const char *const[]){"VIEW_FINAL", NULL}};

static void develop(ScrimGraph *graph) {
    bool is_final = graph->scene.options.view != SCRIM_VIEW_LINEAR;
    ScrimGpuFormat format = is_final ? SCRIM_GPU_RGBA8 : SCRIM_GPU_RGBA32F;
    scrim_graph_begin(
        graph, (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_PICTURE, format)});
    scrim_graph_draw_screen(graph, &DEVELOP,
                            (ScrimSwitches){.own = is_final ? SCRIM_ON(VIEW_FINAL) : 0},
                            (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_PASS_DEVELOP = {.name = "develop",
                                      .reads = SCRIM_USE(GATHERED) | SCRIM_USE(BLOOM),
                                      .writes = SCRIM_USE(PICTURE),
                                      .run = develop};
