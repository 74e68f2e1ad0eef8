/// What a frame says of its shadows.
#ifndef SCRIM_FRAME_SHADOWS_H
#define SCRIM_FRAME_SHADOWS_H

#include <scrim/model.h>

/// How one light's shadow is drawn. A zeroed one has the defaults.
typedef struct ScrimLightShadow {
    float distance; ///< Metres past which nothing is shadowed, or 0 to choose by the shot.
} ScrimLightShadow;

/// What an actor asks of the shadow maps. A zeroed one asks nothing.
typedef struct ScrimActorShadow {
    ScrimDouble3 centre; ///< Of its close-up's sphere.
    float radius;
} ScrimActorShadow;

#endif
