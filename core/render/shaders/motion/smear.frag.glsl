// A pixel shows what lies along its own vector, under whatever sweeps over it from in front.

#include "motion/smear.glsl"

// The light, and in alpha whether anything moves here.
layout(location = 0) out vec4 smeared;
layout(location = 1) out vec4 unsmeared;

// Pixels.
const float TAP_SPACING = 1.5;

struct Centre {
    vec4 motion;
    vec3 light;
    float noise;
};

vec3 light_at(ivec2 pixel) {
    vec4 sum = texelFetch(gathered, pixel, 0);
    return sum.rgb / max(sum.a, 1e-30);
}

ivec2 pixel_at(vec2 offset) {
    return clamp(ivec2(floor(gl_FragCoord.xy + offset)), ivec2(0), view.last_pixel);
}

// Nearer, and no part of the same moving surface.
bool is_over(vec4 other, vec4 own) {
    vec2 difference = other.xy - own.xy;
    return other.w <= own.w &&
           dot(difference, difference) > max(0.25, 0.0625 * dot(own.xy, own.xy));
}

float count_taps(float radius) {
    return clamp(ceil(2.0 * radius / TAP_SPACING), 3.0, smear.most_taps);
}

// What a nearer thing hides is taken to be like the rest.
vec3 own_smear(Centre centre) {
    vec2 vector = limited(centre.motion.xy);
    float radius = length(vector), taps = radius > 0.5 ? count_taps(radius) : 0.0;
    vec4 sum = vec4(centre.light, 1.0) * 1e-4;
    for (float tap = 0.0; tap < taps; tap++) {
        ivec2 pixel = pixel_at((2.0 * (tap + centre.noise) / taps - 1.0) * vector);
        bool is_hidden = is_over(texelFetch(scene_motion, pixel, 0), centre.motion);
        sum += is_hidden ? vec4(0.0) : vec4(light_at(pixel), 1.0);
    }
    return sum.rgb / sum.a;
}

// Its light, times the share of the time for which it covers this pixel, and then that share.
vec4 sweeping_over(Centre centre, vec3 tile) {
    float radius = length(tile.xy);
    bool is_mixed = radius > 0.5 && tile.z < 0.8 * radius;
    float taps = is_mixed ? count_taps(radius) : 0.0;
    vec4 sum = vec4(0.0);
    for (float tap = 0.0; tap < taps; tap++) {
        float along = 2.0 * (tap + centre.noise) / taps - 1.0;
        ivec2 pixel = pixel_at(along * tile.xy);
        vec4 other = texelFetch(scene_motion, pixel, 0);
        // As a share of the longest. A slower thing covers fewer taps, each for longer.
        float reach = abs(dot(limited(other.xy), tile.xy)) / (radius * radius);
        bool covers = is_over(other, centre.motion) && abs(along) < reach;
        sum += covers ? vec4(light_at(pixel), 1.0) / (taps * reach) : vec4(0.0);
    }
    return sum / max(sum.a, 1.0);
}

// It turns the steps between taps into a fine grain, which is the same in every frame.
float noise_at(vec2 place) {
    return fract(52.9829189 * fract(dot(place, vec2(0.06711056, 0.00583715))) + smear.noise);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Centre centre =
        Centre(texelFetch(scene_motion, pixel, 0), light_at(pixel), noise_at(gl_FragCoord.xy));
    vec4 over = sweeping_over(centre, texelFetch(tiles, pixel / smear.tile_side, 0).xyz);
    vec3 light = over.rgb + (1.0 - over.a) * own_smear(centre);
    float travel = 2.0 * length(centre.motion.xy) * smear.slices;
    float moves = clamp(travel - 1.0, 0.0, 1.0) + min(8.0 * over.a, 1.0);
    smeared = vec4(light / smear.slices, moves);
    unsmeared = texelFetch(gathered, pixel, 0) / smear.slices;
}
