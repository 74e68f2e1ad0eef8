// Places a mesh, which is already morphed and skinned.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;

out vec3 mesh_position, mesh_normal;
out vec4 mesh_tangent, mesh_uvs, mesh_color;
#ifdef SUN_SHADOW
out vec3 shadow_positions[SUNS], shadow_normals[SUNS];
#endif

// A blended surface is drawn over its own depth.
invariant gl_Position;

void main() {
    mesh_position = vec4(position, 1.0) * draw.to_world;
    mesh_normal = unit(vec4(normal, 0.0) * draw.normal_to_world);
    mesh_tangent = vec4(unit(vec4(tangent.xyz, 0.0) * draw.to_world), tangent.w * draw.handedness);
    mesh_uvs = uvs;
    mesh_color = color;
#ifdef SUN_SHADOW
    for (int sun = 0; sun < SUNS; sun++) {
        shadow_positions[sun] = vec4(mesh_position, 1.0) * scene.suns[sun].to_shadow;
        shadow_normals[sun] = vec4(mesh_normal, 0.0) * scene.suns[sun].to_shadow;
    }
#endif
    gl_Position = vec4(mesh_position, 1.0) * view.to_clip;
#ifdef OUTLINE
    vec3 swollen = mesh_position + mesh_normal * outline_width(uvs, gl_Position.w);
    gl_Position = vec4(swollen, 1.0) * view.to_clip;
    // Where it has no width, it must lose to the surface's own back faces.
    gl_Position.z += 2e-6 * gl_Position.w;
#endif
}
