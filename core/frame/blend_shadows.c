#include "blend.h"

void scrim_blend_light_shadow(ScrimLightShadow *shadow, const ScrimLightShadow *next, float share) {
    shadow->distance = scrim_lerp(shadow->distance, next->distance, share);
}

void scrim_blend_actor_shadow(ScrimActorShadow *shadow, const ScrimActorShadow *next, float share) {
    shadow->centre = scrim_double3_lerp(shadow->centre, next->centre, share);
    shadow->radius = scrim_lerp(shadow->radius, next->radius, share);
}
