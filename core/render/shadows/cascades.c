#include "shadows/cascades.h"

// Metres. The last cascade reaches at least this far, however close the shot.
static const float LEAST_FIRST_REACH = 0.5f, LEAST_LAST_REACH = 30;
static const float LAST_OVER_FIRST = 25;
// A map goes this much past its reach, to leave room for the filter.
static const float MARGIN = 1.02f;
// A map's size takes this many steps to double.
static const float STEPS = 4;
// As in sun_shadow.glsl: the most texels that it reads to each side, and the share of its reach
// at which a cascade starts to fade into the next.
static const float WIDEST_BLUR = 2, FADE_START = 0.85f;
// A blended surface casts a shadow where it is at least this opaque.
static const float SOLID_ALPHA = 0.5f;

// In doubles, since the grid of texels runs from the world's origin, which may be far away.
static float nearest_texel_corner(ScrimDouble3 centre, ScrimVec3 axis, double texel) {
    double along = centre.x * axis.x + centre.y * axis.y + centre.z * axis.z;
    return (float)-remainder(along, texel);
}

static ScrimCascade fit_cascade(const ScrimCascades *cascades, ScrimDouble3 centre, float reach) {
    float half_side = exp2f(ceilf(log2f(reach * MARGIN) * STEPS) / STEPS);
    double texel = 2.0 * half_side / cascades->side;
    // The blur follows the reach and not the map, so it does not jump when the map takes a step.
    return (ScrimCascade){.reach = reach,
                          .half_side = half_side,
                          .middle = {nearest_texel_corner(centre, cascades->axes.x, texel),
                                     nearest_texel_corner(centre, cascades->axes.y, texel)},
                          .blur = WIDEST_BLUR * reach * MARGIN / half_side,
                          .nearest = INFINITY,
                          .farthest = -INFINITY};
}

ScrimCascades scrim_cascades_fit(const ScrimCamera *camera, const ScrimFrustum *frustum,
                                 ScrimVec3 sun_direction) {
    ScrimVec3 level = scrim_vec3_normalize(scrim_vec3_cross(scrim_vec3(0, 1, 0), sun_direction),
                                           scrim_vec3(1, 0, 0));
    bool is_large = scrim_min(frustum->pixel_size.x, frustum->pixel_size.y) < 2.0f / 1500;
    ScrimCascades cascades = {
        .axes = {level, scrim_vec3_cross(sun_direction, level), sun_direction},
        .centre = scrim_vec3_scale(frustum->forward, camera->subject),
        .side = is_large ? 2048 : 1024};
    float half_picture = camera->subject * scrim_max(frustum->half_size.x, frustum->half_size.y);
    float first = scrim_max(half_picture, LEAST_FIRST_REACH);
    float last =
        scrim_max(scrim_max(LAST_OVER_FIRST * first, 2 * camera->subject), LEAST_LAST_REACH);
    ScrimDouble3 centre = scrim_double3_offset(camera->position, cascades.centre);
    for (int index = 0; index < SCRIM_CASCADE_COUNT; index++) {
        float reach = first * powf(last / first, (float)index / (SCRIM_CASCADE_COUNT - 1));
        cascades.each[index] = fit_cascade(&cascades, centre, reach);
    }
    return cascades;
}

static float component(ScrimVec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// The depths at which a square column along the sunlight may pass through the box. For a ground
// kilometres wide, they are far closer together than those of its corners, and keep their
// precision.
static ScrimVec2 depths_in_column(ScrimBasis axes, float half_side, ScrimBounds bounds) {
    ScrimVec2 depths = {-scrim_bounds_reach(bounds, scrim_vec3_scale(axes.z, -1)),
                        scrim_bounds_reach(bounds, axes.z)};
    for (int axis = 0; axis < 3; axis++) {
        float along = component(axes.z, axis);
        float slack = half_side * (fabsf(component(axes.x, axis)) + fabsf(component(axes.y, axis)));
        if (fabsf(along) > 1e-6f) {
            float one = (component(bounds.low, axis) - slack) / along;
            float other = (component(bounds.high, axis) + slack) / along;
            depths.x = scrim_max(depths.x, scrim_min(one, other));
            depths.y = scrim_min(depths.y, scrim_max(one, other));
        }
    }
    return depths;
}

// How near to the centre the box comes, and how far from it the box goes, across the sunlight.
static ScrimVec2 distances_across(ScrimBasis axes, ScrimBounds bounds) {
    const ScrimVec3 sides[] = {axes.x, axes.y, scrim_vec3_scale(axes.x, -1),
                               scrim_vec3_scale(axes.y, -1)};
    ScrimVec2 distances = {0};
    for (int side = 0; side < SCRIM_COUNT(sides); side++) {
        float reach = scrim_bounds_reach(bounds, sides[side]);
        distances = (ScrimVec2){scrim_max(distances.x, -reach), scrim_max(distances.y, reach)};
    }
    return distances;
}

unsigned scrim_cascades_include(ScrimCascades *cascades, ScrimBounds bounds) {
    bounds.low = scrim_vec3_subtract(bounds.low, cascades->centre);
    bounds.high = scrim_vec3_subtract(bounds.high, cascades->centre);
    ScrimVec2 distances = distances_across(cascades->axes, bounds);
    unsigned inside = 0;
    for (int index = 0; index < SCRIM_CASCADE_COUNT; index++) {
        ScrimCascade *cascade = &cascades->each[index];
        float half_side = cascade->half_side * MARGIN;
        ScrimVec2 depths = depths_in_column(cascades->axes, half_side, bounds);
        // The middle of a map is never read, since the one before it is used there.
        float unread = index > 0 ? FADE_START * cascades->each[index - 1].reach : 0;
        unread -= half_side - cascade->half_side;
        if (distances.x <= half_side && distances.y >= unread && depths.x <= depths.y) {
            cascade->nearest = scrim_min(cascade->nearest, depths.x);
            cascade->farthest = scrim_max(cascade->farthest, depths.y);
            inside |= 1u << index;
        }
    }
    return inside;
}

ScrimVec2 scrim_cascade_depth_mapping(const ScrimCascade *cascade) {
    bool is_empty = cascade->nearest > cascade->farthest;
    float nearest = (is_empty ? 0 : cascade->nearest) - cascade->half_side;
    float farthest = (is_empty ? 0 : cascade->farthest) + cascade->half_side;
    return (ScrimVec2){1 / (farthest - nearest), -nearest / (farthest - nearest)};
}

static ScrimVec4 shadow_row(const ScrimCascades *cascades, ScrimVec3 axis, float scale,
                            float offset) {
    return scrim_matrix_row(axis, scale, offset - scale * scrim_vec3_dot(axis, cascades->centre));
}

ScrimViewBlock scrim_cascades_view(const ScrimCascades *cascades, int index) {
    const ScrimCascade *cascade = &cascades->each[index];
    ScrimVec2 depth = scrim_cascade_depth_mapping(cascade);
    float scale = 1 / cascade->half_side;
    return (ScrimViewBlock){
        .to_clip = {shadow_row(cascades, cascades->axes.x, scale, -cascade->middle.x * scale),
                    shadow_row(cascades, cascades->axes.y, scale, -cascade->middle.y * scale),
                    shadow_row(cascades, cascades->axes.z, 2 * depth.x, 2 * depth.y - 1),
                    {0, 0, 0, 1}},
        .solid_alpha = SOLID_ALPHA};
}
