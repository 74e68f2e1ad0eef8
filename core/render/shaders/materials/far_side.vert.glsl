// Turns depth round, so that the farthest surface is the one that is kept.

#include "materials/mesh.glsl"

void main() {
    place_vertex();
    gl_Position.z = -gl_Position.z;
}
