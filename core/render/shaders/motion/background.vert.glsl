// The background is so far away that only turning and zooming move it.

#include "motion/vectors.glsl"

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    vec4 ray = vec4(view.ray_forward + place.x * view.ray_right + place.y * view.ray_up, 0.0);
    seen_now = ray * move.now;
    seen_before = ray * move.before;
    gl_Position = vec4(place, 1.0, 1.0);
}
