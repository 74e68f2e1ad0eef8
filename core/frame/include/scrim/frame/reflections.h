/// Pictures of a set from within, for glossy surfaces to mirror.
#ifndef SCRIM_FRAME_REFLECTIONS_H
#define SCRIM_FRAME_REFLECTIONS_H

#include <scrim/base.h>

enum { SCRIM_MAX_REFLECTION_PROBES = 16 };

/// Where a reflection probe looks from, and the room that it stands for.
typedef struct ScrimReflectionSite {
    ScrimDouble3 position;
    ScrimBounds box; ///< Relative to the position.
    float blend;     ///< Metres outside the box over which it fades. It is above 0.
} ScrimReflectionSite;

/// Red, green and blue, and the power of two that they share, plus 136.
typedef struct ScrimPackedLight {
    uint8_t red, green, blue, exponent;
} ScrimPackedLight;

typedef struct ScrimReflections {
    uint64_t digest; ///< Of the pixels, so that a reload need not filter them again.
    int count;
    int width; ///< Of each picture: 128, 256 or 512. Its height is half of that.
    ScrimReflectionSite sites[SCRIM_MAX_REFLECTION_PROBES]; ///< From the smallest box.
    const ScrimPackedLight *pixels; ///< A picture for each site, laid out as a ScrimPanorama.
} ScrimReflections;

static inline ScrimPackedLight scrim_light_pack(ScrimVec3 light) {
    light =
        scrim_vec3_min(scrim_vec3_max(light, scrim_vec3(0, 0, 0)), scrim_vec3(6e4f, 6e4f, 6e4f));
    int exponent;
    frexpf(scrim_max(scrim_max(light.x, light.y), scrim_max(light.z, 1e-20f)) * 1.002f, &exponent);
    light = scrim_vec3_scale(light, ldexpf(1, 8 - exponent));
    return (ScrimPackedLight){(uint8_t)lroundf(light.x), (uint8_t)lroundf(light.y),
                              (uint8_t)lroundf(light.z), (uint8_t)(exponent + 128)};
}

static inline ScrimVec3 scrim_light_unpack(ScrimPackedLight light) {
    // No packed light has a higher exponent, and a half float could not hold it.
    int exponent = light.exponent < 144 ? light.exponent : 144;
    return scrim_vec3_scale(scrim_vec3(light.red, light.green, light.blue),
                            ldexpf(1, exponent - 136));
}

#endif
