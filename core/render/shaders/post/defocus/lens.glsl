// How far the lens spreads each pixel.

#include "screen.glsl"

layout(std140, binding = 2) uniform LensBlock {
    vec2 radius_from_depth;
    float widest;
    float side; // 1 behind the focus, and -1 in front of it.
    vec2 band;  // The radii over which this level hands over to the next.
    float texels_per_pixel;
    float softness; // The variance that resampling adds at this level.
    int layer;      // That is being drawn.
    int reach;      // Of this level's widest disc, in texels.
    float coarser_share; // 0 on the last level, and else 1.
    float sample_share;  // What a sub-sample counts for.
    ivec2 shift;         // Of the pixels that it adds to each texel.
} lens;

// In pixels, and below zero in front of the focus.
float radius_at(ivec2 pixel) {
    float depth = depth_at(pixel);
    return clamp(lens.radius_from_depth.x + lens.radius_from_depth.y * depth, -lens.widest,
                 lens.widest);
}

// The least blur that the first level draws is its softness. A smaller disc is a mix of that and of
// the sharp sample, with the same variance.
float blurred_share(float radius) {
    return clamp((radius * abs(radius) - 0.25) / (4.0 * lens.softness - 0.25), 0.0, 1.0);
}

// What a sample counts for in the sharp part of the picture. It is never 0, so that there always is
// a mean.
float sharp_weight(ivec2 pixel) {
    return max(1.0 - blurred_share(abs(radius_at(pixel))), 1.0 / 256.0);
}
