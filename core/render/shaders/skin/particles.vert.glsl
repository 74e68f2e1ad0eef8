// Two triangles for each particle, which face the camera and hold its streak.

#include "skin/records.glsl"

// For each particle, a Record of particles.c.
layout(binding = 0) uniform sampler2D particles;

layout(std140, binding = 2) uniform BatchBlock {
    int first;
} batch;

// Pixels. A smaller particle is drawn this large and fainter, or it would twinkle as it moved.
const float LEAST_RADIUS = 1.5;

out vec3 speck_position;
out vec2 speck_place; // In radii: along the streak from the head, and across it.
flat out vec4 speck_color;
flat out vec4 speck_shape; // Its radius, its streak's length in radii, its radius in pixels, and
                           // a ScrimParticleShading.
flat out vec4 speck_along; // With in w the share of it that the true particle covers.

#ifdef PROBES
#include "probes/records.glsl"

out vec4 probe_rows[PROBE_ROWS];
#endif

void main() {
#ifdef PROBES
    fetch_probe_rows(batch.first + gl_VertexID / 6, probe_rows);
#endif
    int record = 3 * (batch.first + gl_VertexID / 6), corner = gl_VertexID % 6;
    vec4 head = fetch_record(particles, record), tail = fetch_record(particles, record + 1);
    bool is_at_tail = corner == 1 || corner == 2 || corner == 4;
    float side = corner == 2 || corner > 3 ? 1.0 : -1.0;

    vec3 toward_eye = unit(-head.xyz);
    vec3 streak = tail.xyz - toward_eye * dot(tail.xyz, toward_eye);
    vec3 along = length(streak) > 1e-3 * head.w ? unit(streak)
                                                : unit(cross(toward_eye, view.ray_right));
    float pixel = abs(dot(head.xyz, view.ray_forward)) * length(view.ray_right) * view.pixel_size.x;
    float radius = max(head.w, LEAST_RADIUS * pixel), reach = length(streak);

    speck_place = vec2(is_at_tail ? reach / radius + 1.0 : -1.0, side);
    speck_position = head.xyz + (is_at_tail ? tail.xyz + radius * along : -radius * along) +
                     side * radius * cross(toward_eye, along);
    speck_color = fetch_record(particles, record + 2);
    speck_shape = vec4(radius, reach / radius, radius / max(pixel, 1e-9), tail.w);
    speck_along = vec4(along, head.w / radius * (head.w + reach) / (radius + reach));
    gl_Position = vec4(speck_position, 1.0) * view.to_clip;
}
