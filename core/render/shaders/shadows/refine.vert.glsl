// One triangle that covers the picture, at the shadow distance.

#include "shadows/shadows.glsl"

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    float depth = (1.0 / shadows.mask_distance - view.nearness.x) / view.nearness.y;
    gl_Position = vec4(place, 2.0 * clamp(depth, 0.0, 1.0 - 2e-7) - 1.0, 1.0);
}
