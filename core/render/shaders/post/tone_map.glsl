// Fits any light into the screen's range.

#include "post/post.glsl"

#if defined(CLIPPED)

vec3 tone_map(vec3 light) {
    return min(light, 1.0);
}

#elif defined(NEUTRAL)

// What a surface that is not metal reflects, which is taken off so that its own colour shows.
const float GLOSS = 0.04;
const float KNEE = 0.8 - GLOSS;
const float PALING = 0.15;

// By the formulas of Khronos's PBR Neutral. It changes no colour under the knee but for the gloss.
vec3 tone_map(vec3 light) {
    float least = min(min(light.r, light.g), min(light.b, 2.0 * GLOSS));
    light -= least - least * least / (4.0 * GLOSS);
    float peak = max(largest(light), KNEE);
    float tone = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(tone), light * (tone / peak), 1.0 / (PALING * (peak - tone) + 1.0));
}

#else

const float CONTRAST = 1.5;
// The power that the weakest channel's share is raised to. Contrast without it looks muddy.
const float RICHNESS = 1.1;
// The power of the tone by which colours pale. A low one turns sunlit red to pink.
const float PALING = 12.0;

// A film's S-curve, applied to the largest channel. Moving the other two toward it or away in
// proportion keeps the hue, where a curve on each would turn orange to yellow. Near the top,
// colours pale toward white as on film.
vec3 tone_map(vec3 light) {
    float peak = clamp(largest(light), 1e-9, 1e9);
    float exposed = pow(peak / HALF_TONE, CONTRAST);
    float tone = exposed / (exposed + 1.0);
    vec3 lack = 1.0 - min(light / peak, 1.0);
    float saturation = max(largest(lack), 1e-4);
    float wanted = (1.0 - pow(max(1.0 - saturation, 1e-9), RICHNESS)) * (1.0 - pow(tone, PALING));
    return tone * max(1.0 - lack * (wanted / saturation), 0.0);
}

#endif

// The transfer function of IEC 61966-2-1.
vec3 encode_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * light, curve, greaterThan(light, vec3(0.0031308)));
}
