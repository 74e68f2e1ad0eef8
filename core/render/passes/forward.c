// Shades what the camera sees: first solid things, and after the background, blended ones.
#include "passes/passes.h"

static void bind_environment(ScrimGraph *graph) {
    ScrimGpuSampler linear = {.filter = SCRIM_GPU_LINEAR};
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_REFLECTANCE, &graph->environment.reflectance,
                           linear);
    if (graph->scene.features & SCRIM_WITH(PANORAMA)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_ATLAS, &graph->environment.skies[0].atlas,
                               linear);
    }
}

static bool is_blended(const ScrimItem *item) {
    return item->features & SCRIM_WITH(ALPHA_BLEND);
}

static ScrimGpuPipeline solid_pipeline(const ScrimItem *item, ScrimGpuBlend blend) {
    return (ScrimGpuPipeline){.faces = item->draw->material.double_sided ? SCRIM_GPU_BOTH
                                                                         : SCRIM_GPU_FRONT,
                              .writes_depth = true,
                              .blend = blend};
}

// The inside of a swollen copy of the mesh, which shows only around its edges.
static bool draw_outline(ScrimGraph *graph, int index, ScrimGpuPipeline pipeline) {
    pipeline.faces = SCRIM_GPU_BACK;
    return !(graph->scene.items.items[index].features & SCRIM_WITH(OUTLINE)) ||
           scrim_graph_draw_item(graph, index, SCRIM_SHADER_OUTLINE, pipeline);
}

static bool draw_opaque(ScrimGraph *graph, int layer) {
    (void)layer;
    bind_environment(graph);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen || is_blended(item)) {
            continue;
        }
        bool has_coverage =
            item->features & SCRIM_WITH(ALPHA_MASK) && graph->scene.options.multisample;
        ScrimGpuPipeline pipeline =
            solid_pipeline(item, has_coverage ? SCRIM_GPU_COVERAGE : SCRIM_GPU_REPLACE);
        if (!scrim_graph_draw_item(graph, index, SCRIM_SHADER_FORWARD, pipeline) ||
            !draw_outline(graph, index, pipeline)) {
            return false;
        }
        graph->stats.instances++;
    }
    return true;
}

// Sorting cannot order the triangles within a mesh, and hair and clothes are often marked as
// blended though most of them is opaque. The depth of those parts hides what is behind them.
static bool draw_solid_parts(ScrimGraph *graph) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && is_blended(item) &&
            item->draw->material.hiding == SCRIM_HIDES_WHERE_SOLID &&
            !scrim_graph_draw_item(graph, index, SCRIM_SHADER_DEPTH,
                                   solid_pipeline(item, SCRIM_GPU_NO_COLOR))) {
            return false;
        }
    }
    return true;
}

// The inside of a bottle lies behind its outside, and its outline behind both. A surface that
// writes its depth comes first instead, and so keeps its outline from showing through.
static bool blend_item(ScrimGraph *graph, int index) {
    const ScrimMaterial *material = &graph->scene.items.items[index].draw->material;
    bool hides = material->hiding == SCRIM_HIDES_EVERYWHERE;
    ScrimGpuPipeline front = {
        .faces = SCRIM_GPU_FRONT, .writes_depth = hides, .blend = SCRIM_GPU_OVER};
    ScrimGpuPipeline back = front;
    back.faces = SCRIM_GPU_BACK;
    return (hides || draw_outline(graph, index, back)) &&
           (!material->double_sided ||
            scrim_graph_draw_item(graph, index, SCRIM_SHADER_FORWARD, back)) &&
           scrim_graph_draw_item(graph, index, SCRIM_SHADER_FORWARD, front) &&
           (!hides || draw_outline(graph, index, back));
}

static bool draw_blended(ScrimGraph *graph, int layer) {
    (void)layer;
    bind_environment(graph);
    if (!draw_solid_parts(graph)) {
        return false;
    }
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen || !is_blended(item)) {
            continue;
        }
        if (!blend_item(graph, index)) {
            return false;
        }
        graph->stats.instances++;
    }
    return true;
}

const ScrimPass SCRIM_PASS_OPAQUE = {.reads = SCRIM_USE(POSED) | SCRIM_USE(SHADOW_MAPS),
                                     .writes = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH),
                                     .run = draw_opaque};

const ScrimPass SCRIM_PASS_BLENDED = {.reads = SCRIM_USE(POSED) | SCRIM_USE(SHADOW_MAPS),
                                      .writes = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH),
                                      .run = draw_blended};
