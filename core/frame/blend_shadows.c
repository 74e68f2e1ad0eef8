#include "blend.h"

// Metres. An actor that moves further in a tick has teleported, and its draws stay where they are.
static const float LONGEST_STEP = 1;

// For a number at which 0 stands for no limit, and so lies between nothing.
static float blend_limit(float from, float to, float share) {
    return from > 0 && to > 0 ? scrim_lerp(from, to, share) : from;
}

// For a number that is the light's own while it is below 0.
static float blend_override(float from, float to, float share) {
    return from >= 0 && to >= 0 ? scrim_lerp(from, to, share) : from;
}

void scrim_blend_light_shadow(ScrimLightShadow *shadow, const ScrimLightShadow *next, float share) {
    shadow->distance = blend_limit(shadow->distance, next->distance, share);
    shadow->softness = scrim_lerp(shadow->softness, next->softness, share);
    shadow->radius = scrim_lerp(shadow->radius, next->radius, share);
    shadow->bias = scrim_lerp(shadow->bias, next->bias, share);
    shadow->bias_limit = blend_limit(shadow->bias_limit, next->bias_limit, share);
}

static void blend_sphere(ScrimShadowSphere *sphere, ScrimShadowSphere next, float share) {
    float step = scrim_vec3_length(scrim_double3_relative(next.centre, sphere->centre));
    if (sphere->radius > 0 && next.radius > 0 && step <= LONGEST_STEP) {
        sphere->centre = scrim_double3_lerp(sphere->centre, next.centre, share);
        sphere->radius = scrim_lerp(sphere->radius, next.radius, share);
    }
}

void scrim_blend_actor_shadow(ScrimActorShadow *shadow, const ScrimActorShadow *next, float share) {
    ScrimCloseup *closeup = &shadow->closeup;
    blend_sphere(&shadow->body, next->body, share);
    if (next->closeup.sphere.radius <= 0) {
        return;
    }
    blend_sphere(&closeup->sphere, next->closeup.sphere, share);
    closeup->near = blend_limit(closeup->near, next->closeup.near, share);
    closeup->far = blend_limit(closeup->far, next->closeup.far, share);
    closeup->distance = blend_limit(closeup->distance, next->closeup.distance, share);
    closeup->softness = blend_override(closeup->softness, next->closeup.softness, share);
    closeup->bias = blend_override(closeup->bias, next->closeup.bias, share);
    closeup->bias_limit = blend_limit(closeup->bias_limit, next->closeup.bias_limit, share);
}
