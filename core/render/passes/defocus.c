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

static LensBlock describe_level(const ScrimScene *scene, int level) {
    const ScrimLens *lens = &scene->lens;
    ScrimVec2 nearness = scrim_frustum_nearness(&scene->frustum);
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
    ScrimBlurLevel *level = &graph->blur.levels[index];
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

static void bind_block(ScrimGraph *graph, LensBlock block) {
    scrim_gpu_buffer_fill(graph->gpu, &graph->blur.block, &block, sizeof block);
    scrim_gpu_bind_uniforms(graph->gpu, SCRIM_BLOCK_LENS, scrim_gpu_whole(graph->blur.block));
}

static void bind(ScrimGraph *graph, int slot, const ScrimGpuTexture *texture) {
    ScrimGpuFilter filter = slot == SCRIM_SLOT_BLURRED ? SCRIM_GPU_LINEAR : SCRIM_GPU_NEAREST;
    scrim_gpu_bind_texture(graph->gpu, slot, texture, (ScrimGpuSampler){.filter = filter});
}

static bool sort_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->blur.levels[index];
    LensBlock block = describe_level(&graph->scene, index);
    for (; block.layer < SORTED_LAYERS; block.layer++) {
        scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.color = &level->sorted, .layer = block.layer});
        block.side = block.layer < NEAR_OWN ? 1 : -1;
        bind_block(graph, block);
        if (index == 0) {
            bind(graph, SCRIM_SLOT_SCENE_COLOR, &graph->textures[SCRIM_RESOURCE_SCENE_COLOR]);
            bind(graph, SCRIM_SLOT_SCENE_DEPTH, &graph->textures[SCRIM_RESOURCE_SCENE_DEPTH]);
        } else {
            bind(graph, SCRIM_SLOT_SORTED, &level[-1].sorted);
        }
        ScrimShader shader = index == 0 ? SCRIM_SHADER_SIFT : SCRIM_SHADER_SHRINK;
        if (!scrim_graph_draw_screen(graph, shader, SCRIM_GPU_REPLACE)) {
            return false;
        }
    }
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.color = &level->tiles});
    bind(graph, SCRIM_SLOT_SORTED, &level->sorted);
    return scrim_graph_draw_screen(graph, SCRIM_SHADER_SURVEY, SCRIM_GPU_REPLACE);
}

static bool blur_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->blur.levels[index];
    LensBlock block = describe_level(&graph->scene, index);
    for (; block.layer < BLURRED_LAYERS; block.layer++) {
        scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.color = &level->blurred, .layer = block.layer});
        block.side = block.layer == FAR_BLUR ? 1 : -1;
        bind_block(graph, block);
        bind(graph, SCRIM_SLOT_SORTED, &level->sorted);
        bind(graph, SCRIM_SLOT_TILES, &level->tiles);
        if (index + 1 < graph->scene.lens.level_count) {
            bind(graph, SCRIM_SLOT_BLURRED, &level[1].blurred);
        }
        ScrimShader shader = block.layer == FILL ? SCRIM_SHADER_FILL : SCRIM_SHADER_SPREAD;
        if (!scrim_graph_draw_screen(graph, shader, SCRIM_GPU_REPLACE)) {
            return false;
        }
    }
    return true;
}

static bool defocus(ScrimGraph *graph, int layer) {
    (void)layer;
    int count = graph->scene.lens.level_count;
    bool has_memory = true;
    for (int index = 0; has_memory && index < count; index++) {
        shape_level(graph, index);
        has_memory = sort_level(graph, index);
    }
    for (int index = count - 1; has_memory && index >= 0; index--) {
        has_memory = blur_level(graph, index);
    }
    return has_memory;
}

void scrim_graph_bind_blur(ScrimGraph *graph) {
    bind_block(graph, describe_level(&graph->scene, 0));
    bind(graph, SCRIM_SLOT_BLURRED, &graph->blur.levels[0].blurred);
}

const ScrimPass SCRIM_PASS_DEFOCUS = {.reads = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH),
                                      .writes = SCRIM_USE(BLUR),
                                      .run = defocus};
