// One triangle on the background's floor. It is as far off as the background is, and so it lies
// behind everything else.

#include "shadows/shadows.glsl"

out vec3 floor_position;

void main() {
    vec3 reach = vec3(gl_VertexID == 2 ? 2.0 : 0.0, 0.0, gl_VertexID == 1 ? 2.0 : 0.0);
    vec4 position = vec4(shadows.floor_corner + reach * shadows.floor_size, 1.0);
    floor_position = position.xyz;
    gl_Position = (position * view.to_clip).xyww;
}
