// Adds one morph to a mesh.

#include "vertices.glsl"

layout(std430, binding = 2) readonly buffer MorphBlock {
    Vertex changes[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < deform.vertex_count) {
        Vertex vertex = source[index], change = changes[index];
        target[index] = Vertex(vertex.position + deform.weight * change.position,
                               vertex.normal + deform.weight * change.normal,
                               vertex.tangent + deform.weight * change.tangent);
    }
}
