// Draws one item, for any pass.
#include "passes/passes.h"

static ScrimGpuSampler choose_sampler(const ScrimTexture *texture) {
    static const ScrimGpuWrap WRAPS[] = {[SCRIM_WRAP_REPEAT] = SCRIM_GPU_REPEAT,
                                         [SCRIM_WRAP_CLAMP] = SCRIM_GPU_CLAMP,
                                         [SCRIM_WRAP_MIRROR] = SCRIM_GPU_MIRROR};
    return (ScrimGpuSampler){texture->nearest ? SCRIM_GPU_MIPMAPS_BLOCKY : SCRIM_GPU_MIPMAPS,
                             WRAPS[texture->wrap_u], WRAPS[texture->wrap_v]};
}

bool scrim_graph_draw_item(ScrimGraph *graph, int index, ScrimShader shader,
                           ScrimGpuPipeline pipeline) {
    const ScrimItem *item = &graph->scene.items.items[index];
    if (!scrim_programs_find(&graph->programs, graph->gpu, shader, item->features,
                             &pipeline.program)) {
        return false;
    }
    pipeline.layout = &SCRIM_MESH_LAYOUT;
    pipeline.clockwise = item->is_mirrored;
    scrim_blocks_bind_item(&graph->blocks, graph->gpu, &graph->scene, index);
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        if (item->textures[slot]) {
            scrim_gpu_bind_texture(graph->gpu, slot, item->textures[slot],
                                   choose_sampler(&item->draw->material.textures[slot]));
        }
    }
    ScrimGpuGeometry geometry = {
        {scrim_gpu_whole(item->mesh->vertices), scrim_gpu_whole(item->mesh->paint)},
        item->mesh->indices};
    if (item->is_skinned || item->is_morphed) {
        geometry.streams[0].buffer = graph->posed;
        geometry.streams[0].offset = item->posed_offset;
    }
    scrim_gpu_draw(graph->gpu, &pipeline, &geometry);
    graph->stats.draw_calls++;
    return true;
}
