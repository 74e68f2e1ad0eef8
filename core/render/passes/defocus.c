// Depth of field. What is out of focus is sorted into bands by the size of its discs, on each side
// of the focus. Each band is blurred at a level where its discs are a few texels wide, so that
// every texel under a disc can be read and there is no noise. The bands are laid over each other in
// order of depth, so no blur crosses what is in front of it. The sharp part, which is all that the
// gather pass has added up, goes between the two sides.
#include "passes/passes.h"

// The layers of the textures, and the side of a tile, as in defocus/patch.glsl.
enum { FAR_OWN, FAR_WIDER, NEAR_OWN, NEAR_WIDER, REVEALED, SORTED_LAYERS };
enum { FAR_BLUR, NEAR_BLUR, FILL, BLURRED_LAYERS };
enum { TILE = 8 };
enum { SLOT_SORTED = SCRIM_SLOT_OWN, SLOT_TILES, SLOT_BLURRED, SLOT_SUMS, SLOT_EXTRAS };

#define RECIPE(file) .vertex = "screen.vert.glsl", .fragment = "post/defocus/" file ".frag.glsl"
static const ScrimRecipe PACK = {RECIPE("pack")}, SHRINK = {RECIPE("shrink")};
static const ScrimRecipe SURVEY = {RECIPE("survey")}, SPREAD = {RECIPE("spread")};
static const ScrimRecipe FILL_IN = {RECIPE("fill")}, COMPOSE = {RECIPE("compose")};
static const ScrimRecipe SHOW = {RECIPE("show")};

static ScrimLensBlock describe_level(const ScrimGraph *graph, int level) {
    return scrim_lens_level(&graph->effects.lens, &graph->scene.frustum, level);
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

static void bind_sums(ScrimGraph *graph, int layer) {
    const ScrimBlurSums *sums = layer < NEAR_OWN ? &graph->effects.far : &graph->effects.near;
    bool is_own = layer == FAR_OWN || layer == NEAR_OWN;
    bind(graph, SLOT_SUMS,
         layer == REVEALED ? &sums->revealed
         : is_own          ? &sums->own
                           : &sums->wider);
    bind(graph, SLOT_EXTRAS, &sums->extras);
}

static void sort_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->effects.levels[index];
    ScrimLensBlock block = describe_level(graph, index);
    for (; block.layer < SORTED_LAYERS; block.layer++) {
        scrim_graph_begin(graph, (ScrimGpuPass){.color = &level->sorted, .layer = block.layer});
        scrim_graph_set_block(graph, &block, sizeof block);
        if (index > 0) {
            bind(graph, SLOT_SORTED, &level[-1].sorted);
        } else {
            bind_sums(graph, block.layer);
        }
        draw(graph, index == 0 ? &PACK : &SHRINK);
    }
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &level->tiles});
    bind(graph, SLOT_SORTED, &level->sorted);
    draw(graph, &SURVEY);
}

static void blur_level(ScrimGraph *graph, int index) {
    ScrimBlurLevel *level = &graph->effects.levels[index];
    ScrimLensBlock block = describe_level(graph, index);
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

void scrim_effects_bind_lens(ScrimGraph *graph) {
    ScrimLensBlock block = describe_level(graph, 0);
    scrim_graph_set_block(graph, &block, sizeof block);
}

static void compose(ScrimGraph *graph) {
    ScrimEffects *effects = &graph->effects;
    ScrimGpuTexture sharp = graph->textures[SCRIM_RESOURCE_GATHERED];
    scrim_gpu_texture_shape(graph->gpu, &effects->spare, sharp.shape);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &effects->spare});
    scrim_effects_bind_lens(graph);
    bind(graph, SLOT_BLURRED, &effects->levels[0].blurred);
    bind(graph, SLOT_SUMS, &effects->blurred_shares);
    draw(graph, &COMPOSE);
    graph->textures[SCRIM_RESOURCE_GATHERED] = effects->spare;
    effects->spare = sharp;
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
    compose(graph);
}

static void show_defocus(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0}, false);
    scrim_effects_bind_lens(graph);
    draw(graph, &SHOW);
}

const ScrimPass SCRIM_PASS_DEFOCUS = {.name = "defocus",
                                      .reads = SCRIM_USE(GATHERED) | SCRIM_USE(BLUR),
                                      .writes = SCRIM_USE(GATHERED),
                                      .is_wanted = has_blur,
                                      .run = defocus};
const ScrimPass SCRIM_SHOW_DEFOCUS = {.name = "show_defocus",
                                      .reads = SCRIM_USE(DEPTH) | SCRIM_USE(BLUR),
                                      .writes = SCRIM_USE(SHOWN),
                                      .run = show_defocus};
