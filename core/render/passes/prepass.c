// The depth, the normal and the motion of every solid thing that the camera sees.
#include "motion/vectors.h"

enum { WITH_MOTION, MOTION_ALONE };

static const char *const SWITCHES[] = {"WITH_MOTION", "MOTION_ALONE", NULL};
static const ScrimRecipe PREPASS = {
    .vertex = "prepass.vert.glsl", .fragment = "prepass.frag.glsl", .switches = SWITCHES};
static const ScrimRecipe BACKGROUND = {.vertex = "motion/background.vert.glsl",
                                       .fragment = "motion/background.frag.glsl"};

static void draw_items(ScrimGraph *graph, uint64_t own) {
    bool are_blended = own & SCRIM_ON(MOTION_ALONE);
    const ScrimGpuLayout *layout = own ? scrim_vectors_layout(&graph->history) : NULL;
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->is_seen || scrim_item_is_blended(item) != are_blended) {
            continue;
        }
        if (own) {
            scrim_vectors_bind(graph, index);
        }
        ScrimSwitches switches = {.material = scrim_materials_cutting(item) |
                                              (item->switches.material & SCRIM_WITH(TOON)),
                                  .own = own};
        scrim_graph_draw_item(graph, index, &PREPASS, switches,
                              (ScrimGpuPipeline){.layout = layout,
                                                 .faces = scrim_item_faces(item),
                                                 .writes_depth = !are_blended});
    }
}

// The background and blended things have no depth here, but they do move.
static void add_other_motion(ScrimGraph *graph, ScrimGpuPass targets) {
    scrim_graph_begin(
        graph, (ScrimGpuPass){.more_colors = {targets.more_colors[0]}, .depth = targets.depth});
    scrim_vectors_bind(graph, graph->scene.items.count);
    scrim_graph_draw_screen(graph, &BACKGROUND, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
    draw_items(graph, SCRIM_ON(WITH_MOTION) | SCRIM_ON(MOTION_ALONE));
}

static void draw_prepass(ScrimGraph *graph) {
    bool has_normals = graph->needed & SCRIM_USE(NORMALS);
    // Motion is read only after the last sub-sample of a slice.
    bool has_motion = graph->needed & SCRIM_USE(MOTION) &&
                      (graph->sub_sample + 1) % scrim_graph_slice_samples(graph) == 0;
    ScrimGpuPass targets = {.depth =
                                scrim_graph_target(graph, SCRIM_RESOURCE_DEPTH, SCRIM_GPU_DEPTH),
                            .clears_color = has_normals,
                            .clears_depth = true};
    if (has_normals) {
        targets.color = scrim_graph_target(graph, SCRIM_RESOURCE_NORMALS, SCRIM_GPU_RGBA8);
    }
    if (has_motion) {
        targets.more_colors[0] =
            scrim_graph_target(graph, SCRIM_RESOURCE_MOTION, SCRIM_GPU_RGBA16F);
        scrim_vectors_prepare(graph);
    }
    scrim_graph_begin(graph, targets);
    draw_items(graph, has_motion ? SCRIM_ON(WITH_MOTION) : 0);
    if (has_motion) {
        add_other_motion(graph, targets);
    }
}

static const ScrimRecipe SHOW_DEPTH = {.vertex = "screen.vert.glsl",
                                       .fragment = "show_depth.frag.glsl"};
static const ScrimRecipe SHOW_MOTION = {.vertex = "screen.vert.glsl",
                                        .fragment = "motion/show.frag.glsl"};

static void show(ScrimGraph *graph, const ScrimRecipe *recipe, float scale) {
    ScrimVec4 block = {.x = scale};
    scrim_graph_begin_view(graph, (ScrimVec4){0}, false);
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

static void show_depth(ScrimGraph *graph) {
    show(graph, &SHOW_DEPTH, fmaxf(graph->scene.frame->camera.subject, graph->scene.frustum.near));
}

// In widths of the picture a second. Just after a cut, the vectors span less than a tick.
static void show_motion(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    float ticks = scrim_min(scrim_past_reach(&scene->options.past, scene->frame), 1);
    show(graph, &SHOW_MOTION,
         ticks > 0 ? SCRIM_TICKS_PER_SECOND / (ticks * scene->options.width) : 0);
}

const ScrimPass SCRIM_PASS_PREPASS = {.name = "prepass",
                                      .reads = SCRIM_USE(POSED),
                                      .writes =
                                          SCRIM_USE(DEPTH) | SCRIM_USE(NORMALS) | SCRIM_USE(MOTION),
                                      .run = draw_prepass};
const ScrimPass SCRIM_SHOW_DEPTH = {
    .name = "depth", .reads = SCRIM_USE(DEPTH), .writes = SCRIM_USE(SHOWN), .run = show_depth};
const ScrimPass SCRIM_SHOW_MOTION = {
    .name = "motion", .reads = SCRIM_USE(MOTION), .writes = SCRIM_USE(SHOWN), .run = show_motion};
