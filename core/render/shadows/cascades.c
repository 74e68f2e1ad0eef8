#include "shadows/shadows.h"

// Metres. Shadows go at least this far past the subject, however close the shot.
static const float LEAST_FIRST_REACH = 0.5f, LEAST_PAST_SUBJECT = 30;
// And at least this many times the first cascade's reach.
static const float PAST_OVER_FIRST = 25;

// From the subject to the furthest thing in the picture that is within the shadow distance.
static float furthest_from_subject(const ScrimFrustum *frustum, float subject, float distance) {
    ScrimVec3 corner = {frustum->half_size.x * distance, frustum->half_size.y * distance,
                        distance - subject};
    return scrim_max(scrim_vec3_length(corner), subject);
}

void scrim_shadows_add_cascades(ScrimShadows *shadows, const ScrimScene *scene,
                                ScrimShadowedLight *sun) {
    const ScrimFrustum *frustum = &scene->frustum;
    const ScrimCamera *camera = &scene->frame->camera;
    float asked = sun->light->shadowing.distance;
    // Nothing is gained by sharpness at a subject that is past all shadows.
    float subject = asked > 0 ? scrim_min(camera->subject, asked) : camera->subject;
    float half_picture = subject * scrim_max(frustum->half_size.x, frustum->half_size.y);
    float first = scrim_max(half_picture, LEAST_FIRST_REACH);
    float past = scrim_max(scrim_max(PAST_OVER_FIRST * first, 2 * subject), LEAST_PAST_SUBJECT);
    sun->distance = asked > 0 ? asked : subject + past;
    float last = past;
    if (asked > 0) {
        last =
            scrim_max(furthest_from_subject(frustum, subject, asked) / SCRIM_MAP_FADE_START, first);
    }
    for (int index = 0; index < SCRIM_CASCADE_COUNT; index++) {
        ScrimShadowMap map =
            scrim_map_make(sun->light, SCRIM_MAP_CASCADE + index, sun->light->direction);
        map.origin =
            scrim_double3_offset(camera->position, scrim_vec3_scale(frustum->forward, subject));
        map.reach = first * powf(last / first, (float)index / (SCRIM_CASCADE_COUNT - 1));
        map.inner_reach = index > 0 ? shadows->maps[shadows->map_count - 1].reach : 0;
        map.tile.side = shadows->side;
        shadows->maps[shadows->map_count++] = map;
    }
}
