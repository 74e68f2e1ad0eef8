// The share of the environment's light that reaches each pixel.

#include "screen.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(texelFetch(scene_occlusion, ivec2(gl_FragCoord.xy), 0).rrr, 1.0);
}
