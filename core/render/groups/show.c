// The debug view of which level of detail each instance has.
#include "groups/internal.h"

static const ScrimRecipe SHOW_LEVEL = {.vertex = "materials/depth.vert.glsl",
                                       .fragment = "groups/show_level.frag.glsl"};

static const ScrimVec4 LEVEL_COLORS[SCRIM_MAX_LEVELS] = {
    {0.2f, 0.9f, 0.2f, 1}, {1, 0.9f, 0.1f, 1}, {1, 0.2f, 0.1f, 1}, {0.3f, 0.4f, 1, 1}};
static const ScrimVec4 MOVING_COLOR = {0.7f, 0.7f, 0.7f, 1};

static ScrimVec4 color_of(const ScrimScene *scene, const ScrimItem *item) {
    if (!item->batch) {
        return MOVING_COLOR;
    }
    int level = scene->frame->set->groups[item->batch->group].look.nearer_levels + item->level;
    return LEVEL_COLORS[level < SCRIM_MAX_LEVELS ? level : SCRIM_MAX_LEVELS - 1];
}

static void show_levels(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, true);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen) {
            continue;
        }
        bool is_blended = scrim_item_is_blended(item);
        ScrimVec4 color = color_of(&graph->scene, item);
        scrim_graph_set_block(graph, &color, sizeof color);
        scrim_graph_draw_item(graph, index, &SHOW_LEVEL, (ScrimSwitches){0},
                              (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                                 .writes_depth = is_blended,
                                                 .depth_test = is_blended ? SCRIM_GPU_NO_FARTHER
                                                                          : SCRIM_GPU_AS_NEAR});
    }
}

const ScrimPass SCRIM_SHOW_LEVELS = {.name = "levels",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                     .writes = SCRIM_USE(SHOWN),
                                     .run = show_levels};
