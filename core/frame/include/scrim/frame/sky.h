/// A clear sky, whose colours follow the height of the sun.
#ifndef SCRIM_FRAME_SKY_H
#define SCRIM_FRAME_SKY_H

#include <scrim/model.h>

/// A zeroed one is no sky.
typedef struct ScrimSky {
    bool is_shown;
    ScrimVec3 toward_sun; ///< A unit vector, which points below the horizon at night.
    float haze;           ///< From 0 for mountain air to 1 for a white mist.
    float stars;          ///< Multiplies their light.
    ScrimVec3 ground;     ///< The colour of the land below the horizon.
} ScrimSky;

/// What a sky's light is made of. The renderer's sky.glsl takes the same.
typedef struct ScrimSkyColors {
    ScrimVec3 zenith;
    ScrimVec3 band;         ///< Between the zenith and the horizon.
    ScrimVec3 near_horizon; ///< Under the sun.
    ScrimVec3 far_horizon;  ///< Opposite it.
    ScrimVec3 glow;         ///< Around the sun, or the moon.
    ScrimVec3 land;
    ScrimVec3 toward_sun, toward_glow;
    float depth; ///< How far up the horizon's colour reaches, as the sine of an angle.
    float night; ///< From 0 to 1, as the stars come out.
} ScrimSkyColors;

/// What is left of a sun under a sky. At night that is a full moon, opposite the sun.
typedef struct ScrimSkyLight {
    ScrimVec3 toward;
    ScrimVec3 filter; ///< Multiplies the sun's radiance. It is 1 while the sun is high.
    float presence;   ///< Dips from 1 to 0 and back as the moon takes the sun's place.
    bool is_moon;
} ScrimSkyLight;

ScrimSkyColors scrim_sky_colors(const ScrimSky *sky);
/// The light from a direction, without the sun's disc or the stars.
ScrimVec3 scrim_sky_radiance(const ScrimSkyColors *colors, ScrimVec3 direction);
ScrimSkyLight scrim_sky_light(const ScrimSky *sky);

#endif
