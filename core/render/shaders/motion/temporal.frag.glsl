// Mixes a pixel with what its point showed before. Both are weighted as samples.glsl has it.
// Nothing is kept of a point that was hidden, nor any colour that its neighbours now lack.

#include "screen.glsl"

layout(std140, binding = 2) uniform TemporalBlock {
    float share; // Of the new picture.
} temporal;

layout(binding = 0) uniform sampler2D earlier_light;
layout(binding = 1) uniform sampler2D earlier_motion;

layout(location = 0) out vec4 result;

// Standard deviations from the neighbours' mean, within which an old colour is believed.
const float TRUST = 1.5;
// A thing at less than this share of a point's distance hid it.
const float HIDING = 0.95;

struct Neighbours {
    vec4 low, high;
    vec4 motion; // Of the nearest, so that an edge moves with the thing in front.
};

Neighbours survey(ivec2 pixel) {
    Neighbours found = Neighbours(vec4(1e30), vec4(0.0), vec4(1e30));
    vec4 sum = vec4(0.0), squares = vec4(0.0);
    for (int index = 0; index < 9; index++) {
        ivec2 other = clamp(pixel + ivec2(index % 3, index / 3) - 1, ivec2(0), view.last_pixel);
        vec4 light = texelFetch(gathered, other, 0), motion = texelFetch(scene_motion, other, 0);
        sum += light / 9.0;
        squares += light * light / 9.0;
        found.low = min(found.low, light);
        found.high = max(found.high, light);
        found.motion = motion.w < found.motion.w ? motion : found.motion;
    }
    vec4 spread = TRUST * sqrt(max(squares - sum * sum, 0.0));
    found.low = clamp(sum - spread, found.low, found.high);
    found.high = clamp(sum + spread, found.low, found.high);
    return found;
}

vec4 earlier_at(float x, float y) {
    return textureLod(earlier_light, 0.5 * vec2(x, y) * view.pixel_size, 0.0);
}

// A Catmull-Rom spline without its corners. A bilinear filter would soften it more each picture.
vec4 resample(vec2 place) {
    vec2 first = floor(place - 0.5) + 0.5, share = place - first;
    vec2 before = -0.5 * share * (1.0 - share) * (1.0 - share);
    vec2 after = -0.5 * share * share * (1.0 - share);
    vec2 inner = 1.0 - before - after;
    vec2 middle = first + share * (0.5 + share * (2.0 - 1.5 * share)) / inner;
    vec4 across = before.x * earlier_at(first.x - 1.0, middle.y) +
                  inner.x * earlier_at(middle.x, middle.y) +
                  after.x * earlier_at(first.x + 2.0, middle.y);
    vec4 upright = before.y * earlier_at(middle.x, first.y - 1.0) +
                   after.y * earlier_at(middle.x, first.y + 2.0);
    return (inner.y * across + inner.x * upright) / (inner.y + inner.x * (1.0 - inner.y));
}

bool was_seen(vec2 place, float metres) {
    vec2 within = 0.5 * place * view.pixel_size;
    vec4 around = textureGather(earlier_motion, within, 3);
    return within == clamp(within, 0.0, 1.0) &&
           min(min(around.x, around.y), min(around.z, around.w)) > HIDING * metres;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Neighbours neighbours = survey(pixel);
    vec2 place = gl_FragCoord.xy - neighbours.motion.xy;
    vec4 earlier = clamp(resample(place), neighbours.low, neighbours.high);
    // Each resampling costs some detail, so what moves keeps less of its past.
    float share = max(temporal.share, min(length(neighbours.motion.xy), 0.25));
    vec4 light = texelFetch(gathered, pixel, 0);
    result = was_seen(place, neighbours.motion.z) ? mix(earlier, light, share) : light;
}
