// A smoothed edge holds the light of both its sides, and must move with the one in front.

#include "screen.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = texelFetch(scene_motion, pixel, 0);
    for (int index = 0; index < 4; index++) {
        ivec2 corner = pixel + 2 * ivec2(index % 2, index / 2) - 1;
        vec4 other = texelFetch(scene_motion, clamp(corner, ivec2(0), view.last_pixel), 0);
        result = other.w < result.w ? other : result;
    }
}
