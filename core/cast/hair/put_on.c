/// Hair is cut for a head that is at rest on its shoulders. On a head that starts bowed or turned,
/// its rest shape would pass through the body. So the head starts at rest, and takes its pose
/// unseen.
#include "path.h"

#include <scrim/cast/hair.h>

enum { TURNING_TICKS = 24 };

/// Per second, as in the solver's own warm-up.
static const float SETTLING_DAMPING = 6;

/// The cloth's place, `share` of the way from where it is to where it starts.
static ScrimPlace place_between(ScrimPlace place, ScrimPlace start, float share) {
    ScrimQuat whole = scrim_quat_multiply(scrim_basis_rotation(start.basis),
                                          scrim_quat_inverse(scrim_basis_rotation(place.basis)));
    ScrimBasis turn =
        scrim_basis_make(scrim_quat_slerp(SCRIM_QUAT_IDENTITY, whole, share), scrim_vec3(1, 1, 1));
    return (ScrimPlace){scrim_basis_multiply(turn, place.basis),
                        scrim_double3_lerp(place.origin, start.origin, share)};
}

/// A face has one pose for all cloth, so the head's capsules stand in for it. Gives the number.
static int gather_colliders(const ScrimHairStart *start, const ScrimClothInput *input,
                            ScrimPlace place, ScrimClothCollider *colliders) {
    int count = 0;
    for (int i = 0; i < input->collider_count; i++) {
        if (i != start->face) {
            colliders[count] = input->colliders[i];
            colliders[count++].teleported = false;
        }
    }
    ScrimPlace head = scrim_place_multiply(place, scrim_affine_inverse(start->garment->offset));
    for (int i = 0; i < start->body->capsule_count; i++) {
        const ScrimBodyCapsule *capsule = &start->body->capsules[i];
        if (capsule->node == start->garment->node) {
            colliders[count++] = (ScrimClothCollider){
                .id = UINT64_MAX - (uint64_t)i,
                .shape = scrim_shape_scaled(capsule->shape, scrim_basis_scale(head.basis)),
                .position = head.origin,
                .rotation = scrim_basis_rotation(head.basis)};
        }
    }
    return count;
}

bool scrim_hair_put_on(const ScrimHairStart *start, ScrimCloth *cloth, const ScrimClothInput *input,
                       ScrimJobs *jobs, ScrimError *error) {
    ScrimClothCollider *colliders =
        scrim_allocate(input->collider_count + start->body->capsule_count, sizeof *colliders);
    if (!colliders) {
        return SCRIM_FAIL_MEMORY(error);
    }
    ScrimClothInput calm = *input;
    calm.colliders = colliders;
    calm.teleported = false;
    ScrimTaper *damping = &calm.material.damping;
    *damping = (ScrimTaper){scrim_max(damping->root, SETTLING_DAMPING),
                            scrim_max(damping->tip, SETTLING_DAMPING)};
    bool is_well = true;
    for (int tick = 0; tick <= TURNING_TICKS && is_well; tick++) {
        calm.place = place_between(input->place, start->place,
                                   1 - scrim_ramp(0, TURNING_TICKS, (float)tick));
        calm.collider_count = gather_colliders(start, input, calm.place, colliders);
        is_well = tick == 0 ? scrim_cloth_start(cloth, &calm, 0, jobs, error)
                            : scrim_cloth_step(cloth, &calm, jobs, error);
    }
    scrim_free(colliders);
    return is_well;
}
