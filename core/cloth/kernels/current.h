/// The air's velocity at a point.
#ifndef SCRIM_CLOTH_CURRENT_H
#define SCRIM_CLOTH_CURRENT_H

#include "kernels/surface.h"

#include <string.h>

/// A hull with more triangles is searched one lane at a time, as a mesh is.
enum { MOST_PLANES = 512 };
/// A triangle that is thinner than this share of its length is no guide to a plane.
#define SLIVER 1e-4f

/// Places are measured from the anchor. It is digested up to its last wave, so has no padding
/// there.
struct Current {
    ScrimVec3 velocity, swirl, swirl_axis, centre;
    float outward;
    Solid bounds; ///< Its shape, or a box around its geometry.
    float inverse_falloff;
    int is_confined;
    int wave_count;
    Wave waves[WAVES_PER_WIND];
    ScrimShape shape; ///< Read only if it has geometry.
};

/// sin(2 pi turns) within 0.02, by a parabola that is bent to be smooth where its halves meet.
SCRIM_INLINE Real wave_shape(Real turns) {
    Real phase = turns - scrim_lanes_floor(turns + 0.5f);
    Real arch = phase * minus(all(8), scrim_lanes_abs(phase), all(16));
    return arch * plus(all(0.775f), scrim_lanes_abs(arch), all(0.225f));
}

SCRIM_INLINE Vector add_waves(Vector velocity, const Wave *waves, int count, Vector position) {
    for (const Wave *wave = waves; wave < waves + count; wave++) {
        Real turns = plus_dot(all(wave->phase), position, spread(wave->turns_per_metre));
        velocity = add_scaled(velocity, spread(wave->amplitude), wave_shape(turns));
    }
    return velocity;
}

/// Beneath the nearest plane of a face, or else `depth`. The shape's scale has no zero.
static inline Real depth_in_hull(const ScrimShape *shape, const Vector *point, Real depth) {
    const ScrimGeometry *hull = shape->geometry;
    ScrimVec3 shrink = {1 / shape->scale.x, 1 / shape->scale.y, 1 / shape->scale.z};
    for (int face = 0; face < hull->triangle_count; face++) {
        const int *corners = hull->triangles[face].corners;
        ScrimVec3 corner = hull->points[corners[0]];
        ScrimVec3 first = scrim_vec3_subtract(hull->points[corners[1]], corner);
        ScrimVec3 second = scrim_vec3_subtract(hull->points[corners[2]], corner);
        ScrimVec3 normal = scrim_vec3_cross(first, second);
        float size = scrim_vec3_dot(first, first) + scrim_vec3_dot(second, second);
        // Rounding can tilt a sliver's plane right through the hull.
        if (scrim_vec3_length(normal) > SLIVER * size) {
            normal = scrim_vec3_normalize(scrim_vec3_multiply(normal, shrink), (ScrimVec3){0});
            float offset = scrim_vec3_dot(normal, scrim_vec3_multiply(corner, shape->scale));
            depth = smaller(depth, minus_dot(all(offset), spread(normal), *point));
        }
    }
    return depth;
}

/// Outside, it is minus no more than the distance. Geometry is asked only within its box.
SCRIM_INLINE Real depth_in(const Current *current, Vector position) {
    Real depth = -nearest_to_point(&current->bounds, position).distance;
    if (!current->shape.geometry || !lanes_below(all(0), depth)) {
        return depth;
    }
    Vector own = apply(box_axes(&current->bounds), subtract(position, spread(current->centre)));
    if (current->shape.kind == SCRIM_SHAPE_CONVEX &&
        current->shape.geometry->triangle_count <= MOST_PLANES) {
        return depth_in_hull(&current->shape, &own, depth);
    }
    float depths[SCRIM_LANE_COUNT];
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        ScrimVec3 point = {scrim_lanes_get(&own.x, lane), scrim_lanes_get(&own.y, lane),
                           scrim_lanes_get(&own.z, lane)};
        float in_box = scrim_lanes_get(&depth, lane);
        depths[lane] = in_box > 0 ? -scrim_shape_distance(&current->shape, point) : in_box;
    }
    memcpy(&depth, depths, sizeof depth);
    return depth;
}

/// From 0 to 1, with no kink at either.
SCRIM_INLINE Real strength_at(const Current *current, Vector position) {
    if (!current->is_confined) {
        return all(1);
    }
    Real share = between(depth_in(current, position) * current->inverse_falloff, all(0), all(1));
    return share * share * minus(all(3), share, all(2));
}

/// Of length 1, but shorter within the core.
SCRIM_INLINE Vector heading_of(Vector arm) {
    return scale(arm, 1.0f / larger(length(arm), all(SCRIM_WIND_CORE)));
}

SCRIM_INLINE Vector flow_at(const Current *current, Vector position) {
    Vector arm = subtract(position, spread(current->centre)), axis = spread(current->swirl_axis);
    Vector velocity = add_scaled(spread(current->velocity), heading_of(arm), all(current->outward));
    velocity = add_cross(velocity, spread(current->swirl),
                         heading_of(subtract_scaled(arm, axis, dot(arm, axis))));
    return add_waves(velocity, current->waves, current->wave_count, position);
}

SCRIM_INLINE Vector add_currents(Vector velocity, const Air *air, Vector position) {
    for (int index = 0; index < air->current_count; index++) {
        const Current *current = &air->currents[index];
        Real strength = strength_at(current, position);
        ScrimMask inside = scrim_lanes_less(all(0), strength);
        if (scrim_mask_to_bits(inside)) {
            Vector blown = add_scaled(velocity, flow_at(current, position), strength);
            velocity = choose(inside, blown, velocity);
        }
    }
    return velocity;
}

static inline Vector sample_air(const Air *air, const Vector *position) {
    Vector velocity = add_waves(spread(air->mean), air->waves, air->wave_count, *position);
    return add_currents(velocity, air, *position);
}

#endif
