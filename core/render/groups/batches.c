// Cuts a set's groups into batches, and gives each its place in the stream and among the commands.
#include "groups/internal.h"

/// One work group goes through a batch, so smaller ones keep more of a GPU busy, and larger ones
/// take fewer draw calls. llvmpipe also ends a shader's loops after 65,535 turns in all.
enum { MOST_INSTANCES = 16384 };

/// A blended instance is a batch of its own, and so is sorted among all other blended things, if
/// its set or its group has no more blended ones than this.
enum { FEW_IN_A_SET = 256, FEW_IN_A_GROUP = 32 };

float scrim_largest_face(ScrimBounds box, ScrimBasis basis) {
    ScrimVec3 size = scrim_vec3_subtract(box.high, box.low);
    float x = size.x * scrim_vec3_length(basis.x), y = size.y * scrim_vec3_length(basis.y),
          z = size.z * scrim_vec3_length(basis.z);
    return scrim_max(x * y, scrim_max(y * z, z * x));
}

static ScrimSummary merge(ScrimSummary a, ScrimSummary b) {
    return (ScrimSummary){.bounds = scrim_bounds_merge(a.bounds, b.bounds),
                          .anchors = scrim_bounds_merge(a.anchors, b.anchors),
                          .least_scale = scrim_min(a.least_scale, b.least_scale),
                          .most_scale = scrim_max(a.most_scale, b.most_scale),
                          .largest_face = scrim_max(a.largest_face, b.largest_face)};
}

static ScrimSummary summarise(const ScrimGroup *group, const ScrimInstance *instance) {
    return (ScrimSummary){.bounds = scrim_affine_bounds(instance->place, group->mesh_bounds),
                          .anchors = {instance->anchor, instance->anchor},
                          .least_scale = instance->distance_scale,
                          .most_scale = instance->distance_scale,
                          .largest_face =
                              scrim_largest_face(group->mesh_bounds, instance->place.basis)};
}

static ScrimSummary summarise_run(const ScrimSet *set, int group, int first, int count) {
    ScrimSummary summary = summarise(&set->groups[group], &set->instances[first]);
    for (int index = first + 1; index < first + count; index++) {
        summary = merge(summary, summarise(&set->groups[group], &set->instances[index]));
    }
    return summary;
}

static bool is_blended(const ScrimGroup *group) {
    return group->look.material.alpha_mode == SCRIM_ALPHA_BLEND;
}

static int count_blended(const ScrimSet *set) {
    int count = 0;
    for (int group = 0; group < set->group_count; group++) {
        count += is_blended(&set->groups[group]) ? set->groups[group].instance_count : 0;
    }
    return count;
}

static bool cut_group(ScrimGroups *groups, const ScrimSet *set, int number, int most) {
    const ScrimGroup *group = &set->groups[number];
    int cluster = group->first_cluster, end = group->first_instance + group->instance_count;
    for (int first = group->first_instance; first < end; first += most) {
        int count = end - first < most ? end - first : most;
        while (scrim_cluster_end(&set->clusters[cluster]) <= first) {
            cluster++;
        }
        ScrimBatch batch = {.group = number,
                            .first_instance = first,
                            .instance_count = count,
                            .first_cluster = cluster,
                            .cluster_count = 1,
                            .summary = summarise_run(set, number, first, count)};
        while (scrim_cluster_end(&set->clusters[cluster + batch.cluster_count - 1]) <
               first + count) {
            batch.cluster_count++;
        }
        if (!SCRIM_PUSH(groups->batches, batch)) {
            return false;
        }
    }
    return true;
}

static bool cut_batches(ScrimGroups *groups, const ScrimSet *set) {
    for (int number = 0; number < set->cluster_count; number++) {
        const ScrimCluster *cluster = &set->clusters[number];
        groups->clusters.items[number] =
            summarise_run(set, cluster->group, cluster->first_instance, cluster->instance_count);
    }
    bool has_few = count_blended(set) <= FEW_IN_A_SET;
    groups->batches.count = 0;
    for (int number = 0; number < set->group_count; number++) {
        const ScrimGroup *group = &set->groups[number];
        bool is_sorted = is_blended(group) && (has_few || group->instance_count <= FEW_IN_A_GROUP);
        if (!cut_group(groups, set, number, is_sorted ? 1 : MOST_INSTANCES)) {
            return false;
        }
    }
    return true;
}

static bool share_out(ScrimGroups *groups, const ScrimSet *set) {
    int commands = 0;
    groups->slot_count = 0;
    for (int index = 0; index < groups->batches.count; index++) {
        ScrimBatch *batch = &groups->batches.items[index];
        int level_count = set->groups[batch->group].look.level_count;
        batch->first_command = commands;
        batch->first_slot = groups->slot_count;
        commands += level_count;
        groups->slot_count += level_count * batch->instance_count;
    }
    bool has_room = SCRIM_RESERVE(groups->draws, commands);
    groups->draws.count = has_room ? commands : 0;
    return has_room;
}

bool scrim_groups_arrange(ScrimGroups *groups, const ScrimSet *set) {
    if (groups->version == set->version) {
        return true;
    }
    groups->is_uploaded = false;
    for (int user = 0; user < SCRIM_SPARE_USERS; user++) {
        groups->spares[user].values.count = 0;
    }
    bool is_done = SCRIM_RESERVE(groups->clusters, set->cluster_count) &&
                   SCRIM_RESERVE(groups->seen, set->cluster_count) && cut_batches(groups, set) &&
                   share_out(groups, set);
    groups->version = is_done ? set->version : 0;
    return is_done;
}

void scrim_groups_free(ScrimGroups *groups, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_buffer_free(&groups->sources);
        scrim_gpu_buffer_free(&groups->orders);
        scrim_gpu_buffer_free(&groups->stream);
        scrim_gpu_buffer_free(&groups->commands);
        scrim_gpu_buffer_free(&groups->block);
        scrim_gpu_texture_free(&groups->occluders.texture);
    }
    for (int user = 0; user < SCRIM_SPARE_USERS; user++) {
        scrim_free(groups->spares[user].values.items);
    }
    scrim_free(groups->batches.items);
    scrim_free(groups->clusters.items);
    scrim_free(groups->draws.items);
    scrim_free(groups->seen.items);
    scrim_free(groups->runs.items);
    scrim_free(groups->words.items);
    *groups = (ScrimGroups){0};
}
