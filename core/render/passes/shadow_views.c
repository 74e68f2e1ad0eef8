// The debug views of the shadow maps.
#include "passes/passes.h"

static const ScrimRecipe SHOW_MAP = {.vertex = "screen.vert.glsl",
                                     .fragment = "shadows/show_map.frag.glsl"};
static const ScrimRecipe SHOW_CHOICE = {.vertex = "screen.vert.glsl",
                                        .fragment = "shadows/show_choice.frag.glsl"};

// As in show_map.frag.glsl.
typedef struct TileBlock {
    ScrimVec2 corner;
    float side;
    int32_t map;
    float nearest, farthest;
    int32_t is_lamp, padding;
} TileBlock;

static void show_map(ScrimGraph *graph, int number, ScrimGpuArea area) {
    const ScrimShadowMap *map = &graph->shadows.maps[number];
    TileBlock block = {.corner = {(float)area.x, (float)area.y},
                       .side = (float)area.width,
                       .map = number,
                       .nearest = map->nearest,
                       .farthest = map->farthest,
                       .is_lamp = map->is_lamp};
    scrim_gpu_viewport(area.x, area.y, area.width, area.height);
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(graph, &SHOW_MAP, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

// In rows from the top left, each in proportion to its tile.
static void show_maps(ScrimGraph *graph) {
    const ScrimShadows *shadows = &graph->shadows;
    int width = graph->scene.options.width, height = graph->scene.options.height;
    int cell = width < height ? width : height;
    while (cell > 1 && (width / cell) * (height / cell) < shadows->map_count) {
        cell--;
    }
    scrim_graph_begin_view(graph, (ScrimVec4){0.1f, 0.1f, 0.25f, 1}, false);
    scrim_shadows_bind(graph);
    for (int number = 0; number < shadows->map_count; number++) {
        int side = (cell - 1) * shadows->maps[number].tile.side / shadows->side;
        int column = number % (width / cell), row = number / (width / cell);
        show_map(graph, number,
                 (ScrimGpuArea){column * cell, height - row * cell - side, side, side});
    }
}

static void show_choice(ScrimGraph *graph) {
    int32_t kinds[SCRIM_MOST_SHADOW_MAPS] = {0};
    for (int number = 0; number < graph->shadows.map_count; number++) {
        kinds[number] = graph->shadows.maps[number].kind;
    }
    scrim_graph_begin_view(graph, (ScrimVec4){0}, false);
    scrim_shadows_bind(graph);
    scrim_graph_set_block(graph, kinds, sizeof kinds);
    scrim_graph_draw_screen(graph, &SHOW_CHOICE, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_SHOW_SHADOW_MAPS = {.name = "shadow_maps",
                                          .reads = SCRIM_USE(SHADOW_MAPS),
                                          .writes = SCRIM_USE(SHOWN),
                                          .run = show_maps};
const ScrimPass SCRIM_SHOW_SHADOW_CHOICE = {.name = "shadow_choice",
                                            .reads = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS),
                                            .writes = SCRIM_USE(SHOWN),
                                            .run = show_choice};
