// The view of the light grid: each surface has the colour of how full its tile is.
#include "passes/passes.h"

static const ScrimRecipe SHOW = {.vertex = "screen.vert.glsl",
                                 .fragment = "lighting/show_grid.frag.glsl"};

static ScrimVec4 color_of(const ScrimLightTile *tile, const void *context) {
    static const ScrimVec4 BY_COUNT[SCRIM_TILE_LIGHTS + 1] = {{0.2f, 0.2f, 0.2f, 1},
                                                              {0.1f, 0.3f, 0.9f, 1},
                                                              {0.1f, 0.7f, 0.8f, 1},
                                                              {0.2f, 0.8f, 0.2f, 1},
                                                              {0.9f, 0.85f, 0.1f, 1}};
    (void)context;
    return tile->overflows ? (ScrimVec4){1, 0, 0, 1} : BY_COUNT[tile->count];
}

static void show_grid(ScrimGraph *graph) {
    ScrimLamps *lamps = &graph->lighting.lamps;
    scrim_lamps_fill_map(lamps, graph->gpu, &lamps->load_map, color_of, NULL);
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, false);
    scrim_lighting_bind(graph, -1);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &lamps->load_map, (ScrimGpuSampler){0});
    ScrimSwitches switches = {.lighting =
                                  graph->lighting.switches & SCRIM_ON(SCRIM_LIGHTING_LAMPS)};
    scrim_graph_draw_screen(graph, &SHOW, switches, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_SHOW_LIGHTS = {.name = "lights",
                                     .reads = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS),
                                     .writes = SCRIM_USE(SHOWN),
                                     .run = show_grid};
