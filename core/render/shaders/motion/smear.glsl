// What the steps of motion blur share. Vectors span half of a slice, so a smear runs one vector
// each way. A tile holds its longest vector, and then the length of its shortest.

#include "screen.glsl"

layout(std140, binding = 2) uniform SmearBlock {
    int tile_side;
    float most_taps, slices, noise;
} smear;

layout(binding = 0) uniform sampler2D tiles;

// How many tiles a smear may cross each way.
const int FARTHEST_TILE = 2;

vec2 limited(vec2 vector) {
    float longest = float(FARTHEST_TILE * smear.tile_side);
    return vector * min(longest * inversesqrt(max(dot(vector, vector), 1e-9)), 1.0);
}
