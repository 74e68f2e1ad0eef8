// Morphs and skins each mesh once, so that every later pass draws it as it would a rigid one.
#include "passes/passes.h"

// As in vertices.glsl, morph.comp.glsl and skin.comp.glsl.
enum { GROUP_SIZE = 64 };
enum { STORAGE_SOURCE, STORAGE_TARGET, STORAGE_VERTEX_DATA, STORAGE_JOINTS };

typedef struct DeformBlock {
    uint32_t vertex_count, first_joint, influence_count;
    float weight;
} DeformBlock;

static const ScrimRecipe MORPH = {.compute = "morph.comp.glsl"},
                         SKIN = {.compute = "skin.comp.glsl"};

// Leaves the target bound as the source of the next step.
static void run_step(ScrimGraph *graph, const ScrimItem *item, const ScrimRecipe *recipe,
                     ScrimGpuBuffer vertex_data, float weight) {
    ScrimGpu *gpu = graph->gpu;
    ScrimGpuProgram program =
        scrim_programs_find(&graph->programs, gpu, recipe, (ScrimSwitches){0});
    int vertex_count = item->draw->mesh->vertex_count;
    DeformBlock block = {vertex_count, item->draw->first_joint, item->mesh->influence_count,
                         weight};
    ScrimGpuRange target = {graph->posed, item->posed_offset, item->mesh->vertices.size};
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_gpu_bind_storage(gpu, STORAGE_TARGET, target);
    scrim_gpu_bind_storage(gpu, STORAGE_VERTEX_DATA, scrim_gpu_whole(vertex_data));
    scrim_gpu_dispatch(gpu, program, (vertex_count + GROUP_SIZE - 1) / GROUP_SIZE);
    scrim_gpu_bind_storage(gpu, STORAGE_SOURCE, target);
}

static void deform_item(ScrimGraph *graph, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    scrim_gpu_bind_storage(graph->gpu, STORAGE_SOURCE, scrim_gpu_whole(item->mesh->vertices));
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        float weight = graph->scene.frame->weights.items[draw->first_weight + morph];
        if (weight == 0) {
            continue;
        }
        if (!scrim_device_mesh_upload_morph(item->mesh, graph->gpu, draw->mesh, morph)) {
            scrim_gpu_fail_memory(graph->gpu);
            return;
        }
        run_step(graph, item, &MORPH, item->mesh->morphs[morph], weight);
    }
    if (item->is_skinned) {
        run_step(graph, item, &SKIN, item->mesh->influences, 0);
    }
}

static bool is_posed(const ScrimItem *item) {
    return (item->is_skinned || item->is_morphed) && scrim_item_is_drawn(item);
}

static void make_room(ScrimGraph *graph) {
    size_t size = 0;
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        item->posed_offset = size;
        size += is_posed(item) ? scrim_gpu_align(item->mesh->vertices.size) : 0;
    }
    if (graph->posed.size < size) {
        scrim_gpu_buffer_fill(graph->gpu, &graph->posed, NULL, size);
    }
}

static void deform(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    make_room(graph);
    if (scene->frame->joints.count > 0) {
        scrim_gpu_buffer_fill(graph->gpu, &graph->joints, scene->frame->joints.items,
                              scene->frame->joints.count * sizeof(ScrimAffine));
        scrim_gpu_bind_storage(graph->gpu, STORAGE_JOINTS, scrim_gpu_whole(graph->joints));
    }
    for (int index = 0; index < scene->items.count; index++) {
        if (is_posed(&scene->items.items[index])) {
            deform_item(graph, &scene->items.items[index]);
        }
    }
}

const ScrimPass SCRIM_PASS_DEFORM = {.name = "deform", .writes = SCRIM_USE(POSED), .run = deform};
