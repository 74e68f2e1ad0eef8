/// Light from all around, as the first nine spherical harmonics.
#ifndef SCRIM_FRAME_HARMONICS_H
#define SCRIM_FRAME_HARMONICS_H

#include <scrim/base.h>

enum { SCRIM_HARMONICS = 9 };

/// What a white matte surface shows, for each way that it can face. The terms multiply 1, x, y, z,
/// xy, yz, zx, x^2 - z^2 and 3y^2 - 1 of its normal. A zeroed one is dark.
typedef struct ScrimHarmonics {
    ScrimVec3 terms[SCRIM_HARMONICS];
} ScrimHarmonics;

/// What light of 1 from a direction adds to each term, as one of `count` even directions.
void scrim_harmonics_of_ray(ScrimVec3 direction, int count, float shares[SCRIM_HARMONICS]);
/// It can be a little below zero, unless the harmonics have been softened.
ScrimVec3 scrim_harmonics_light(const ScrimHarmonics *harmonics, ScrimVec3 normal);
void scrim_harmonics_add(ScrimHarmonics *sum, const ScrimHarmonics *harmonics, float share);
/// Nine terms overshoot behind a small bright source, and leave a ring of negative light. This
/// blurs them just enough to lift that to zero, and keeps their mean.
void scrim_harmonics_soften(ScrimHarmonics *harmonics);
/// Those that show `sides[2 * a]` along axis a, and `sides[2 * a + 1]` against it. The axes are
/// unit vectors at right angles.
ScrimHarmonics scrim_harmonics_of_sides(const ScrimVec3 axes[3], const ScrimVec3 sides[6]);

/// One of `count` directions that cover the sphere evenly.
ScrimVec3 scrim_even_direction(int index, int count);

#endif
