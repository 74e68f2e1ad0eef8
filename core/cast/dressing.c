/// A garment is cut for the body at rest. In another pose a limb may start on the wrong side of it,
/// and contacts would keep it there. So such limbs start in front, and slide home as it warms up.
#include <scrim/cast.h>

/// The share of the warm-up that the sliding takes.
static const float SLIDING = 0.4f;
/// Per second, as in the solver's own warm-up.
static const float SETTLING_DAMPING = 6;

/// How far a capsule reaches behind the foremost pin, in the world.
static float depth_behind(const ScrimGarment *garment, const ScrimClothInput *input,
                          const ScrimClothCollider *capsule, ScrimVec3 forward) {
    float foremost = -INFINITY;
    for (int strand = 0, first = 0; strand < garment->shape.strand_count; strand++) {
        ScrimVec3 pin = scrim_basis_apply(input->place.basis, garment->shape.points[first]);
        foremost = scrim_max(foremost, scrim_vec3_dot(pin, forward));
        first += garment->shape.point_counts[strand];
    }
    ScrimVec3 own_forward = scrim_quat_rotate(scrim_quat_inverse(capsule->rotation), forward);
    float hindmost =
        scrim_vec3_dot(scrim_double3_relative(capsule->position, input->place.origin), forward) +
        scrim_min(scrim_vec3_dot(capsule->shape.from, own_forward),
                  scrim_vec3_dot(capsule->shape.to, own_forward));
    return scrim_max(foremost - hindmost + capsule->shape.radius, 0);
}

/// Puts the body's capsules `share` of the way from their places to where they start.
static void slide_body(const ScrimGarment *garment, const ScrimClothInput *input, int body_count,
                       float share, ScrimClothCollider *colliders) {
    ScrimVec3 forward = scrim_vec3_normalize(input->place.basis.z, scrim_vec3(0, 0, 1));
    for (int i = 0; i < body_count; i++) {
        float depth = depth_behind(garment, input, &input->colliders[i], forward);
        colliders[i].position = scrim_double3_offset(input->colliders[i].position,
                                                     scrim_vec3_scale(forward, share * depth));
    }
}

bool scrim_garment_put_on(const ScrimGarment *garment, const ScrimBody *body, ScrimCloth *cloth,
                          const ScrimClothInput *input, float warm_up_seconds, ScrimJobs *jobs,
                          ScrimError *error) {
    int ticks = (int)(warm_up_seconds * SCRIM_TICKS_PER_SECOND + 0.5f);
    ScrimClothCollider *colliders = scrim_allocate(input->collider_count, sizeof *colliders);
    if (!colliders) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int i = 0; i < input->collider_count; i++) {
        colliders[i] = input->colliders[i];
        colliders[i].teleported = false;
    }
    ScrimClothInput calm = *input;
    calm.colliders = colliders;
    calm.teleported = false;
    ScrimTaper *damping = &calm.material.damping;
    *damping = (ScrimTaper){scrim_max(damping->root, SETTLING_DAMPING),
                            scrim_max(damping->tip, SETTLING_DAMPING)};
    bool is_well = true;
    for (int tick = 0; tick <= ticks && is_well; tick++) {
        float left = ticks ? scrim_max(1 - (float)tick / (SLIDING * (float)ticks), 0) : 0;
        slide_body(garment, input, body->capsule_count, left * left * (3 - 2 * left), colliders);
        is_well = tick == 0 ? scrim_cloth_start(cloth, &calm, 0, jobs, error)
                            : scrim_cloth_step(cloth, &calm, jobs, error);
    }
    scrim_free(colliders);
    return is_well;
}
