/// The properties of lights and of the stage's environment.
#ifndef SCRIM_STAGE_LOOK_LIGHT_H
#define SCRIM_STAGE_LOOK_LIGHT_H

#include "look/shadow.h"

typedef struct LightValues {
    int type; ///< A ScrimLightType.
    ScrimDouble3 color, direction;
    double intensity, range, angle, softness;
    bool shadow, force_standard, baked;
    LightShadowValues shadowing;
} LightValues;

typedef struct SkyValues {
    double haze, stars;
    ScrimDouble3 ground;
} SkyValues;

typedef struct EnvironmentValues {
    ScrimNamedVector environment;
    double environment_intensity;
    SkyValues sky;
} EnvironmentValues;

extern const ScrimProperty SCRIM_LIGHT_PROPERTIES[], SCRIM_ENVIRONMENT_PROPERTIES[];
/// A light's rows but for its `type` and `direction`.
extern const ScrimProperty SCRIM_BEAM_PROPERTIES[];

/// It has no id yet.
ScrimLight scrim_describe_light(const LightValues *values, ScrimPlace place);

/// Whether this text of an `environment`, which may be NULL, names the procedural sky.
bool scrim_environment_is_sky(const char *name);

/// Loads the panorama that these settings name, if any, so that a bad file is told with their line.
/// `offset` is where the EnvironmentValues lie in the settings' struct.
bool scrim_environment_load(ScrimStage *stage, ScrimSettings settings, size_t offset,
                            ScrimError *error);

/// The built-in panoramas, for the `choices` of a row of type SKY.
extern const char *const SCRIM_PANORAMA_NAMES[];

/// The panorama of such a name, or of a file.
const ScrimPanorama *scrim_find_panorama(ScrimAssets *assets, const char *name, ScrimError *error);

#endif
