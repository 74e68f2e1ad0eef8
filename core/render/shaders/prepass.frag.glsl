// What screen.glsl reads back.

#include "materials/holes.glsl"
#ifdef WITH_MOTION
#include "motion/motion.glsl"
#endif

layout(location = 0) out vec4 packed_normal;

void main() {
#ifdef MOTION_ALONE
    // A pixel has one vector, so it goes to what shows most.
    if (describe_surface(this_point()).alpha < 0.5) {
        discard;
    }
#else
    cut_holes();
#endif
#ifdef WITH_MOTION
    motion = vec4(pixels_moved(), clamp(vec2(seen_before.z, seen_now.z), 0.0, BRIGHTEST));
#endif
#ifdef TOON
    const float KIND = 1.0;
#else
    const float KIND = 0.0;
#endif
    packed_normal = vec4(0.5 + 0.5 * unit(mesh_normal) * this_side(), KIND);
}
