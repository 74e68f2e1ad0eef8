#include <scrim/frame/daylight.h>

#include <string.h>

/// The size at which the renderer looks for a panorama's sun.
enum { WIDTH = 512, HEIGHT = 256, BLOCK = 4 };

static int nearest_ray(const ScrimVec3 *rays, int count, ScrimVec3 direction) {
    int nearest = 0;
    float most = -1;
    for (int ray = 0; ray < count; ray++) {
        float cosine = scrim_vec3_dot(rays[ray], direction);
        nearest = cosine > most ? ray : nearest;
        most = scrim_max(cosine, most);
    }
    return nearest;
}

// Each ray has the mean of all that is nearest to it, so that no bright spot falls between rays.
static void share_among_rays(ScrimSkyImage image, ScrimPanoramaLight *kept) {
    ScrimVec3 rays[SCRIM_MOST_PROBE_RAYS];
    float areas[SCRIM_MOST_PROBE_RAYS] = {0};
    for (int ray = 0; ray < kept->ray_count; ray++) {
        rays[ray] = scrim_even_direction(ray, kept->ray_count);
    }
    for (int top = 0; top < HEIGHT; top += BLOCK) {
        for (int left = 0; left < WIDTH; left += BLOCK) {
            int ray = nearest_ray(rays, kept->ray_count,
                                  scrim_sky_image_direction(image, left + 1, top + 1));
            float area = scrim_sky_image_area(image, top + 1);
            for (int pixel = 0; pixel < BLOCK * BLOCK; pixel++) {
                ScrimVec3 light =
                    scrim_sky_image_light(image, left + pixel % BLOCK, top + pixel / BLOCK);
                areas[ray] += area;
                kept->sky[ray] = scrim_vec3_lerp(kept->sky[ray], light, area / areas[ray]);
            }
        }
    }
}

static bool study(const ScrimPanorama *panorama, int ray_count, ScrimPanoramaLight *kept) {
    if (kept->id == panorama->id && kept->ray_count == ray_count) {
        return true;
    }
    ScrimSkyImage image = {WIDTH, HEIGHT,
                           scrim_allocate((size_t)WIDTH * HEIGHT, sizeof(ScrimVec4))};
    if (!image.pixels) {
        return false;
    }
    scrim_sky_image_resample(image, panorama);
    *kept = (ScrimPanoramaLight){
        .id = panorama->id, .ray_count = ray_count, .sun = scrim_sky_image_take_sun(image)};
    share_among_rays(image, kept);
    scrim_free(image.pixels);
    return true;
}

/// False if the frame has none of its own, not even a dark one.
static bool take_suns(const ScrimFrame *frame, ScrimDaylight *daylight) {
    int count = 0;
    for (int index = 0; index < frame->lights.count && count < SCRIM_RELIT_SUNS; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (light->type == SCRIM_LIGHT_SUN && scrim_light_is_baked(light)) {
            daylight->suns[count++] = (ScrimRelitSun){scrim_vec3_scale(light->direction, -1),
                                                      light->radiance, light->shadow};
        }
    }
    return count > 0;
}

bool scrim_daylight_describe(const ScrimFrame *frame, int ray_count, ScrimPanoramaLight *kept,
                             ScrimDaylight *daylight) {
    const ScrimPanorama *panorama = frame->sky.is_shown ? NULL : frame->environment.panorama;
    ScrimVec3 color = frame->environment.color;
    if (panorama && !study(panorama, ray_count, kept)) {
        return false;
    }
    memset(daylight, 0, sizeof *daylight);
    if (!take_suns(frame, daylight) && panorama) {
        daylight->suns[0] = (ScrimRelitSun){scrim_vec3_scale(kept->sun.direction, -1),
                                            scrim_vec3_multiply(kept->sun.radiance, color), true};
    }
    ScrimSkyColors colors =
        frame->sky.is_shown ? scrim_sky_colors(&frame->sky) : (ScrimSkyColors){0};
    for (int ray = 0; ray < ray_count; ray++) {
        ScrimVec3 light = panorama ? kept->sky[ray] : scrim_vec3(1, 1, 1);
        if (frame->sky.is_shown) {
            light = scrim_sky_radiance(&colors, scrim_even_direction(ray, ray_count));
        }
        daylight->sky[ray] = scrim_vec3_multiply(light, color);
    }
    return true;
}
