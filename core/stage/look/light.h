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

/// The built-in panoramas, for the `choices` of a row of type SKY.
extern const char *const SCRIM_PANORAMA_NAMES[];

/// The panorama of such a name, or of a file.
const ScrimPanorama *scrim_find_panorama(ScrimAssets *assets, const char *name, ScrimError *error);

#endif
