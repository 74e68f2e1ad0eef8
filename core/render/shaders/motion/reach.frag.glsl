// The longest and the shortest vector among the tiles that can be smeared over this one.

#include "motion/smear.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy), last = textureSize(tiles, 0) - 1;
    vec3 found = texelFetch(tiles, tile, 0).xyz;
    for (int y = -FARTHEST_TILE; y <= FARTHEST_TILE; y++) {
        for (int x = -FARTHEST_TILE; x <= FARTHEST_TILE; x++) {
            vec3 other = texelFetch(tiles, clamp(tile + ivec2(x, y), ivec2(0), last), 0).xyz;
            vec2 gap = vec2((abs(ivec2(x, y)) - 1) * smear.tile_side);
            if (all(greaterThanEqual(abs(other.xy), gap))) {
                found = vec3(length(other.xy) > length(found.xy) ? other.xy : found.xy,
                             min(found.z, other.z));
            }
        }
    }
    result = vec4(found, 0.0);
}
