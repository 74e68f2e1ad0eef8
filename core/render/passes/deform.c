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

/// An item as one frame has it, and where its vertices go.
typedef struct Posing {
    const ScrimItem *item;
    const ScrimFrame *frame;
    ScrimGpuRange target;
} Posing;

// Leaves the target bound as the source of the next step.
static void run_step(ScrimGraph *graph, Posing posing, const ScrimRecipe *recipe,
                     ScrimGpuBuffer vertex_data, float weight) {
    ScrimGpu *gpu = graph->gpu;
    const ScrimItem *item = posing.item;
    ScrimGpuProgram program =
        scrim_programs_find(&graph->programs, gpu, recipe, (ScrimSwitches){0});
    int vertex_count = item->draw->mesh->vertex_count;
    DeformBlock block = {vertex_count, item->draw->first_joint, item->mesh->influence_count,
                         weight};
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_gpu_bind_storage(gpu, STORAGE_TARGET, posing.target);
    scrim_gpu_bind_storage(gpu, STORAGE_VERTEX_DATA, scrim_gpu_whole(vertex_data));
    scrim_gpu_dispatch(gpu, program, (vertex_count + GROUP_SIZE - 1) / GROUP_SIZE);
    scrim_gpu_bind_storage(gpu, STORAGE_SOURCE, posing.target);
}

static void deform_item(ScrimGraph *graph, Posing posing) {
    const ScrimItem *item = posing.item;
    const ScrimDraw *draw = item->draw;
    scrim_gpu_bind_storage(graph->gpu, STORAGE_SOURCE, scrim_device_mesh_vertices(item->mesh));
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        float weight = posing.frame->weights.items[draw->first_weight + morph];
        if (weight == 0) {
            continue;
        }
        if (!scrim_device_mesh_upload_morph(item->mesh, graph->gpu, draw->mesh, morph)) {
            scrim_gpu_fail_memory(graph->gpu);
            return;
        }
        run_step(graph, posing, &MORPH, item->mesh->morphs[morph], weight);
    }
    if (item->is_skinned) {
        run_step(graph, posing, &SKIN, item->mesh->influences, 0);
    }
}

static bool is_posed(const ScrimItem *item) {
    return (item->is_skinned || item->is_morphed) && scrim_item_is_drawn(item);
}

/// Only what the camera sees has motion vectors.
static bool was_posed(const ScrimGraph *graph, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    bool is_bent = item->is_skinned;
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        is_bent |= graph->history.earlier.weights.items[draw->first_weight + morph] != 0;
    }
    return is_bent && item->is_seen;
}

static void make_room(ScrimGpu *gpu, ScrimGpuBuffer *buffer, size_t size) {
    if (buffer->size < size) {
        scrim_gpu_buffer_fill(gpu, buffer, NULL, size);
    }
}

static void bind_joints(ScrimGraph *graph, const ScrimFrame *frame) {
    if (frame->joints.count > 0) {
        scrim_gpu_buffer_fill(graph->gpu, &graph->joints, frame->joints.items,
                              frame->joints.count * sizeof(ScrimAffine));
        scrim_gpu_bind_storage(graph->gpu, STORAGE_JOINTS, scrim_gpu_whole(graph->joints));
    }
}

static void pose_present(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    size_t size = 0;
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->posed_offset = size;
        size += is_posed(item) ? scrim_gpu_align(scrim_device_mesh_vertices(item->mesh).size) : 0;
    }
    make_room(graph->gpu, &graph->posed, size);
    bind_joints(graph, scene->frame);
    for (int index = 0; index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        if (is_posed(item)) {
            ScrimGpuRange target = {graph->posed, item->posed_offset,
                                    scrim_device_mesh_vertices(item->mesh).size};
            deform_item(graph, (Posing){item, scene->frame, target});
        }
    }
}

static void pose_earlier(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    ScrimHistory *history = &graph->history;
    size_t size = 0;
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->earlier = scrim_device_mesh_vertices(item->mesh);
        if (was_posed(graph, item)) {
            item->earlier.offset = size;
            size += scrim_gpu_align(item->earlier.size);
        }
    }
    make_room(graph->gpu, &history->posed, size);
    bind_joints(graph, &history->earlier);
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        if (was_posed(graph, item)) {
            item->earlier.buffer = history->posed;
            deform_item(graph, (Posing){item, &history->earlier, item->earlier});
        }
    }
}

static void deform(ScrimGraph *graph) {
    pose_present(graph);
    if (graph->needed & SCRIM_USE(MOTION)) {
        pose_earlier(graph);
    }
}

const ScrimPass SCRIM_PASS_DEFORM = {.name = "deform", .writes = SCRIM_USE(POSED), .run = deform};
