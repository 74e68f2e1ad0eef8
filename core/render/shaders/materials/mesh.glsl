// Places a mesh, which is already morphed and skinned.

#include "groups/instance.glsl"

layout(std140, binding = 1) uniform DrawBlock {
    mat3x4 to_world, normal_to_world; // Both multiply from the right.
    float handedness;
} draw;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;

out vec3 mesh_position, mesh_normal;
out vec4 mesh_tangent, mesh_uvs, mesh_color;

// A surface is drawn over its own depth.
invariant gl_Position;

void place_vertex() {
#ifdef INSTANCED
    float handedness = instance_handedness();
    mesh_position = instanced(position);
    mesh_normal = unit(instanced_normal(normal) * handedness);
    mesh_tangent = vec4(unit(vec4(tangent.xyz, 0.0) * instance_place()), tangent.w * handedness);
#else
    mesh_position = vec4(position, 1.0) * draw.to_world;
    mesh_normal = unit(vec4(normal, 0.0) * draw.normal_to_world);
    mesh_tangent = vec4(unit(vec4(tangent.xyz, 0.0) * draw.to_world), tangent.w * draw.handedness);
#endif
    mesh_uvs = uvs;
    mesh_color = color;
    gl_Position = vec4(mesh_position, 1.0) * view.to_clip;
}
