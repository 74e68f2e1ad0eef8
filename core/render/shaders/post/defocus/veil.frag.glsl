// The depth of a blended surface, where it is opaque enough for the lens to go by.

#include "materials/surface.glsl"

layout(std140, binding = 2) uniform VeilBlock {
    float least_alpha;
} veil;

void main() {
    if (describe_surface(this_point()).alpha < veil.least_alpha) {
        discard;
    }
}
