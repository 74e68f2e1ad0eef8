// Shades all simple foliage in one draw, from what the pre-pass kept of it. Leaves lie many deep,
// and need not all be drawn again.
#include "passes/passes.h"

enum { FOLIAGE_PASS, FIRST_MAP };

// As in foliage/shade.frag.glsl.
enum { SLOT_SURFACES = SCRIM_SLOT_OWN, SLOT_MOTION, SLOT_FIRST_MAP };

static const ScrimRecipe SHADE = {.vertex = "screen.vert.glsl",
                                  .fragment = "foliage/shade.frag.glsl",
                                  .switches = (const char *const[]){"FOLIAGE_PASS", "FIRST_MAP",
                                                                    "SECOND_MAP", "THIRD_MAP",
                                                                    "FOURTH_MAP", NULL}};

/// Or -1.
static int first_deferred(const ScrimGraph *graph) {
    for (int index = 0; index < graph->volumes.foliage.items.count; index++) {
        if (graph->scene.items.items[index].is_seen && scrim_foliage_is_deferred(graph, index)) {
            return index;
        }
    }
    return -1;
}

static void shade_foliage(ScrimGraph *graph) {
    const ScrimVolumes *volumes = &graph->volumes;
    int item = first_deferred(graph);
    if (item < 0) {
        return;
    }
    scrim_graph_begin(graph, (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_COLOR,
                                                                        SCRIM_GPU_RGBA16F)});
    scrim_shadows_bind(graph);
    scrim_volumes_bind(graph);
    // All of it is lit as this item is, whose material serves only to bind what every one shares.
    scrim_lighting_bind_item(graph, item);
    scrim_materials_bind(graph, item, 0);
    scrim_foliage_bind_table(graph);
    scrim_foliage_bind_maps(graph, SLOT_FIRST_MAP);
    scrim_gpu_bind_texture(graph->gpu, SLOT_SURFACES, &volumes->surfaces, (ScrimGpuSampler){0});
    scrim_gpu_bind_texture(graph->gpu, SLOT_MOTION, &volumes->motion, (ScrimGpuSampler){0});
    ScrimSwitches switches = graph->scene.items.items[item].switches;
    switches.material = SCRIM_WITH(TRANSLUCENT);
    switches.own = SCRIM_ON(FIRST_MAP + volumes->foliage.map_count) - 1;
    scrim_graph_draw_screen(graph, &SHADE, switches, (ScrimGpuPipeline){0});
}

static bool has_foliage(const ScrimGraph *graph) {
    return graph->volumes.foliage.leaf_count > 0;
}

const ScrimPass SCRIM_PASS_FOLIAGE = {.name = "foliage",
                                      .reads = SCRIM_USE(DEPTH) | SCRIM_USE(SURFACES) |
                                               SCRIM_USE(SHADOW_MAPS) | SCRIM_USE(MASK) |
                                               SCRIM_USE(LAMP_LIGHT),
                                      .writes = SCRIM_USE(COLOR),
                                      .is_wanted = has_foliage,
                                      .run = shade_foliage};
