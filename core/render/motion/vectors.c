#include "motion/vectors.h"

// As in motion/vectors.glsl.
enum { BLOCK_MOVE = SCRIM_BLOCK_TEMPORAL + 1, EARLIER_POSITION = 7, EARLIER_STREAM = 2 };

/// Rows, which take a vertex to its pixels from the middle of the picture, times its distance, and
/// to that distance.
typedef struct MoveBlock {
    ScrimVec4 now[3], before[3];
} MoveBlock;

static ScrimVec4 row_along(ScrimVec3 axis, float scale, ScrimAffine place) {
    axis = scrim_vec3_scale(axis, scale);
    return (ScrimVec4){scrim_vec3_dot(axis, place.basis.x), scrim_vec3_dot(axis, place.basis.y),
                       scrim_vec3_dot(axis, place.basis.z), scrim_vec3_dot(axis, place.origin)};
}

static void project(const ScrimRenderOptions *options, const ScrimCamera *camera,
                    ScrimPlace in_world, ScrimVec4 *rows) {
    ScrimFrustum frustum = scrim_frustum_make(camera, options->width, options->height);
    ScrimAffine place = scrim_place_relative(in_world, camera->position);
    float focal_pixels = options->width / (2 * frustum.half_size.x);
    rows[0] = row_along(frustum.right, focal_pixels, place);
    rows[1] = row_along(frustum.up, focal_pixels, place);
    rows[2] = row_along(frustum.forward, 1, place);
}

static void describe_move(const void *context, int index, void *result) {
    const ScrimGraph *graph = context;
    const ScrimScene *scene = &graph->scene;
    const ScrimItem *item = index < scene->items.count ? &scene->items.items[index] : NULL;
    MoveBlock *block = result;
    ScrimPlace still = {SCRIM_BASIS_IDENTITY, scene->frame->camera.position};
    project(&scene->options, &scene->frame->camera, item ? item->draw->place : still, block->now);
    project(&scene->options, &graph->history.earlier.camera,
            item ? scrim_history_draw(&graph->history, scene, item)->place : still, block->before);
}

void scrim_vectors_prepare(ScrimGraph *graph) {
    scrim_blocks_fill(&graph->history.moves, graph->gpu, graph->scene.items.count + 1,
                      sizeof(MoveBlock), describe_move, graph);
}

void scrim_vectors_bind(ScrimGraph *graph, int index) {
    scrim_blocks_bind(&graph->history.moves, graph->gpu, BLOCK_MOVE, index);
}

const ScrimGpuLayout *scrim_vectors_layout(ScrimHistory *history) {
    ScrimGpuLayout *layout = &history->layout;
    *layout = SCRIM_MESH_LAYOUT;
    layout->strides[EARLIER_STREAM] = sizeof(ScrimVertex);
    layout->attributes[EARLIER_POSITION] = layout->attributes[0];
    layout->attributes[EARLIER_POSITION].stream = EARLIER_STREAM;
    return layout;
}
