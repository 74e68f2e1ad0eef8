// The maps that are fitted to a sphere: those that actors ask for, and a lamp's of the subject.
#include "shadows/shadows.h"

enum { MOST_BODIES = 8 };

// The share of its distance at which a close-up starts to fade.
static const float DISTANCE_FADE_START = 0.8f;
// With `near`, a close-up lights what is dark around it, so its edge needs a longer fade.
static const float LONG_FADE_START = 0.55f;
// A lamp cannot see all of a sphere that it is nearer to than this many radii.
static const float NEAREST_LAMP = 1.1f;
// Metres. The sphere around a shot's subject holds at least a head and shoulders.
static const float LEAST_SUBJECT = 0.3f;
// A lamp's map of the subject fades in between being this many times finer than its own, and this.
static const float LEAST_GAIN = 1.5f, FULL_GAIN = 2.5f;
// Its steps leave it about this much coarser than a tight fit. They must not show in that fade.
static const float SLACK = 1.5f;

static ScrimShadowSphere sphere_of(const ScrimActorLighting *actor, ScrimMapKind kind) {
    return kind == SCRIM_MAP_BODY ? actor->shadow.body : actor->shadow.closeup.sphere;
}

static float fade_start_of(const ScrimActorLighting *actor, ScrimMapKind kind) {
    return kind == SCRIM_MAP_CLOSEUP && actor->shadow.closeup.near > 0 ? LONG_FADE_START
                                                                       : SCRIM_MAP_FADE_START;
}

static float distance_fade(const ScrimCloseup *closeup, float distance) {
    return closeup->distance > 0
               ? scrim_clamp((1 - distance / closeup->distance) / (1 - DISTANCE_FADE_START), 0, 1)
               : 1;
}

// How large its sphere looks, or 0 if the picture has no use for it.
static float importance(const ScrimScene *scene, int index, ScrimMapKind kind) {
    const ScrimActorLighting *actor = &scene->frame->lightings.items[index];
    ScrimShadowSphere sphere = sphere_of(actor, kind);
    ScrimVec3 centre = scrim_double3_relative(sphere.centre, scene->frame->camera.position);
    float radius = sphere.radius / fade_start_of(actor, kind), distance = scrim_vec3_length(centre);
    ScrimVec3 corner = {radius, radius, radius};
    ScrimBounds bounds = {scrim_vec3_subtract(centre, corner), scrim_vec3_add(centre, corner)};
    ScrimFrustum frustum = scene->frustum;
    bool is_used = radius > 0 && scrim_frustum_include(&frustum, bounds) &&
                   (kind == SCRIM_MAP_BODY || distance_fade(&actor->shadow.closeup, distance) > 0);
    return is_used ? radius / (radius + distance) : 0;
}

static bool has_room(const ScrimScene *scene, int index, ScrimMapKind kind) {
    int room = kind == SCRIM_MAP_BODY ? MOST_BODIES : SCRIM_MOST_CLOSEUPS;
    float own = importance(scene, index, kind);
    for (int other = 0; own > 0 && room > 0 && other < scene->frame->lightings.count; other++) {
        float theirs = importance(scene, other, kind);
        room -= theirs > own || (theirs == own && other < index);
    }
    return own > 0 && room > 0;
}

// It fades outside the sphere, so that all within is its own.
static bool fit_sphere(const ScrimLight *light, ScrimMapKind kind, ScrimShadowSphere sphere,
                       float fade_start, ScrimShadowMap *map) {
    float radius = sphere.radius / fade_start;
    if (light->type == SCRIM_LIGHT_SUN) {
        *map = scrim_map_make(light, kind, light->direction);
        map->origin = sphere.centre;
        map->reach = map->radius = map->used_radius = radius;
        map->fade_start = fade_start;
        return true;
    }
    ScrimVec3 offset = scrim_double3_relative(sphere.centre, light->position);
    float distance = scrim_vec3_length(offset);
    // A near lamp leaves room for only a short fade.
    radius = scrim_min(radius, distance / NEAREST_LAMP);
    if (radius < sphere.radius / SCRIM_MAP_FADE_START) {
        return false;
    }
    *map = scrim_map_make(light, kind, scrim_vec3_scale(offset, 1 / distance));
    map->radius = map->used_radius = radius;
    map->fade_start = sphere.radius / radius;
    map->centre = map->used_centre.z = distance;
    map->reach = radius / sqrtf(distance * distance - radius * radius);
    return true;
}

static void take_settings(ScrimShadowMap *map, const ScrimCloseup *closeup, ScrimDouble3 camera) {
    ScrimVec3 offset = scrim_double3_relative(closeup->sphere.centre, camera);
    map->strength = distance_fade(closeup, scrim_vec3_length(offset));
    if (closeup->near > 0) {
        map->near = scrim_max(map->near, map->centre - closeup->near);
    }
    if (closeup->far > 0) {
        map->far = map->centre + closeup->far;
    }
    if (closeup->softness >= 0) {
        map->spread = tanf(closeup->softness / 2) * (map->is_lamp ? map->centre : 1);
    }
    map->bias = closeup->bias >= 0 ? closeup->bias : map->bias;
    map->bias_limit = closeup->bias_limit > 0 ? closeup->bias_limit : map->bias_limit;
    // With settings of its own, no other map shows the same shadow.
    map->overrules = closeup->near > 0 || closeup->softness >= 0 || closeup->bias >= 0 ||
                     closeup->bias_limit > 0;
}

void scrim_shadows_add_actors(ScrimShadows *shadows, const ScrimScene *scene,
                              const ScrimLight *light, bool is_first_sun) {
    for (int index = 0; index < scene->frame->lightings.count; index++) {
        const ScrimActorLighting *actor = &scene->frame->lightings.items[index];
        const ScrimActorShadow *asked = &actor->shadow;
        bool is_its_light = asked->closeup.light ? asked->closeup.light == light->id : is_first_sun;
        ScrimShadowMap map;
        if (is_its_light && shadows->closeup_count < SCRIM_MOST_CLOSEUPS &&
            has_room(scene, index, SCRIM_MAP_CLOSEUP) &&
            fit_sphere(light, SCRIM_MAP_CLOSEUP, asked->closeup.sphere,
                       fade_start_of(actor, SCRIM_MAP_CLOSEUP), &map)) {
            take_settings(&map, &asked->closeup, scene->frame->camera.position);
            map.tile.side = shadows->side;
            shadows->maps[shadows->map_count++] = map;
            shadows->closeup_count++;
        }
        if (is_first_sun && has_room(scene, index, SCRIM_MAP_BODY) &&
            fit_sphere(light, SCRIM_MAP_BODY, asked->body, SCRIM_MAP_FADE_START, &map)) {
            map.tile.side = shadows->side;
            shadows->maps[shadows->map_count++] = map;
        }
    }
}

// A sphere that holds this one, and changes only in steps as it moves or grows.
static ScrimShadowSphere steady_sphere(ScrimShadowSphere sphere) {
    float radius = exp2f(ceilf(2 * log2f(sphere.radius)) / 2), grid = radius / 4;
    ScrimDouble3 centre = sphere.centre;
    return (ScrimShadowSphere){{grid * round(centre.x / grid), grid * round(centre.y / grid),
                                grid * round(centre.z / grid)},
                               radius + grid};
}

static bool is_lit(const ScrimLight *light, ScrimVec3 offset, float radius) {
    float distance = scrim_vec3_length(offset);
    float angle = acosf(scrim_clamp(scrim_vec3_dot(offset, light->direction) / distance, -1, 1));
    return scrim_vec3_length(light->radiance) > 0 &&
           (light->range <= 0 || distance < light->range + radius) &&
           (light->type == SCRIM_LIGHT_POINT ||
            angle < light->outer_angle + asinf(radius / distance));
}

void scrim_shadows_add_subject(ScrimShadows *shadows, const ScrimScene *scene,
                               const ScrimLight *light, float texel) {
    const ScrimCamera *camera = &scene->frame->camera;
    const ScrimFrustum *frustum = &scene->frustum;
    ScrimShadowSphere subject = {
        scrim_double3_offset(camera->position, scrim_vec3_scale(frustum->forward, camera->subject)),
        scrim_max(camera->subject * hypotf(frustum->half_size.x, frustum->half_size.y),
                  LEAST_SUBJECT)};
    ScrimVec3 offset = scrim_double3_relative(subject.centre, light->position);
    float radius = subject.radius / SCRIM_MAP_FADE_START;
    float gain = texel * scrim_vec3_length(offset) * (float)shadows->side / (SLACK * radius);
    // It is gone by the time that the lamp is too near for a map.
    float clearness = scrim_vec3_length(offset) / (2 * radius) - 1;
    float strength = scrim_min((gain - LEAST_GAIN) / (FULL_GAIN - LEAST_GAIN), 2 * clearness);
    ScrimShadowMap map;
    if (shadows->subject_count == SCRIM_MOST_SUBJECT_MAPS || !(strength > 0) ||
        !is_lit(light, offset, radius) ||
        !fit_sphere(light, SCRIM_MAP_LAMP, steady_sphere(subject), SCRIM_MAP_FADE_START, &map)) {
        return;
    }
    map.used_centre =
        (ScrimVec3){scrim_vec3_dot(offset, map.axes.x), scrim_vec3_dot(offset, map.axes.y),
                    scrim_vec3_dot(offset, map.axes.z)};
    map.used_radius = radius;
    map.strength = scrim_min(strength, 1);
    map.tile.side = shadows->side;
    shadows->maps[shadows->map_count++] = map;
    shadows->subject_count++;
}
