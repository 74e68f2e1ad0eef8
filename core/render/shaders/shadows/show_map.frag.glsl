// One map's tile, fitted into a square of the picture: white at its nearest caster, and dark at its
// farthest. Where it has none it is black.

#include "shadows/shadows.glsl"

layout(std140, binding = 2) uniform TileBlock {
    vec2 corner; // In pixels.
    float side;
    int shown_map;
    float nearest, farthest; // Metres along the light.
    bool is_lamp;
};

layout(location = 0) out vec4 result;

void main() {
    Map map = light_maps[shown_map];
    vec2 place = 2.0 * (gl_FragCoord.xy - corner) / side - 1.0;
    vec2 texel = map.middle + vec2(-place.x, place.y) * map.half_side;
    float depth = texelFetch(shadow_maps, ivec3(texel, map.layer), 0).r;
    float along = (depth - map.depth_offset) / map.depth_scale;
    float share = ((is_lamp ? -1.0 / along : along) - nearest) / max(farthest - nearest, 1e-3);
    result = vec4(vec3(depth < 1.0 ? 1.0 - 0.8 * sqrt(clamp(share, 0.0, 1.0)) : 0.0), 1.0);
}
