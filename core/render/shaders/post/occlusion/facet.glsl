// What the shaders of ambient occlusion share. passes/occlusion.c says how they fit together.
// They work along the camera's axes: right, up, and forward.

#include "screen.glsl"

layout(std140, binding = 2) uniform OcclusionBlock {
    vec2 corner; // The picture's bottom left, one metre in front of the camera.
    vec2 pixel;  // A pixel's size there.
    float radius;
    float power;
    int stride; // Pixels across a texel.
    int steps;
    int lines;
    vec2 shift; // For this slice of the shutter: of the lines and of the steps.
    ivec2 blur_axis;
} occlusion;

// A texel is a flat piece of surface. Its x is its nearness: one over its metres in front of the
// camera, which on a plane changes evenly across the screen. Its y and z are that change from one
// texel to the next, and its w holds its shade, or before the search, 1 if it has a lightmap.
layout(binding = 0) uniform sampler2D facets;

// The nearness of the background.
const float NOTHING = 1e-9;

vec4 facet_at(ivec2 texel) {
    return texelFetch(facets, texel, 0);
}

// A shade is the share of the sky that is blocked, and the part of that which fine things close by
// block. The upper half is never 0, so the float is not a denormal.
float pack_shade(vec2 shade) {
    return uintBitsToFloat(packHalf2x16(vec2(shade.x, max(shade.y, 1e-4))));
}

vec2 shade_of(vec4 facet) {
    return unpackHalf2x16(floatBitsToUint(facet.w));
}

// The pixel that a texel stands for.
ivec2 pixel_of(ivec2 texel) {
    return min(texel * occlusion.stride, view.last_pixel);
}

vec3 ray_through(ivec2 pixel) {
    return vec3(occlusion.corner + (vec2(pixel) + 0.5) * occlusion.pixel, 1.0);
}

float texel_size() {
    return occlusion.pixel.x * float(occlusion.stride);
}

// From 1 to 0, as a point `offset` texels from a facet's middle lies further off its plane.
float on_facet(vec4 facet, vec2 offset, float nearness, float size) {
    float gap = abs(facet.x + dot(facet.yz, offset) - nearness);
    float allowed = 3.0 * size * nearness + 0.5 * min(length(facet.yz), 16.0 * size * nearness);
    return clamp(1.5 - gap / allowed, 0.0, 1.0);
}
