// The light of a set's instances. It is worked out only when the light or the set changes.
#include "groups/groups.h"
#include "passes/passes.h"
#include "skin/records.h"

enum { SIDES = 6, SPARE_USER = 1 };

static ScrimVec3 side_normal(const ScrimVec3 axes[3], int side) {
    return scrim_vec3_scale(axes[side / 2], side % 2 ? -1 : 1);
}

static ScrimHarmonics light_under(ScrimRelight *relight, const ScrimGroup *group,
                                  const ScrimInstance *instance) {
    const ScrimLightProbes *probes = relight->probes;
    ScrimProbedInstance probed = instance->number < probes->instance_count
                                     ? probes->instances[instance->number]
                                     : (ScrimProbedInstance){0};
    if (probed.mix_count == 0) {
        return scrim_relight_point(relight, SCRIM_PROPS_PROBES,
                                   scrim_place_apply(scrim_instance_place(group, instance),
                                                     scrim_bounds_centre(group->mesh_bounds)));
    }
    const ScrimProbeMix *mixes = probes->mixes + probed.first_mix;
    if (probed.mix_count == 1) {
        return scrim_relight_mix(relight, mixes);
    }
    ScrimVec3 axes[3], sides[SIDES];
    scrim_probe_axes(instance->place.basis, axes);
    for (int side = 0; side < SIDES; side++) {
        ScrimHarmonics light = scrim_relight_mix(relight, &mixes[side]);
        sides[side] = scrim_harmonics_light(&light, side_normal(axes, side));
    }
    return scrim_harmonics_of_sides(axes, sides);
}

/// By the spare of lightmaps/place.glsl: it is drawn with others that have one, but has none.
static bool lacks_lightmap(ScrimVec4 spare) {
    return spare.w != 0 && spare.z == 0;
}

static void fill(ScrimGraph *graph) {
    ScrimInstanceRecords *kept = &graph->probes.lights;
    const ScrimSet *set = graph->scene.frame->set;
    ScrimProbeRecord *records = scrim_allocate((size_t)set->number_count, sizeof *records);
    if (!records) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        for (int index = 0; index < group->instance_count; index++) {
            const ScrimInstance *instance = &set->instances[group->first_instance + index];
            records[instance->number] =
                scrim_probe_record(light_under(&graph->probes.now, group, instance), false);
        }
    }
    scrim_records_fill(graph->gpu, &kept->texture, records, set->number_count * sizeof *records);
    kept->set_version = scrim_gpu_failed(graph->gpu) ? 0 : set->version;
    scrim_free(records);
}

/// Tells each instance its number, plus 1.
static void number_instances(ScrimGraph *graph) {
    const ScrimSet *set = graph->scene.frame->set;
    ScrimVec4 *spares = scrim_allocate((size_t)set->instance_count, sizeof *spares);
    if (!spares) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    for (int index = 0; index < set->instance_count; index++) {
        spares[index].w = (float)(set->instances[index].number + 1);
    }
    scrim_groups_set_spares(graph, SPARE_USER, spares, set->version);
    graph->probes.numbered_set = scrim_gpu_failed(graph->gpu) ? 0 : set->version;
    scrim_free(spares);
}

void scrim_probes_light_instances(ScrimGraph *graph) {
    ScrimProbeState *state = &graph->probes;
    uint64_t version = graph->scene.frame->set->version;
    if (state->numbered_set != version) {
        number_instances(graph);
    }
    if (state->lights.set_version != version) {
        fill(graph);
    }
}

bool scrim_probes_light_latecomers(ScrimGraph *graph) {
    ScrimProbeState *state = &graph->probes;
    const ScrimSet *set = graph->scene.frame->set;
    const ScrimLightmapState *lightmaps = &graph->scene.lightmaps;
    if (state->searched_lightmaps != lightmaps->version) {
        state->searched_lightmaps = lightmaps->version;
        state->has_latecomers = false;
        for (int index = 0; index < set->instance_count; index++) {
            state->has_latecomers |= lacks_lightmap(lightmaps->spares[index]);
        }
    }
    if (state->has_latecomers && state->lights.set_version != set->version) {
        fill(graph);
    }
    return state->has_latecomers;
}
