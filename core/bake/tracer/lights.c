// Suns, lamps and the environment, each as the renderer takes it.
#include "tracer/internal.h"

/// The size at which the renderer looks for a panorama's sun.
enum { PANORAMA_WIDTH = 512, PANORAMA_HEIGHT = 256 };

static Lamp make_lamp(const ScrimTracer *tracer, const ScrimLight *light) {
    Lamp lamp = {.light = *light,
                 .position = scrim_double3_relative(light->position, tracer->origin),
                 .cone_offset = 1,
                 .least_cosine = -1};
    if (light->type == SCRIM_LIGHT_SPOT) {
        lamp.least_cosine = scrim_min(cosf(light->outer_angle), 0.999999f);
        lamp.cone_scale = 1 / scrim_max(cosf(light->inner_angle) - lamp.least_cosine, 1e-3f);
        lamp.cone_offset = -lamp.least_cosine * lamp.cone_scale;
    } else {
        lamp.light.direction = scrim_vec3(0, -1, 0);
    }
    return lamp;
}

static bool take_panorama(ScrimTracer *tracer, const ScrimPanorama *panorama, bool has_sun) {
    enum { PIXELS = PANORAMA_WIDTH * PANORAMA_HEIGHT };
    ScrimSkyImage image = {PANORAMA_WIDTH, PANORAMA_HEIGHT,
                           SCRIM_NEW(&tracer->arena, ScrimVec4, PIXELS)};
    if (!image.pixels || !scrim_odds_create(&tracer->panorama_odds, PIXELS, &tracer->arena)) {
        return false;
    }
    scrim_sky_image_resample(image, panorama);
    ScrimSkySun sun = scrim_sky_image_take_sun(image);
    if (!has_sun && brightness(sun.radiance) > 0) {
        tracer->suns[tracer->sun_count++] =
            (ScrimLight){.direction = sun.direction,
                         .radiance = scrim_vec3_multiply(sun.radiance, tracer->environment_color),
                         .shadow = true};
    }
    for (int index = 0; index < PIXELS; index++) {
        int x = index % PANORAMA_WIDTH, y = index / PANORAMA_WIDTH;
        float light = brightness(scrim_sky_image_light(image, x, y));
        scrim_odds_set(&tracer->panorama_odds, index, light * scrim_sky_image_area(image, y));
    }
    tracer->panorama = image;
    return true;
}

bool scrim_tracer_take_lights(ScrimTracer *tracer, const ScrimFrame *frame) {
    tracer->suns = SCRIM_NEW(&tracer->arena, ScrimLight, (size_t)frame->lights.count + 1);
    tracer->lamps = SCRIM_NEW(&tracer->arena, Lamp, (size_t)frame->lights.count);
    if (!tracer->suns || !tracer->lamps) {
        return false;
    }
    bool has_sun = false;
    for (int index = 0; index < frame->lights.count; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (!scrim_light_is_baked(light)) {
            continue;
        }
        has_sun |= light->type == SCRIM_LIGHT_SUN;
        if (brightness(light->radiance) > 0 && light->type == SCRIM_LIGHT_SUN) {
            tracer->suns[tracer->sun_count++] = *light;
        } else if (brightness(light->radiance) > 0) {
            tracer->lamps[tracer->lamp_count++] = make_lamp(tracer, light);
        }
    }
    tracer->environment_color = frame->environment.color;
    tracer->has_sky = frame->sky.is_shown;
    if (tracer->has_sky) {
        tracer->sky = scrim_sky_colors(&frame->sky);
        return true;
    }
    const ScrimPanorama *panorama = frame->environment.panorama;
    return !panorama || take_panorama(tracer, panorama, has_sun);
}

// As add_lamp in lights.glsl.
ScrimVec3 scrim_lamp_light(const Lamp *lamp, ScrimVec3 position, ScrimVec3 normal) {
    ScrimVec3 offset = scrim_vec3_subtract(lamp->position, position);
    float squared = scrim_max(scrim_vec3_dot(offset, offset), 1e-6f), range = lamp->light.range;
    float reached = range > 0 ? squared / (range * range) : 0;
    float facing = scrim_vec3_dot(offset, normal);
    if (reached >= 1 || facing <= 0) {
        return scrim_vec3(0, 0, 0);
    }
    float per_metre = 1 / sqrtf(squared);
    float along = -scrim_vec3_dot(lamp->light.direction, offset) * per_metre;
    float cone = scrim_clamp(lamp->cone_offset + lamp->cone_scale * along, 0, 1);
    float share = (1 - reached * reached) * cone * cone * facing * per_metre / (PI * squared);
    return scrim_vec3_scale(lamp->light.radiance, share);
}

bool scrim_lamp_is_hidden(const ScrimTracer *tracer, const Lamp *lamp, ScrimVec3 position) {
    ScrimVec3 offset = scrim_vec3_subtract(lamp->position, position);
    return scrim_tracer_is_blocked(tracer, position,
                                   scrim_vec3_normalize(offset, scrim_vec3(0, 1, 0)),
                                   scrim_vec3_length(offset) - 1e-3f);
}

float scrim_lamp_leak(const Lamp *lamp) {
    return lamp->light.shadow ? lamp->light.leak : 1;
}

ScrimVec3 scrim_tracer_direct(const ScrimTracer *tracer, ScrimVec3 position, ScrimVec3 normal,
                              unsigned sources) {
    ScrimVec3 sum = {0};
    for (int index = 0; sources & SCRIM_FROM_SUNS && index < tracer->sun_count; index++) {
        const ScrimLight *sun = &tracer->suns[index];
        ScrimVec3 toward = scrim_vec3_scale(sun->direction, -1);
        float cosine = scrim_vec3_dot(toward, normal);
        if (cosine > 0 &&
            !(sun->shadow && scrim_tracer_is_blocked(tracer, position, toward, INFINITY))) {
            sum = scrim_vec3_add_scaled(sum, sun->radiance, cosine / PI);
        }
    }
    for (int index = 0; sources & SCRIM_FROM_LAMPS && index < tracer->lamp_count; index++) {
        const Lamp *lamp = &tracer->lamps[index];
        ScrimVec3 light = scrim_lamp_light(lamp, position, normal);
        if (brightness(light) > 0) {
            bool is_hidden = lamp->light.shadow && scrim_lamp_is_hidden(tracer, lamp, position);
            sum = scrim_vec3_add_scaled(sum, light, is_hidden ? scrim_lamp_leak(lamp) : 1);
        }
    }
    return sum;
}

static int pixel_toward(ScrimVec3 direction) {
    float turn = 0.5f + atan2f(direction.x, -direction.z) / (2 * PI);
    float down = acosf(scrim_clamp(direction.y, -1, 1)) / PI;
    return (int)scrim_clamp(down * PANORAMA_HEIGHT, 0, PANORAMA_HEIGHT - 1) * PANORAMA_WIDTH +
           (int)scrim_clamp(turn * PANORAMA_WIDTH, 0, PANORAMA_WIDTH - 1);
}

ScrimVec3 scrim_tracer_environment(const ScrimTracer *tracer, ScrimVec3 direction) {
    ScrimVec3 light = {1, 1, 1};
    if (tracer->has_sky) {
        light = scrim_sky_radiance(&tracer->sky, direction);
    } else if (tracer->panorama.pixels) {
        ScrimVec4 pixel = tracer->panorama.pixels[pixel_toward(direction)];
        light = scrim_vec3(pixel.x, pixel.y, pixel.z);
    }
    return scrim_vec3_multiply(light, tracer->environment_color);
}

ScrimVec3 scrim_panorama_pick(const ScrimTracer *tracer, float first, float second) {
    int pixel = scrim_odds_pick(&tracer->panorama_odds, &first), row = pixel / PANORAMA_WIDTH;
    float turn = 2 * PI * ((float)(pixel % PANORAMA_WIDTH) + first) / PANORAMA_WIDTH;
    float down = PI * ((float)row + second) / PANORAMA_HEIGHT;
    return scrim_vec3(-sinf(down) * sinf(turn), cosf(down), sinf(down) * cosf(turn));
}

float scrim_panorama_density(const ScrimTracer *tracer, ScrimVec3 direction) {
    if (!tracer->panorama.pixels) {
        return 0;
    }
    int pixel = pixel_toward(direction);
    return scrim_odds_chance(&tracer->panorama_odds, pixel) /
           scrim_sky_image_area(tracer->panorama, pixel / PANORAMA_WIDTH);
}
