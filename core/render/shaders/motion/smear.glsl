// What the steps of motion blur share. Vectors cover half of a slice, so a smear runs one vector
// each way. A tile holds its longest span, and then the length of its shortest.

#include "screen.glsl"

layout(std140, binding = 2) uniform SmearBlock {
    int tile_side;
    float most_taps, slices, noise;
} smear;

layout(binding = 0) uniform sampler2D tiles;
layout(binding = 3) uniform sampler2D vectors; // As scene_motion.

// How many tiles a smear may cross each way.
const int FARTHEST_TILE = 2;

// Pixels. A slice's edges fall on whole pixels, so slices that only met could leave gaps.
const float OVERLAP = 0.75;

// How far a smear runs each way.
vec2 span_of(vec2 vector) {
    float radius = max(length(vector), 1e-6);
    float overlap = smear.slices > 1.0 ? min(radius, OVERLAP) : 0.0;
    return vector * (min(radius + overlap, float(FARTHEST_TILE * smear.tile_side)) / radius);
}
