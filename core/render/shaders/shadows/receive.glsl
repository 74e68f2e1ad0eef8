// How much of each light reaches the point of a mesh that is being shaded. What the pre-pass drew
// reads the mask. Other surfaces, and lights that the mask has no room for, filter the maps here,
// and only they pass over the casters within `clearance` metres.

#include "shadows/points.glsl"

#if defined(ALPHA_BLEND) || defined(OUTLINE) || defined(REFLECTED)
#define UNMASKED
#endif

layout(binding = 27) uniform sampler2D shadow_mask;

struct Shadowing {
    vec4 mask;
    Receiver receiver;
};

vec4 this_mask() {
#ifdef UNMASKED
    return vec4(1.0);
#else
    // A picture with nothing to mask has one white texel in its place.
    return texelFetch(shadow_mask, min(ivec2(gl_FragCoord.xy), textureSize(shadow_mask, 0) - 1), 0);
#endif
}

Receiver this_receiver(float side) {
    vec3 normal = unit(mesh_normal) * side;
    vec3 face = unit(cross(dFdx(mesh_position), dFdy(mesh_position)));
    return Receiver(mesh_position, normal, dot(face, normal) < 0.0 ? -face : face, 0.0, 0.0, 0.0);
}

// A mirror's image is small, and most often blurred, so one tap will do for it.
float shadow_here(int light, Receiver receiver, float clearance) {
#ifdef REFLECTED
    return tap_light(light, receiver, clearance);
#else
    return filter_light(light, receiver, clearance);
#endif
}

// `side` is -1 on a back face.
float sun_reaching(int sun, float side, float clearance) {
#ifdef SECOND_SUN_SHADOW
    if (sun == 1) {
        return shadow_here(SECOND_SUN_NUMBER, this_receiver(side), clearance);
    }
#endif
#if defined(SUN_SHADOW) && defined(UNMASKED)
    return sun == 0 ? shadow_here(FIRST_SUN, this_receiver(side), clearance) : 1.0;
#else
    return sun == 0 ? this_mask().r : 1.0;
#endif
}

// It takes derivatives, so it is called outside any loop or branch.
Shadowing find_shadowing() {
    return Shadowing(this_mask(), this_receiver(this_side()));
}

// `shadow` is the light's number in ScrimShadows.of_light.
float lamp_reaching(Shadowing shadowing, int shadow, float clearance) {
#if defined(LAMP_SHADOWS) && defined(UNMASKED)
    return shadow > 0 ? shadow_here(shadow, shadowing.receiver, clearance) : 1.0;
#else
#ifdef ATLAS_SHADOWS
    if (shadow >= MASKED_LIGHTS) {
        return shadow_here(shadow, shadowing.receiver, clearance);
    }
#endif
    return shadow == 1 ? shadowing.mask.g : shadow == 2 ? shadowing.mask.b : 1.0;
#endif
}

float ambient_reaching() {
    return this_mask().a;
}
