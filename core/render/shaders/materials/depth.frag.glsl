// Depth alone.

#include "materials/holes.glsl"

void main() {
    cut_holes();
}
