// A wind's shape, and a lattice of short streamlines in it.
#include "air.h"
#include "easel.h"

enum { LATTICE_SIDE = 4, STREAMLINE_STEPS = 6 };
/// Metres each way from its position that are shown of a wind which has no end.
static const float SHOWN_REACH = 1;

/// What is shown of it, in its own space.
static ScrimBounds shown_bounds(const ScrimWind *wind) {
    const ScrimShape *shape = &wind->shape;
    ScrimVec3 from = {0}, to = {0};
    float margin = shape->radius;
    if (!wind->is_confined || shape->kind == SCRIM_SHAPE_PLANE) {
        margin = SHOWN_REACH;
        from = to = scrim_vec3_scale(shape->normal, wind->is_confined ? -SHOWN_REACH : 0);
    } else if (shape->kind == SCRIM_SHAPE_CAPSULE) {
        from = shape->from;
        to = shape->to;
    } else if (shape->kind == SCRIM_SHAPE_BOX) {
        margin = 0;
        from = scrim_vec3_scale(shape->size, -0.5f);
        to = scrim_vec3_scale(shape->size, 0.5f);
    } else if (shape->kind != SCRIM_SHAPE_SPHERE) {
        ScrimVec3 sizing = scrim_shape_scaled(*shape, scrim_vec3(1, 1, 1)).scale;
        margin = 0;
        from = scrim_vec3_multiply(shape->geometry->bounds.low, sizing);
        to = scrim_vec3_multiply(shape->geometry->bounds.high, sizing);
    }
    ScrimVec3 around = {margin, margin, margin};
    return (ScrimBounds){scrim_vec3_subtract(scrim_vec3_min(from, to), around),
                         scrim_vec3_add(scrim_vec3_max(from, to), around)};
}

/// Follows the air for `seconds`, by the midpoint rule, so that a vortex's arcs stay round.
static void draw_streamline(const Easel *easel, const ScrimWind *wind, ScrimVec3 point,
                            float seconds) {
    float step = seconds / STREAMLINE_STEPS, length = 0;
    for (int left = STREAMLINE_STEPS; left > 0; left--) {
        ScrimVec3 middle = scrim_vec3_add_scaled(point, scrim_wind_mean_at(wind, point), step / 2);
        ScrimVec3 next = scrim_vec3_add_scaled(point, scrim_wind_mean_at(wind, middle), step);
        float distance = scrim_vec3_distance(point, next);
        if (distance == 0) {
            return;
        }
        length += distance;
        ScrimVec3 beyond = scrim_vec3_lerp(point, next, 1.5f);
        if (left == 1 || scrim_vec3_length(scrim_wind_mean_at(wind, beyond)) == 0) {
            scrim_easel_arrow(easel, point, next, length / 5);
            return;
        }
        draw_line(easel, point, next);
        point = next;
    }
}

void scrim_wind_sketch(const ScrimWind *wind, ScrimPen pen) {
    ScrimQuat rotation = wind->is_confined ? wind->rotation : SCRIM_QUAT_IDENTITY;
    Easel own = {pen, {scrim_basis_make(rotation, scrim_vec3(1, 1, 1)), wind->position}};
    Easel world = {pen, {SCRIM_BASIS_IDENTITY, wind->position}};
    if (wind->is_confined) {
        scrim_easel_shape(&own, &wind->shape, (ScrimVec3){0}, SHOWN_REACH);
    }
    float speed = scrim_wind_speed(wind);
    if (speed == 0 || scrim_wind_is_uniform(wind)) {
        return;
    }
    ScrimBounds bounds = shown_bounds(wind);
    ScrimVec3 cell =
        scrim_vec3_scale(scrim_vec3_subtract(bounds.high, bounds.low), 1.0f / LATTICE_SIDE);
    float length = 0.45f * scrim_vec3_length(cell);
    for (int index = 0; index < LATTICE_SIDE * LATTICE_SIDE * LATTICE_SIDE; index++) {
        int column = index % LATTICE_SIDE, row = index / LATTICE_SIDE % LATTICE_SIDE,
            layer = index / (LATTICE_SIDE * LATTICE_SIDE);
        ScrimVec3 place = scrim_vec3(column + 0.5f, row + 0.5f, layer + 0.5f);
        ScrimVec3 start = scrim_vec3_add(bounds.low, scrim_vec3_multiply(cell, place));
        draw_streamline(&world, wind, scrim_quat_rotate(rotation, start), length / speed);
    }
}
