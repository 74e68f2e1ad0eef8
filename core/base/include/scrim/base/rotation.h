/// Rotations, as unit quaternions and as bases.
#ifndef SCRIM_BASE_ROTATION_H
#define SCRIM_BASE_ROTATION_H

#include <scrim/base/vector.h>

typedef struct ScrimQuat {
    float x, y, z, w;
} ScrimQuat;

/// Where the three axes end up: the columns of a matrix. It may hold scale, shear and a mirror.
typedef struct ScrimBasis {
    ScrimVec3 x, y, z;
} ScrimBasis;

#define SCRIM_QUAT_IDENTITY ((ScrimQuat){0, 0, 0, 1})
#define SCRIM_BASIS_IDENTITY ((ScrimBasis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline float scrim_quat_dot(ScrimQuat a, ScrimQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline ScrimQuat scrim_quat_inverse(ScrimQuat rotation) {
    return (ScrimQuat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

/// Turns by `b`, then by `a`.
static inline ScrimQuat scrim_quat_multiply(ScrimQuat a, ScrimQuat b) {
    return (ScrimQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                       a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline ScrimVec3 scrim_quat_rotate(ScrimQuat rotation, ScrimVec3 vector) {
    ScrimVec3 axis = {rotation.x, rotation.y, rotation.z};
    ScrimVec3 swing = scrim_vec3_scale(scrim_vec3_cross(axis, vector), 2);
    return scrim_vec3_add(scrim_vec3_add_scaled(vector, swing, rotation.w),
                          scrim_vec3_cross(axis, swing));
}

static inline ScrimVec3 scrim_basis_apply(ScrimBasis basis, ScrimVec3 vector) {
    ScrimVec3 sum = scrim_vec3_scale(basis.x, vector.x);
    return scrim_vec3_add_scaled(scrim_vec3_add_scaled(sum, basis.y, vector.y), basis.z, vector.z);
}

static inline ScrimBasis scrim_basis_multiply(ScrimBasis a, ScrimBasis b) {
    return (ScrimBasis){scrim_basis_apply(a, b.x), scrim_basis_apply(a, b.y),
                        scrim_basis_apply(a, b.z)};
}

/// Below zero for a mirror.
static inline float scrim_basis_determinant(ScrimBasis basis) {
    return scrim_vec3_dot(basis.x, scrim_vec3_cross(basis.y, basis.z));
}

/// At length 1. A zero quaternion gives the identity.
ScrimQuat scrim_quat_normalize(ScrimQuat rotation);
ScrimQuat scrim_quat_from_axis(ScrimVec3 unit_axis, double radians);
/// Pitch, yaw and roll about X, Y and Z, composed as Ry Rx Rz.
ScrimQuat scrim_quat_from_euler(ScrimDouble3 degrees);
/// The shortest turn from one unit vector to another.
ScrimQuat scrim_quat_between(ScrimVec3 from, ScrimVec3 to);
/// Turns +Z to `forward`, with +Y as near to `up` as it can be.
ScrimQuat scrim_quat_facing(ScrimVec3 forward, ScrimVec3 up);
/// The shorter way round, at an even speed.
ScrimQuat scrim_quat_slerp(ScrimQuat from, ScrimQuat to, float share);

/// Scales along each axis, then turns.
ScrimBasis scrim_basis_make(ScrimQuat rotation, ScrimVec3 scale);
/// The lengths of the axes. A mirror shows as a negative X.
ScrimVec3 scrim_basis_scale(ScrimBasis basis);
/// What is left without that scale, and without any shear.
ScrimQuat scrim_basis_rotation(ScrimBasis basis);
/// A flat basis has no inverse, and gives the identity.
ScrimBasis scrim_basis_inverse(ScrimBasis basis);

#endif
