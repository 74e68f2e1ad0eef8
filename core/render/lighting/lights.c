#include "lighting/lights.h"

#include <string.h>

// How wide a panorama's sun looks, to its shadows.
static const float SKY_SUN_RADIANS = 0.02f;

// Moves a light to the end of the suns at the start. The rest keep their order.
static void promote(ScrimLights *lights, int index) {
    int place = lights->sun_count++;
    ScrimLight light = lights->all[index];
    memmove(lights->all + place + 1, lights->all + place, (index - place) * sizeof light);
    lights->all[place] = light;
    if (lights->key == index) {
        lights->key = place;
    } else if (lights->key >= place && lights->key < index) {
        lights->key++;
    }
}

// While all fit, all are kept: a mirror may show one that the camera cannot see, and the light
// grid's choice then owes nothing to the camera.
static bool is_wanted(const ScrimFrame *frame, ScrimFrustum frustum, const ScrimLight *light) {
    if (frame->lights.count <= SCRIM_RENDER_MAX_LIGHTS || light->type == SCRIM_LIGHT_SUN ||
        light->range <= 0) {
        return true;
    }
    ScrimVec3 middle = scrim_double3_relative(light->position, frame->camera.position);
    ScrimVec3 reach = {light->range, light->range, light->range};
    return scrim_frustum_include(
        &frustum, (ScrimBounds){scrim_vec3_subtract(middle, reach), scrim_vec3_add(middle, reach)});
}

int scrim_lights_count(const ScrimFrame *frame, ScrimFrustum frustum) {
    int count = 0;
    for (int index = 0; index < frame->lights.count; index++) {
        count += is_wanted(frame, frustum, &frame->lights.items[index]);
    }
    return count;
}

void scrim_lights_arrange(ScrimLights *lights, const ScrimFrame *frame, ScrimFrustum frustum,
                          ScrimSkySun sky_sun) {
    lights->count = lights->sun_count = 0;
    lights->key = -1;
    // A slice of the shutter may see a few more than its frame was checked for.
    for (int index = 0; index < frame->lights.count && lights->count < SCRIM_RENDER_MAX_LIGHTS;
         index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (lights->key < 0 && light->type == SCRIM_LIGHT_SUN) {
            lights->key = lights->count;
        }
        if (is_wanted(frame, frustum, light)) {
            lights->all[lights->count++] = *light;
        }
    }
    // A frame's own sun stands in for the panorama's. With both, a scene has two faint shadows,
    // and the key light is lost under a sun that nobody directs.
    ScrimVec3 radiance = scrim_vec3_multiply(sky_sun.radiance, frame->environment.color);
    bool has_sun = lights->key >= 0 && !lights->all[lights->key].is_key_only;
    lights->is_key_found = !has_sun && radiance.x + radiance.y + radiance.z > 0;
    if (lights->is_key_found) {
        lights->key = lights->key < 0 ? lights->count++ : lights->key;
        lights->all[lights->key] = (ScrimLight){.type = SCRIM_LIGHT_SUN,
                                                .direction = sky_sun.direction,
                                                .radiance = radiance,
                                                .shadowing = {.softness = SKY_SUN_RADIANS},
                                                .shadow = true};
    }
    for (int index = 0; index < lights->count && lights->sun_count < SCRIM_SHADOWED_SUNS; index++) {
        if (lights->all[index].type == SCRIM_LIGHT_SUN && lights->all[index].shadow) {
            promote(lights, index);
        }
    }
    if (lights->sun_count == 0 && lights->key >= 0) {
        promote(lights, lights->key);
    }
}
