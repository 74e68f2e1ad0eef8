#include "shadows/maps.h"

// The widest blur's radius, as a share of the reach. An outer cascade's is far wider in metres.
static const float WIDEST_BLUR = 0.1f, WIDEST_OUTER_BLUR = 0.04f;
// A tile has this many more texels at each edge, for a receiver's step off its surface.
static const int SPARE_TEXELS = 4;
// A sun's map takes this many steps to double in size.
static const float STEPS = 4;
// A lamp's near plane is a whole number of these parts of a metre.
static const float NEAR_STEPS = 2048;
// Metres.
static const float NO_LIMIT = 1e9f, LEAST_LAMP_RADIUS = 0.01f;

ScrimShadowMap scrim_map_make(const ScrimLight *light, ScrimMapKind kind, ScrimVec3 direction) {
    const ScrimLightShadow *asked = &light->shadowing;
    bool is_lamp = light->type != SCRIM_LIGHT_SUN;
    ScrimVec3 level =
        scrim_vec3_normalize(scrim_vec3_cross(scrim_vec3(0, 1, 0), direction), scrim_vec3(1, 0, 0));
    return (ScrimShadowMap){.kind = kind,
                            .is_lamp = is_lamp,
                            .origin = light->position,
                            .axes = {level, scrim_vec3_cross(direction, level), direction},
                            .near =
                                is_lamp ? scrim_max(asked->radius, LEAST_LAMP_RADIUS) : -NO_LIMIT,
                            .far = is_lamp && light->range > 0 ? light->range : NO_LIMIT,
                            .strength = 1,
                            .fade_start = SCRIM_MAP_FADE_START,
                            .spread = is_lamp ? asked->radius : tanf(asked->softness / 2),
                            .bias = asked->bias,
                            .bias_limit = asked->bias_limit > 0 ? asked->bias_limit : NO_LIMIT};
}

float scrim_map_widest_blur(const ScrimShadowMap *map) {
    return (map->inner_reach > 0 ? WIDEST_OUTER_BLUR : WIDEST_BLUR) * map->reach;
}

// In doubles, since the grid of texels runs from the world's origin, which may be far away.
static ScrimDouble3 snap_along(ScrimDouble3 point, ScrimVec3 axis, double texel) {
    double past = remainder(point.x * axis.x + point.y * axis.y + point.z * axis.z, texel);
    return scrim_double3_offset(point, scrim_vec3_scale(axis, (float)-past));
}

void scrim_map_fit(ScrimShadowMap *map) {
    float side = (float)map->tile.side;
    map->half_side =
        (map->reach + scrim_map_widest_blur(map)) * side / (side - 2.0f * SPARE_TEXELS);
    map->middle = map->origin;
    map->nearest = INFINITY;
    map->farthest = -INFINITY;
    if (!map->is_lamp) {
        map->half_side = exp2f(ceilf(log2f(map->half_side) * STEPS) / STEPS);
        double texel = 2.0 * map->half_side / side;
        map->middle = snap_along(snap_along(map->origin, map->axes.x, texel), map->axes.y, texel);
    }
}

static float component(ScrimVec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// The depths at which a square column along the light may pass through the box. For a ground
// kilometres wide, they are far closer together than those of its corners, and keep their
// precision.
static ScrimVec2 depths_in_column(const ScrimShadowMap *map, ScrimBounds bounds, ScrimVec2 depths) {
    ScrimBasis axes = map->axes;
    for (int axis = 0; axis < 3; axis++) {
        float along = component(axes.z, axis);
        float slack =
            map->half_side * (fabsf(component(axes.x, axis)) + fabsf(component(axes.y, axis)));
        if (fabsf(along) > 1e-6f) {
            float one = (component(bounds.low, axis) - slack) / along;
            float other = (component(bounds.high, axis) + slack) / along;
            depths.x = scrim_max(depths.x, scrim_min(one, other));
            depths.y = scrim_min(depths.y, scrim_max(one, other));
        }
    }
    return depths;
}

static bool is_within_sides(const ScrimShadowMap *map, ScrimBounds bounds) {
    ScrimVec3 flare = scrim_vec3_scale(map->axes.z, map->is_lamp ? map->half_side : 0);
    for (int side = 0; side < 4; side++) {
        ScrimVec3 inward =
            scrim_vec3_add_scaled(flare, side < 2 ? map->axes.x : map->axes.y, side % 2 ? 1 : -1);
        if (scrim_bounds_reach(bounds, inward) < (map->is_lamp ? 0 : -map->half_side)) {
            return false;
        }
    }
    return true;
}

float scrim_map_filter_reach(const ScrimShadowMap *map) {
    float texel = 2 * map->half_side / (float)map->tile.side;
    return scrim_map_widest_blur(map) + (float)(SPARE_TEXELS + 1) * texel;
}

float scrim_map_unread_reach(const ScrimShadowMap *map) {
    return SCRIM_MAP_FADE_START * map->inner_reach - scrim_map_filter_reach(map);
}

static bool is_unread(const ScrimShadowMap *map, ScrimBounds bounds) {
    float unread = scrim_map_unread_reach(map);
    for (int side = 0; side < 4; side++) {
        ScrimVec3 outward =
            scrim_vec3_scale(side < 2 ? map->axes.x : map->axes.y, side % 2 ? 1 : -1);
        if (scrim_bounds_reach(bounds, outward) >= unread) {
            return false;
        }
    }
    return true;
}

bool scrim_map_include(ScrimShadowMap *map, ScrimBounds bounds, ScrimDouble3 camera, bool is_kept) {
    ScrimVec3 middle = scrim_double3_relative(map->middle, camera);
    bounds.low = scrim_vec3_subtract(bounds.low, middle);
    bounds.high = scrim_vec3_subtract(bounds.high, middle);
    // Nothing past the last receiver can shadow it.
    float last = scrim_map_last_receiver(map);
    ScrimVec2 depths = {
        scrim_max(-scrim_bounds_reach(bounds, scrim_vec3_scale(map->axes.z, -1)), map->near),
        scrim_min(scrim_bounds_reach(bounds, map->axes.z), last)};
    if (!map->is_lamp) {
        depths = depths_in_column(map, bounds, depths);
    }
    if (depths.x > depths.y || !is_within_sides(map, bounds) ||
        (!is_kept && is_unread(map, bounds))) {
        return false;
    }
    map->nearest = scrim_min(map->nearest, depths.x);
    map->farthest = scrim_max(map->farthest, depths.y);
    return true;
}

ScrimVec2 scrim_map_depth_mapping(const ScrimShadowMap *map) {
    if (map->is_lamp) {
        // With no far plane and a round near one, a vertex's z is just its w less a round number,
        // and is not rounded apart from it. That would give a ground kilometres wide acne.
        return (ScrimVec2){floorf(map->near * NEAR_STEPS) / NEAR_STEPS, 1};
    }
    bool is_empty = map->nearest > map->farthest;
    float first = scrim_max((is_empty ? 0 : map->nearest) - map->half_side, map->near);
    float last = (is_empty ? 0 : map->farthest) + map->half_side;
    return (ScrimVec2){1 / (last - first), -first / (last - first)};
}

void scrim_map_project(const ScrimShadowMap *map, ScrimVec4 rows[4]) {
    ScrimVec2 depth = scrim_map_depth_mapping(map);
    rows[0] = scrim_matrix_row(map->axes.x, 1 / map->half_side, 0);
    rows[1] = scrim_matrix_row(map->axes.y, 1 / map->half_side, 0);
    if (map->is_lamp) {
        rows[2] = scrim_matrix_row(map->axes.z, 2 * depth.y - 1, -2 * depth.x);
        rows[3] = scrim_matrix_row(map->axes.z, 1, 0);
    } else {
        rows[2] = scrim_matrix_row(map->axes.z, 2 * depth.x, 2 * depth.y - 1);
        rows[3] = (ScrimVec4){0, 0, 0, 1};
    }
}
