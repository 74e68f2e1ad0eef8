// Places a mesh, which is already morphed and skinned.

#include "groups/instance.glsl"

// A point in the world, as whole metres and the rest.
struct Eye {
    vec4 whole, fraction;
};

layout(std140, binding = 1) uniform EyeBlock {
    Eye camera_eye;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;

out vec3 mesh_position, mesh_normal;
out vec4 mesh_tangent, mesh_uvs, mesh_color;

// A surface is drawn over its own depth.
invariant gl_Position;

// The vertex, in metres from an eye. A set's instances are measured from it already.
vec3 place_from(Eye eye) {
#ifdef INSTANCED
    return instanced(position);
#else
    // Rounding changes nothing, but keeps a compiler from adding these in another order.
    vec3 origin = round(instance_whole.xyz - eye.whole.xyz) +
                  (vec3(instance_x.w, instance_y.w, instance_z.w) - eye.fraction.xyz);
    return vec4(position, 0.0) * instance_place() + origin;
#endif
}

void place_vertex() {
    float handedness = instance_handedness();
    mesh_position = place_from(camera_eye);
    mesh_normal = unit(instanced_normal(normal) * handedness);
    mesh_tangent = vec4(unit(vec4(tangent.xyz, 0.0) * instance_place()), tangent.w * handedness);
    mesh_uvs = uvs;
    mesh_color = color;
    gl_Position = vec4(mesh_position, 1.0) * view.to_clip;
}
