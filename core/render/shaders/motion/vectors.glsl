// Where a point is in the picture, and where it was. Each is its pixels from the middle, times its
// metres in front of the camera, and then those metres.

layout(std140, binding = 25) uniform MoveBlock {
    mat3x4 now, before; // Both multiply from the right.
    bool is_still;      // Then they take a point from the camera, and not one of the mesh.
} move;

out vec3 seen_now, seen_before;
