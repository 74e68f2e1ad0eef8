// Draws one item, or one triangle, for any pass.
#include "passes/passes.h"

// As in materials/mesh.glsl.
typedef struct DrawBlock {
    ScrimVec4 to_world[3], normal_to_world[3];
    float handedness, padding[3];
} DrawBlock;

static void to_rows(ScrimBasis basis, ScrimVec3 origin, ScrimVec4 *rows) {
    rows[0] = (ScrimVec4){basis.x.x, basis.y.x, basis.z.x, origin.x};
    rows[1] = (ScrimVec4){basis.x.y, basis.y.y, basis.z.y, origin.y};
    rows[2] = (ScrimVec4){basis.x.z, basis.y.z, basis.z.z, origin.z};
}

// The cofactors, which unlike the inverse exist for a flattened thing too.
static ScrimBasis normal_basis(ScrimBasis basis, float handedness) {
    return (ScrimBasis){scrim_vec3_scale(scrim_vec3_cross(basis.y, basis.z), handedness),
                        scrim_vec3_scale(scrim_vec3_cross(basis.z, basis.x), handedness),
                        scrim_vec3_scale(scrim_vec3_cross(basis.x, basis.y), handedness)};
}

static void describe_place(const void *context, int index, void *result) {
    const ScrimScene *scene = context;
    ScrimAffine place = scene->items.items[index].place;
    DrawBlock *block = result;
    block->handedness = scrim_basis_determinant(place.basis) < 0 ? -1 : 1;
    to_rows(place.basis, place.origin, block->to_world);
    to_rows(normal_basis(place.basis, block->handedness), (ScrimVec3){0}, block->normal_to_world);
}

void scrim_graph_place_items(ScrimGraph *graph) {
    scrim_blocks_fill(&graph->draws, graph->gpu, graph->scene.items.count, sizeof(DrawBlock),
                      describe_place, &graph->scene);
}

ScrimGpuFaces scrim_item_faces(const ScrimItem *item) {
    return item->draw->material.double_sided ? SCRIM_GPU_BOTH : SCRIM_GPU_FRONT;
}

void scrim_graph_draw_item(ScrimGraph *graph, int index, const ScrimRecipe *recipe,
                           ScrimSwitches switches, ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    pipeline.layout = pipeline.layout ? pipeline.layout : &SCRIM_MESH_LAYOUT;
    pipeline.clockwise = item->is_mirrored;
    scrim_blocks_bind(&graph->draws, graph->gpu, SCRIM_BLOCK_DRAW, index);
    scrim_materials_bind(graph, index, switches.material);
    if (switches.skin) {
        scrim_skin_bind(graph, index);
    }
    ScrimGpuGeometry geometry = scrim_device_mesh_geometry(item->mesh);
    geometry.streams[2] = item->earlier;
    if (item->is_skinned || item->is_morphed) {
        geometry.streams[0].buffer = graph->posed;
        geometry.streams[0].offset = item->posed_offset;
    }
    scrim_gpu_draw(graph->gpu, &pipeline, &geometry);
    graph->stats.draw_calls++;
}

void scrim_graph_draw_screen(ScrimGraph *graph, const ScrimRecipe *recipe, ScrimSwitches switches,
                             ScrimGpuPipeline pipeline) {
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    scrim_gpu_draw(graph->gpu, &pipeline, NULL);
    graph->stats.draw_calls++;
}
