// The device's copy of a set's instances, and the buffers that culling fills.
#include "groups/internal.h"

#include <string.h>

// As in groups/cull.comp.glsl.
typedef struct Source {
    ScrimVec4 rows[3];
    ScrimVec3 anchor;
    float distance_scale;
    ScrimVec4 spare;
} Source;

void scrim_groups_set_spares(ScrimGraph *graph, int user, const ScrimVec4 *spares,
                             uint64_t version) {
    ScrimGroups *groups = &graph->scene.groups;
    const ScrimSet *set = graph->scene.frame->set;
    struct ScrimSpares *kept = &groups->spares[user];
    int count = set && spares ? set->instance_count : 0;
    if (kept->values.count == count && (count == 0 || kept->version == version)) {
        return;
    }
    if (!SCRIM_RESERVE(kept->values, count + 1)) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    if (count > 0) {
        memcpy(kept->values.items, spares, count * sizeof *spares);
    }
    kept->values.count = count;
    kept->version = version;
    groups->is_uploaded = false;
}

static ScrimVec4 find_spare(const ScrimGroups *groups, int instance) {
    for (int user = 0; user < SCRIM_SPARE_USERS; user++) {
        const struct ScrimSpares *spares = &groups->spares[user];
        if (instance < spares->values.count && spares->values.items[instance].w != 0) {
            return spares->values.items[instance];
        }
    }
    return (ScrimVec4){0};
}

static Source make_source(const ScrimInstance *instance, ScrimVec4 spare) {
    ScrimBasis basis = instance->place.basis;
    ScrimVec3 origin = instance->place.origin;
    return (Source){.rows = {{basis.x.x, basis.y.x, basis.z.x, origin.x},
                             {basis.x.y, basis.y.y, basis.z.y, origin.y},
                             {basis.x.z, basis.y.z, basis.z.z, origin.z}},
                    .anchor = instance->anchor,
                    .distance_scale = instance->distance_scale,
                    .spare = spare};
}

void scrim_groups_upload(ScrimGroups *groups, ScrimGpu *gpu, const ScrimSet *set) {
    if (groups->is_uploaded) {
        return;
    }
    Source *sources = scrim_allocate(set->instance_count, sizeof *sources);
    if (!sources) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    for (int index = 0; index < set->instance_count; index++) {
        sources[index] = make_source(&set->instances[index], find_spare(groups, index));
    }
    scrim_gpu_buffer_fill(gpu, &groups->sources, sources, set->instance_count * sizeof *sources);
    scrim_free(sources);
    scrim_gpu_buffer_fill(gpu, &groups->stream, NULL,
                          (size_t)groups->slot_count * SCRIM_SLOT_BYTES);
    scrim_gpu_buffer_fill(gpu, &groups->commands, NULL,
                          SCRIM_TALLY_BYTES + groups->draws.count * sizeof(ScrimGpuCommand));
    groups->are_tallies_started = false;
    groups->is_uploaded = true;
}
