// The depth of what each sun reaches first, in each of its cascades.
#include "passes/passes.h"

static const ScrimRecipe DEPTH = {.vertex = "materials/depth.vert.glsl",
                                  .fragment = "materials/depth.frag.glsl"};

static void draw_cascade(ScrimGraph *graph, int layer) {
    const ScrimShadows *shadows = &graph->shadows;
    scrim_graph_begin(
        graph, (ScrimGpuPass){.depth = &shadows->maps, .layer = layer, .clears_depth = true});
    scrim_graph_set_view(graph, scrim_cascades_view(&shadows->cascades[layer / SCRIM_CASCADE_COUNT],
                                                    layer % SCRIM_CASCADE_COUNT));
    // A wall with one side still stops light from the other.
    ScrimGpuPipeline pipeline = {.faces = SCRIM_GPU_BOTH, .writes_depth = true};
    for (int index = 0; index < graph->scene.items.count; index++) {
        if (shadows->layers.items[index] & 1u << layer) {
            ScrimSwitches switches = {
                .material = scrim_materials_cutting(&graph->scene.items.items[index])};
            scrim_graph_draw_item(graph, index, &DEPTH, switches, pipeline);
            graph->stats.shadow_instances++;
        }
    }
}

static bool has_maps(const ScrimGraph *graph) {
    return graph->shadows.sun_count > 0;
}

static void draw_maps(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    int side = shadows->cascades[0].side, layers = shadows->sun_count * SCRIM_CASCADE_COUNT;
    scrim_gpu_texture_shape(
        graph->gpu, &shadows->maps,
        (ScrimGpuShape){
            .format = SCRIM_GPU_DEPTH, .width = side, .height = side, .layers = layers});
    for (int layer = 0; layer < layers; layer++) {
        draw_cascade(graph, layer);
    }
}

const ScrimPass SCRIM_PASS_SHADOW = {.name = "shadow",
                                     .reads = SCRIM_USE(POSED),
                                     .writes = SCRIM_USE(SHADOW_MAPS),
                                     .is_wanted = has_maps,
                                     .run = draw_maps};
const ScrimPass SCRIM_SHOW_SHADOW_MAPS = {.name = "shadow_maps"};
const ScrimPass SCRIM_SHOW_SHADOW_CHOICE = {.name = "shadow_choice"};
