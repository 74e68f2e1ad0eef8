// For a pass that does not light what it draws.

#include "materials/mesh.glsl"

void main() {
    place_vertex();
}
