// The light of baked probes, which vertex.glsl or a particle's vertex shader has worked out.

#ifdef PROBES
#include "lighting/lighting.glsl"
#include "probes/terms.glsl"

in vec4 probe_rows[PROBE_ROWS];

// What a white matte surface shows, before any preset.
vec3 probe_light(vec3 normal) {
    return light_of_terms(probe_rows, normal);
}

// The probes take the place of the set's ambient light. An actor's holds only what its presets add.
vec3 with_probes(vec3 ambient, vec3 normal) {
    return lighting.ambient.kept * probe_light(normal) + probe_rows[6].w * ambient;
}
#endif
