/// Covers a cloud of points on a surface with a few capsules, as tightly as it can.
#ifndef SCRIM_CAST_CAPSULE_FIT_H
#define SCRIM_CAST_CAPSULE_FIT_H

#include <scrim/collision.h>

enum { FIT_MAX_CAPSULES = 10, FIT_MAX_POINTS = 1024 };

typedef struct CapsuleFit {
    /// The first `own_count` are to be covered. The rest are the surface nearby, which the capsules
    /// need not cover and should not bulge through.
    ScrimVec3 points[FIT_MAX_POINTS];
    float covered[FIT_MAX_POINTS]; ///< From each point to capsules that are there already.
    int own_count, point_count;
    float tolerance; ///< The size of an error that matters. It sets the scale of the search.
    ScrimShape capsules[FIT_MAX_CAPSULES];
    int capsule_count;
} CapsuleFit;

/// Moves the capsules from a first guess to the best fit near it. Then it adds up to `spare_count`
/// more, while each makes the fit clearly better.
void scrim_capsules_fit(CapsuleFit *fit, int spare_count);

ScrimShape scrim_capsule_moved(ScrimShape capsule, ScrimAffine move);

#endif
