// One triangle that covers the picture, at the farthest depth.

out vec3 ray; // From the camera.

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = view.ray_forward + place.x * view.ray_right + place.y * view.ray_up;
    gl_Position = vec4(place, 1.0, 1.0);
}
