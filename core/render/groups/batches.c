// Cuts a set's groups into batches, and gives each its place in the stream and among the commands.
#include "groups/internal.h"

/// One work group goes through a batch, so smaller ones keep more of a GPU busy, and larger ones
/// take fewer draw calls. llvmpipe also ends a shader's loops after 65,535 turns in all.
enum { MOST_INSTANCES = 16384, MOST_CLUSTERS = 2048 };

/// While a set has no more blended instances than this, each is a batch, and so is sorted among all
/// other blended things.
enum { MOST_BLENDED_ALONE = 256 };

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

static ScrimSummary summarise_cluster(const ScrimSet *set, const ScrimCluster *cluster) {
    const ScrimGroup *group = &set->groups[cluster->group];
    const ScrimInstance *instances = set->instances + cluster->first_instance;
    ScrimSummary summary = summarise(group, instances);
    for (int index = 1; index < cluster->instance_count; index++) {
        summary = merge(summary, summarise(group, &instances[index]));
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

static bool add_each_instance(ScrimGroups *groups, const ScrimSet *set, int number) {
    const ScrimCluster *cluster = &set->clusters[number];
    for (int index = 0; index < cluster->instance_count; index++) {
        int instance = cluster->first_instance + index;
        ScrimBatch batch = {.group = cluster->group,
                            .first_instance = instance,
                            .instance_count = 1,
                            .first_cluster = number,
                            .cluster_count = 1,
                            .summary =
                                summarise(&set->groups[cluster->group], &set->instances[instance])};
        if (!SCRIM_PUSH(groups->batches, batch)) {
            return false;
        }
    }
    return true;
}

static bool add_cluster(ScrimGroups *groups, const ScrimSet *set, int number) {
    const ScrimCluster *cluster = &set->clusters[number];
    ScrimSummary summary = groups->clusters.items[number];
    if (number > set->groups[cluster->group].first_cluster) {
        ScrimBatch *last = &groups->batches.items[groups->batches.count - 1];
        if (last->cluster_count < MOST_CLUSTERS &&
            last->instance_count + cluster->instance_count <= MOST_INSTANCES) {
            last->instance_count += cluster->instance_count;
            last->cluster_count++;
            last->summary = merge(last->summary, summary);
            return true;
        }
    }
    ScrimBatch batch = {.group = cluster->group,
                        .first_instance = cluster->first_instance,
                        .instance_count = cluster->instance_count,
                        .first_cluster = number,
                        .cluster_count = 1,
                        .summary = summary};
    return SCRIM_PUSH(groups->batches, batch);
}

static bool cut_batches(ScrimGroups *groups, const ScrimSet *set) {
    bool blends_alone = count_blended(set) <= MOST_BLENDED_ALONE;
    groups->batches.count = 0;
    for (int number = 0; number < set->cluster_count; number++) {
        const ScrimCluster *cluster = &set->clusters[number];
        groups->clusters.items[number] = summarise_cluster(set, cluster);
        bool is_alone = blends_alone && is_blended(&set->groups[cluster->group]);
        if (!(is_alone ? add_each_instance : add_cluster)(groups, set, number)) {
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
