// The CPU's share of culling: which clusters a view may see, and which levels they may have. It
// looks at no instance.
#include "groups/internal.h"

/// Distances are taken to be this far off, since the device rounds them its own way.
static const float SLACK = 1.001f;

static float farthest_distance(ScrimBounds bounds, ScrimVec3 point) {
    return scrim_vec3_length(scrim_vec3_max(scrim_vec3_subtract(point, bounds.low),
                                            scrim_vec3_subtract(bounds.high, point)));
}

unsigned scrim_summary_levels(const ScrimSummary *summary, const ScrimGroup *group,
                              const ScrimCamera *camera, float coarseness) {
    ScrimVec3 eye = scrim_double3_relative(camera->position, group->origin);
    float lens = scrim_lens_distance_scale(camera->lens);
    float least = scrim_bounds_gap(summary->anchors, eye) * summary->least_scale * lens / SLACK;
    float most = farthest_distance(summary->anchors, eye) * summary->most_scale * lens * SLACK;
    unsigned levels = 0;
    float from = group->look.from;
    for (int level = 0; level < group->look.level_count; level++) {
        float until = scrim_level_end(&group->look, level, coarseness);
        levels |= (unsigned)(most >= from && least <= until) << level;
        from = scrim_max(from, until);
    }
    return levels;
}

// `sign` times one row, plus another, and pushed out by some metres.
static ScrimVec4 plane_of(ScrimVec4 row, float sign, ScrimVec4 last, float margin) {
    ScrimVec3 normal = {last.x + sign * row.x, last.y + sign * row.y, last.z + sign * row.z};
    return scrim_matrix_row(normal, 1, last.w + sign * row.w + margin * scrim_vec3_length(normal));
}

static void find_seen(ScrimScene *scene, const ScrimCullView *view) {
    float margin = scene->groups.margin;
    ScrimSetView volume = {.origin = view->origin};
    if (view->culls) {
        for (int side = 0; side < 6; side++) {
            volume.planes[volume.plane_count++] =
                plane_of(view->to_clip[side / 2], side % 2 ? 1 : -1, view->to_clip[3], margin);
        }
        volume.planes[volume.plane_count++] = plane_of((ScrimVec4){0}, 0, view->plane, margin);
        volume.potentially_visible = view->potentially_visible;
    }
    scrim_set_cull(scene->frame->set, &volume, scene->options.jobs, scene->groups.seen.items);
}

static bool add_run(ScrimGroups *groups, ScrimBatch *batch, ScrimRun run) {
    if (batch->run_count > 0) {
        ScrimRun *last = &groups->runs.items[groups->runs.count - 1];
        if (last->first + last->count == run.first) {
            last->count += run.count;
            return true;
        }
    }
    batch->run_count++;
    return SCRIM_PUSH(groups->runs, run);
}

static ScrimRun shared_run(const ScrimBatch *batch, const ScrimCluster *cluster) {
    int first = batch->first_instance, end = first + batch->instance_count;
    first = cluster->first_instance > first ? cluster->first_instance : first;
    end = scrim_cluster_end(cluster) < end ? scrim_cluster_end(cluster) : end;
    return (ScrimRun){first, end - first};
}

static bool choose_runs(ScrimScene *scene, const ScrimCullView *view, ScrimBatch *batch) {
    ScrimGroups *groups = &scene->groups;
    const ScrimSet *set = scene->frame->set;
    const ScrimGroup *group = &set->groups[batch->group];
    ScrimVec3 eye = scrim_double3_relative(scene->frame->camera.position, group->origin);
    float threshold = scrim_occluder_threshold(&scene->frustum, &group->look);
    for (int number = batch->first_cluster; number < batch->first_cluster + batch->cluster_count;
         number++) {
        if (!groups->seen.items[number]) {
            continue;
        }
        const ScrimSummary *summary =
            batch->cluster_count == 1 ? &batch->summary : &groups->clusters.items[number];
        unsigned levels =
            view->is_finest
                ? group->look.from <= 0
                : scrim_summary_levels(summary, group, &scene->frame->camera, view->coarseness);
        levels &= batch->levels;
        float gap = scrim_bounds_gap(summary->bounds, eye);
        batch->chosen |= levels;
        batch->near_levels |= summary->largest_face / threshold > gap * gap ? levels : 0;
        if (levels && !add_run(groups, batch, shared_run(batch, &set->clusters[number]))) {
            return false;
        }
    }
    return true;
}

bool scrim_groups_choose(ScrimScene *scene, const ScrimCullView *view) {
    ScrimGroups *groups = &scene->groups;
    find_seen(scene, view);
    groups->runs.count = 0;
    for (int index = 0; index < groups->batches.count; index++) {
        ScrimBatch *batch = &groups->batches.items[index];
        batch->first_run = groups->runs.count;
        batch->run_count = 0;
        batch->chosen = batch->near_levels = 0;
        if (!choose_runs(scene, view, batch)) {
            return false;
        }
    }
    return true;
}
