// Darkens the background where a shadow falls on its floor.
#include "passes/passes.h"

static const ScrimRecipe FLOOR = {.vertex = "shadows/floor.vert.glsl",
                                  .fragment = "shadows/floor.frag.glsl"};

static bool has_floor(const ScrimGraph *graph) {
    return !scrim_bounds_is_empty(graph->shadows.shadowed_floor) &&
           graph->scene.frame->camera.position.y > 0;
}

static void draw_floor(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_COLOR],
                                            .depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
    scrim_shadows_bind(graph);
    scrim_graph_draw_screen(graph, &FLOOR, (ScrimSwitches){0},
                            (ScrimGpuPipeline){.blend = SCRIM_GPU_OVER});
}

const ScrimPass SCRIM_PASS_FLOOR = {.name = "floor",
                                    .reads = SCRIM_USE(COLOR) | SCRIM_USE(DEPTH) |
                                             SCRIM_USE(SHADOW_MAPS),
                                    .writes = SCRIM_USE(COLOR),
                                    .is_wanted = has_floor,
                                    .run = draw_floor};
