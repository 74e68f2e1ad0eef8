#include "blend.h"

static ScrimVec3 blend_direction(ScrimVec3 from, ScrimVec3 to, float share) {
    return scrim_vec3_normalize(scrim_vec3_lerp(from, to, share), from);
}

static void blend_light(ScrimLight *light, const ScrimFrame *next_frame, float share) {
    for (int index = 0; index < next_frame->lights.count; index++) {
        const ScrimLight *next = &next_frame->lights.items[index];
        if (next->id != light->id || next->type != light->type) {
            continue;
        }
        light->position = scrim_double3_lerp(light->position, next->position, share);
        light->direction = blend_direction(light->direction, next->direction, share);
        light->radiance = scrim_vec3_lerp(light->radiance, next->radiance, share);
        light->inner_angle = scrim_lerp(light->inner_angle, next->inner_angle, share);
        light->outer_angle = scrim_lerp(light->outer_angle, next->outer_angle, share);
        light->leak = scrim_lerp(light->leak, next->leak, share);
        scrim_blend_light_shadow(&light->shadowing, &next->shadowing, share);
        if (light->range > 0 && next->range > 0) {
            light->range = scrim_lerp(light->range, next->range, share);
        }
        return;
    }
}

static void blend_flag(ScrimRimFlag *flag, const ScrimRimFlag *next, float share) {
    if (flag->radius > 0 && next->radius > 0) {
        flag->centre = scrim_double3_lerp(flag->centre, next->centre, share);
        flag->radius = scrim_lerp(flag->radius, next->radius, share);
        flag->cut = scrim_lerp(flag->cut, next->cut, share);
    }
}

static void blend_actor(ScrimActorLighting *lighting, const ScrimFrame *next_frame, float share) {
    for (int index = 0; index < next_frame->lightings.count; index++) {
        const ScrimActorLighting *next = &next_frame->lightings.items[index];
        if (next->id == lighting->id) {
            lighting->key = scrim_vec3_lerp(lighting->key, next->key, share);
            lighting->dimming = scrim_vec3_lerp(lighting->dimming, next->dimming, share);
            lighting->rim = scrim_vec3_lerp(lighting->rim, next->rim, share);
            lighting->rim_direction =
                blend_direction(lighting->rim_direction, next->rim_direction, share);
            lighting->screened = scrim_lerp(lighting->screened, next->screened, share);
            blend_flag(&lighting->flag, &next->flag, share);
            scrim_probe_blend(&lighting->ambient, &next->ambient, share);
            scrim_probe_blend(&lighting->reflection, &next->reflection, share);
            scrim_blend_actor_shadow(&lighting->shadow, &next->shadow, share);
            return;
        }
    }
}

static void blend_sky(ScrimSky *sky, const ScrimSky *next, float share) {
    sky->toward_sun = blend_direction(sky->toward_sun, next->toward_sun, share);
    sky->haze = scrim_lerp(sky->haze, next->haze, share);
    sky->stars = scrim_lerp(sky->stars, next->stars, share);
    sky->ground = scrim_vec3_lerp(sky->ground, next->ground, share);
}

void scrim_blend_lighting(ScrimFrame *frame, const ScrimFrame *next, float share) {
    if (frame->sky.is_shown && next->sky.is_shown) {
        blend_sky(&frame->sky, &next->sky, share);
    }
    if (frame->environment.panorama == next->environment.panorama &&
        frame->sky.is_shown == next->sky.is_shown) {
        frame->environment.color =
            scrim_vec3_lerp(frame->environment.color, next->environment.color, share);
    }
    for (int index = 0; index < frame->lights.count; index++) {
        blend_light(&frame->lights.items[index], next, share);
    }
    for (int index = 0; index < frame->lightings.count; index++) {
        blend_actor(&frame->lightings.items[index], next, share);
    }
}
