// One triangle that covers the picture, with the rays of what stands still in the world.

#include "motion/vectors.glsl"

// How the camera's own travel adds to `seen_before`.
flat out vec3 travel;

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    vec4 ray = vec4(view.ray_forward + place.x * view.ray_right + place.y * view.ray_up, 0.0);
    seen_now = ray * move.now;
    seen_before = ray * move.before;
    travel = vec4(0.0, 0.0, 0.0, 1.0) * move.before;
    gl_Position = vec4(place, 1.0, 1.0);
}
