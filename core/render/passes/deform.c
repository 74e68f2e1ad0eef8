// Morphs and skins each mesh once, so that every later pass draws it as it would a rigid one.
#include "passes/passes.h"

// As in vertices.glsl, morph.comp.glsl and skin.comp.glsl.
enum { GROUP_SIZE = 64 };
enum { STORAGE_SOURCE, STORAGE_TARGET, STORAGE_VERTEX_DATA, STORAGE_JOINTS };

typedef struct DeformBlock {
    uint32_t vertex_count, first_joint, influence_count;
    float weight;
} DeformBlock;

// Leaves the target bound as the source of the next step.
static bool run_step(ScrimGraph *graph, const ScrimItem *item, ScrimShader shader,
                     ScrimGpuBuffer vertex_data, float weight) {
    ScrimGpu *gpu = graph->gpu;
    ScrimGpuProgram program;
    if (!scrim_programs_find(&graph->programs, gpu, shader, 0, &program)) {
        return false;
    }
    int vertex_count = item->draw->mesh->vertex_count;
    DeformBlock block = {vertex_count, item->draw->first_joint, item->mesh->influence_count,
                         weight};
    ScrimGpuRange target = {graph->posed, item->posed_offset, item->mesh->vertices.size};
    scrim_gpu_buffer_fill(gpu, &graph->deform_block, &block, sizeof block);
    scrim_gpu_bind_uniforms(gpu, 0, scrim_gpu_whole(graph->deform_block));
    scrim_gpu_bind_storage(gpu, STORAGE_TARGET, target);
    scrim_gpu_bind_storage(gpu, STORAGE_VERTEX_DATA, scrim_gpu_whole(vertex_data));
    scrim_gpu_dispatch(gpu, program, (vertex_count + GROUP_SIZE - 1) / GROUP_SIZE);
    scrim_gpu_bind_storage(gpu, STORAGE_SOURCE, target);
    return true;
}

static bool deform_item(ScrimGraph *graph, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    scrim_gpu_bind_storage(graph->gpu, STORAGE_SOURCE, scrim_gpu_whole(item->mesh->vertices));
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        float weight = graph->scene.frame->weights.items[draw->first_weight + morph];
        if (weight != 0 &&
            !(scrim_device_mesh_upload_morph(item->mesh, graph->gpu, draw->mesh, morph) &&
              run_step(graph, item, SCRIM_SHADER_MORPH, item->mesh->morphs[morph], weight))) {
            return false;
        }
    }
    return !item->is_skinned || run_step(graph, item, SCRIM_SHADER_SKIN, item->mesh->influences, 0);
}

static bool deform(ScrimGraph *graph, int layer) {
    (void)layer;
    const ScrimScene *scene = &graph->scene;
    if (graph->posed.size < scene->posed_size) {
        scrim_gpu_buffer_fill(graph->gpu, &graph->posed, NULL, scene->posed_size);
    }
    if (scene->frame->joints.count > 0) {
        scrim_gpu_buffer_fill(graph->gpu, &graph->joints, scene->frame->joints.items,
                              scene->frame->joints.count * sizeof(ScrimAffine));
        scrim_gpu_bind_storage(graph->gpu, STORAGE_JOINTS, scrim_gpu_whole(graph->joints));
    }
    for (int index = 0; index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        if ((item->is_skinned || item->is_morphed) && !deform_item(graph, item)) {
            return false;
        }
    }
    return true;
}

const ScrimPass SCRIM_PASS_DEFORM = {.writes = SCRIM_USE(POSED), .run = deform};
