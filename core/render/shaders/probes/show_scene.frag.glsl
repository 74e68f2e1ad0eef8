// The scene, dimmed, behind the view of the probes.

#include "probes/show.glsl"
#include "screen.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(0.5 * shown_light(texelFetch(scene_color, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
