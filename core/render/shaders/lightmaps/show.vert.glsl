#include "materials/mesh.glsl"
// It needs the instance, which the mesh declares.
#include "lightmaps/place.glsl"

void main() {
    place_vertex();
    place_in_lightmap();
}
