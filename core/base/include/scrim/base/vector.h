/// Vectors. Sums run in a fixed order, so that every build gives the same bits.
#ifndef SCRIM_BASE_VECTOR_H
#define SCRIM_BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>

typedef struct ScrimVec2 {
    float x, y;
} ScrimVec2;

typedef struct ScrimVec3 {
    float x, y, z;
} ScrimVec3;

typedef struct ScrimVec4 {
    float x, y, z, w;
} ScrimVec4;

/// For positions in the world, where floats are half a millimetre apart at 5 km.
typedef struct ScrimDouble3 {
    double x, y, z;
} ScrimDouble3;

/// A box along the axes. It is empty while `low` is above `high`.
typedef struct ScrimBounds {
    ScrimVec3 low, high;
} ScrimBounds;

static inline float scrim_min(float a, float b) {
    return a < b ? a : b;
}

static inline float scrim_max(float a, float b) {
    return a > b ? a : b;
}

static inline float scrim_clamp(float value, float low, float high) {
    return scrim_min(scrim_max(value, low), high);
}

static inline float scrim_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline ScrimVec3 scrim_vec3(float x, float y, float z) {
    return (ScrimVec3){x, y, z};
}

static inline ScrimVec3 scrim_vec3_add(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ScrimVec3 scrim_vec3_subtract(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline ScrimVec3 scrim_vec3_multiply(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline ScrimVec3 scrim_vec3_scale(ScrimVec3 vector, float factor) {
    return (ScrimVec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline ScrimVec3 scrim_vec3_add_scaled(ScrimVec3 start, ScrimVec3 step, float factor) {
    return scrim_vec3_add(start, scrim_vec3_scale(step, factor));
}

static inline ScrimVec3 scrim_vec3_lerp(ScrimVec3 from, ScrimVec3 to, float share) {
    return scrim_vec3_add_scaled(from, scrim_vec3_subtract(to, from), share);
}

static inline ScrimVec3 scrim_vec3_min(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){scrim_min(a.x, b.x), scrim_min(a.y, b.y), scrim_min(a.z, b.z)};
}

static inline ScrimVec3 scrim_vec3_max(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){scrim_max(a.x, b.x), scrim_max(a.y, b.y), scrim_max(a.z, b.z)};
}

static inline float scrim_vec3_dot(ScrimVec3 a, ScrimVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ScrimVec3 scrim_vec3_cross(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float scrim_vec3_length(ScrimVec3 vector) {
    return sqrtf(scrim_vec3_dot(vector, vector));
}

static inline float scrim_vec3_distance(ScrimVec3 a, ScrimVec3 b) {
    return scrim_vec3_length(scrim_vec3_subtract(a, b));
}

/// The vector at length 1, or `fallback` if it is too short to have a direction.
static inline ScrimVec3 scrim_vec3_normalize(ScrimVec3 vector, ScrimVec3 fallback) {
    float length = scrim_vec3_length(vector);
    return length > 1e-18f ? scrim_vec3_scale(vector, 1 / length) : fallback;
}

/// Some unit vector at right angles to `direction`.
static inline ScrimVec3 scrim_vec3_perpendicular(ScrimVec3 direction) {
    ScrimVec3 across = fabsf(direction.x) > fabsf(direction.z)
                           ? scrim_vec3(-direction.y, direction.x, 0)
                           : scrim_vec3(0, -direction.z, direction.y);
    return scrim_vec3_normalize(across, scrim_vec3(1, 0, 0));
}

static inline ScrimVec3 scrim_vec3_from_double3(ScrimDouble3 vector) {
    return (ScrimVec3){(float)vector.x, (float)vector.y, (float)vector.z};
}

static inline ScrimDouble3 scrim_double3_offset(ScrimDouble3 position, ScrimVec3 offset) {
    return (ScrimDouble3){position.x + offset.x, position.y + offset.y, position.z + offset.z};
}

/// Where `position` is as seen from `origin`.
static inline ScrimVec3 scrim_double3_relative(ScrimDouble3 position, ScrimDouble3 origin) {
    return (ScrimVec3){(float)(position.x - origin.x), (float)(position.y - origin.y),
                       (float)(position.z - origin.z)};
}

static inline ScrimDouble3 scrim_double3_lerp(ScrimDouble3 from, ScrimDouble3 to, double share) {
    return (ScrimDouble3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                          from.z + (to.z - from.z) * share};
}

static inline ScrimBounds scrim_bounds_empty(void) {
    return (ScrimBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool scrim_bounds_is_empty(ScrimBounds bounds) {
    return bounds.low.x > bounds.high.x;
}

static inline ScrimBounds scrim_bounds_include(ScrimBounds bounds, ScrimVec3 point) {
    return (ScrimBounds){scrim_vec3_min(bounds.low, point), scrim_vec3_max(bounds.high, point)};
}

static inline ScrimBounds scrim_bounds_merge(ScrimBounds a, ScrimBounds b) {
    return (ScrimBounds){scrim_vec3_min(a.low, b.low), scrim_vec3_max(a.high, b.high)};
}

static inline ScrimVec3 scrim_bounds_centre(ScrimBounds bounds) {
    return scrim_vec3_lerp(bounds.low, bounds.high, 0.5f);
}

#endif
