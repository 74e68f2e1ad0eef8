// The sky is painted, not simulated: a few colours for each height of the sun. A true dusk is ten
// thousand times darker than noon, and these keep a whole day within one exposure.
#include <scrim/frame/sky.h>

typedef struct Hour {
    float degrees; ///< Of the sun above the horizon.
    ScrimVec3 zenith, band, near_horizon, far_horizon, glow;
    ScrimVec3 sunlight; ///< The share that comes through the air.
} Hour;

// clang-format off
static const Hour HOURS[] = {
    {-16, {0.003f, 0.006f, 0.017f}, {0.007f, 0.014f, 0.034f}, {0.016f, 0.026f, 0.05f},
          {0.018f, 0.03f, 0.056f}, {0.05f, 0.07f, 0.11f}, {0, 0, 0}},
    {-8,  {0.006f, 0.013f, 0.042f}, {0.017f, 0.032f, 0.085f}, {0.17f, 0.09f, 0.07f},
          {0.022f, 0.033f, 0.068f}, {0.03f, 0.04f, 0.06f}, {0, 0, 0}},
    {-3,  {0.016f, 0.034f, 0.11f}, {0.08f, 0.085f, 0.2f}, {0.8f, 0.24f, 0.07f},
          {0.075f, 0.07f, 0.14f}, {0, 0, 0}, {0, 0, 0}},
    {0,   {0.034f, 0.068f, 0.17f}, {0.18f, 0.17f, 0.25f}, {1.15f, 0.37f, 0.07f},
          {0.22f, 0.145f, 0.19f}, {1.5f, 0.6f, 0.08f}, {0.4f, 0.11f, 0.02f}},
    {4,   {0.05f, 0.11f, 0.25f}, {0.23f, 0.26f, 0.34f}, {1.2f, 0.56f, 0.14f},
          {0.42f, 0.3f, 0.28f}, {2.2f, 1.15f, 0.22f}, {0.85f, 0.43f, 0.15f}},
    {11,  {0.07f, 0.155f, 0.35f}, {0.23f, 0.34f, 0.5f}, {1.05f, 0.78f, 0.45f},
          {0.55f, 0.53f, 0.52f}, {2, 1.45f, 0.6f}, {1, 0.75f, 0.49f}},
    {30,  {0.085f, 0.19f, 0.44f}, {0.2f, 0.37f, 0.65f}, {0.74f, 0.81f, 0.85f},
          {0.56f, 0.68f, 0.8f}, {1.4f, 1.35f, 1.05f}, {1, 1, 1}},
};
// clang-format on

static const float MOONRISE_DEGREES = -3;
static const float DIP_DEGREES = 3;
static const ScrimVec3 MOONLIGHT = {0.06f, 0.085f, 0.14f};

static float smooth(float from, float to, float value) {
    float share = scrim_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static float sun_degrees(const ScrimSky *sky) {
    return (float)(scrim_asin(scrim_clamp(sky->toward_sun.y, -1, 1)) / SCRIM_RADIANS_PER_DEGREE);
}

static Hour hour_at(float degrees) {
    const Hour *before = HOURS;
    while (before + 2 < HOURS + SCRIM_COUNT(HOURS) && before[1].degrees < degrees) {
        before++;
    }
    const Hour *after = before + 1;
    float share =
        scrim_clamp((degrees - before->degrees) / (after->degrees - before->degrees), 0, 1);
    return (Hour){degrees,
                  scrim_vec3_lerp(before->zenith, after->zenith, share),
                  scrim_vec3_lerp(before->band, after->band, share),
                  scrim_vec3_lerp(before->near_horizon, after->near_horizon, share),
                  scrim_vec3_lerp(before->far_horizon, after->far_horizon, share),
                  scrim_vec3_lerp(before->glow, after->glow, share),
                  scrim_vec3_lerp(before->sunlight, after->sunlight, share)};
}

ScrimSkyLight scrim_sky_light(const ScrimSky *sky) {
    float degrees = sun_degrees(sky);
    float presence = smooth(0, DIP_DEGREES, fabsf(degrees - MOONRISE_DEGREES));
    if (degrees >= MOONRISE_DEGREES) {
        return (ScrimSkyLight){sky->toward_sun, hour_at(degrees).sunlight, presence, false};
    }
    float risen = smooth(MOONRISE_DEGREES, -12, degrees);
    return (ScrimSkyLight){scrim_vec3_scale(sky->toward_sun, -1),
                           scrim_vec3_scale(MOONLIGHT, risen), presence, true};
}

/// Haze scatters all colours alike, and so draws each toward a grey as bright as its brightest.
static ScrimVec3 hazed(ScrimVec3 color, float share) {
    float grey = 0.8f * scrim_max(color.x, scrim_max(color.y, color.z));
    return scrim_vec3_lerp(color, scrim_vec3(grey, grey, grey), share);
}

ScrimSkyColors scrim_sky_colors(const ScrimSky *sky) {
    Hour hour = hour_at(sun_degrees(sky));
    ScrimSkyLight light = scrim_sky_light(sky);
    float mist = 0.85f * sky->haze * sky->haze;
    ScrimSkyColors colors = {.zenith = hazed(hour.zenith, mist),
                             .band = hazed(hour.band, mist),
                             .near_horizon = hazed(hour.near_horizon, 0.5f * mist),
                             .far_horizon = hazed(hour.far_horizon, mist),
                             .glow = scrim_vec3_scale(hour.glow, 0.5f + 1.5f * sky->haze),
                             .toward_sun = sky->toward_sun,
                             .toward_glow = light.toward,
                             .depth = scrim_lerp(0.06f, 0.2f, sky->haze),
                             .night = smooth(-4, -14, hour.degrees)};
    ScrimVec3 falling = scrim_vec3_add_scaled(scrim_vec3_lerp(colors.zenith, colors.band, 0.6f),
                                              light.filter, scrim_max(light.toward.y, 0));
    colors.land = scrim_vec3_multiply(sky->ground, falling);
    return colors;
}

// As in the renderer's sky.glsl.
ScrimVec3 scrim_sky_radiance(const ScrimSkyColors *colors, ScrimVec3 direction) {
    float side = 0.5f + 0.5f * scrim_vec3_dot(direction, colors->toward_sun);
    float sunward = side * side * side;
    float height = scrim_max(direction.y, 0) / colors->depth;
    ScrimVec3 horizon = scrim_vec3_lerp(colors->far_horizon, colors->near_horizon, sunward);
    ScrimVec3 light = scrim_vec3_lerp(colors->zenith, colors->band, expf(-0.25f * height));
    light = scrim_vec3_lerp(light, horizon, expf(-height / (0.8f + 0.6f * sunward)));
    float away = 1 - scrim_vec3_dot(direction, colors->toward_glow);
    light = scrim_vec3_add_scaled(light, colors->glow, 0.004f / (0.004f + away));
    // A crisp horizon, and below it the haze over distant land.
    float below = scrim_min(direction.y, 0) / colors->depth;
    return scrim_vec3_lerp(colors->land, light, 0.65f * expf(40 * below) + 0.35f * expf(3 * below));
}
