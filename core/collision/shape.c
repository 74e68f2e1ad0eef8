#include "narrow/narrow.h"

static ScrimVec3 unsigned_of(ScrimVec3 vector) {
    return scrim_vec3(fabsf(vector.x), fabsf(vector.y), fabsf(vector.z));
}

static float largest(ScrimVec3 vector) {
    return scrim_max(vector.x, scrim_max(vector.y, vector.z));
}

/// A normal is divided by the scale. Multiplying by the other two instead allows a scale of zero.
static ScrimVec3 scaled_normal(ScrimVec3 normal, ScrimVec3 scale) {
    ScrimVec3 cofactors = {scale.y * scale.z, scale.z * scale.x, scale.x * scale.y};
    float mirror = cofactors.x * scale.x < 0 ? -1.0f : 1.0f;
    return scrim_vec3_normalize(scrim_vec3_scale(scrim_vec3_multiply(normal, cofactors), mirror),
                                normal);
}

/// A geometry's scale of zero would count as 1.
static float chained_scale(float own, float scale) {
    float chained = (own == 0 ? 1 : own) * scale;
    return chained == 0 ? 1e-9f : chained;
}

ScrimShape scrim_shape_scaled(ScrimShape shape, ScrimVec3 scale) {
    shape.radius *= largest(unsigned_of(scale));
    shape.from = scrim_vec3_multiply(shape.from, scale);
    shape.to = scrim_vec3_multiply(shape.to, scale);
    shape.size = scrim_vec3_multiply(shape.size, unsigned_of(scale));
    shape.normal = scaled_normal(shape.normal, scale);
    shape.scale =
        scrim_vec3(chained_scale(shape.scale.x, scale.x), chained_scale(shape.scale.y, scale.y),
                   chained_scale(shape.scale.z, scale.z));
    return shape;
}

static float axis_distance(ScrimVec3 from, ScrimVec3 to, ScrimVec3 point) {
    ScrimVec3 axis = scrim_vec3_subtract(to, from), offset = scrim_vec3_subtract(point, from);
    float squared = scrim_vec3_dot(axis, axis);
    float share = squared > 0 ? scrim_clamp(scrim_vec3_dot(offset, axis) / squared, 0, 1) : 0;
    return scrim_vec3_length(scrim_vec3_add_scaled(offset, axis, -share));
}

static float box_distance(ScrimVec3 size, ScrimVec3 point) {
    ScrimVec3 beyond = scrim_vec3_add_scaled(unsigned_of(point), size, -0.5f);
    return scrim_vec3_length(scrim_vec3_max(beyond, scrim_vec3(0, 0, 0))) +
           scrim_min(largest(beyond), 0);
}

static double geometry_distance(const ScrimShape *shape, Vector point) {
    Placed placed = scrim_placed(&(ScrimSolid){.shape = *shape});
    if (shape->kind == SCRIM_SHAPE_CONVEX) {
        Convex hull = scrim_placed_convex(&placed);
        return scrim_convex_depth(&(Convex){.centre = point}, &hull).distance;
    }
    double distance = magnitude(minus(scrim_mesh_nearest(&placed, point), point));
    return scrim_mesh_holds(&placed, point) ? -distance : distance;
}

float scrim_shape_distance(const ScrimShape *shape, ScrimVec3 point) {
    switch (shape->kind) {
    case SCRIM_SHAPE_SPHERE:
        return scrim_vec3_length(point) - shape->radius;
    case SCRIM_SHAPE_CAPSULE:
        return axis_distance(shape->from, shape->to, point) - shape->radius;
    case SCRIM_SHAPE_BOX:
        return box_distance(shape->size, point);
    case SCRIM_SHAPE_PLANE:
        return scrim_vec3_dot(shape->normal, point);
    default:
        return (float)geometry_distance(shape, widen(point));
    }
}

static bool is_in_range(ScrimVec3 vector) {
    return is_within(widen(vector), SCRIM_COLLISION_RANGE);
}

static bool is_size(float size) {
    return size >= 0 && size <= SCRIM_COLLISION_RANGE;
}

/// The name of the field that is wrong, or NULL.
static const char *find_fault(const ScrimShape *shape) {
    const ScrimGeometry *geometry = shape->geometry;
    switch (shape->kind) {
    case SCRIM_SHAPE_SPHERE:
        return is_size(shape->radius) ? NULL : "radius";
    case SCRIM_SHAPE_CAPSULE:
        return !is_size(shape->radius)     ? "radius"
               : !is_in_range(shape->from) ? "from"
               : !is_in_range(shape->to)   ? "to"
                                           : NULL;
    case SCRIM_SHAPE_BOX:
        return is_size(shape->size.x) && is_size(shape->size.y) && is_size(shape->size.z) ? NULL
                                                                                          : "size";
    case SCRIM_SHAPE_PLANE:
        return is_in_range(shape->normal) && squared(widen(shape->normal)) > 0 ? NULL : "normal";
    case SCRIM_SHAPE_CONVEX:
    case SCRIM_SHAPE_MESH:
        if (!geometry || geometry->point_count < 1 ||
            (shape->kind == SCRIM_SHAPE_MESH && !geometry->tree) ||
            !is_in_range(geometry->bounds.low) || !is_in_range(geometry->bounds.high)) {
            return "geometry";
        }
        return is_in_range(shape->scale) &&
                       is_in_range(scrim_vec3_multiply(geometry->bounds.low, shape->scale)) &&
                       is_in_range(scrim_vec3_multiply(geometry->bounds.high, shape->scale))
                   ? NULL
                   : "scale";
    }
    return "kind";
}

bool scrim_solid_check(const ScrimSolid *solid, ScrimError *error) {
    const char *fault = !is_within(solid->position, SCRIM_COLLISION_RANGE) ? "position"
                        : !isfinite(scrim_quat_dot(solid->rotation, solid->rotation))
                            ? "rotation"
                            : find_fault(&solid->shape);
    return !fault ||
           SCRIM_FAIL(
               error, SCRIM_ERROR_VALUE,
               "the shape's %s is missing, is not finite, is a negative size or reaches past %g m",
               fault, SCRIM_COLLISION_RANGE);
}
