/// How a point moves when only gravity, damping and the air act on it.
#ifndef SCRIM_CLOTH_DRIFT_H
#define SCRIM_CLOTH_DRIFT_H

#include "kernels/kernels.h"

SCRIM_INLINE Vector air_at(const Tick *tick, int substep, const Point *point) {
    Real share = all((float)(substep + 1) / (float)tick->substep_count);
    return add_scaled(point->air, point->air_change, share);
}

/// An implicit step, so that no rate is too high for it.
SCRIM_INLINE void find_drift(const Tick *tick, int substep, Point *point) {
    const Makeup *makeup = &point->makeup;
    Real seconds = all(tick->substep_seconds);
    Vector falling = add_scaled(point->motion.velocity, spread(tick->gravity), seconds);
    Vector carried = cross(spread(tick->parent_spin), point->position);
    Vector velocity = add_scaled(scale(falling, makeup->keep), carried, makeup->damping);
    if (tick->has_drag) {
        velocity = add_scaled(velocity, air_at(tick, substep, point), makeup->drag);
    }
    point->drift = scale(velocity, seconds);
}

/// `normal` may have any length.
SCRIM_INLINE void add_lift(const Tick *tick, int substep, Point *point, Vector normal) {
    Vector passing = subtract(air_at(tick, substep, point), point->motion.velocity);
    Real push = dot(passing, normal) / length_squared(normal);
    point->drift =
        add_scaled(point->drift, normal, push * point->makeup.lift * tick->substep_seconds);
}

SCRIM_INLINE void relieve_drift(const Tick *tick, const Guide *guide, Point *point) {
    Vector coast = scale(point->motion.velocity, all(tick->substep_seconds));
    point->drift = lerp(point->drift, coast, guide->relief);
}

#endif
