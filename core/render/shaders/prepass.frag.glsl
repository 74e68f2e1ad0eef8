// What screen.glsl reads back, and what motion/packing.glsl and volumes/surfaces.glsl describe.

#include "foliage/keep.glsl"
#include "materials/holes.glsl"
#include "materials/lobes.glsl"
#include "motion/motion.glsl"
#include "volumes/surfaces.glsl"

#ifdef WITH_MOTION
in vec3 seen_now, seen_before;
#endif

layout(location = 0) out vec4 packed_normal;
layout(location = 1) out vec4 motion;
layout(location = 2) out vec4 packed_surface;

// It differs in each sub-sample, since each is shifted. A flat surface has no steps to hide, and is
// spared the grain.
vec2 noise_for(vec3 normal) {
    vec2 place = gl_FragCoord.xy + fract(1e5 * view.ray_forward.xy) * 64.0;
    vec2 noise = fract(place * mat2(0.7548777, 0.5698403, 0.5698403, 0.3247180)) - 0.5;
    return largest(fwidth(normal)) > 1e-6 ? 0.98 * noise : vec2(0.0);
}

vec4 keep_surface() {
#ifdef WITH_SURFACE
    Surface surface = describe_surface(this_point());
    PackedSurface kept = PackedSurface(
        surface.normal, filter_roughness(surface.roughness, surface.normal), ON_GRID, 0);
#if defined(SURFACE_OF_SET)
    kept.kind = OF_SET;
#elif defined(SURFACE_OF_ACTOR)
    kept.kind = OF_ACTOR;
#elif defined(SURFACE_OF_FOLIAGE)
    kept.kind = FOLIAGE;
    kept.number = leaf.number;
#endif
    return pack_surface(kept, noise_for(surface.normal));
#else
    return vec4(0.0);
#endif
}

vec4 keep_motion() {
#if defined(MOTION_ALONE)
    return motion_between(seen_before, seen_now);
#elif defined(WITH_MAP_PLACE)
    return unpackUnorm4x8(pack_map_place(wrap_map_place(find_map_place())));
#elif defined(WITH_MOTION)
    vec2 pixels = motion_between(seen_before, seen_now).xy;
    return unpackUnorm4x8(pack_motion(Motion(pixels, seen_before.z / seen_now.z)));
#else
    return vec4(0.0);
#endif
}

void main() {
#if defined(TOON)
    const float KIND = 1.0;
#elif defined(BAKED)
    const float KIND = 0.25;
#else
    const float KIND = 0.0;
#endif
    // These take derivatives, and so come before any discard.
    packed_normal = vec4(0.5 + 0.5 * unit(mesh_normal) * this_side(), KIND);
    motion = keep_motion();
    packed_surface = keep_surface();
#if defined(MOTION_ALONE)
    // A pixel has one vector, so it goes to what shows most.
    if (describe_surface(this_point()).alpha < 0.5) {
        discard;
    }
#elif defined(LEAVES)
    cut_leaves(find_map_place());
#else
    cut_holes();
#endif
}
