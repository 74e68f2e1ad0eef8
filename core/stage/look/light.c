#include "internal.h"

#include <string.h>

const char *const SCRIM_PANORAMA_NAMES[] = {"studio", NULL};

static const char *const ENVIRONMENT_NAMES[] = {"sky", "studio", NULL};
static const char *const LIGHT_NAMES[] = {"sun", "point", "spot", NULL};

const ScrimProperty SCRIM_BEAM_PROPERTIES[] = {
    SCRIM_PROPERTY(LightValues, color, COLOR, "Its colour.", ANY_BRIGHTNESS, .initial = {1, 1, 1}),
    SCRIM_PROPERTY(LightValues, intensity, NUMBER,
                   "At pi, a white matte surface shows 1 facing a sun, or 1 m from a lamp.",
                   ANY_BRIGHTNESS, .initial = {3}),
    SCRIM_PROPERTY(LightValues, range, NUMBER, "Where a point or a spot has faded to nothing.",
                   .unit = "m", .low = 1e-3, .high = 1e6, .unset = "no limit"),
    SCRIM_PROPERTY(LightValues, angle, NUMBER, "A spot's whole cone.", .unit = "degrees",
                   .low = 0.1, .high = 180, .initial = {45}),
    SCRIM_PROPERTY(LightValues, softness, NUMBER, "The share of that cone over which it fades.",
                   SHARE, .initial = {0.25}),
    SCRIM_PROPERTY(LightValues, shadow, BOOLEAN,
                   "Casts a shadow. Two suns can, and up to 28 points and spots.",
                   .unset = "true for a sun"),
    INLINE_AT(LightValues, shadowing, SCRIM_LIGHT_SHADOW_PROPERTIES),
    {0},
};

const ScrimProperty SCRIM_LIGHT_PROPERTIES[] = {
    SCRIM_PROPERTY(LightValues, type, CHOICE, "A sun is endlessly far away.",
                   .choices = LIGHT_NAMES, .fixed = true, .initial = {SCRIM_LIGHT_POINT}),
    SCRIM_PROPERTY(LightValues, direction, DIRECTION,
                   "The way that a sun or a spot shines, in its own space.", ANY_DIRECTION,
                   .initial = {0, -1, 0}),
    SCRIM_PROPERTY(LightValues, force_standard, BOOLEAN,
                   "With `light_prepass`, a lamp lights every solid material as a standard one, "
                   "and is not one of a tile's four."),
    SCRIM_PROPERTY(
        LightValues, baked, BOOLEAN,
        "False keeps a lamp out of the bake, so that it leaves no light when it goes out.",
        .fixed = true, .initial = {1}),
    INLINE(SCRIM_BEAM_PROPERTIES),
    {0},
};

static const ScrimProperty SKY[] = {
    SCRIM_PROPERTY(SkyValues, haze, NUMBER, "0 is mountain air, and 1 a white mist.", SHARE,
                   .initial = {0.25}),
    SCRIM_PROPERTY(SkyValues, stars, NUMBER, "Multiplies their light.", .high = 1000,
                   .initial = {1}),
    SCRIM_PROPERTY(SkyValues, ground, COLOR, "The colour of the land below the horizon.", SHARE,
                   .initial = {0.2, 0.17, 0.13}),
    {0},
};

const ScrimProperty SCRIM_ENVIRONMENT_PROPERTIES[] = {
    SCRIM_PROPERTY(EnvironmentValues, environment, SKY,
                   "The light from all around, and the background. `\"sky\"` follows the sun.",
                   ANY_BRIGHTNESS, .choices = ENVIRONMENT_NAMES,
                   .unset = "the studio's, or black once there is a light"),
    SCRIM_PROPERTY(EnvironmentValues, environment_intensity, NUMBER,
                   "Multiplies its light, and the background.", ANY_BRIGHTNESS, .initial = {1}),
    SCRIM_PROPERTY(EnvironmentValues, sky, GROUP, "The look of an `environment` of `\"sky\"`.",
                   .table = SKY, .lua_type = "SkyLook"),
    {0},
};

const ScrimPanorama *scrim_find_panorama(ScrimAssets *assets, const char *name, ScrimError *error) {
    return scrim_names_find(SCRIM_PANORAMA_NAMES, name) >= 0
               ? scrim_assets_studio(assets, error)
               : scrim_assets_panorama(assets, name, error);
}

bool scrim_environment_is_sky(const char *name) {
    return name && strcmp(name, ENVIRONMENT_NAMES[0]) == 0;
}

bool scrim_environment_load(ScrimStage *stage, ScrimSettings settings, size_t offset,
                            ScrimError *error) {
    const ScrimSetting *setting =
        scrim_settings_find(settings, offset + offsetof(EnvironmentValues, environment));
    const char *name = setting ? setting->value.text : NULL;
    return !name || scrim_environment_is_sky(name) ||
           scrim_find_panorama(stage->options.assets, name, error);
}

ScrimLight scrim_describe_light(const LightValues *values, ScrimPlace place) {
    float outer_angle = (float)(values->angle / 2 * SCRIM_RADIANS_PER_DEGREE);
    return (ScrimLight){
        .type = (ScrimLightType)values->type,
        .position = place.origin,
        .direction = to_direction(scrim_basis_apply(place.basis, to_floats(values->direction))),
        .radiance = scrim_vec3_scale(to_floats(values->color), (float)values->intensity),
        .range = isnan(values->range) ? 0 : (float)values->range,
        .inner_angle = outer_angle * (float)(1 - values->softness),
        .outer_angle = outer_angle,
        .shadow = values->shadow,
        .forces_standard = values->force_standard,
        .shadowing = scrim_describe_light_shadow(&values->shadowing),
    };
}
