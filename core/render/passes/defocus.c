// Depth of field. What is out of focus is sorted into bands by the size of its discs, on each side
// of the focus. Each band is blurred at a level where its discs are a few texels wide, so that
// every texel under a disc can be read and there is no noise. The bands are laid over each other in
// order of depth, so no blur crosses what is in front of it. The gather pass puts the sharp part
// between the two sides.
#include "passes/passes.h"

// The layers of the textures, and the side of a tile, as in defocus.glsl.
enum { FAR_OWN, FAR_WIDER, NEAR_OWN, NEAR_WIDER, REVEALED, SORTED_LAYERS };
enum { FAR_BLUR, NEAR_BLUR, FILL, BLURRED_LAYERS };
enum { TILE = 8 };
enum { SLOT_SORTED = SCRIM_SLOT_OWN, SLOT_TILES, SLOT_BLURRED };

static const ScrimRecipe SIFT = {.vertex = "screen.vert.glsl", .fragment = "post/sift.frag.glsl"};
static const ScrimRecipe SHRINK = {.vertex = "screen.vert.glsl",
                                   .fragment = "post/shrink.frag.glsl"};
static const ScrimRecipe SURVEY = {.vertex = "screen.vert.glsl",
                                   .fragment = "post/survey.frag.glsl"};
static const ScrimRecipe SPREAD = {.vertex = "screen.vert.glsl",
                                   .fragment = "post/spread.frag.glsl"};
static const ScrimRecipe FILL_IN = {.vertex = "screen.vert.glsl",
                                    .fragment = "post/fill.frag.glsl"};

// As in defocus.glsl.
typedef struct LensBlock {
    ScrimVec2 radius_from_depth;
    float widest, side;
    ScrimVec2 band;
    float texels_per_pixel, softness;
    int32_t layer, reach;
    float coarser_share, padding;
} LensBlock;

// The variance, in pixels squared, that going down to a level and up again adds to its blur. The
// first step down is a box of two, and every other step a tent of four.
static float resampling_variance(int level) {
    float variance = 0.25f + 0.75f;
    for (int step = 1; step <= level; step++) {
        variance += 2 * 0.75f * (float)(1 << 2 * step);
    }
    return variance;
}

static LensBlock describe_level(const ScrimGraph *graph, int level) {
    const ScrimLens *lens = &graph->effects.lens;
    ScrimVec2 nearness = scrim_frustum_nearness(&graph->scene.frustum);
    float scale = lens->at_infinity * lens->focus, limit = scrim_blur_level_limit(level);
    float texels_per_pixel = ldexpf(0.5f, -level);
    return (LensBlock){
        .radius_from_depth = {lens->at_infinity - scale * nearness.x, -scale * nearness.y},
        .widest = lens->widest,
        .band = {limit * (1 - SCRIM_BLUR_OVERLAP), limit * (1 + SCRIM_BLUR_OVERLAP)},
        .texels_per_pixel = texels_per_pixel,
        .softness = resampling_variance(level),
        .reach = (int)ceilf(limit * (1 + SCRIM_BLUR_OVERLAP) * texels_per_pixel - 0.5f),
        .coarser_share = level + 1 < lens->level_count};
}

static void shape_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->effects.levels[index];
    int scale = 2 << index;
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA32F,
                           .width = (graph->scene.options.width + scale - 1) / scale,
                           .height = (graph->scene.options.height + scale - 1) / scale,
                           .layers = SORTED_LAYERS};
    scrim_gpu_texture_shape(graph->gpu, &level->sorted, shape);
    shape.format = SCRIM_GPU_RGBA16F;
    shape.layers = BLURRED_LAYERS;
    scrim_gpu_texture_shape(graph->gpu, &level->blurred, shape);
    scrim_gpu_texture_shape(graph->gpu, &level->tiles,
                            (ScrimGpuShape){.format = SCRIM_GPU_RGBA32F,
                                            .width = (shape.width + TILE - 1) / TILE,
                                            .height = (shape.height + TILE - 1) / TILE});
}

static void draw(ScrimGraph *graph, const ScrimRecipe *recipe) {
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

static void bind(ScrimGraph *graph, int slot, const ScrimGpuTexture *texture) {
    ScrimGpuFilter filter = slot == SLOT_BLURRED ? SCRIM_GPU_LINEAR : SCRIM_GPU_NEAREST;
    scrim_gpu_bind_texture(graph->gpu, slot, texture, (ScrimGpuSampler){.filter = filter});
}

static void sort_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->effects.levels[index];
    LensBlock block = describe_level(graph, index);
    for (; block.layer < SORTED_LAYERS; block.layer++) {
        scrim_graph_begin(graph, (ScrimGpuPass){.color = &level->sorted, .layer = block.layer});
        block.side = block.layer < NEAR_OWN ? 1 : -1;
        scrim_graph_set_block(graph, &block, sizeof block);
        if (index > 0) {
            bind(graph, SLOT_SORTED, &level[-1].sorted);
        }
        draw(graph, index == 0 ? &SIFT : &SHRINK);
    }
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &level->tiles});
    bind(graph, SLOT_SORTED, &level->sorted);
    draw(graph, &SURVEY);
}

static void blur_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->effects.levels[index];
    LensBlock block = describe_level(graph, index);
    for (; block.layer < BLURRED_LAYERS; block.layer++) {
        scrim_graph_begin(graph, (ScrimGpuPass){.color = &level->blurred, .layer = block.layer});
        block.side = block.layer == FAR_BLUR ? 1 : -1;
        scrim_graph_set_block(graph, &block, sizeof block);
        bind(graph, SLOT_SORTED, &level->sorted);
        bind(graph, SLOT_TILES, &level->tiles);
        if (index + 1 < graph->effects.lens.level_count) {
            bind(graph, SLOT_BLURRED, &level[1].blurred);
        }
        draw(graph, block.layer == FILL ? &FILL_IN : &SPREAD);
    }
}

static bool has_blur(const ScrimGraph *graph) {
    return graph->effects.lens.level_count > 0;
}

static void defocus(ScrimGraph *graph) {
    int count = graph->effects.lens.level_count;
    for (int index = 0; index < count; index++) {
        shape_level(graph, index);
        sort_level(graph, index);
    }
    for (int index = count - 1; index >= 0; index--) {
        blur_level(graph, index);
    }
}

void scrim_effects_bind_blur(ScrimGraph *graph) {
    LensBlock block = describe_level(graph, 0);
    scrim_graph_set_block(graph, &block, sizeof block);
    bind(graph, SLOT_BLURRED, &graph->effects.levels[0].blurred);
}

const ScrimPass SCRIM_PASS_DEFOCUS = {.name = "defocus",
                                      .reads = SCRIM_USE(COLOR) | SCRIM_USE(DEPTH),
                                      .writes = SCRIM_USE(BLUR),
                                      .is_wanted = has_blur,
                                      .run = defocus};
const ScrimPass SCRIM_SHOW_DEFOCUS = {.name = "defocus"};
