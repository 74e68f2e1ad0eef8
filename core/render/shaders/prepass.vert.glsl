#include "materials/mesh.glsl"

#ifdef WITH_MOTION
#include "motion/vectors.glsl"

layout(location = 7) in vec3 earlier_position;
#endif

void main() {
    place_vertex();
#ifdef WITH_MOTION
    seen_now = vec4(move.is_still ? mesh_position : instanced(position), 1.0) * move.now;
    seen_before = vec4(move.is_still ? mesh_position : instanced(earlier_position), 1.0) * move.before;
#endif
}
