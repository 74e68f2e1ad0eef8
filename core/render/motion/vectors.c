#include "motion/vectors.h"

// As in motion/vectors.glsl.
enum { BLOCK_MOVE = SCRIM_BLOCK_TEMPORAL + 1, EARLIER_POSITION = 7, EARLIER_STREAM = 2 };

/// Rows, which take a vertex to its pixels from the middle of the picture, times its distance, and
/// to that distance.
typedef struct MoveBlock {
    ScrimVec4 now[3], before[3];
    uint32_t is_still, padding[3]; ///< Then they take a point from the camera instead.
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

static int add_move(ScrimGraph *graph, ScrimPlace now, ScrimPlace before, bool is_still) {
    const ScrimScene *scene = &graph->scene;
    MoveBlock block = {.is_still = is_still};
    project(&scene->options, &scene->frame->camera, now, block.now);
    project(&scene->options, &graph->history.earlier.camera, before, block.before);
    return scrim_pool_add(&graph->assets.places.moves, graph->gpu, &block);
}

bool scrim_vectors_is_still(const ScrimGraph *graph, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    if (item->is_skinned || draw->mesh->morph_count > 0) {
        return false;
    }
    ScrimPlace now = draw->place;
    ScrimPlace before = scrim_history_draw(&graph->history, &graph->scene, item)->place;
    return scrim_vec3_length(scrim_double3_relative(now.origin, before.origin)) == 0 &&
           scrim_vec3_distance(now.basis.x, before.basis.x) == 0 &&
           scrim_vec3_distance(now.basis.y, before.basis.y) == 0 &&
           scrim_vec3_distance(now.basis.z, before.basis.z) == 0;
}

// All that stands still shares one block, so that a moving camera changes no other.
void scrim_vectors_prepare(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    ScrimPlaces *places = &graph->assets.places;
    ScrimPlace camera = {SCRIM_BASIS_IDENTITY, scene->frame->camera.position};
    scrim_pool_begin(&places->moves, sizeof(MoveBlock), scrim_gpu_align(sizeof(MoveBlock)));
    places->still_move = add_move(graph, camera, camera, true);
    for (int index = 0; index < scene->items.count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->move = !item->is_seen || scrim_vectors_is_still(graph, item)
                         ? places->still_move
                         : add_move(graph, item->draw->place,
                                    scrim_history_draw(&graph->history, scene, item)->place, false);
    }
    scrim_pool_end(&places->moves, graph->gpu);
}

void scrim_vectors_bind(ScrimGraph *graph, int index) {
    const ScrimPlaces *places = &graph->assets.places;
    int move = index < graph->scene.items.count ? graph->scene.items.items[index].move
                                                : places->still_move;
    scrim_gpu_bind_uniforms(graph->gpu, BLOCK_MOVE, scrim_pool_range(&places->moves, move));
}

const ScrimGpuLayout *scrim_vectors_layout(ScrimHistory *history) {
    ScrimGpuLayout *layout = &history->layout;
    *layout = SCRIM_MESH_LAYOUT;
    layout->strides[EARLIER_STREAM] = sizeof(ScrimVertex);
    layout->attributes[EARLIER_POSITION] = layout->attributes[0];
    layout->attributes[EARLIER_POSITION].stream = EARLIER_STREAM;
    return layout;
}
