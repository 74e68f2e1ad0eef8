/// A path tracer over a frame's set, lights and environment. Surfaces are matte.
///
/// Light is in the units of the `linear` view. Where a function gives *matte light*, that is what a
/// white matte surface would show: irradiance over pi. Positions are relative to the tracer's
/// origin, and directions are unit vectors. A tracer never changes, so threads can share one, and
/// each result depends on its arguments alone.
#ifndef SCRIM_BAKE_TRACER_H
#define SCRIM_BAKE_TRACER_H

#include <scrim/frame.h>
#include <scrim/frame/set.h>

typedef struct ScrimTracer ScrimTracer;

/// Bits that say where light may have started.
enum {
    SCRIM_FROM_SUNS = 1,
    SCRIM_FROM_LAMPS = 2,
    SCRIM_FROM_EMISSION = 4,
    SCRIM_FROM_ENVIRONMENT = 8,
    SCRIM_FROM_ALL = 15,
};

/// Borrows the frame, which must have a set. Light is followed over at most `bounces` surfaces.
ScrimTracer *scrim_tracer_create(const ScrimFrame *frame, int bounces, ScrimError *error);
void scrim_tracer_destroy(ScrimTracer *tracer);

ScrimDouble3 scrim_tracer_origin(const ScrimTracer *tracer);
/// Around all that it traces.
ScrimBounds scrim_tracer_bounds(const ScrimTracer *tracer);

typedef struct ScrimSurfaceHit {
    float distance;
    ScrimVec3 position;
    ScrimVec3 normal; ///< Of the triangle, on the side that the ray came from.
    ScrimVec3 albedo; ///< The share of light that it sends on.
    ScrimVec3 emission;
    int instance; ///< An index into the set's instances, and not its `number`.
    int triangle;
    /// It is the back of a one-sided surface, so the ray is inside something. That is black.
    bool is_back;
} ScrimSurfaceHit;

/// The nearest surface within `limit`, which may be INFINITY. Rays pass through holes.
bool scrim_tracer_cast(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction, float limit,
                       ScrimSurfaceHit *hit);
/// Whether there is any. It is quicker.
bool scrim_tracer_is_blocked(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction,
                             float limit);
/// A point on a surface, moved just far enough along its normal for rays to start there.
ScrimVec3 scrim_tracer_lift(ScrimVec3 position, ScrimVec3 normal);

/// The matte light that comes straight from suns and lamps to a lifted point, with hard shadows.
/// This is the part that the renderer works out for itself.
ScrimVec3 scrim_tracer_direct(const ScrimTracer *tracer, ScrimVec3 position, ScrimVec3 normal,
                              unsigned sources);

/// The radiance of the environment or the sky, without its sun.
ScrimVec3 scrim_tracer_environment(const ScrimTracer *tracer, ScrimVec3 direction);

/// One estimate of the radiance that is seen along a ray: a surface, lit in every way, or the
/// environment. It advances `random`, which may start as any seed.
ScrimVec3 scrim_tracer_radiance(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction,
                                unsigned sources, uint64_t *random);

/// Asks for the ambient light at a point: all but what scrim_tracer_direct gives.
typedef struct ScrimGather {
    ScrimVec3 position; ///< Lifted, if it is on a surface.
    ScrimVec3 normal;   ///< Zero for a point in the air, which gathers from all around.
    int sample_count;   ///< They are spread evenly, at any count.
    uint64_t seed;
    unsigned sources;
    int spent_bounces; ///< Light is followed over this many fewer surfaces.
    /// If not NULL, it is given each term of the result, and the direction toward where that came
    /// from. In the air, 4 pi times the sum of light * f(direction) is the integral of radiance *
    /// f.
    void (*receive)(void *context, ScrimVec3 direction, ScrimVec3 light);
    void *context;
} ScrimGather;

typedef struct ScrimGathered {
    ScrimVec3 light;  ///< Matte light on a surface; in the air, the mean radiance.
    float back_share; ///< Of rays that met a back. It is high inside a solid.
    float open_share; ///< Of rays that met nothing.
    float nearest;    ///< The shortest ray, or INFINITY.
} ScrimGathered;

ScrimGathered scrim_tracer_gather(const ScrimTracer *tracer, const ScrimGather *gather);

#endif
