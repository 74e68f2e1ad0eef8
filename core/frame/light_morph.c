// One lamp turning into another. Fading one out as the other comes in would take two of a tile's
// places, and two shadow maps.
#include "blend.h"

// Square metres added to a distance's square, so that a lamp on the pivot is not infinitely bright.
static const float LEAST_SQUARE = 0.05f;
// A cone that opens into a point light loses its shadow between these, since no one map holds it.
static const float WIDE_RADIANS = 1, WIDEST_RADIANS = 1.35f;

/// A lamp as it is seen from the pivot.
typedef struct Bearing {
    ScrimVec3 toward;
    float distance;
    ScrimVec3 arriving; ///< Its light at that distance.
    ScrimVec3 aim;      ///< The point on its axis that is as far from it as the pivot is.
} Bearing;

static Bearing bearing_of(const ScrimLight *light, ScrimDouble3 pivot) {
    ScrimVec3 offset = scrim_double3_relative(light->position, pivot);
    float distance = scrim_vec3_length(offset);
    return (Bearing){scrim_vec3_normalize(offset, scrim_vec3(0, 1, 0)), distance,
                     scrim_vec3_scale(light->radiance, 1 / (distance * distance + LEAST_SQUARE)),
                     scrim_vec3_add_scaled(offset, light->direction, distance)};
}

static float brightness(ScrimVec3 light) {
    return light.x + light.y + light.z;
}

ScrimVec3 scrim_direction_swing(ScrimVec3 from, ScrimVec3 to, float share) {
    ScrimQuat turn = scrim_quat_slerp(SCRIM_QUAT_IDENTITY, scrim_quat_between(from, to), share);
    return scrim_quat_rotate(turn, from);
}

/// A point light is a spot whose cone is all round, and a lamp with no shadow leaks all its light.
static ScrimLight in_common_terms(ScrimLight light) {
    if (light.type == SCRIM_LIGHT_POINT) {
        light.inner_angle = light.outer_angle = (float)SCRIM_PI;
    }
    light.leak = light.shadow ? light.leak : 1;
    return light;
}

static float nearness(float range) {
    return range > 0 ? 1 / range : 0;
}

static void morph_beam(ScrimLight *light, const ScrimLight *other, float share) {
    ScrimLight from = in_common_terms(*light), to = in_common_terms(*other);
    float closeness = scrim_lerp(nearness(from.range), nearness(to.range), share);
    light->range = nearness(closeness);
    light->inner_angle = scrim_lerp(from.inner_angle, to.inner_angle, share);
    light->outer_angle = scrim_lerp(from.outer_angle, to.outer_angle, share);
    light->leak = scrim_lerp(from.leak, to.leak, share);
    if (from.type != to.type) {
        float width = (light->outer_angle - WIDE_RADIANS) / (WIDEST_RADIANS - WIDE_RADIANS);
        light->type = SCRIM_LIGHT_SPOT;
        light->leak = scrim_lerp(light->leak, 1, scrim_clamp(width, 0, 1));
    }
    light->shadow = (from.shadow || to.shadow) && light->leak < 1;
    light->shadowing = from.shadow ? from.shadowing : to.shadowing;
    if (from.shadow && to.shadow) {
        scrim_blend_light_shadow(&light->shadowing, &to.shadowing, share);
    }
}

void scrim_light_morph(ScrimLight *light, const ScrimLight *other, ScrimDouble3 pivot,
                       float share) {
    Bearing from = bearing_of(light, pivot), to = bearing_of(other, pivot);
    float going = (1 - share) * brightness(from.arriving), coming = share * brightness(to.arriving);
    if (!(going > 0 && coming > 0)) {
        ScrimVec3 radiance = scrim_vec3_lerp(light->radiance, other->radiance, share);
        *light = coming > 0 ? *other : *light;
        light->radiance = radiance;
        return;
    }
    // Each has its way by its share of the light, so a faint lamp does not drag a bright one about.
    float moved = coming / (going + coming);
    float distance = scrim_lerp(from.distance, to.distance, moved);
    ScrimVec3 offset =
        scrim_vec3_scale(scrim_direction_swing(from.toward, to.toward, moved), distance);
    float aimed = light->type == other->type ? moved : other->type == SCRIM_LIGHT_SPOT ? 1 : 0;
    ScrimVec3 axis = scrim_vec3_subtract(scrim_vec3_lerp(from.aim, to.aim, aimed), offset);
    light->position = scrim_double3_offset(pivot, offset);
    light->direction = scrim_vec3_normalize(axis, other->direction);
    light->radiance = scrim_vec3_scale(scrim_vec3_lerp(from.arriving, to.arriving, share),
                                       distance * distance + LEAST_SQUARE);
    morph_beam(light, other, moved);
}
