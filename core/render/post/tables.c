// Colour tables on the device.
#include "passes/passes.h"

// As in post/tables.glsl. Entries are in rows this long, which any device allows.
enum { ROW = 2048 };

typedef struct GridBlock {
    ScrimVec3 low;
    float size;
    ScrimVec3 steps_per_unit;
    float share;
} GridBlock;

typedef struct TableBlock {
    GridBlock curves, cube;
} TableBlock;

static GridBlock describe_grid(ScrimColorGrid grid, float share) {
    if (grid.size == 0) {
        return (GridBlock){.share = share};
    }
    ScrimVec3 span = scrim_vec3_subtract(grid.high, grid.low);
    float steps = (float)(grid.size - 1);
    return (GridBlock){
        grid.low, (float)grid.size, {steps / span.x, steps / span.y, steps / span.z}, share};
}

static void upload(ScrimGpu *gpu, const ScrimColorTable *table, ScrimDeviceTable *held) {
    ScrimGpuShape shape = {
        .format = SCRIM_GPU_RGBA32F, .width = ROW, .height = (table->entry_count + ROW - 1) / ROW};
    ScrimVec4 *texels = scrim_allocate((size_t)ROW * (size_t)shape.height, sizeof *texels);
    if (!texels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    for (int index = 0; index < table->entry_count; index++) {
        ScrimVec3 entry = table->entries[index];
        texels[index] = (ScrimVec4){entry.x, entry.y, entry.z, 1};
    }
    scrim_gpu_texture_fill(gpu, &held->entries, shape, texels);
    held->id = table->id;
    scrim_free(texels);
}

int scrim_effects_bind_tables(ScrimGraph *graph) {
    TableBlock blocks[SCRIM_POST_MAX_TABLES] = {0};
    int count = 0;
    for (int index = 0; index < SCRIM_POST_MAX_TABLES; index++) {
        ScrimTableShare part = graph->scene.frame->post.tables[index];
        ScrimDeviceTable *held = &graph->effects.tables[index];
        if (!part.table) {
            continue;
        }
        if (held->id != part.table->id || !held->entries.name) {
            upload(graph->gpu, part.table, held);
        }
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN + count, &held->entries,
                               (ScrimGpuSampler){0});
        blocks[count++] = (TableBlock){describe_grid(part.table->curves, part.share),
                                       describe_grid(part.table->cube, part.share)};
    }
    scrim_graph_set_block(graph, blocks, sizeof blocks);
    return count;
}
