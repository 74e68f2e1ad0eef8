#include <scrim/collision.h>

static ScrimVec3 absolute(ScrimVec3 vector) {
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

ScrimShape scrim_shape_scaled(ScrimShape shape, ScrimVec3 scale) {
    shape.radius *= largest(absolute(scale));
    shape.from = scrim_vec3_multiply(shape.from, scale);
    shape.to = scrim_vec3_multiply(shape.to, scale);
    shape.size = scrim_vec3_multiply(shape.size, absolute(scale));
    shape.normal = scaled_normal(shape.normal, scale);
    return shape;
}

static float axis_distance(ScrimVec3 from, ScrimVec3 to, ScrimVec3 point) {
    ScrimVec3 axis = scrim_vec3_subtract(to, from), offset = scrim_vec3_subtract(point, from);
    float squared = scrim_vec3_dot(axis, axis);
    float share = squared > 0 ? scrim_clamp(scrim_vec3_dot(offset, axis) / squared, 0, 1) : 0;
    return scrim_vec3_length(scrim_vec3_add_scaled(offset, axis, -share));
}

static float box_distance(ScrimVec3 size, ScrimVec3 point) {
    ScrimVec3 beyond = scrim_vec3_add_scaled(absolute(point), size, -0.5f);
    return scrim_vec3_length(scrim_vec3_max(beyond, scrim_vec3(0, 0, 0))) +
           scrim_min(largest(beyond), 0);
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
        break;
    }
    return scrim_vec3_dot(shape->normal, point);
}
