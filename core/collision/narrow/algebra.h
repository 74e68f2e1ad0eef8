/// Vectors in doubles. The narrow phase works in them throughout: a scalar double costs no more
/// than a float, and its tolerances can then be far below anything that an author measures.
#ifndef SCRIM_COLLISION_ALGEBRA_H
#define SCRIM_COLLISION_ALGEBRA_H

#include <scrim/base.h>

typedef ScrimDouble3 Vector;

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline Vector widen(ScrimVec3 vector) {
    return (Vector){vector.x, vector.y, vector.z};
}

static inline Vector plus(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector times(Vector vector, double factor) {
    return (Vector){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline Vector along(Vector start, Vector step, double factor) {
    return plus(start, times(step, factor));
}

static inline Vector product(Vector a, Vector b) {
    return (Vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vector quotient(Vector a, Vector b) {
    return (Vector){a.x / b.x, a.y / b.y, a.z / b.z};
}

static inline Vector absolute(Vector vector) {
    return (Vector){fabs(vector.x), fabs(vector.y), fabs(vector.z)};
}

static inline double component(Vector vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static inline Vector unit_axis(int axis) {
    return (Vector){axis == 0, axis == 1, axis == 2};
}

static inline double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double squared(Vector vector) {
    return dot(vector, vector);
}

static inline double magnitude(Vector vector) {
    return sqrt(squared(vector));
}

static inline Vector normalized(Vector vector, Vector fallback) {
    double length = magnitude(vector);
    return length > 1e-140 ? times(vector, 1 / length) : fallback;
}

static inline Vector perpendicular(Vector vector) {
    Vector across = fabs(vector.x) > fabs(vector.z) ? (Vector){-vector.y, vector.x, 0}
                                                    : (Vector){0, -vector.z, vector.y};
    return normalized(across, unit_axis(0));
}

/// From the space of these axes to the world's, and back.
static inline Vector turned(const ScrimBasis *axes, Vector vector) {
    return along(along(times(widen(axes->x), vector.x), widen(axes->y), vector.y), widen(axes->z),
                 vector.z);
}

static inline Vector unturned(const ScrimBasis *axes, Vector vector) {
    return (Vector){dot(widen(axes->x), vector), dot(widen(axes->y), vector),
                    dot(widen(axes->z), vector)};
}

static inline bool is_within(Vector vector, double range) {
    return fabs(vector.x) <= range && fabs(vector.y) <= range && fabs(vector.z) <= range;
}

#endif
