// Chooses the probes of each instance of the set, so that drawing need not. A large one has some
// for each side, or a wall would carry the light of the street into the room.
#include "probes/steps.h"

enum { SIDES = 6, MOST_SIDED_INSTANCES = 50000, MOST_CROSSINGS = 8 };

typedef struct Assigning {
    const ScrimBaking *baking;
    const ScrimLightProbes *probes;
    ScrimProbeMix *mixes;
} Assigning;

/// A point that looks for probes, through the surfaces of one instance.
typedef struct Eye {
    const ScrimTracer *tracer;
    ScrimVec3 position;
    int ignored; ///< Or -1.
} Eye;

static bool sees(const Eye *eye, ScrimVec3 position) {
    ScrimVec3 from = eye->position;
    for (int crossing = 0; crossing < MOST_CROSSINGS; crossing++) {
        ScrimVec3 offset = scrim_vec3_subtract(position, from);
        ScrimSurfaceHit hit;
        if (!scrim_tracer_cast(eye->tracer, from, scrim_vec3_normalize(offset, scrim_vec3(0, 1, 0)),
                               scrim_vec3_length(offset), &hit)) {
            return true;
        }
        // A back is the way out of another piece of the same prop.
        if (hit.instance != eye->ignored && !(hit.is_back && eye->ignored >= 0)) {
            return false;
        }
        from = scrim_tracer_lift(hit.position, scrim_vec3_scale(hit.normal, -1));
    }
    return false;
}

typedef struct Looking {
    const Eye *eye;
    const ScrimLightProbe *probes;
} Looking;

static float trust_if_seen(const void *context, int probe) {
    const Looking *looking = context;
    return sees(looking->eye, looking->probes[probe].position) ? 1 : 0;
}

/// `fallback` if it sees none.
static ScrimProbeMix mix_for(const ScrimLightProbes *probes, const Eye *eye,
                             const ScrimProbeMix *fallback) {
    ScrimProbeMix mix =
        scrim_probes_mix(probes, eye->position, trust_if_seen, &(Looking){eye, probes->probes});
    if (mix.shares[0] > 0) {
        return mix;
    }
    return fallback ? *fallback : scrim_probes_mix(probes, eye->position, NULL, NULL);
}

/// From the middle of an instance's box to three of its faces.
static ScrimBasis half_box(const ScrimGroup *group, const ScrimInstance *instance) {
    ScrimVec3 half =
        scrim_vec3_subtract(group->mesh_bounds.high, scrim_bounds_centre(group->mesh_bounds));
    return scrim_basis_multiply(instance->place.basis, scrim_basis_make(SCRIM_QUAT_IDENTITY, half));
}

static float reach_along(ScrimBasis box, ScrimVec3 axis) {
    return fabsf(scrim_vec3_dot(box.x, axis)) + fabsf(scrim_vec3_dot(box.y, axis)) +
           fabsf(scrim_vec3_dot(box.z, axis));
}

static void assign_instance(const Assigning *assigning, const ScrimGroup *group, int index) {
    static const float STANDOFF = 0.1f; // Metres.
    const ScrimLightProbes *probes = assigning->probes;
    const ScrimInstance *instance = &assigning->baking->frame->set->instances[index];
    ScrimProbedInstance probed = probes->instances[instance->number];
    ScrimDouble3 middle = scrim_place_apply(scrim_instance_place(group, instance),
                                            scrim_bounds_centre(group->mesh_bounds));
    Eye eye = {assigning->baking->tracer, scrim_double3_relative(middle, probes->origin), index};
    ScrimProbeMix central = mix_for(probes, &eye, NULL);
    ScrimVec3 axes[3];
    scrim_probe_axes(instance->place.basis, axes);
    for (int side = 0; side < probed.mix_count; side++) {
        ScrimVec3 axis = scrim_vec3_scale(axes[side / 2], side % 2 ? -1 : 1);
        float reach = reach_along(half_box(group, instance), axis) + STANDOFF;
        Eye outside = {eye.tracer, scrim_vec3_add_scaled(eye.position, axis, reach), -1};
        bool is_open = probed.mix_count == SIDES && sees(&eye, outside.position);
        assigning->mixes[probed.first_mix + side] =
            is_open ? mix_for(probes, &outside, &central) : central;
    }
}

enum { INSTANCES_A_JOB = 64 };

static void assign_instances(void *context, int job) {
    const Assigning *assigning = context;
    const ScrimSet *set = assigning->baking->frame->set;
    const ScrimGroup *group = set->groups;
    int first = job * INSTANCES_A_JOB;
    for (int index = first; index < first + INSTANCES_A_JOB && index < set->instance_count;
         index++) {
        while (index >= group->first_instance + group->instance_count) {
            group++;
        }
        assign_instance(assigning, group, index);
    }
}

/// Gives each instance its run of mixes, and gives their count.
static int share_out(const ScrimSet *set, float least_sided, ScrimProbedInstance *instances) {
    int mix_count = 0, sided_count = 0;
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        for (int index = 0; index < group->instance_count; index++) {
            const ScrimInstance *instance = &set->instances[group->first_instance + index];
            ScrimBasis box = half_box(group, instance);
            float longest =
                2 * scrim_max(scrim_max(scrim_vec3_length(box.x), scrim_vec3_length(box.y)),
                              scrim_vec3_length(box.z));
            bool is_sided = longest >= least_sided && sided_count++ < MOST_SIDED_INSTANCES;
            instances[instance->number] = (ScrimProbedInstance){mix_count, is_sided ? SIDES : 1};
            mix_count += instances[instance->number].mix_count;
        }
    }
    return mix_count;
}

bool scrim_probes_assign(const ScrimBaking *baking, ScrimLightProbes *probes, ScrimError *error) {
    const ScrimSet *set = baking->frame->set;
    ScrimProbedInstance *instances =
        SCRIM_NEW(baking->arena, ScrimProbedInstance, set->number_count);
    if (!instances) {
        return SCRIM_FAIL_MEMORY(error);
    }
    probes->instances = instances;
    probes->instance_count = set->number_count;
    probes->mix_count = share_out(set, baking->settings.probe_spacing, instances);
    Assigning assigning = {baking, probes,
                           SCRIM_NEW(baking->arena, ScrimProbeMix, probes->mix_count)};
    probes->mixes = assigning.mixes;
    return (assigning.mixes || SCRIM_FAIL_MEMORY(error)) &&
           scrim_baking_run(baking, "props' probes", set->instance_count / INSTANCES_A_JOB + 1,
                            assign_instances, &assigning, error);
}
