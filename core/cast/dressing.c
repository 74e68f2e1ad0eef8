/// A garment is cut for the body at rest. In another pose a limb may start on the wrong side of it,
/// and contacts would keep it there. So the body starts at rest, and takes its pose in the warm-up.
#include <scrim/cast.h>

/// The share of the warm-up that the move takes.
static const float MOVING = 0.4f;
/// Per second, as in the solver's own warm-up.
static const float SETTLING_DAMPING = 6;

/// Puts the body's capsules `share` of the way from their pose back to rest.
static void unpose_body(const ScrimGarment *garment, const ScrimBody *body,
                        const ScrimClothInput *input, float share, ScrimClothCollider *colliders) {
    for (int i = 0; garment->rest_nodes && i < body->capsule_count; i++) {
        ScrimPlace rest =
            scrim_place_multiply(input->place, garment->rest_nodes[body->capsules[i].node]);
        colliders[i].position =
            scrim_double3_lerp(input->colliders[i].position, rest.origin, share);
        colliders[i].rotation =
            scrim_quat_slerp(input->colliders[i].rotation, scrim_basis_rotation(rest.basis), share);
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
        float left = ticks ? scrim_max(1 - (float)tick / (MOVING * (float)ticks), 0) : 0;
        unpose_body(garment, body, input, left * left * (3 - 2 * left), colliders);
        is_well = tick == 0 ? scrim_cloth_start(cloth, &calm, 0, jobs, error)
                            : scrim_cloth_step(cloth, &calm, jobs, error);
    }
    scrim_free(colliders);
    return is_well;
}
