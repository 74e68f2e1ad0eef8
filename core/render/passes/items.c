// Draws one item, or one triangle, for any pass.
#include "groups/groups.h"
#include "passes/passes.h"

enum { EARLIER_STREAM = 2 };

void scrim_graph_place_items(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    ScrimPlaces *places = &graph->assets.places;
    scrim_places_begin(places, graph->gpu, scene->frame->camera.position);
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->instance = item->batch ? 0 : scrim_places_add(places, graph->gpu, &item->draw->place);
    }
    scrim_pool_end(&places->pool, graph->gpu);
}

ScrimGpuFaces scrim_item_faces(const ScrimItem *item) {
    return item->draw->material.double_sided ? SCRIM_GPU_BOTH : SCRIM_GPU_FRONT;
}

// Meshes have their bindings in common unless something counts their vertices from the first: a
// stream of their own, or a shader that looks marks up, or a set's commands.
static ScrimGpuGeometry find_geometry(const ScrimGraph *graph, const ScrimItem *item,
                                      bool counts_from_first) {
    bool is_posed = item->is_skinned || item->is_morphed;
    ScrimGpuGeometry geometry = is_posed || item->batch || counts_from_first
                                    ? scrim_device_mesh_geometry(item->mesh)
                                    : scrim_device_mesh_shared_geometry(item->mesh);
    if (is_posed) {
        geometry.streams[0].buffer = graph->posed;
        geometry.streams[0].offset = item->posed_offset;
    }
    geometry.streams[EARLIER_STREAM] = item->earlier;
    geometry.streams[SCRIM_INSTANCE_STREAM] = scrim_gpu_whole(graph->assets.places.pool.buffer);
    geometry.first_instance = item->instance;
    return geometry;
}

void scrim_graph_draw_item(ScrimGraph *graph, int index, const ScrimRecipe *recipe,
                           ScrimSwitches switches, ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    if (!scrim_groups_may_draw(graph, item)) {
        return;
    }
    switches.is_instanced = item->batch != NULL;
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    pipeline.layout = pipeline.layout ? pipeline.layout : &SCRIM_MESH_LAYOUT;
    pipeline.clockwise = item->is_mirrored;
    scrim_materials_bind(graph, index, switches.material);
    if (switches.skin) {
        scrim_skin_bind(graph, index);
    }
    ScrimGpuGeometry geometry =
        find_geometry(graph, item, switches.skin || pipeline.layout != &SCRIM_MESH_LAYOUT);
    if (item->batch) {
        scrim_groups_draw(graph, item, pipeline, geometry);
    } else {
        scrim_gpu_draw(graph->gpu, &pipeline, &geometry);
    }
    graph->stats.draw_calls++;
}

void scrim_graph_draw_screen(ScrimGraph *graph, const ScrimRecipe *recipe, ScrimSwitches switches,
                             ScrimGpuPipeline pipeline) {
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    scrim_gpu_draw(graph->gpu, &pipeline, NULL);
    graph->stats.draw_calls++;
}
