// One level of the bloom: from the picture, from the level that is finer, or from the coarser.

#include "post/post.glsl"
#include "screen.glsl"

layout(std140, binding = 2) uniform GlowBlock {
    float share; // That the coarser levels have, against this one's own.
} glow;

layout(binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 result;

#ifdef FIRST

// The exposed light that a pixel may scatter however dark those round it are.
const float LONE_CEILING = 8.0;

vec3 light_at(ivec2 pixel) {
    return mean_light(texelFetch(gathered, clamp(pixel, ivec2(0), view.last_pixel), 0));
}

// A glint that is thinner than two pixels comes and goes as it crosses them, and so would its glow.
// So a pixel counts as little brighter than the neighbours that it has both across and up.
vec3 tamed(vec3 light, vec2 across, vec2 up) {
    float support = min(max(across.x, across.y), max(up.x, up.y));
    float most = LONE_CEILING / post.exposure + 2.0 * support;
    return light * min(most / max(largest(light), 1e-9), 1.0);
}

void main() {
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
    vec3 lights[4], sum = vec3(0.0);
    for (int index = 0; index < 4; index++) {
        lights[index] = light_at(corner + ivec2(index & 1, index >> 1));
    }
    for (int index = 0; index < 4; index++) {
        ivec2 own = ivec2(index & 1, index >> 1), outer = 3 * own - 1;
        vec3 beside = light_at(corner + ivec2(outer.x, own.y));
        vec3 above = light_at(corner + ivec2(own.x, outer.y));
        sum += tamed(lights[index], vec2(largest(lights[index ^ 1]), largest(beside)),
                     vec2(largest(lights[index ^ 2]), largest(above)));
    }
    result = vec4(min(sum / 4.0, BRIGHTEST), 1.0);
}

#else

vec3 source_at(vec2 texels) {
    vec2 place = texels / vec2(textureSize(source, 0));
    // Mirrored, so that the light that leaves the picture is made up for by as much coming in.
    return textureLod(source, 1.0 - abs(1.0 - abs(place)), 0.0).rgb;
}

void main() {
    vec3 sum = vec3(0.0);
#ifdef DOWN
    // The weights 1, 5, 10, 10, 5, 1, read in pairs. With fewer, a glow wobbles as its lamp moves.
    for (int index = 0; index < 9; index++) {
        vec2 tap = vec2(index % 3, index / 3) - 1.0, weights = (20.0 - 14.0 * abs(tap)) / 32.0;
        sum += weights.x * weights.y * source_at(2.0 * gl_FragCoord.xy + tap * 5.0 / 3.0);
    }
#else
    for (int index = 0; index < 4; index++) {
        sum += 0.25 * source_at(0.5 * gl_FragCoord.xy + vec2(index & 1, index >> 1) - 0.5);
    }
#endif
    result = vec4(sum, 1.0) * glow.share;
}

#endif
