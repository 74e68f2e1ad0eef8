#include "passes/passes.h"

static const ScrimRecipe SHOW = {.vertex = "materials/forward.vert.glsl",
                                 .fragment = "shadows/show_mask.frag.glsl"};

static void show_mask(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){1, 1, 1, 1}, true);
    scrim_shadows_bind(graph);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && !scrim_item_is_blended(item)) {
            scrim_graph_draw_item(graph, index, &SHOW,
                                  (ScrimSwitches){.shadows = graph->shadows.switches},
                                  (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                                     .depth_test = SCRIM_GPU_AS_NEAR});
        }
    }
}

const ScrimPass SCRIM_SHOW_SHADOW_MASK = {.name = "shadow_mask",
                                          .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH) |
                                                   SCRIM_USE(SHADOW_MAPS),
                                          .writes = SCRIM_USE(SHOWN),
                                          .run = show_mask};
const ScrimPass SCRIM_PASS_MASK = {.name = "mask"};
const ScrimPass SCRIM_SHOW_PENUMBRA = {.name = "penumbra"};
