/// The small curves that the figure is modelled with.
#ifndef SCRIM_CAST_FIGURE_CURVES_H
#define SCRIM_CAST_FIGURE_CURVES_H

#include <scrim/base.h>

static inline float squared(float value) {
    return value * value;
}

static inline float sine(float radians) {
    return (float)scrim_sin(radians);
}

static inline float cosine(float radians) {
    return (float)scrim_cos(radians);
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
static inline float ramp(float from, float to, float value) {
    float share = scrim_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/// 1 at 0, and 0 from 1 away on either side. It leaves no trace of its edge in the shading.
static inline float bell(float value) {
    float rest = scrim_max(1 - value * value, 0);
    return rest * rest * rest;
}

/// A bell over an ellipse.
static inline float spot(ScrimVec2 at, float x, float y, float width, float height) {
    return bell(sqrtf(squared((at.x - x) / width) + squared((at.y - y) / height)));
}

/// The upper half of the unit circle, and 0 outside it.
static inline float arch(float value) {
    return sqrtf(scrim_max(1 - value * value, 0));
}

/// The lesser of two distances, rounded where they are within `blend` (Quilez's cubic minimum).
static inline float smooth_min(float a, float b, float blend) {
    float nearness = scrim_max(blend - fabsf(a - b), 0) / blend;
    return scrim_min(a, b) - nearness * nearness * nearness * blend / 6;
}

static inline float smooth_max(float a, float b, float blend) {
    return -smooth_min(-a, -b, blend);
}

/// A seeded number from 0 to 1.
static inline float scatter(int index, int seed) {
    uint32_t bits = (uint32_t)index * 0x9E3779B1U + (uint32_t)seed * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (float)(bits >> 8) / (1 << 24);
}

/// The same, eased between whole numbers.
static inline float ripple(float at, int seed) {
    float whole = floorf(at);
    return scrim_lerp(scatter((int)whole, seed), scatter((int)whole + 1, seed),
                      ramp(0, 1, at - whole));
}

/// A Catmull-Rom spline through the points, from 0 at the first to 1 at the last.
static inline ScrimVec3 spline(const ScrimVec3 *points, int count, float share) {
    float place = share * (float)(count - 1);
    int index = (int)scrim_clamp(place, 0, (float)(count - 2));
    float past = place - (float)index, rest = 1 - past;
    ScrimVec3 from = points[index], to = points[index + 1];
    ScrimVec3 before = index > 0 ? points[index - 1] : scrim_vec3_lerp(to, from, 2);
    ScrimVec3 after = index + 2 < count ? points[index + 2] : scrim_vec3_lerp(from, to, 2);
    ScrimVec3 point = scrim_vec3_lerp(from, to, past * past * (3 - 2 * past));
    point = scrim_vec3_add_scaled(point, scrim_vec3_subtract(to, before), past * rest * rest / 2);
    return scrim_vec3_add_scaled(point, scrim_vec3_subtract(from, after), past * past * rest / 2);
}

#endif
