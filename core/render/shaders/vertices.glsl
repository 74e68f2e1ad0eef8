// What the two shaders that deform a mesh share. Source and target may be the same vertices.

layout(local_size_x = 64) in;

struct Vertex {
    vec4 position, normal, tangent;
};

layout(std140, binding = 2) uniform DeformBlock {
    uint vertex_count, first_joint, influence_count;
    float weight;
} deform;

layout(std430, binding = 0) readonly buffer SourceBlock {
    Vertex source[];
};

layout(std430, binding = 1) writeonly buffer TargetBlock {
    Vertex target[];
};
