// For a pass that lights what it draws.

#include "materials/mesh.glsl"
#include "materials/toon.glsl"
#include "skin/marks.vert.glsl"
// It needs the instance, which the mesh declares.
#include "lightmaps/place.glsl"
#include "probes/vertex.glsl"

void main() {
    place_vertex();
    place_marks();
    place_in_lightmap();
    place_probes();
#ifdef STRAYS
    // Metres by which stray hairs stand off the rest.
    const float LIFT = 0.0025;
    mesh_position += LIFT * mesh_normal;
    gl_Position = vec4(mesh_position, 1.0) * view.to_clip;
#endif
#ifdef OUTLINE
    vec3 swollen = mesh_position + mesh_normal * outline_width(uvs, gl_Position.w);
    gl_Position = vec4(swollen, 1.0) * view.to_clip;
    // Where it has no width, it must lose to the surface's own back faces.
    gl_Position.z += 2e-6 * gl_Position.w;
#endif
}
