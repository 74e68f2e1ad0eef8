// The depth of what each light reaches first, in each of its maps.
#include "groups/groups.h"
#include "passes/passes.h"

// A blended surface casts a shadow where it is at least this opaque.
static const float SOLID_ALPHA = 0.5f;

static const ScrimRecipe CASTER = {.vertex = "shadows/caster.vert.glsl",
                                   .fragment = "materials/depth.frag.glsl"};
static const ScrimRecipe SHOW_MAP = {.vertex = "screen.vert.glsl",
                                     .fragment = "shadows/show_map.frag.glsl"};
static const ScrimRecipe SHOW_CHOICE = {.vertex = "screen.vert.glsl",
                                        .fragment = "shadows/show_choice.frag.glsl"};

// As in caster.vert.glsl.
typedef struct CasterBlock {
    ScrimVec4 to_clip[4];
    ScrimEye middle;
} CasterBlock;

static void draw_caster(ScrimGraph *graph, int index) {
    const ScrimItem *item = &graph->scene.items.items[index];
    // A wall with one side still stops light from the other.
    scrim_graph_draw_item(graph, index, &CASTER,
                          (ScrimSwitches){.material = scrim_materials_cutting(item)},
                          (ScrimGpuPipeline){.faces = SCRIM_GPU_BOTH, .writes_depth = true});
    graph->stats.shadow_instances += !item->batch;
}

static void begin_map(ScrimGraph *graph, const ScrimShadowMap *map) {
    ScrimTile tile = map->tile;
    CasterBlock block = {.middle = scrim_eye_at(map->middle)};
    ScrimCullView view = {.origin = map->middle,
                          .culls = graph->scene.options.shadow_culling,
                          .is_finest = map->is_lamp,
                          .tally = SCRIM_TALLY_SHADOWS};
    scrim_map_project(map, block.to_clip);
    scrim_map_project(map, view.to_clip);
    scrim_groups_cull(graph, &view);
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_begin(graph, (ScrimGpuPass){.depth = &graph->shadows.atlas,
                                            .layer = tile.layer,
                                            .area = {tile.x, tile.y, tile.side, tile.side},
                                            .clears_depth = true});
}

static bool has_maps(const ScrimGraph *graph) {
    return graph->shadows.map_count > 0;
}

static void draw_maps(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    scrim_graph_set_view(graph, (ScrimViewBlock){.solid_alpha = SOLID_ALPHA});
    shadows->kept_count = 0;
    for (int number = 0, next = 0; number < shadows->map_count; number++) {
        const ScrimShadowMap *map = &shadows->maps[number];
        if (!map->is_kept) {
            begin_map(graph, map);
        }
        for (; next < shadows->casters.count && shadows->casters.items[next].map == number;
             next++) {
            draw_caster(graph, shadows->casters.items[next].item);
        }
        if (map->is_lamp) {
            shadows->kept[shadows->kept_count++] = map->digest;
        }
    }
}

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

const ScrimPass SCRIM_PASS_SHADOW = {.name = "shadow",
                                     .reads = SCRIM_USE(POSED),
                                     .writes = SCRIM_USE(SHADOW_MAPS),
                                     .is_wanted = has_maps,
                                     .run = draw_maps};
const ScrimPass SCRIM_SHOW_SHADOW_MAPS = {.name = "shadow_maps",
                                          .reads = SCRIM_USE(SHADOW_MAPS),
                                          .writes = SCRIM_USE(SHOWN),
                                          .run = show_maps};
const ScrimPass SCRIM_SHOW_SHADOW_CHOICE = {.name = "shadow_choice",
                                            .reads = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS),
                                            .writes = SCRIM_USE(SHOWN),
                                            .run = show_choice};
