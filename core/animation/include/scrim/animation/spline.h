/// A smooth curve through points, which can be walked by distance.
#ifndef SCRIM_ANIMATION_SPLINE_H
#define SCRIM_ANIMATION_SPLINE_H

#include <scrim/base.h>

typedef struct ScrimSpline ScrimSpline;

typedef struct ScrimSplinePoint {
    ScrimDouble3 position;
    ScrimVec3 heading; ///< A unit vector, or zero if the curve has no length.
} ScrimSplinePoint;

/// With room for this many points, or NULL when memory runs out.
ScrimSpline *scrim_spline_create(int capacity, ScrimArena *arena);
/// Lays it through one point or more. A loop that ends where it starts has no corner there.
void scrim_spline_fit(ScrimSpline *spline, const ScrimDouble3 *points, int count);
/// The point that lies this share of its length along it.
ScrimSplinePoint scrim_spline_at(const ScrimSpline *spline, double share);

#endif
