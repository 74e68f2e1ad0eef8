// How many metres ahead the camera sees, in each tile of the picture.

#include "screen.glsl"

layout(std140, binding = 2) uniform TileBlock {
    int tile_side;
};

// The first sub-sample takes in some more pixels and metres, so that a later one seldom adds any.
#ifdef LATER
const int BORDER = 0;
layout(binding = 0) uniform sampler2D first_tiles;
#else
const int BORDER = 2;
#endif
const float SLACK = 1.03;

layout(location = 0) out vec4 result;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    vec4 depths = vec4(0.0);
    for (int down = 1 - BORDER; down <= tile_side + BORDER; down += 2) {
        for (int across = 1 - BORDER; across <= tile_side + BORDER; across += 2) {
            vec2 corner = vec2(tile * tile_side + ivec2(across, down));
            depths = max(depths, textureGather(scene_depth, 0.5 * corner * view.pixel_size));
        }
    }
    float ahead = distance_of(max(largest(depths.xyz), depths.w));
    result = vec4(SLACK * ahead);
#ifdef LATER
    result *= float(ahead > texelFetch(first_tiles, tile, 0).r);
#endif
}
