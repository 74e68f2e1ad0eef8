/// One lane, in plain C. Include <scrim/base/lanes.h> instead.
#ifndef SCRIM_BASE_LANES_SCALAR_H
#define SCRIM_BASE_LANES_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/// Gives a kernel's external symbol a name of its own for each instruction set.
#define SCRIM_KERNEL(name) name##_scalar
#define SCRIM_LANES_ISA SCRIM_ISA_SCALAR

enum { SCRIM_LANE_COUNT = 1 };
typedef float ScrimLanes;
/// Yes or no for each lane.
typedef bool ScrimMask;

SCRIM_INLINE ScrimLanes scrim_lanes_all(float value) {
    return value;
}

SCRIM_INLINE float scrim_lanes_get(const ScrimLanes *lanes, int lane) {
    return lanes[lane];
}

/// a * b + c, rounded once.
SCRIM_INLINE ScrimLanes scrim_lanes_fma(ScrimLanes a, ScrimLanes b, ScrimLanes c) {
#ifndef FP_FAST_FMAF
    // Without the instruction fmaf is slow. The product is exact in a double, and rounding the sum
    // twice goes wrong only when the first rounding lands halfway between two floats.
    union {
        double value;
        uint64_t bits;
    } sum = {(double)a * b + c};
    if (__builtin_expect((sum.bits & 0x1fffffff) != 0x10000000, 1)) {
        return (float)sum.value;
    }
#endif
    return fmaf(a, b, c);
}

/// c - a * b, rounded once.
SCRIM_INLINE ScrimLanes scrim_lanes_fnma(ScrimLanes a, ScrimLanes b, ScrimLanes c) {
    return scrim_lanes_fma(-a, b, c);
}

SCRIM_INLINE ScrimLanes scrim_lanes_sqrt(ScrimLanes value) {
    return sqrtf(value);
}

SCRIM_INLINE ScrimLanes scrim_lanes_abs(ScrimLanes value) {
    return fabsf(value);
}

SCRIM_INLINE ScrimLanes scrim_lanes_floor(ScrimLanes value) {
    return floorf(value);
}

/// This and the next give `b` if either is a NaN.
SCRIM_INLINE ScrimLanes scrim_lanes_min(ScrimLanes a, ScrimLanes b) {
    return a < b ? a : b;
}

SCRIM_INLINE ScrimLanes scrim_lanes_max(ScrimLanes a, ScrimLanes b) {
    return a > b ? a : b;
}

/// No, if either is a NaN.
SCRIM_INLINE ScrimMask scrim_lanes_less(ScrimLanes a, ScrimLanes b) {
    return a < b;
}

SCRIM_INLINE ScrimLanes scrim_lanes_select(ScrimMask mask, ScrimLanes yes, ScrimLanes no) {
    return mask ? yes : no;
}

/// Each lane takes the value of the lane after it; the last takes the first of `after`.
SCRIM_INLINE ScrimLanes scrim_lanes_next(ScrimLanes lanes, ScrimLanes after) {
    (void)lanes;
    return after;
}

/// Each lane takes the value of the lane before it; the first takes the last of `before`.
SCRIM_INLINE ScrimLanes scrim_lanes_previous(ScrimLanes before, ScrimLanes lanes) {
    (void)lanes;
    return before;
}

/// Bit n stands for lane n.
SCRIM_INLINE unsigned scrim_mask_to_bits(ScrimMask mask) {
    return mask;
}

SCRIM_INLINE ScrimMask scrim_mask_from_bits(unsigned bits) {
    return bits & 1;
}

#endif
