// The screen's shadow mask: the first sun, two spots, and ambient occlusion.
//
// With penumbra detection, a coarse mask is filtered first. The next draw settles every pixel for
// which that is enough, and leaves the depths of the rest. The last draw lies at the shadow
// distance, so one depth test rejects both the settled pixels and those past all shadows.
#include "passes/passes.h"

// As in pixels.glsl.
enum { TILE = 4 };

enum { DETECTED, OCCLUDED };

static const char *const SWITCHES[] = {"DETECTED", "OCCLUDED", NULL};

#define RECIPE(vertex_name, name)                                                                  \
    { .vertex = vertex_name ".vert.glsl", .fragment = name ".frag.glsl", .switches = SWITCHES }

static const ScrimRecipe COARSE = RECIPE("screen", "shadows/coarse");
static const ScrimRecipe SETTLE = RECIPE("screen", "shadows/settle");
static const ScrimRecipe REFINE = RECIPE("shadows/refine", "shadows/refine");
static const ScrimRecipe SHOW_MASK = RECIPE("screen", "shadows/show_mask");
static const ScrimRecipe SHOW_PENUMBRA = RECIPE("screen", "shadows/show_penumbra");

static bool detects_penumbra(const ScrimGraph *graph) {
    return graph->scene.options.penumbra && scrim_shadows_masked(&graph->shadows);
}

static const ScrimGpuTexture *shaped(ScrimGraph *graph, ScrimGpuTexture *texture,
                                     ScrimGpuFormat format, int shrink) {
    const ScrimRenderOptions *options = &graph->scene.options;
    scrim_gpu_texture_shape(graph->gpu, texture,
                            (ScrimGpuShape){.format = format,
                                            .width = (options->width + shrink - 1) / shrink,
                                            .height = (options->height + shrink - 1) / shrink});
    return texture;
}

static void draw_coarse(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = shaped(graph, &graph->shadows.coarse_mask,
                                                            SCRIM_GPU_RGBA8, TILE)});
    scrim_shadows_bind(graph);
    scrim_graph_draw_screen(graph, &COARSE, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

// Gives the switch for a shader that reads it.
static uint64_t bind_coarse(ScrimGraph *graph) {
    if (!detects_penumbra(graph)) {
        return 0;
    }
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &graph->shadows.coarse_mask,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    return SCRIM_ON(DETECTED);
}

static void draw_mask(ScrimGraph *graph) {
    if (detects_penumbra(graph)) {
        draw_coarse(graph);
    }
    scrim_graph_begin(
        graph,
        (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_MASK, SCRIM_GPU_RGBA8),
                       .depth = shaped(graph, &graph->shadows.pending_depth, SCRIM_GPU_DEPTH, 1)});
    scrim_shadows_bind(graph);
    bool is_occluded = scrim_graph_has(graph, SCRIM_RESOURCE_OCCLUSION);
    ScrimSwitches switches = {.own = bind_coarse(graph) | (is_occluded ? SCRIM_ON(OCCLUDED) : 0)};
    scrim_graph_draw_screen(
        graph, &SETTLE, switches,
        (ScrimGpuPipeline){.writes_depth = true, .depth_test = SCRIM_GPU_ANY_DEPTH});
    if (scrim_shadows_masked(&graph->shadows)) {
        scrim_graph_draw_screen(graph, &REFINE, switches,
                                (ScrimGpuPipeline){.depth_test = SCRIM_GPU_FARTHER});
    }
}

static bool has_mask(const ScrimGraph *graph) {
    return scrim_shadows_masked(&graph->shadows) || SCRIM_PASS_OCCLUSION.is_wanted(graph);
}

static void show_mask(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){1, 1, 1, 1}, false);
    if (scrim_graph_has(graph, SCRIM_RESOURCE_MASK)) {
        scrim_shadows_bind(graph);
        scrim_graph_draw_screen(graph, &SHOW_MASK, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    }
}

static void show_penumbra(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0.5f, 0.5f, 0.5f, 1}, false);
    if (scrim_shadows_masked(&graph->shadows)) {
        scrim_shadows_bind(graph);
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN + 1, &graph->shadows.pending_depth,
                               (ScrimGpuSampler){0});
        scrim_graph_draw_screen(graph, &SHOW_PENUMBRA, (ScrimSwitches){.own = bind_coarse(graph)},
                                (ScrimGpuPipeline){0});
    }
}

#define SURFACES (SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS))

const ScrimPass SCRIM_PASS_MASK = {.name = "mask",
                                   .reads =
                                       SURFACES | SCRIM_USE(SHADOW_MAPS) | SCRIM_USE(OCCLUSION),
                                   .writes = SCRIM_USE(MASK),
                                   .is_wanted = has_mask,
                                   .run = draw_mask};
const ScrimPass SCRIM_SHOW_SHADOW_MASK = {.name = "shadow_mask",
                                          .reads = SURFACES | SCRIM_USE(MASK),
                                          .writes = SCRIM_USE(SHOWN),
                                          .run = show_mask};
const ScrimPass SCRIM_SHOW_PENUMBRA = {.name = "penumbra",
                                       .reads = SURFACES | SCRIM_USE(MASK),
                                       .writes = SCRIM_USE(SHOWN),
                                       .run = show_penumbra};
