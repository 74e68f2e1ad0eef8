// Draws a mesh into a shadow map. The camera has no part in where it lands, so a map that is kept
// is the same as one that is drawn again.

#include "materials/mesh.glsl"

layout(std140, binding = 2) uniform CasterBlock {
    mat4 map_to_clip; // Multiplies from the right.
    Eye map_middle;
};

void main() {
    place_vertex();
    gl_Position = vec4(place_from(map_middle), 1.0) * map_to_clip;
}
