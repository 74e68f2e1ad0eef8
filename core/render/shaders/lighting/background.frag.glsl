// The environment, where nothing else was drawn.

#include "lighting/sky.glsl"

layout(std140, binding = 2) uniform BackgroundBlock {
    vec3 color;
    float panorama_level;
    Sky sky;
} background;

layout(binding = 0) uniform sampler2D panorama;

in vec3 ray;
layout(location = 0) out vec4 result;

vec3 look_up(float u, float v) {
    return textureLod(panorama, vec2(u, v), background.panorama_level).rgb;
}

// A lens magnifies a panorama many times, and bilinear filtering would show its texels. This is a
// cubic B-spline from four bilinear reads (Sigg and Hadwiger, GPU Gems 2, chapter 20).
vec3 look_up_smoothly(vec2 place) {
    vec2 size = vec2(textureSize(panorama, 0));
    vec2 texel = floor(place * size - 0.5), share = place * size - 0.5 - texel;
    vec2 rest = 1.0 - share;
    vec2 first = rest * rest * rest / 6.0, last = share * share * share / 6.0;
    vec2 second = 2.0 / 3.0 - share * share + 3.0 * last;
    vec2 high_weight = 1.0 - first - second;
    vec2 low = (texel - 0.5 + second / (first + second)) / size;
    vec2 high = (texel + 1.5 + last / high_weight) / size;
    return mix(mix(look_up(low.x, low.y), look_up(high.x, low.y), high_weight.x),
               mix(look_up(low.x, high.y), look_up(high.x, high.y), high_weight.x), high_weight.y);
}

void main() {
#if defined(SKY)
    vec3 light = background.color * sky_seen(background.sky, unit(ray));
#elif defined(PICTURE)
    // atan is undefined straight up and down, where any answer will do.
    vec2 place = vec2(0.5 + atan(ray.x, 1e-12 - ray.z) / (2.0 * PI),
                      0.5 - atan(ray.y, length(ray.xz)) / PI);
    vec3 light = background.color * look_up_smoothly(place);
#else
    vec3 light = background.color;
#endif
    result = vec4(min(light, BRIGHTEST), 1.0);
}
