// Adds up what is out of focus in each sub-sample, so that passes/defocus.c need blur only once.
#include "passes/passes.h"

enum { NEAR };

static const ScrimRecipe SIFT = {.vertex = "screen.vert.glsl",
                                 .fragment = "post/defocus/sift.frag.glsl",
                                 .switches = (const char *const[]){"NEAR", NULL}};
static const ScrimRecipe SHARES = {.vertex = "screen.vert.glsl",
                                   .fragment = "post/defocus/shares.frag.glsl"};
static const ScrimRecipe VEIL = {.vertex = "materials/depth.vert.glsl",
                                 .fragment = "post/defocus/veil.frag.glsl"};

// The alphas over which a blended surface takes over the lens from what is behind it. A wisp of
// hair must stay as sharp as its head, but a face behind a pane must not blur with the glass.
static const ScrimVec2 HAIR_ALPHAS = {0.05f, 0.45f}, OTHER_ALPHAS = {0.4f, 0.8f};

// A box of two by two pixels leaves steps on a slightly blurred edge. Shifted by each of these in
// turn, it adds up to a tent, at no cost.
static const int32_t SHIFTS[4][2] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}};

static int sample_index(const ScrimGraph *graph) {
    return graph->sub_sample % scrim_graph_slice_samples(graph);
}

// Each sub-sample draws the line at another alpha, so that the sum has a soft edge.
static void draw_veils(ScrimGraph *graph) {
    float place = ((float)sample_index(graph) + 0.5f) / (float)scrim_graph_slice_samples(graph);
    scrim_graph_begin(graph, (ScrimGpuPass){.depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        bool is_hair = item->switches.material & SCRIM_WITH(HAIR);
        uint64_t cutting = scrim_materials_cutting(item);
        if (item->is_seen && (scrim_item_is_blended(item) || (is_hair && cutting))) {
            ScrimVec2 alphas = is_hair ? HAIR_ALPHAS : OTHER_ALPHAS;
            ScrimVec4 block = {.x = scrim_lerp(alphas.x, alphas.y, place)};
            scrim_graph_set_block(graph, &block, sizeof block);
            scrim_graph_draw_item(
                graph, index, &VEIL, (ScrimSwitches){.material = cutting},
                (ScrimGpuPipeline){.faces = scrim_item_faces(item), .writes_depth = true});
        }
    }
}

static void add(ScrimGraph *graph, const ScrimRecipe *recipe, bool is_near, ScrimGpuPass targets) {
    ScrimLensBlock block = scrim_lens_level(&graph->effects.lens, &graph->scene.frustum, 0);
    block.side = is_near ? -1 : 1;
    block.sample_share = 1 / (float)scrim_graph_slice_samples(graph);
    for (int axis = 0; graph->effects.lens.has_tent && axis < 2; axis++) {
        block.shift[axis] = SHIFTS[sample_index(graph) % 4][axis];
    }
    scrim_graph_begin(graph, targets);
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(
        graph, recipe, (ScrimSwitches){.own = is_near ? SCRIM_ON(NEAR) : 0},
        (ScrimGpuPipeline){.blend = sample_index(graph) > 0 ? SCRIM_GPU_ADD : SCRIM_GPU_REPLACE});
}

static const ScrimGpuTexture *half_size(ScrimGraph *graph, ScrimGpuTexture *texture) {
    scrim_gpu_texture_shape(graph->gpu, texture,
                            (ScrimGpuShape){.format = SCRIM_GPU_RGBA16F,
                                            .width = (graph->scene.options.width + 1) / 2,
                                            .height = (graph->scene.options.height + 1) / 2});
    return texture;
}

static void add_side(ScrimGraph *graph, bool is_near) {
    ScrimBlurSums *sums = is_near ? &graph->effects.near : &graph->effects.far;
    add(graph, &SIFT, is_near,
        (ScrimGpuPass){.color = half_size(graph, &sums->own),
                       .more_colors = {half_size(graph, &sums->wider),
                                       half_size(graph, &sums->extras),
                                       is_near ? half_size(graph, &sums->revealed) : NULL}});
}

static void sift(ScrimGraph *graph) {
    draw_veils(graph);
    add_side(graph, false);
    add_side(graph, true);
    ScrimGpuShape shape = graph->textures[SCRIM_RESOURCE_DEPTH].shape;
    shape.format = SCRIM_GPU_RG16F;
    scrim_gpu_texture_shape(graph->gpu, &graph->effects.blurred_shares, shape);
    add(graph, &SHARES, false, (ScrimGpuPass){.color = &graph->effects.blurred_shares});
}

static bool has_blur(const ScrimGraph *graph) {
    return graph->effects.lens.level_count > 0;
}

const ScrimPass SCRIM_PASS_SIFT = {.name = "sift",
                                   .reads = SCRIM_USE(POSED) | SCRIM_USE(COLOR) | SCRIM_USE(DEPTH),
                                   .writes = SCRIM_USE(BLUR),
                                   .is_wanted = has_blur,
                                   .run = sift};
