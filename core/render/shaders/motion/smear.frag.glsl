// A pixel shows what lies along its own vector, under whatever sweeps over it from in front.

#include "motion/smear.glsl"

// The light, and in alpha whether anything moves here.
layout(location = 0) out vec4 smeared;
layout(location = 1) out vec4 unsmeared;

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

// Taps go from -last to last strides, each a whole pixel along the vector's longer axis. A line
// that has more pixels than taps takes longer strides, from a start that noise shifts.
struct Line {
    vec2 direction;
    float radius, stride, shift, last;
};

Line line_along(vec2 vector, float noise) {
    float radius = max(max(abs(vector.x), abs(vector.y)), 0.01);
    float stride = max(2.0 * radius / smear.most_taps, 1.0);
    float shift = (noise - 0.5) * min(stride - 1.0, 1.0);
    return Line(vector / radius, radius, stride, shift, round(radius / stride + abs(shift)));
}

// What a nearer thing hides is taken to be like the rest.
vec3 own_smear(Centre centre) {
    Line line = line_along(span_of(centre.motion.xy), centre.noise);
    vec4 sum = vec4(centre.light, 1.0) * 1e-4;
    for (float tap = -line.last; tap <= line.last && line.last > 0.0; tap++) {
        float along = (tap + line.shift) * line.stride;
        ivec2 pixel = pixel_at(along * line.direction);
        float weight = clamp((line.radius - abs(along)) / line.stride + 0.5, 0.0, 1.0);
        bool is_hidden = is_over(texelFetch(vectors, pixel, 0), centre.motion);
        sum += is_hidden ? vec4(0.0) : weight * vec4(light_at(pixel), 1.0);
    }
    return sum.rgb / sum.a;
}

// Its light, times the share of the time for which it covers this pixel, and then that share.
vec4 sweeping_over(Centre centre, vec3 tile) {
    Line line = line_along(tile.xy, centre.noise);
    bool is_mixed = line.last > 0.0 && tile.z < 0.8 * length(tile.xy);
    vec2 measure = line.direction / max(dot(line.direction, line.direction), 1.0);
    vec4 sum = vec4(0.0);
    for (float tap = -line.last; tap <= line.last && is_mixed; tap++) {
        float along = (tap + line.shift) * line.stride;
        ivec2 pixel = pixel_at(along * line.direction);
        vec4 other = texelFetch(vectors, pixel, 0);
        // A slower thing covers fewer pixels, each for longer.
        float reach = max(abs(dot(span_of(other.xy), measure)), 0.5);
        float share = clamp(reach - abs(along) + 0.5, 0.0, 1.0) * line.stride / (2.0 * reach);
        sum += is_over(other, centre.motion) ? share * vec4(light_at(pixel), 1.0) : vec4(0.0);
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
        Centre(texelFetch(vectors, pixel, 0), light_at(pixel), noise_at(gl_FragCoord.xy));
    vec4 over = sweeping_over(centre, texelFetch(tiles, pixel / smear.tile_side, 0).xyz);
    vec3 light = over.rgb + (1.0 - over.a) * own_smear(centre);
    float travel = 2.0 * length(centre.motion.xy) * smear.slices;
    float moves = clamp(travel - 1.0, 0.0, 1.0) + min(256.0 * over.a, 1.0);
    smeared = vec4(light / smear.slices, moves);
    unsmeared = texelFetch(gathered, pixel, 0) / smear.slices;
}
