// The depth and the normal of every solid thing that the camera sees.
#include "passes/passes.h"

static const ScrimRecipe PREPASS = {.vertex = "materials/depth.vert.glsl",
                                    .fragment = "prepass.frag.glsl"};

static void draw_prepass(ScrimGraph *graph) {
    bool has_normals = graph->needed & SCRIM_USE(NORMALS);
    scrim_graph_begin(
        graph,
        (ScrimGpuPass){.color = has_normals ? scrim_graph_target(graph, SCRIM_RESOURCE_NORMALS,
                                                                 SCRIM_GPU_RGBA8)
                                            : NULL,
                       .depth = scrim_graph_target(graph, SCRIM_RESOURCE_DEPTH, SCRIM_GPU_DEPTH),
                       .clears_color = has_normals,
                       .clears_depth = true});
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && !scrim_item_is_blended(item)) {
            ScrimSwitches switches = {.material = scrim_materials_cutting(item) |
                                                  (item->switches.material & SCRIM_WITH(TOON))};
            scrim_graph_draw_item(
                graph, index, &PREPASS, switches,
                (ScrimGpuPipeline){.faces = scrim_item_faces(item), .writes_depth = true});
        }
    }
}

const ScrimPass SCRIM_PASS_PREPASS = {.name = "prepass",
                                      .reads = SCRIM_USE(POSED),
                                      .writes = SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS),
                                      .run = draw_prepass};
const ScrimPass SCRIM_SHOW_DEPTH = {.name = "depth"};
const ScrimPass SCRIM_SHOW_MOTION = {.name = "motion"};
