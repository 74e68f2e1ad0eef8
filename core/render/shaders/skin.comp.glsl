// Linear blend skinning.

#include "vertices.glsl"

struct Influence {
    uint joint;
    float weight;
};

layout(std430, binding = 2) readonly buffer InfluenceBlock {
    Influence influences[];
};

// The twelve floats of a ScrimAffine.
struct Joint {
    vec4 first, second, third;
};

layout(std430, binding = 3) readonly buffer JointBlock {
    Joint joints[];
};

mat4x3 blend_joints(uint vertex) {
    vec4 first = vec4(0.0), second = vec4(0.0), third = vec4(0.0);
    for (uint slot = 0u; slot < deform.influence_count; slot++) {
        Influence influence = influences[vertex * deform.influence_count + slot];
        Joint joint = joints[deform.first_joint + influence.joint];
        first += influence.weight * joint.first;
        second += influence.weight * joint.second;
        third += influence.weight * joint.third;
    }
    return mat4x3(first, second, third);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < deform.vertex_count) {
        Vertex vertex = source[index];
        mat4x3 skin = blend_joints(index);
        // The cofactors carry normals through any stretch, but a mirror turns them inside out.
        mat3 cofactors =
            mat3(cross(skin[1], skin[2]), cross(skin[2], skin[0]), cross(skin[0], skin[1]));
        float handedness = dot(skin[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
        target[index] =
            Vertex(vec4(skin * vec4(vertex.position.xyz, 1.0), 0.0),
                   vec4(cofactors * vertex.normal.xyz * handedness, 0.0),
                   vec4(mat3(skin) * vertex.tangent.xyz, vertex.tangent.w * handedness));
    }
}
