// What screen.glsl reads back.

#include "materials/holes.glsl"

layout(location = 0) out vec4 packed_normal;

void main() {
    cut_holes();
#ifdef TOON
    const float KIND = 1.0;
#else
    const float KIND = 0.0;
#endif
    packed_normal = vec4(0.5 + 0.5 * unit(mesh_normal) * this_side(), KIND);
}
