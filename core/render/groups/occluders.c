// Culls the set for the camera, against the depth of whatever looks large in this very sub-sample.
// A crack that one sub-sample sees through may be shut in the next, so none borrows another's.
#include "groups/internal.h"

#include <scrim/frame/visible_set.h>

#include <string.h>

/// An occluder is drawn twice, so its box must fill this share of the picture,
static const float LEAST_SHARE = 0.005f;
/// and this much for each of its triangles.
static const float SHARE_A_TRIANGLE = 5e-6f;

static const ScrimRecipe DEPTH = {.vertex = "materials/depth.vert.glsl",
                                  .fragment = "materials/depth.frag.glsl"};

static float threshold_of(const ScrimFrustum *frustum, const ScrimMesh *mesh,
                          const ScrimMaterial *material) {
    if (material->alpha_mode != SCRIM_ALPHA_OPAQUE) {
        return INFINITY;
    }
    float share = scrim_max(LEAST_SHARE, SHARE_A_TRIANGLE * (float)mesh->index_count / 3);
    return share * 4 * frustum->half_size.x * frustum->half_size.y;
}

float scrim_occluder_threshold(const ScrimFrustum *frustum, const ScrimSetLook *look) {
    return threshold_of(frustum, look->levels[0].mesh, &look->material);
}

static bool is_occluder(const ScrimScene *scene, const ScrimItem *item) {
    if (!item->is_seen || item->batch) {
        return item->is_seen && item->batch->near_levels & 1u << item->level;
    }
    float gap = scrim_bounds_gap(item->bounds, (ScrimVec3){0});
    return scrim_largest_face(item->bounds, SCRIM_BASIS_IDENTITY) /
               threshold_of(&scene->frustum, item->draw->mesh, &item->draw->material) >
           gap * gap;
}

// With nothing of the set in view, there is nothing to hide.
static bool is_worth_hiding(const ScrimScene *scene) {
    bool has_occluder = false;
    for (int index = 0; index < scene->items.count && !has_occluder; index++) {
        has_occluder = is_occluder(scene, &scene->items.items[index]);
    }
    return has_occluder && scene->groups.runs.count > 0;
}

static void draw_occluders(ScrimGraph *graph, const ScrimCullView *view) {
    const ScrimScene *scene = &graph->scene;
    scrim_groups_dispatch(graph, view, true);
    // The pre-pass has yet to start on this texture.
    const ScrimGpuTexture *depth = scrim_graph_target(graph, SCRIM_RESOURCE_DEPTH, SCRIM_GPU_DEPTH);
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.depth = depth, .clears_depth = true});
    for (int index = 0; index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        if (is_occluder(scene, item)) {
            scrim_graph_draw_item(
                graph, index, &DEPTH, (ScrimSwitches){0},
                (ScrimGpuPipeline){.faces = scrim_item_faces(item), .writes_depth = true});
        }
    }
    scrim_pyramid_build(graph, &graph->scene.groups.occluders, depth);
}

static ScrimCullView camera_view(const ScrimScene *scene) {
    ScrimCullView view = {.origin = scene->frame->camera.position,
                          .culls = scene->options.culling,
                          .limits = scene->groups.has_occluders ? &scene->groups.occluders : NULL};
    if (view.culls && scene->options.visible_set) {
        const ScrimFrustum *frustum = &scene->frustum;
        ScrimVec3 corner = {frustum->half_size.x, frustum->half_size.y, 1};
        view.potentially_visible = scrim_visible_clusters(
            scene->frame, view.origin, frustum->near * scrim_vec3_length(corner));
    }
    memcpy(view.to_clip, scene->groups.camera_to_clip, sizeof view.to_clip);
    return view;
}

void scrim_groups_cull_for_camera(ScrimGraph *graph, const ScrimViewBlock *block,
                                  ScrimTally tally) {
    ScrimScene *scene = &graph->scene;
    ScrimGroups *groups = &scene->groups;
    if (!scrim_scene_has_set(scene)) {
        return;
    }
    memcpy(groups->camera_to_clip, block->to_clip, sizeof groups->camera_to_clip);
    groups->has_occluders = false;
    ScrimCullView view = camera_view(scene);
    if (!scrim_groups_choose(scene, &view)) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    groups->has_occluders = view.culls && is_worth_hiding(scene);
    if (groups->has_occluders) {
        draw_occluders(graph, &view);
        view.limits = &groups->occluders;
    }
    view.tally = tally;
    scrim_groups_dispatch(graph, &view, false);
}

void scrim_groups_restore_camera(ScrimGraph *graph) {
    ScrimCullView view = camera_view(&graph->scene);
    scrim_groups_cull(graph, &view);
}

static bool has_set(const ScrimGraph *graph) {
    return scrim_scene_has_set(&graph->scene);
}

// The stats are of one sub-sample.
static void cull(ScrimGraph *graph) {
    bool is_last = (graph->sub_sample + 1) % scrim_graph_slice_samples(graph) == 0;
    scrim_groups_cull_for_camera(graph, &graph->sub_sample_view,
                                 is_last ? SCRIM_TALLY_CAMERA : SCRIM_TALLY_NONE);
}

// Instances count as vertices, so it runs before any pass that draws items.
const ScrimPass SCRIM_PASS_CULL = {.name = "cull",
                                   .reads = SCRIM_USE(POSED),
                                   .writes = SCRIM_USE(POSED),
                                   .is_wanted = has_set,
                                   .run = cull};
