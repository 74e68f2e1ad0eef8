// One triangle that covers a layer's box.

out vec2 uv; // From the top left.

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    uv = vec2(0.5, -0.5) * place + 0.5;
    gl_Position = vec4(place, 0.0, 1.0);
}
