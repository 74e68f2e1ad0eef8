// Finds the light of baked probes at a vertex that has been placed.

#include "probes/terms.glsl"

#if defined(LATECOMERS)
#include "probes/records.glsl"

// For an instance that has no lightmap, in a group that has.
out vec3 latecomer_light;

void place_probes() {
    vec4 rows[PROBE_ROWS];
    fetch_probe_rows(int(instance_spare.w) - 1, rows);
    latecomer_light = light_of_terms(rows, mesh_normal);
}
#elif !defined(PROBES)
void place_probes() {
}
#elif defined(INSTANCED)
#include "probes/records.glsl"

out vec4 probe_rows[PROBE_ROWS];

void place_probes() {
    fetch_probe_rows(int(instance_spare.w) - 1, probe_rows);
}
#else
layout(std140, binding = 30) uniform ProbeBlock {
    Eye first;
    mat4 shares; // Multiplies from the right.
    vec4 rows[4 * PROBE_ROWS];
} probe;

out vec4 probe_rows[PROBE_ROWS];

void place_probes() {
    // Past its points the light is held, since carrying it on could make it negative.
    vec4 shares = max(vec4(place_from(probe.first), 1.0) * probe.shares, 0.0);
    shares /= dot(shares, vec4(1.0));
    for (int row = 0; row < PROBE_ROWS; row++) {
        probe_rows[row] = mat4(probe.rows[row], probe.rows[PROBE_ROWS + row],
                               probe.rows[2 * PROBE_ROWS + row], probe.rows[3 * PROBE_ROWS + row]) *
                          shares;
    }
}
#endif
