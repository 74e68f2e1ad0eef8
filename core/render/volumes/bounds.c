#include "volumes/bounds.h"

#include <float.h>

typedef struct Ball {
    ScrimVec3 centre;
    float radius;
} Ball;

typedef struct Span {
    float low, high;
} Span;

// The least ball around a narrow cone passes through its tip and its rim. That of a wide one has
// the rim as its equator.
static Ball ball_around(const ScrimLight *lamp, ScrimVec3 position) {
    float cosine = cosf(lamp->outer_angle), sine = sinf(lamp->outer_angle);
    if (lamp->type != SCRIM_LIGHT_SPOT || cosine <= 0) {
        return (Ball){position, lamp->range};
    }
    float ahead = cosine > sine ? lamp->range / (2 * cosine) : lamp->range * cosine;
    return (Ball){scrim_vec3_add_scaled(position, lamp->direction, ahead),
                  cosine > sine ? ahead : lamp->range * sine};
}

// Where a ball lies along one axis of the picture, with a pixel to spare for the sub-samples.
static Span span_of(float aside, float ahead, float radius, float half_size, float pixel) {
    float distance = hypotf(aside, ahead), edge = atanf(half_size * (1 + pixel));
    if (distance <= radius) {
        return (Span){-1, 1};
    }
    float middle = atan2f(aside, ahead), spread = asinf(radius / distance);
    if (fabsf(middle) - spread > edge) {
        return (Span){1, -1};
    }
    return (Span){fmaxf(tanf(fmaxf(middle - spread, -edge)) / half_size - pixel, -1),
                  fminf(tanf(fminf(middle + spread, edge)) / half_size + pixel, 1)};
}

ScrimBounds scrim_volume_of_lamp(const ScrimLight *lamp, const ScrimCamera *camera,
                                 const ScrimFrustum *frustum) {
    if (lamp->radiance.x + lamp->radiance.y + lamp->radiance.z <= 0) {
        return scrim_bounds_empty();
    }
    if (lamp->range <= 0) {
        return (ScrimBounds){{-1, -1, 0}, {1, 1, FLT_MAX}};
    }
    Ball ball = ball_around(lamp, scrim_double3_relative(lamp->position, camera->position));
    float ahead = scrim_vec3_dot(ball.centre, frustum->forward);
    Span across = span_of(scrim_vec3_dot(ball.centre, frustum->right), ahead, ball.radius,
                          frustum->half_size.x, frustum->pixel_size.x);
    Span upward = span_of(scrim_vec3_dot(ball.centre, frustum->up), ahead, ball.radius,
                          frustum->half_size.y, frustum->pixel_size.y);
    if (!(across.low < across.high && upward.low < upward.high && ahead + ball.radius > 0)) {
        return scrim_bounds_empty();
    }
    return (ScrimBounds){{across.low, upward.low, ahead - ball.radius},
                         {across.high, upward.high, ahead + ball.radius}};
}
