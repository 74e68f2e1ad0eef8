// The debug view of where skin blushes and sweats.
#include "passes/passes.h"

static const ScrimRecipe SHOW_MASKS = {.vertex = "materials/forward.vert.glsl",
                                       .fragment = "skin/show_masks.frag.glsl"};

static void show_masks(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, true);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        bool is_blended = scrim_item_is_blended(item);
        if (item->is_seen) {
            scrim_graph_draw_item(
                graph, index, &SHOW_MASKS,
                (ScrimSwitches){.material = item->switches.material, .skin = item->switches.skin},
                (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                   .writes_depth = is_blended,
                                   .depth_test =
                                       is_blended ? SCRIM_GPU_NO_FARTHER : SCRIM_GPU_AS_NEAR});
        }
    }
}

const ScrimPass SCRIM_SHOW_SKIN_MASKS = {.name = "skin_masks",
                                         .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                         .writes = SCRIM_USE(SHOWN),
                                         .run = show_masks};
