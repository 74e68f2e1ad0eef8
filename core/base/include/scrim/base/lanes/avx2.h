/// Eight lanes, in AVX2 with FMA. Include <scrim/base/lanes.h> instead.
#ifndef SCRIM_BASE_LANES_AVX2_H
#define SCRIM_BASE_LANES_AVX2_H

#include <immintrin.h>

#define SCRIM_KERNEL(name) name##_avx2
#define SCRIM_LANES_ISA SCRIM_ISA_AVX2

enum { SCRIM_LANE_COUNT = 8 };
// Unlike __m256 this may not alias other types, so a store of one leaves the rest in registers.
typedef float ScrimLanes __attribute__((vector_size(32)));
typedef ScrimLanes ScrimMask;

SCRIM_INLINE ScrimLanes scrim_lanes_all(float value) {
    return _mm256_set1_ps(value);
}

SCRIM_INLINE float scrim_lanes_get(const ScrimLanes *lanes, int lane) {
    return (*lanes)[lane];
}

SCRIM_INLINE ScrimLanes scrim_lanes_fma(ScrimLanes a, ScrimLanes b, ScrimLanes c) {
    return _mm256_fmadd_ps(a, b, c);
}

SCRIM_INLINE ScrimLanes scrim_lanes_fnma(ScrimLanes a, ScrimLanes b, ScrimLanes c) {
    return _mm256_fnmadd_ps(a, b, c);
}

SCRIM_INLINE ScrimLanes scrim_lanes_sqrt(ScrimLanes value) {
    return _mm256_sqrt_ps(value);
}

SCRIM_INLINE ScrimLanes scrim_lanes_abs(ScrimLanes value) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), value);
}

SCRIM_INLINE ScrimLanes scrim_lanes_floor(ScrimLanes value) {
    return _mm256_floor_ps(value);
}

SCRIM_INLINE ScrimLanes scrim_lanes_min(ScrimLanes a, ScrimLanes b) {
    return _mm256_min_ps(a, b);
}

SCRIM_INLINE ScrimLanes scrim_lanes_max(ScrimLanes a, ScrimLanes b) {
    return _mm256_max_ps(a, b);
}

SCRIM_INLINE ScrimMask scrim_lanes_less(ScrimLanes a, ScrimLanes b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

SCRIM_INLINE ScrimLanes scrim_lanes_select(ScrimMask mask, ScrimLanes yes, ScrimLanes no) {
    return _mm256_blendv_ps(no, yes, mask);
}

SCRIM_INLINE ScrimLanes scrim_lanes_next(ScrimLanes lanes, ScrimLanes after) {
    return _mm256_permutevar8x32_ps(_mm256_blend_ps(lanes, after, 0x01),
                                    _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0));
}

SCRIM_INLINE ScrimLanes scrim_lanes_previous(ScrimLanes before, ScrimLanes lanes) {
    return _mm256_permutevar8x32_ps(_mm256_blend_ps(lanes, before, 0x80),
                                    _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
}

SCRIM_INLINE unsigned scrim_mask_to_bits(ScrimMask mask) {
    return (unsigned)_mm256_movemask_ps(mask);
}

/// Only a lane's sign bit is ever read from a mask.
SCRIM_INLINE ScrimMask scrim_mask_from_bits(unsigned bits) {
    __m256i to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
    return _mm256_castsi256_ps(_mm256_sllv_epi32(_mm256_set1_epi32((int)bits), to_sign));
}

#endif
