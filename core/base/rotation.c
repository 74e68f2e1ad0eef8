#include <scrim/base/exact.h>
#include <scrim/base/rotation.h>

static const ScrimVec3 X_AXIS = {1, 0, 0}, Y_AXIS = {0, 1, 0}, Z_AXIS = {0, 0, 1};

ScrimQuat scrim_quat_normalize(ScrimQuat rotation) {
    float length = sqrtf(scrim_quat_dot(rotation, rotation));
    if (!(length > 1e-18f)) {
        return SCRIM_QUAT_IDENTITY;
    }
    return (ScrimQuat){rotation.x / length, rotation.y / length, rotation.z / length,
                       rotation.w / length};
}

ScrimQuat scrim_quat_from_axis(ScrimVec3 unit_axis, double radians) {
    ScrimVec3 axis = scrim_vec3_scale(unit_axis, (float)scrim_sin(radians / 2));
    return (ScrimQuat){axis.x, axis.y, axis.z, (float)scrim_cos(radians / 2)};
}

ScrimQuat scrim_quat_from_euler(ScrimDouble3 degrees) {
    ScrimQuat pitch = scrim_quat_from_axis(X_AXIS, degrees.x * SCRIM_RADIANS_PER_DEGREE);
    ScrimQuat yaw = scrim_quat_from_axis(Y_AXIS, degrees.y * SCRIM_RADIANS_PER_DEGREE);
    ScrimQuat roll = scrim_quat_from_axis(Z_AXIS, degrees.z * SCRIM_RADIANS_PER_DEGREE);
    return scrim_quat_multiply(yaw, scrim_quat_multiply(pitch, roll));
}

ScrimQuat scrim_quat_between(ScrimVec3 from, ScrimVec3 to) {
    // The sum keeps its precision when the two are nearly opposed, which 1 + cosine does not.
    ScrimVec3 sum = scrim_vec3_add(from, to);
    float one_plus_cosine = scrim_vec3_dot(sum, sum) / 2;
    if (one_plus_cosine < 1e-12f) {
        return scrim_quat_from_axis(scrim_vec3_perpendicular(from), SCRIM_PI);
    }
    ScrimVec3 axis = scrim_vec3_cross(from, sum);
    return scrim_quat_normalize((ScrimQuat){axis.x, axis.y, axis.z, one_plus_cosine});
}

/// Of the four ways to read a rotation matrix, takes the one that divides by the most (Shepperd).
static ScrimQuat from_unit_axes(ScrimVec3 x, ScrimVec3 y, ScrimVec3 z) {
    ScrimQuat scaled;
    if (x.x + y.y + z.z > 0) {
        scaled = (ScrimQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        scaled = (ScrimQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y >= z.z) {
        scaled = (ScrimQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    } else {
        scaled = (ScrimQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    }
    return scrim_quat_normalize(scaled);
}

ScrimQuat scrim_quat_facing(ScrimVec3 forward, ScrimVec3 up) {
    ScrimVec3 z = scrim_vec3_normalize(forward, Z_AXIS);
    ScrimVec3 across = scrim_vec3_cross(scrim_vec3_normalize(up, Y_AXIS), z);
    if (!(scrim_vec3_length(across) > 1e-6f)) {
        across = fabsf(z.x) < 0.9f ? X_AXIS : Z_AXIS;
    }
    // A short cross product is not quite at right angles, so X is found again from Y.
    ScrimVec3 y = scrim_vec3_normalize(scrim_vec3_cross(z, across), Y_AXIS);
    return from_unit_axes(scrim_vec3_cross(y, z), y, z);
}

ScrimQuat scrim_quat_slerp(ScrimQuat from, ScrimQuat to, float share) {
    float cosine = scrim_quat_dot(from, to);
    float from_weight = 1 - share, to_weight = share;
    // Within a degree and a half, the chord is the arc to a float's precision.
    if (fabsf(cosine) < 0.9999f) {
        double angle = scrim_acos(fabsf(cosine));
        from_weight = (float)scrim_sin(angle * from_weight);
        to_weight = (float)scrim_sin(angle * to_weight);
    }
    to_weight = cosine < 0 ? -to_weight : to_weight;
    return scrim_quat_normalize((ScrimQuat){
        from.x * from_weight + to.x * to_weight, from.y * from_weight + to.y * to_weight,
        from.z * from_weight + to.z * to_weight, from.w * from_weight + to.w * to_weight});
}

ScrimBasis scrim_basis_make(ScrimQuat rotation, ScrimVec3 scale) {
    float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    ScrimVec3 x_axis = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    ScrimVec3 y_axis = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    ScrimVec3 z_axis = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return (ScrimBasis){scrim_vec3_scale(x_axis, scale.x), scrim_vec3_scale(y_axis, scale.y),
                        scrim_vec3_scale(z_axis, scale.z)};
}

ScrimVec3 scrim_basis_scale(ScrimBasis basis) {
    float mirror = scrim_basis_determinant(basis) < 0 ? -1.0f : 1.0f;
    return (ScrimVec3){mirror * scrim_vec3_length(basis.x), scrim_vec3_length(basis.y),
                       scrim_vec3_length(basis.z)};
}

ScrimQuat scrim_basis_rotation(ScrimBasis basis) {
    // An axis that is scaled to nothing is found from the other two.
    ScrimVec3 z = scrim_vec3_normalize(basis.z, scrim_vec3_cross(basis.x, basis.y));
    ScrimVec3 y = scrim_vec3_normalize(basis.y, scrim_vec3_cross(basis.z, basis.x));
    return scrim_quat_facing(z, y);
}

ScrimBasis scrim_basis_inverse(ScrimBasis basis) {
    float factor = 1 / scrim_basis_determinant(basis);
    if (!isfinite(factor)) {
        return SCRIM_BASIS_IDENTITY;
    }
    ScrimVec3 first = scrim_vec3_scale(scrim_vec3_cross(basis.y, basis.z), factor);
    ScrimVec3 second = scrim_vec3_scale(scrim_vec3_cross(basis.z, basis.x), factor);
    ScrimVec3 third = scrim_vec3_scale(scrim_vec3_cross(basis.x, basis.y), factor);
    return (ScrimBasis){
        {first.x, second.x, third.x}, {first.y, second.y, third.y}, {first.z, second.z, third.z}};
}
