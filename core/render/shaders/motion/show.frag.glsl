// Mid grey is still. Red rises with speed to the right, and green with speed upward.

#include "screen.glsl"

layout(std140, binding = 2) uniform ShowBlock {
    float scale;
} show;

layout(location = 0) out vec4 result;

void main() {
    vec2 speed = show.scale * texelFetch(scene_motion, ivec2(gl_FragCoord.xy), 0).xy;
    result = vec4(clamp(0.5 + 0.5 * speed, 0.0, 1.0), 0.5, 1.0);
}
