#include "passes/passes.h"

// Along the picture's longer side, and along a mask's.
enum { TILES = 32, CELLS = 64 };
enum { QUAD_CORNERS = 6 };
enum { LATER };

static const ScrimRecipe MEASURE = {.vertex = "screen.vert.glsl",
                                    .fragment = "shadows/farthest.frag.glsl",
                                    .switches = (const char *const[]){"LATER", NULL}};
static const ScrimRecipe SIGHT = {.vertex = "shadows/sight.vert.glsl",
                                  .fragment = "shadows/sight.frag.glsl"};

// As in sight.glsl.
typedef struct SightBlock {
    ScrimVec4 to_map[3];
    ScrimVec2 depth_mapping;
    float half_side, margin;
    ScrimVec3 first_ray;
    float spread;
    ScrimVec3 to_next_column;
    float least_ahead;
    ScrimVec3 to_next_row;
    float most_ahead;
} SightBlock;

// The pixels of a view that its tiles cover.
typedef struct Sight {
    ScrimVec3 eye; ///< From the camera.
    const ScrimFrustum *frustum;
    ScrimVec2 corner, tile_size;
    float least_ahead, most_ahead;
} Sight;

static int tile_side(const ScrimRenderOptions *options) {
    return ((options->width > options->height ? options->width : options->height) - 1) / TILES + 1;
}

static void measure(ScrimGraph *graph, ScrimGpuTexture *tiles, uint64_t own) {
    ScrimReceivers *receivers = &graph->shadows.receivers;
    const ScrimRenderOptions *options = &graph->scene.options;
    int32_t block[4] = {tile_side(options)};
    scrim_gpu_texture_shape(graph->gpu, tiles,
                            (ScrimGpuShape){.format = SCRIM_GPU_RGBA32F,
                                            .width = (options->width - 1) / block[0] + 1,
                                            .height = (options->height - 1) / block[0] + 1});
    scrim_graph_begin(graph, (ScrimGpuPass){.color = tiles});
    if (own & SCRIM_ON(LATER)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &receivers->first_tiles,
                               (ScrimGpuSampler){0});
    }
    scrim_graph_set_block(graph, block, sizeof block);
    scrim_graph_draw_screen(graph, &MEASURE, (ScrimSwitches){.own = own}, (ScrimGpuPipeline){0});
    receivers->tiles = tiles;
}

void scrim_receivers_measure(ScrimGraph *graph) {
    measure(graph, &graph->shadows.receivers.first_tiles, 0);
}

bool scrim_receivers_measure_more(ScrimGraph *graph) {
    ScrimGpuTexture *later = &graph->shadows.receivers.later_tiles;
    ScrimVec4 tiles[TILES * TILES] = {0};
    measure(graph, later, SCRIM_ON(LATER));
    scrim_gpu_texture_read(graph->gpu, later, tiles);
    bool sees_more = false;
    for (int index = 0; index < SCRIM_COUNT(tiles); index++) {
        sees_more |= tiles[index].x > 0;
    }
    return sees_more;
}

static void describe_rays(Sight sight, SightBlock *block) {
    const ScrimFrustum *frustum = sight.frustum;
    ScrimVec2 half = frustum->half_size;
    ScrimVec2 pixel = {half.x * frustum->pixel_size.x, half.y * frustum->pixel_size.y};
    float left = (sight.corner.x + 0.5f * sight.tile_size.x) * pixel.x - half.x;
    float bottom = (sight.corner.y + 0.5f * sight.tile_size.y) * pixel.y - half.y;
    block->first_ray = scrim_vec3_add_scaled(
        scrim_vec3_add_scaled(frustum->forward, frustum->right, left), frustum->up, bottom);
    block->to_next_column = scrim_vec3_scale(frustum->right, sight.tile_size.x * pixel.x);
    block->to_next_row = scrim_vec3_scale(frustum->up, sight.tile_size.y * pixel.y);
    // A sub-sample lies up to half a pixel further out on each side.
    block->spread =
        0.5f * hypotf((sight.tile_size.x + 1) * pixel.x, (sight.tile_size.y + 1) * pixel.y);
}

static void draw_sight(ScrimGraph *graph, const ScrimShadowMap *map, Sight sight) {
    ScrimVec3 eye = scrim_vec3_add(
        scrim_double3_relative(graph->scene.frame->camera.position, map->middle), sight.eye);
    const ScrimVec3 axes[] = {map->axes.x, map->axes.y, map->axes.z};
    // A cell is drawn by its middle, which is under three quarters of its side from its corners.
    SightBlock block = {.depth_mapping = scrim_map_depth_mapping(map),
                        .half_side = map->half_side,
                        .margin = scrim_map_filter_reach(map) + 0.75f * 2 * map->half_side / CELLS,
                        .least_ahead = sight.least_ahead,
                        .most_ahead = sight.most_ahead};
    for (int axis = 0; axis < 3; axis++) {
        block.to_map[axis] = scrim_matrix_row(axes[axis], 1, scrim_vec3_dot(axes[axis], eye));
    }
    describe_rays(sight, &block);
    scrim_graph_set_block(graph, &block, sizeof block);
    ScrimGpuPipeline pipeline = {
        .program = scrim_programs_find(&graph->programs, graph->gpu, &SIGHT, (ScrimSwitches){0}),
        .writes_depth = true};
    ScrimGpuShape tiles = graph->shadows.receivers.tiles->shape;
    scrim_gpu_draw_vertices(graph->gpu, &pipeline, QUAD_CORNERS * tiles.width * tiles.height);
    graph->stats.draw_calls++;
}

// Its image is drawn after the shadows are, so nothing is known to hide any of it.
static Sight mirror_sight(const ScrimMirror *mirror, ScrimGpuShape tiles, float distance) {
    ScrimGpuArea area = mirror->area;
    return (Sight){.eye = scrim_mirror_eye(mirror),
                   .frustum = &mirror->frustum,
                   .corner = {(float)area.x, (float)area.y},
                   .tile_size = {(float)area.width / (float)tiles.width,
                                 (float)area.height / (float)tiles.height},
                   .least_ahead = distance,
                   .most_ahead = distance};
}

void scrim_receivers_mask(ScrimGraph *graph, const ScrimShadowMap *map, float distance) {
    ScrimReceivers *receivers = &graph->shadows.receivers;
    float side = (float)tile_side(&graph->scene.options);
    scrim_gpu_texture_shape(
        graph->gpu, &receivers->mask,
        (ScrimGpuShape){.format = SCRIM_GPU_DEPTH, .width = CELLS, .height = CELLS});
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.depth = &receivers->mask, .clears_depth = true});
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, receivers->tiles, (ScrimGpuSampler){0});
    draw_sight(graph, map,
               (Sight){.frustum = &graph->scene.frustum,
                       .tile_size = {side, side},
                       .most_ahead = distance});
    bool is_first = receivers->tiles == &receivers->first_tiles;
    for (int index = 0; is_first && index < graph->mirrors.count; index++) {
        draw_sight(graph, map,
                   mirror_sight(&graph->mirrors.all[index], receivers->tiles->shape, distance));
    }
}
