/// What a frame says of its shadows.
#ifndef SCRIM_FRAME_SHADOWS_H
#define SCRIM_FRAME_SHADOWS_H

#include <scrim/model.h>

/// How one light's shadow is drawn. A zeroed one has hard edges, and leaves the rest to the shot.
typedef struct ScrimLightShadow {
    float distance; ///< Metres from the camera past which nothing is shadowed, or 0.
    float softness; ///< How wide a sun looks, in radians.
    float radius;   ///< Of a point or a spot, in metres.
    /// Each pixel's bias is kept between these, in metres. A limit of 0 is none.
    float bias, bias_limit;
} ScrimLightShadow;

typedef struct ScrimShadowSphere {
    ScrimDouble3 centre;
    float radius; ///< 0 for no sphere.
} ScrimShadowSphere;

/// A map that replaces one light's shadow within a sphere.
typedef struct ScrimCloseup {
    ScrimShadowSphere sphere;
    uint64_t light; ///< Its id, or 0 for the first sun.
    /// Metres from the centre to where the map starts and ends, along the light. 0 is no limit.
    float near, far;
    float distance; ///< From the camera to the centre, past which it is not used; or 0.
    float softness, bias, bias_limit; ///< As a light's. Below 0, each is the light's own.
} ScrimCloseup;

/// What an actor asks of the shadow maps. A zeroed one asks nothing.
typedef struct ScrimActorShadow {
    ScrimCloseup closeup;
    /// A map of the first sun's shadow, for wherever it is finer than the cascades.
    ScrimShadowSphere body;
} ScrimActorShadow;

#endif
