// Turns the scene's light into the picture, top row first.

#include "post/post.glsl"
#include "screen.glsl"

layout(location = 0) out vec4 result;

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

// The transfer function of IEC 61966-2-1.
vec3 encode_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * light, curve, greaterThan(light, vec3(0.0031308)));
}

// Under half of an 8-bit step either way, so black stays black. It is the same in every frame, so
// it does not flicker (Jimenez's interleaved gradient noise).
float dither(vec2 pixel) {
    return (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5) / 256.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.x, view.last_pixel.y - int(gl_FragCoord.y));
    vec4 sum = texelFetch(gathered, pixel, 0);
    vec3 light = sum.rgb / max(sum.a, 1e-30);
#ifdef VIEW_FINAL
    light = encode_srgb(tone_map(light * post.exposure));
    // After encoding, where equal steps look equal. Fading the light would hang, then drop.
    light = mix(light, encode_srgb(post.fade_color), post.fade);
    light += dither(gl_FragCoord.xy);
#endif
    result = vec4(light, 1.0);
}
