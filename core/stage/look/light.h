/// The properties of lights and of the stage's environment.
#ifndef SCRIM_STAGE_LOOK_LIGHT_H
#define SCRIM_STAGE_LOOK_LIGHT_H

#include "look/shadow.h"

typedef struct LightValues {
    int type; ///< A ScrimLightType.
    ScrimDouble3 color, direction;
    double intensity, range, angle, softness;
    bool shadow;
    LightShadowValues shadowing;
} LightValues;

typedef struct EnvironmentValues {
    ScrimNamedVector environment;
} EnvironmentValues;

extern const ScrimProperty SCRIM_LIGHT_PROPERTIES[], SCRIM_ENVIRONMENT_PROPERTIES[];

#endif
