// Ambient occlusion: how much of the sky each pixel sees, by the pre-pass's depths and normals.
// Each texel of a coarser picture looks along lines on the screen, in steps that grow by a fixed
// ratio, so a crease and a room's corner are found by the same few taps. The texels of each square
// of four by four look along different lines, and a blur of just that size joins them, so no
// pattern is left. A wider one then smooths what the far taps found.
#include "passes/passes.h"

#define RECIPE(file) .vertex = "screen.vert.glsl", .fragment = "post/occlusion/" file ".frag.glsl"
static const ScrimRecipe FACETS = {RECIPE("facets")}, SEARCH = {RECIPE("search")};
static const ScrimRecipe JOIN = {RECIPE("join")}, SMOOTH = {RECIPE("smooth")};
static const ScrimRecipe ENLARGE = {RECIPE("enlarge")}, SHOW = {RECIPE("show")};

static const struct {
    int side;  ///< The most texels along the longer side.
    int steps; ///< Each way along a line.
    int lines; ///< For a texel, shared among the slices of the shutter.
} EFFORTS[] = {[SCRIM_QUALITY_DRAFT] = {480, 6, 1},
               [SCRIM_QUALITY_GOOD] = {720, 9, 2},
               [SCRIM_QUALITY_FINAL] = {960, 12, 4}};

// As in occlusion/facet.glsl.
typedef struct OcclusionBlock {
    ScrimVec2 corner, pixel;
    float radius, power;
    int32_t stride, steps, lines, padding;
    ScrimVec2 shift;
    int32_t blur_across, blur_up, more_padding[2];
} OcclusionBlock;

static OcclusionBlock describe(const ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    const ScrimRenderOptions *options = &scene->options;
    int side = options->width > options->height ? options->width : options->height;
    int most = EFFORTS[options->quality].side, count = graph->history.shutter.slices;
    ScrimVec2 half = scene->frustum.half_size;
    // Each slice turns the lines and shifts the steps into the gaps that the others left.
    float turn = (float)graph->history.slice;
    return (OcclusionBlock){
        .corner = {-half.x, -half.y},
        .pixel = {half.x * scene->frustum.pixel_size.x, half.y * scene->frustum.pixel_size.y},
        .radius = scene->frame->post.occlusion_radius,
        .power = scene->frame->post.occlusion,
        .stride = (side + most - 1) / most,
        .steps = EFFORTS[options->quality].steps,
        .lines = (EFFORTS[options->quality].lines - 1) / count + 1,
        .shift = {fmodf(turn * 0.618034f, 1), fmodf(turn * 0.754878f, 1)}};
}

static void draw(ScrimGraph *graph, const ScrimRecipe *recipe, const OcclusionBlock *block,
                 const ScrimGpuTexture *from, const ScrimGpuTexture *to) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = to});
    scrim_graph_set_block(graph, block, sizeof *block);
    if (from) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, from, (ScrimGpuSampler){0});
    }
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

// From the second texture, and back into it.
static void blur(ScrimGraph *graph, const ScrimRecipe *recipe, OcclusionBlock block) {
    const ScrimGpuTexture *facets = graph->effects.facets;
    for (int axis = 0; axis < 2; axis++) {
        block.blur_across = 1 - axis;
        block.blur_up = axis;
        draw(graph, recipe, &block, &facets[1 - axis], &facets[axis]);
    }
}

static void shade_facets(ScrimGraph *graph, OcclusionBlock block) {
    const ScrimRenderOptions *options = &graph->scene.options;
    ScrimGpuTexture *first = &graph->effects.facets[0], *second = &graph->effects.facets[1];
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA32F,
                           .width = (options->width + block.stride - 1) / block.stride,
                           .height = (options->height + block.stride - 1) / block.stride};
    scrim_gpu_texture_shape(graph->gpu, first, shape);
    scrim_gpu_texture_shape(graph->gpu, second, shape);
    draw(graph, &FACETS, &block, NULL, first);
    draw(graph, &SEARCH, &block, first, second);
    blur(graph, &JOIN, block);
    blur(graph, &SMOOTH, block);
}

// The sub-samples of one moment differ by less than a pixel, so they share the first's facets.
static void occlude(ScrimGraph *graph) {
    OcclusionBlock block = describe(graph);
    if (graph->sub_sample % scrim_graph_slice_samples(graph) == 0) {
        shade_facets(graph, block);
    }
    draw(graph, &ENLARGE, &block, &graph->effects.facets[1],
         scrim_graph_target(graph, SCRIM_RESOURCE_OCCLUSION, SCRIM_GPU_R8));
}

static bool has_occlusion(const ScrimGraph *graph) {
    const ScrimPost *post = &graph->scene.frame->post;
    return post->occlusion > 0 && post->occlusion_radius > 0;
}

static void show_occlusion(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){1, 1, 1, 1}, false);
    if (scrim_graph_has(graph, SCRIM_RESOURCE_OCCLUSION)) {
        scrim_graph_draw_screen(graph, &SHOW, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    }
}

const ScrimPass SCRIM_PASS_OCCLUSION = {.name = "occlusion",
                                        .reads = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS),
                                        .writes = SCRIM_USE(OCCLUSION),
                                        .is_wanted = has_occlusion,
                                        .run = occlude};
const ScrimPass SCRIM_SHOW_OCCLUSION = {.name = "show_occlusion",
                                        .reads = SCRIM_USE(OCCLUSION),
                                        .writes = SCRIM_USE(SHOWN),
                                        .run = show_occlusion};
