// Shades what the camera sees: first solid things, and after the background, blended ones.
#include "passes/passes.h"

static void bind_environment(ScrimGraph *graph) {
    ScrimGpuSampler linear = {.filter = SCRIM_GPU_LINEAR};
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_REFLECTANCE, &graph->environment.reflectance,
                           linear);
    if (graph->scene.features & SCRIM_FEATURE_PANORAMA) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_ATLAS, &graph->environment.skies[0].atlas,
                               linear);
    }
}

static bool is_blended(const ScrimItem *item) {
    return item->features & SCRIM_FEATURE_ALPHA_BLEND;
}

static ScrimGpuPipeline solid_pipeline(const ScrimItem *item, ScrimGpuBlend blend) {
    return (ScrimGpuPipeline){.faces = item->draw->material.double_sided ? SCRIM_GPU_BOTH
                                                                         : SCRIM_GPU_FRONT,
                              .writes_depth = true,
                              .blend = blend};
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
            item->features & SCRIM_FEATURE_ALPHA_MASK && graph->scene.options.multisample;
        ScrimGpuPipeline pipeline =
            solid_pipeline(item, has_coverage ? SCRIM_GPU_COVERAGE : SCRIM_GPU_REPLACE);
        if (!scrim_graph_draw_item(graph, index, SCRIM_SHADER_FORWARD, pipeline)) {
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
            !scrim_graph_draw_item(graph, index, SCRIM_SHADER_DEPTH,
                                   solid_pipeline(item, SCRIM_GPU_NO_COLOR))) {
            return false;
        }
    }
    return true;
}

static bool blend_faces(ScrimGraph *graph, int index, ScrimGpuFaces faces) {
    return scrim_graph_draw_item(graph, index, SCRIM_SHADER_FORWARD,
                                 (ScrimGpuPipeline){.faces = faces, .blend = SCRIM_GPU_OVER});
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
        // The inside of a bottle lies behind its outside.
        if ((item->draw->material.double_sided && !blend_faces(graph, index, SCRIM_GPU_BACK)) ||
            !blend_faces(graph, index, SCRIM_GPU_FRONT)) {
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
