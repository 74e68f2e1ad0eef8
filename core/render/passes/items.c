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
    return item->is_double_sided ? SCRIM_GPU_BOTH : SCRIM_GPU_FRONT;
}

static ScrimGpuGeometry own_geometry(const ScrimGraph *graph, const ScrimItem *item) {
    ScrimGpuGeometry geometry = scrim_device_mesh_geometry(item->mesh);
    if (item->is_skinned || item->is_morphed) {
        geometry.streams[0].buffer = graph->posed;
        geometry.streams[0].offset = item->posed_offset;
    }
    geometry.streams[EARLIER_STREAM] = item->earlier;
    return geometry;
}

static ScrimGpuGeometry shared_geometry(const ScrimGraph *graph, const ScrimItem *item) {
    const ScrimMeshShelves *shelves = &graph->assets.shelves;
    const ScrimGpuBuffer *vertices = shelves->vertices.buffers;
    return (ScrimGpuGeometry){
        .streams = {scrim_gpu_whole(vertices[0]),
                    scrim_gpu_whole(vertices[1]), [EARLIER_STREAM] = scrim_gpu_whole(vertices[0])},
        .indices = shelves->indices.buffers[0],
        .first_index = item->first_index,
        .index_count = item->index_count,
        .first_vertex = item->first_vertex};
}

// Meshes have their bindings in common unless something counts their vertices from the first: a
// stream of their own, a shader that looks marks up, or a set's commands.
static bool can_share(const ScrimGraph *graph, const ScrimItem *item, uint64_t skin) {
    bool was_posed =
        item->earlier.buffer.name && item->earlier.buffer.name == graph->history.posed.name;
    return !item->is_skinned && !item->is_morphed && !was_posed && !skin && !item->batch;
}

void scrim_graph_draw_item(ScrimGraph *graph, int index, const ScrimRecipe *recipe,
                           ScrimSwitches switches, ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    if (!scrim_groups_may_draw(item)) {
        return;
    }
    switches.is_instanced = item->batch != NULL;
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    pipeline.layout = pipeline.layout ? pipeline.layout : &SCRIM_MESH_LAYOUT;
    pipeline.clockwise = item->is_mirrored;
    if (recipe->is_of_depth && !(switches.own & ~recipe->depth_switches) &&
        !(switches.material & ~SCRIM_WITH(TOON))) {
        scrim_materials_bind_any(graph, switches.material);
    } else {
        scrim_materials_bind(graph, index, switches.material);
    }
    if (switches.skin) {
        scrim_skin_bind(graph, index);
    }
    ScrimGpuGeometry geometry = can_share(graph, item, switches.skin) ? shared_geometry(graph, item)
                                                                      : own_geometry(graph, item);
    if (item->batch) {
        scrim_groups_draw(graph, item, pipeline, geometry);
    } else {
        geometry.streams[SCRIM_INSTANCE_STREAM] = scrim_gpu_whole(graph->assets.places.pool.buffer);
        geometry.first_instance = item->instance;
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
