// The depth of what each sun reaches first, in each of its cascades.
#include "passes/passes.h"

static bool draw_cascade(ScrimGraph *graph, int layer) {
    const ScrimScene *scene = &graph->scene;
    scrim_blocks_bind_view(&graph->blocks, graph->gpu,
                           scrim_cascades_view(&scene->cascades[layer / SCRIM_CASCADE_COUNT],
                                               layer % SCRIM_CASCADE_COUNT));
    // A wall with one side still stops light from the other.
    ScrimGpuPipeline pipeline = {.faces = SCRIM_GPU_BOTH, .writes_depth = true};
    for (int index = 0; index < scene->items.count; index++) {
        if (!(scene->items.items[index].cascades & 1u << layer)) {
            continue;
        }
        if (!scrim_graph_draw_item(graph, index, SCRIM_SHADER_DEPTH, pipeline)) {
            return false;
        }
        graph->stats.shadow_instances++;
    }
    return true;
}

const ScrimPass SCRIM_PASS_SHADOW = {
    .reads = SCRIM_USE(POSED), .writes = SCRIM_USE(SHADOW_MAPS), .run = draw_cascade};
