#include "look/light.h"

const char *const SCRIM_PANORAMA_NAMES[] = {"studio", NULL};

static const char *const LIGHT_NAMES[] = {"sun", "point", "spot", NULL};

const ScrimProperty SCRIM_LIGHT_PROPERTIES[] = {
    SCRIM_PROPERTY(LightValues, type, CHOICE, "A sun is endlessly far away.",
                   .choices = LIGHT_NAMES, .fixed = true, .initial = {SCRIM_LIGHT_POINT}),
    SCRIM_PROPERTY(LightValues, color, COLOR, "Its colour.", ANY_BRIGHTNESS, .initial = {1, 1, 1}),
    SCRIM_PROPERTY(LightValues, intensity, NUMBER,
                   "At pi, a white matte surface shows 1 facing a sun, or 1 m from a lamp.",
                   ANY_BRIGHTNESS, .initial = {3}),
    SCRIM_PROPERTY(LightValues, direction, DIRECTION,
                   "The way that a sun or a spot shines, in its own space.", ANY_DIRECTION,
                   .initial = {0, -1, 0}),
    SCRIM_PROPERTY(LightValues, range, NUMBER, "Where a point or a spot has faded to nothing.",
                   .unit = "m", .low = 1e-3, .high = 1e6, .unset = "no limit"),
    SCRIM_PROPERTY(LightValues, angle, NUMBER, "A spot's whole cone.", .unit = "degrees",
                   .low = 0.1, .high = 180, .initial = {45}),
    SCRIM_PROPERTY(LightValues, softness, NUMBER, "The share of that cone over which it fades.",
                   SHARE, .initial = {0.25}),
    SCRIM_PROPERTY(LightValues, shadow, BOOLEAN, "Casts a shadow. Up to two suns can.",
                   .unset = "true for a sun"),
    INLINE_AT(LightValues, shadowing, SCRIM_LIGHT_SHADOW_PROPERTIES),
    {0},
};

const ScrimProperty SCRIM_ENVIRONMENT_PROPERTIES[] = {
    SCRIM_PROPERTY(EnvironmentValues, environment, SKY,
                   "The light from all around, and the background.", ANY_BRIGHTNESS,
                   .unset = "the studio's, or black once there is a light"),
    {0},
};

const ScrimPanorama *scrim_find_panorama(ScrimAssets *assets, const char *name, ScrimError *error) {
    return scrim_names_find(SCRIM_PANORAMA_NAMES, name) >= 0
               ? scrim_assets_studio(assets, error)
               : scrim_assets_panorama(assets, name, error);
}
