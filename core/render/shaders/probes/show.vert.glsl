// Two triangles for each probe, which face the camera.

#include "probes/terms.glsl"
#include "skin/records.glsl"

// For each probe, a Ball of show.c.
layout(binding = 0) uniform sampler2D balls;

out vec2 ball_place; // In radii.
flat out vec3 ball_centre;
flat out vec4 ball_rows[PROBE_ROWS];

void main() {
    int record = (1 + PROBE_ROWS) * (gl_VertexID / 6), corner = gl_VertexID % 6;
    vec4 ball = fetch_record(balls, record);
    for (int row = 0; row < PROBE_ROWS; row++) {
        ball_rows[row] = fetch_record(balls, record + 1 + row);
    }
    ball_centre = ball.xyz;
    ball_place = vec2(corner == 1 || corner == 2 || corner == 4 ? 1.0 : -1.0,
                      corner == 2 || corner > 3 ? 1.0 : -1.0);
    // One that is beside the camera would hide the rest.
    float radius = min(ball.w, 0.015 * length(ball.xyz));
    vec3 offset = ball_place.x * unit(view.ray_right) + ball_place.y * unit(view.ray_up);
    gl_Position = vec4(ball.xyz + radius * offset, 1.0) * view.to_clip;
}
