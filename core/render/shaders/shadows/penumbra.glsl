// What the coarse mask can say of a pixel.

#include "shadows/pixels.glsl"

layout(binding = 0) uniform sampler2D coarse_mask;

// A cosine, and two distances in pixels.
const float LEAST_AGREEMENT = 0.9, FURTHEST_OFF_PLANE = 1.0, FURTHEST_APART = 16.0;

// Whether the pixel lies on the surface that its tile's texel was filtered for.
bool is_like_its_tile(ivec2 pixel) {
    ivec2 sampled = sampled_in_tile(pixel / TILE);
    float depth = depth_at(pixel);
    vec3 normal = normal_at(sampled);
    vec3 offset = position_of(vec2(pixel) + 0.5, depth) -
                  position_of(vec2(sampled) + 0.5, depth_at(sampled));
    offset /= pixel_metres(distance_of(depth));
    return dot(normal, normal_at(pixel)) > LEAST_AGREEMENT &&
           abs(dot(offset, normal)) < FURTHEST_OFF_PLANE && length(offset) < FURTHEST_APART;
}

// For each light, 0 or 1 only if the four nearest texels all are.
vec3 coarse_at(ivec2 pixel) {
    vec2 place = (vec2(pixel) + 0.5) / vec2(TILE * textureSize(coarse_mask, 0));
    return textureLod(coarse_mask, place, 0.0).rgb;
}

// A bit for each light that is neither wholly there nor wholly hidden.
int in_penumbra(vec3 coarse) {
    return int(dot(vec3(lessThan(abs(coarse - 0.5), vec3(0.499))), vec3(1.0, 2.0, 4.0)));
}

// A bit for each light that must be filtered at this very pixel.
int lights_to_refine(ivec2 pixel, vec3 coarse) {
    return is_like_its_tile(pixel) ? in_penumbra(coarse) : shadows.masked;
}
