// The worst faults of a cloth, from its geometry and not from the solver's own contacts.
#include "state.h"

/// A length that is not at least this share of its distance from the pins is lost in rounding.
static const float LEAST_LENGTH = 1e-4f;

/// As a share of the rest length; below zero if it is shorter.
static float strain(const ScrimCloth *cloth, ScrimVec3 from, ScrimVec3 to, float rest) {
    float size =
        cloth->tear_count > 0 ? scrim_max(cloth->reach, scrim_vec3_length(to)) : cloth->reach;
    return rest > LEAST_LENGTH * size ? scrim_vec3_distance(from, to) / rest - 1 : 0;
}

static float deepest(const ScrimCloth *cloth, ScrimVec3 position, float radius) {
    ScrimDouble3 point = scrim_double3_offset(cloth->anchor.origin, position);
    float depth = 0;
    for (int index = 0; index < cloth->colliders.count; index++) {
        const ScrimClothCollider *collider = &cloth->colliders.items[index];
        if (collider->surface) {
            continue;
        }
        ScrimVec3 local = scrim_quat_rotate(scrim_quat_inverse(collider->rotation),
                                            scrim_double3_relative(point, collider->position));
        float distance = scrim_shape_distance(&collider->shape, local);
        depth = scrim_max(depth, collider->is_hollow ? radius + distance : radius - distance);
    }
    return depth;
}

static void measure_point(const ScrimCloth *cloth, int strand, int row, ScrimClothMeasure *worst) {
    Makeup makeup;
    scrim_cloth_gather(cloth, POINT_FIELD(cloth, strand, row, makeup), &makeup, sizeof makeup);
    ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
    ScrimVec3 before = scrim_cloth_position(cloth, strand, row - 1);
    ScrimVec3 beside =
        scrim_cloth_position(cloth, scrim_cloth_neighbour(cloth, strand, row, 1), row);
    ScrimVec3 velocity =
        scrim_vec3_add(scrim_cloth_motion(cloth, strand, row).velocity, cloth->anchor.velocity);
    worst->stretch =
        scrim_max(worst->stretch, fabsf(strain(cloth, before, position, makeup.length)));
    worst->link_stretch =
        scrim_max(worst->link_stretch, strain(cloth, position, beside, makeup.link_length));
    worst->penetration = scrim_max(worst->penetration, deepest(cloth, position, makeup.radius));
    worst->speed = scrim_max(worst->speed, scrim_vec3_length(velocity));
}

ScrimClothMeasure scrim_cloth_measure(const ScrimCloth *cloth) {
    ScrimClothMeasure worst = {0};
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            measure_point(cloth, strand, row, &worst);
        }
    }
    for (int index = 0; index < cloth->colliders.count; index++) {
        const ScrimClothSurface *surface = cloth->colliders.items[index].surface;
        if (surface) {
            worst.penetration =
                scrim_max(worst.penetration, scrim_cloth_surface_depth(cloth, surface));
        }
    }
    worst.speed = scrim_cloth_is_asleep(cloth) ? 0 : worst.speed;
    return worst;
}
