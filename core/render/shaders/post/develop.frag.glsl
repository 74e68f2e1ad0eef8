// Turns the scene's light into the picture, top row first.

#include "post/bloom.glsl"
#include "post/tables.glsl"
#include "post/tone_map.glsl"

layout(location = 0) out vec4 result;

const float MIDDLE_GREY = 0.18;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// `place` is in pixels from the picture's middle. The loss starts gently, to spare a face there.
float vignette(vec2 place) {
    float outward = dot(place, place) / max(dot(post.half_opening, post.half_opening), 1.0);
    return 1.0 - post.vignette * smoothstep(0.0, 1.0, pow(max(outward, 1e-9), 0.75));
}

// Contrast scales all three channels alike. A power of each would also turn skin orange.
vec3 grade(vec3 light) {
    light *= post.balance;
    float luminance = max(dot(light, LUMINANCE), 1e-9);
    light = max(mix(vec3(luminance), light, post.saturation), 0.0);
    return light * min(pow(luminance / MIDDLE_GREY, post.contrast - 1.0), 1e12);
}

vec3 lift_gamma_gain(vec3 color) {
    return clamp(mix(post.lift, post.gain, pow(max(color, 1e-30), post.power)), 0.0, 1.0);
}

// Under half of an 8-bit step either way, so black stays black. It is the same in every frame, so
// it does not flicker (Jimenez's interleaved gradient noise).
float dither(vec2 pixel) {
    return (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5) / 256.0;
}

vec3 develop(vec3 light, ivec2 pixel) {
    vec2 place = vec2(pixel) - 0.5 * vec2(view.last_pixel);
#ifdef BLOOM
    light = mix(light, glow_at(pixel), post.bloom);
#endif
    light *= post.exposure;
#ifdef VIGNETTE
    light *= vignette(place);
#endif
#ifdef GRADE
    light = grade(light);
#endif
    vec3 color = encode_srgb(tone_map(light));
#ifdef WHEELS
    color = lift_gamma_gain(color);
#endif
    color = through_tables(color);
#ifdef FADE
    // After encoding, where equal steps look equal. Fading the light would hang, then drop.
    color = mix(color, encode_srgb(post.fade_color), post.fade);
#endif
#ifdef LETTERBOX
    vec2 open = clamp(post.half_opening - abs(place) + 0.5, 0.0, 1.0);
    color *= open.x * open.y;
#endif
    return color + dither(gl_FragCoord.xy);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.x, view.last_pixel.y - int(gl_FragCoord.y));
    vec3 light = mean_light(texelFetch(gathered, pixel, 0));
#ifdef VIEW_FINAL
    light = develop(light, pixel);
#endif
    result = vec4(light, 1.0);
}
