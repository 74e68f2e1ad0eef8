// Motion blur. Each slice of the shutter is smeared along its vectors, so that it meets the next,
// and the slices are added up.
#include "passes/passes.h"

// As in motion/smear.glsl.
enum { SLOT_TILES = SCRIM_SLOT_OWN, SLOT_SMEARED, SLOT_UNSMEARED, SLOT_VECTORS };

typedef struct SmearBlock {
    int32_t tile_side;
    float most_taps, slices, noise;
} SmearBlock;

enum { TILES_ACROSS = 40, LEAST_TILE_SIDE = 8, MOST_TILE_SIDE = 64 };

static const float MOST_TAPS[] = {
    [SCRIM_QUALITY_DRAFT] = 12, [SCRIM_QUALITY_GOOD] = 16, [SCRIM_QUALITY_FINAL] = 32};

#define SCREEN(file)                                                                               \
    { .vertex = "screen.vert.glsl", .fragment = (file) }

static const ScrimRecipe WIDEN = SCREEN("motion/widen.frag.glsl"),
                         TILES = SCREEN("motion/tiles.frag.glsl"),
                         REACH = SCREEN("motion/reach.frag.glsl"),
                         SMEAR = SCREEN("motion/smear.frag.glsl"),
                         SHUTTER = SCREEN("motion/shutter.frag.glsl");

static const ScrimGpuTexture *shaped(ScrimGraph *graph, ScrimGpuTexture *texture, int side) {
    const ScrimRenderOptions *options = &graph->scene.options;
    scrim_gpu_texture_shape(graph->gpu, texture,
                            (ScrimGpuShape){.format = SCRIM_GPU_RGBA16F,
                                            .width = (options->width + side - 1) / side,
                                            .height = (options->height + side - 1) / side});
    return texture;
}

static void bind(ScrimGraph *graph, int slot, const ScrimGpuTexture *texture) {
    scrim_gpu_bind_texture(graph->gpu, slot, texture, (ScrimGpuSampler){0});
}

static void draw(ScrimGraph *graph, const ScrimRecipe *recipe, ScrimGpuBlend blend) {
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){0}, (ScrimGpuPipeline){.blend = blend});
}

/// Only a single sub-sample, as it was drawn, has its edges just where the vectors have theirs.
static const ScrimGpuTexture *fit_vectors(ScrimGraph *graph) {
    if (scrim_graph_slice_samples(graph) == 1 && !SCRIM_PASS_EDGES.is_wanted(graph)) {
        return &graph->textures[SCRIM_RESOURCE_MOTION];
    }
    scrim_graph_begin(graph, (ScrimGpuPass){.color = shaped(graph, &graph->history.widened, 1)});
    draw(graph, &WIDEN, SCRIM_GPU_REPLACE);
    return &graph->history.widened;
}

static void smear(ScrimGraph *graph) {
    const ScrimRenderOptions *options = &graph->scene.options;
    ScrimHistory *history = &graph->history;
    int side =
        (int)scrim_clamp((float)options->width / TILES_ACROSS, LEAST_TILE_SIDE, MOST_TILE_SIDE);
    float slices = (float)history->shutter.slices;
    SmearBlock block = {side, MOST_TAPS[options->quality], slices, history->slice / slices};
    scrim_graph_set_block(graph, &block, sizeof block);
    const ScrimGpuTexture *vectors = fit_vectors(graph);

    scrim_graph_begin(graph, (ScrimGpuPass){.color = shaped(graph, &history->tiles, side)});
    bind(graph, SLOT_VECTORS, vectors);
    draw(graph, &TILES, SCRIM_GPU_REPLACE);

    scrim_graph_begin(graph, (ScrimGpuPass){.color = shaped(graph, &history->reach, side)});
    bind(graph, SLOT_TILES, &history->tiles);
    draw(graph, &REACH, SCRIM_GPU_REPLACE);

    scrim_graph_begin(graph,
                      (ScrimGpuPass){.color = shaped(graph, &history->smeared, 1),
                                     .more_colors = {shaped(graph, &history->unsmeared, 1)}});
    bind(graph, SLOT_TILES, &history->reach);
    bind(graph, SLOT_VECTORS, vectors);
    draw(graph, &SMEAR, history->slice > 0 ? SCRIM_GPU_ADD : SCRIM_GPU_REPLACE);
}

static void close_shutter(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_GATHERED]});
    bind(graph, SLOT_SMEARED, &graph->history.smeared);
    bind(graph, SLOT_UNSMEARED, &graph->history.unsmeared);
    draw(graph, &SHUTTER, SCRIM_GPU_REPLACE);
}

static bool is_open(const ScrimGraph *graph) {
    return graph->history.shutter.ticks > 0;
}

const ScrimPass SCRIM_PASS_SMEAR = {.name = "smear",
                                    .reads = SCRIM_USE(GATHERED) | SCRIM_USE(MOTION),
                                    .writes = SCRIM_USE(SLICES),
                                    .is_wanted = is_open,
                                    .run = smear};
const ScrimPass SCRIM_PASS_SHUTTER = {.name = "shutter",
                                      .reads = SCRIM_USE(SLICES),
                                      .writes = SCRIM_USE(GATHERED),
                                      .is_wanted = is_open,
                                      .run = close_shutter};
