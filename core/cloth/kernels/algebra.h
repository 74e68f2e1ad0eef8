/// Vectors, rotations and small matrices over lanes.
#ifndef SCRIM_CLOTH_ALGEBRA_H
#define SCRIM_CLOTH_ALGEBRA_H

#include "point.h"

/// Added to a squared length before it divides.
#define TINY 1e-24f

#define ALL_LANES ((1u << SCRIM_LANE_COUNT) - 1)

typedef struct Matrix {
    Vector x, y, z; ///< Rows.
} Matrix;

SCRIM_INLINE Real all(float value) {
    return scrim_lanes_all(value);
}

/// base + a * b
SCRIM_INLINE Real plus(Real base, Real a, Real b) {
    return scrim_lanes_fma(a, b, base);
}

/// base - a * b
SCRIM_INLINE Real minus(Real base, Real a, Real b) {
    return scrim_lanes_fnma(a, b, base);
}

SCRIM_INLINE Real smaller(Real a, Real b) {
    return scrim_lanes_min(a, b);
}

SCRIM_INLINE Real larger(Real a, Real b) {
    return scrim_lanes_max(a, b);
}

SCRIM_INLINE Real between(Real value, Real low, Real high) {
    return smaller(larger(value, low), high);
}

/// A bit for each lane in which a < b.
SCRIM_INLINE unsigned lanes_below(Real a, Real b) {
    return scrim_mask_to_bits(scrim_lanes_less(a, b));
}

/// The value in these lanes, and zero in the others.
SCRIM_INLINE Real only_in(unsigned lanes, Real value) {
    return scrim_lanes_select(scrim_mask_from_bits(lanes), value, all(0));
}

SCRIM_INLINE Real sign_of(Real value) {
    return scrim_lanes_select(scrim_lanes_less(value, all(0)), all(-1), all(1));
}

SCRIM_INLINE Vector spread(ScrimVec3 vector) {
    return (Vector){all(vector.x), all(vector.y), all(vector.z)};
}

SCRIM_INLINE Vector zero_vector(void) {
    return (Vector){all(0), all(0), all(0)};
}

SCRIM_INLINE Vector choose(ScrimMask mask, Vector yes, Vector no) {
    return (Vector){scrim_lanes_select(mask, yes.x, no.x), scrim_lanes_select(mask, yes.y, no.y),
                    scrim_lanes_select(mask, yes.z, no.z)};
}

SCRIM_INLINE Vector add(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

SCRIM_INLINE Vector subtract(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

SCRIM_INLINE Vector multiply(Vector a, Vector b) {
    return (Vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

SCRIM_INLINE Vector scale(Vector vector, Real factor) {
    return (Vector){vector.x * factor, vector.y * factor, vector.z * factor};
}

SCRIM_INLINE Vector add_scaled(Vector base, Vector step, Real factor) {
    return (Vector){plus(base.x, step.x, factor), plus(base.y, step.y, factor),
                    plus(base.z, step.z, factor)};
}

SCRIM_INLINE Vector subtract_scaled(Vector base, Vector step, Real factor) {
    return (Vector){minus(base.x, step.x, factor), minus(base.y, step.y, factor),
                    minus(base.z, step.z, factor)};
}

SCRIM_INLINE Vector lerp(Vector from, Vector to, Real share) {
    return add_scaled(from, subtract(to, from), share);
}

SCRIM_INLINE Real dot(Vector a, Vector b) {
    return plus(plus(a.x * b.x, a.y, b.y), a.z, b.z);
}

SCRIM_INLINE Real plus_dot(Real base, Vector a, Vector b) {
    return plus(plus(plus(base, a.x, b.x), a.y, b.y), a.z, b.z);
}

SCRIM_INLINE Real minus_dot(Real base, Vector a, Vector b) {
    return minus(minus(minus(base, a.x, b.x), a.y, b.y), a.z, b.z);
}

/// Never zero.
SCRIM_INLINE Real length_squared(Vector vector) {
    return plus_dot(all(TINY), vector, vector);
}

SCRIM_INLINE Real length(Vector vector) {
    return scrim_lanes_sqrt(length_squared(vector));
}

SCRIM_INLINE Vector cross(Vector a, Vector b) {
    return (Vector){minus(a.y * b.z, a.z, b.y), minus(a.z * b.x, a.x, b.z),
                    minus(a.x * b.y, a.y, b.x)};
}

SCRIM_INLINE Vector add_cross(Vector base, Vector a, Vector b) {
    return (Vector){minus(plus(base.x, a.y, b.z), a.z, b.y),
                    minus(plus(base.y, a.z, b.x), a.x, b.z),
                    minus(plus(base.z, a.x, b.y), a.y, b.x)};
}

SCRIM_INLINE Matrix unfold(Symmetric m) {
    return (Matrix){{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
}

/// Keeps the upper triangle. The compiler then drops the work that made the rest.
SCRIM_INLINE Symmetric fold(Matrix m) {
    return (Symmetric){m.x.x, m.x.y, m.x.z, m.y.y, m.y.z, m.z.z};
}

SCRIM_INLINE Matrix transpose(Matrix m) {
    return (Matrix){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

SCRIM_INLINE Vector apply(Matrix m, Vector v) {
    return (Vector){dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

SCRIM_INLINE Vector add_applied(Vector base, Matrix m, Vector v) {
    return (Vector){plus_dot(base.x, m.x, v), plus_dot(base.y, m.y, v), plus_dot(base.z, m.z, v)};
}

SCRIM_INLINE Vector subtract_applied(Vector base, Matrix m, Vector v) {
    return (Vector){minus_dot(base.x, m.x, v), minus_dot(base.y, m.y, v),
                    minus_dot(base.z, m.z, v)};
}

/// base + a b'
SCRIM_INLINE Matrix add_outer(Matrix base, Vector a, Vector b) {
    return (Matrix){add_scaled(base.x, b, a.x), add_scaled(base.y, b, a.y),
                    add_scaled(base.z, b, a.z)};
}

/// base + weight v v'
SCRIM_INLINE Symmetric add_square(Symmetric base, Vector v, Real weight) {
    return fold(add_outer(unfold(base), scale(v, weight), v));
}

SCRIM_INLINE Symmetric add_diagonal(Symmetric m, Real value) {
    return (Symmetric){m.xx + value, m.xy, m.xz, m.yy + value, m.yz, m.zz + value};
}

SCRIM_INLINE Symmetric add_symmetric(Symmetric a, Symmetric b) {
    return (Symmetric){a.xx + b.xx, a.xy + b.xy, a.xz + b.xz,
                       a.yy + b.yy, a.yz + b.yz, a.zz + b.zz};
}

SCRIM_INLINE Vector axis_part(Rotation q) {
    return (Vector){q.x, q.y, q.z};
}

SCRIM_INLINE Rotation make_rotation(Vector axis, Real w) {
    return (Rotation){axis.x, axis.y, axis.z, w};
}

SCRIM_INLINE Real rotation_dot(Rotation a, Rotation b) {
    return plus_dot(a.w * b.w, axis_part(a), axis_part(b));
}

SCRIM_INLINE Rotation scale_rotation(Rotation q, Real factor) {
    return make_rotation(scale(axis_part(q), factor), q.w * factor);
}

SCRIM_INLINE Rotation normalize(Rotation q, Real *factor) {
    *factor = 1.0f / scrim_lanes_sqrt(rotation_dot(q, q));
    return scale_rotation(q, *factor);
}

SCRIM_INLINE Rotation choose_rotation(ScrimMask mask, Rotation yes, Rotation no) {
    return make_rotation(choose(mask, axis_part(yes), axis_part(no)),
                         scrim_lanes_select(mask, yes.w, no.w));
}

SCRIM_INLINE Vector rotate(Rotation q, Vector v) {
    Vector twice = scale(cross(axis_part(q), v), all(2));
    return add_cross(add_scaled(v, twice, q.w), axis_part(q), twice);
}

/// a + b * weight, with b on a's side of the sphere. It is not of length 1.
SCRIM_INLINE Rotation mix_rotations(Rotation a, Rotation b, Real weight) {
    Real signed_weight = weight * sign_of(rotation_dot(a, b));
    return make_rotation(add_scaled(axis_part(a), axis_part(b), signed_weight),
                         plus(a.w, b.w, signed_weight));
}

/// Turns by `b`, then by `a`.
SCRIM_INLINE Rotation compose(Rotation a, Rotation b) {
    Vector u = axis_part(a), v = axis_part(b);
    return make_rotation(add_cross(add_scaled(scale(u, b.w), v, a.w), u, v),
                         minus_dot(a.w * b.w, u, v));
}

/// The frame's y axis, times the squared length of `q`.
SCRIM_INLINE Vector y_axis(Rotation q) {
    return (Vector){minus(q.x * q.y, q.z, q.w) * 2.0f,
                    minus(minus(plus(q.w * q.w, q.y, q.y), q.x, q.x), q.z, q.z),
                    plus(q.y * q.z, q.x, q.w) * 2.0f};
}

/// The frame's z axis, times `size` and the squared length of `q`.
SCRIM_INLINE Vector z_axis(Rotation q, Real size) {
    Real twice = size + size;
    return (Vector){plus(q.x * q.z, q.y, q.w) * twice, minus(q.y * q.z, q.x, q.w) * twice,
                    minus(minus(plus(q.w * q.w, q.z, q.z), q.x, q.x), q.y, q.y) * size};
}

#endif
