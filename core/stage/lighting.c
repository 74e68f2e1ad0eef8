// The light in a frame: the stage's own, its models', the default studio's, and the sky's.
#include "internal.h"

static const ScrimLight STUDIO_SUN = {.type = SCRIM_LIGHT_SUN,
                                      .direction = {0.3919f, -0.52f, -0.7589f},
                                      .radiance = {2.2f, 2.2f, 2.2f},
                                      .shadowing = {.softness = 0.14f},
                                      .shadow = true};

static const float STUDIO_FLOOR_SHADOW = 0.55f;

// For a sky over a stage that has no sun: the middle of a morning, on a face toward +Z.
static const ScrimLight SKY_SUN = {.type = SCRIM_LIGHT_SUN,
                                   .direction = {0.48f, -0.6f, -0.64f},
                                   .radiance = {3, 3, 3},
                                   .shadowing = {.softness = 0.02f},
                                   .shadow = true};

static ScrimLight own_light(int object, const ObjectState *state) {
    ScrimLight light = scrim_describe_light(&state->values.light, state->place);
    light.id = (uint64_t)object << 32;
    return light;
}

/// In a scatter, the index runs through the lights of one copy after another.
static ScrimLight model_light(Scene *scene, int object, int index) {
    const Object *record = scrim_scene_record(scene, object);
    int count = record->asset->model->light_count;
    const ScrimModelLight *light = &record->asset->model->lights[index % count];
    ScrimPlace place = record->still
                           ? scrim_place_multiply(scrim_still_place(record->still, index / count),
                                                  record->still->pose->globals[light->node])
                           : scrim_scene_place(scene, (ScrimHandle){object, light->node});
    return (ScrimLight){
        .id = (uint64_t)object << 32 | (uint32_t)index,
        .type = light->type,
        .position = place.origin,
        .direction = to_direction(scrim_vec3_scale(place.basis.z, -1)),
        .radiance = scrim_vec3_scale(light->color, light->intensity),
        .range = light->range,
        .inner_angle = light->inner_angle,
        .outer_angle = light->outer_angle,
        .shadow = light->type == SCRIM_LIGHT_SUN,
    };
}

static const ObjectState *shown(Scene *scene, int object) {
    const ObjectState *state =
        scrim_scene_exists(scene, object) ? scrim_scene_object(scene, object) : NULL;
    return state && state->is_shown ? state : NULL;
}

/// The stage's own lights come before its models', so that its sun is the first. `sun` gets that
/// one's colour and intensity apart, since a preset may change only one of them.
static bool add_lights(Scene *scene, ScrimFrame *frame, PresetLight *sun) {
    bool has_room = scene->progress.is_lit || SCRIM_PUSH(frame->lights, STUDIO_SUN);
    if (!scene->progress.is_lit) {
        sun->intensity = STUDIO_SUN.radiance.x;
    }
    for (int object = 0; has_room && object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        bool is_light = scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_LIGHT;
        const ObjectState *state = is_light ? shown(scene, object) : NULL;
        has_room = !state || SCRIM_PUSH(frame->lights, own_light(object, state));
        if (state && state->values.light.type == SCRIM_LIGHT_SUN && isnan(sun->intensity)) {
            sun->color = state->values.light.color;
            sun->intensity = state->values.light.intensity;
        }
    }
    for (int object = 0; has_room && object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const ScrimModelAsset *asset = scrim_scene_record(scene, object)->asset;
        int count = asset && shown(scene, object) ? asset->model->light_count : 0;
        const Still *still = scrim_scene_record(scene, object)->still;
        for (int index = 0; has_room && index < count * (still ? still->copy_count : 1); index++) {
            const ScrimModelLight *light = &asset->model->lights[index % count];
            has_room = SCRIM_PUSH(frame->lights, model_light(scene, object, index));
            if (light->type == SCRIM_LIGHT_SUN && isnan(sun->intensity)) {
                *sun =
                    (PresetLight){.color = to_doubles(light->color), .intensity = light->intensity};
            }
        }
    }
    sun->intensity = isnan(sun->intensity) ? 0 : sun->intensity;
    return has_room;
}

/// A model that reaches well below its own origin, as a bust may, is not made to stand on y = 0.
static bool has_standing_actor(Scene *scene) {
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        if (record->kind == SCRIM_OBJECT_ACTOR && shown(scene, object) &&
            record->asset->rest_bounds.low.y > -0.1f * record->asset->rest_bounds.high.y) {
            return true;
        }
    }
    return false;
}

static ScrimLight *first_sun(ScrimFrame *frame) {
    for (int index = 0; index < frame->lights.count; index++) {
        if (frame->lights.items[index].type == SCRIM_LIGHT_SUN) {
            return &frame->lights.items[index];
        }
    }
    return NULL;
}

/// The sky follows the first sun, and that sun shines through it.
static bool describe_sky(const SkyValues *values, ScrimFrame *frame, PresetLight *key) {
    if (!first_sun(frame)) {
        key->intensity = SKY_SUN.radiance.x;
        if (!SCRIM_PUSH(frame->lights, SKY_SUN)) {
            return false;
        }
    }
    ScrimLight *sun = first_sun(frame);
    frame->sky = (ScrimSky){.is_shown = true,
                            .toward_sun = scrim_vec3_scale(sun->direction, -1),
                            .haze = (float)values->haze,
                            .stars = (float)values->stars,
                            .ground = to_floats(values->ground)};
    ScrimSkyLight light = scrim_sky_light(&frame->sky);
    sun->direction = scrim_vec3_scale(light.toward, -1);
    sun->radiance =
        scrim_vec3_scale(scrim_vec3_multiply(sun->radiance, light.filter), light.presence);
    // The dimming goes into the intensity, so that a preset which sets only that gets what it asks.
    float passed = scrim_max(light.filter.x, scrim_max(light.filter.y, light.filter.z));
    ScrimVec3 hue = passed > 0 ? scrim_vec3_scale(light.filter, 1 / passed) : scrim_vec3(1, 1, 1);
    key->color = to_doubles(scrim_vec3_multiply(to_floats(key->color), hue));
    key->intensity *= passed;
    return true;
}

static bool describe_environment(ScrimStage *stage, ScrimFrame *frame, PresetLight *key,
                                 ScrimError *error) {
    const EnvironmentValues *values =
        &scrim_scene_object(&stage->scene, STAGE_OBJECT)->values.stage.environment;
    ScrimEnvironment *environment = &frame->environment;
    bool is_lit = stage->scene.progress.is_lit;
    const char *path = is_lit ? values->environment.name : SCRIM_PANORAMA_NAMES[0];
    ScrimVec3 color = path ? scrim_vec3(1, 1, 1) : to_floats(values->environment.vector);
    environment->color = isnan(color.x)
                             ? scrim_vec3(0, 0, 0)
                             : scrim_vec3_scale(color, (float)values->environment_intensity);
    frame->floor_shadow = !is_lit && has_standing_actor(&stage->scene) ? STUDIO_FLOOR_SHADOW : 0;
    if (scrim_environment_is_sky(path)) {
        return describe_sky(&values->sky, frame, key) || SCRIM_FAIL_MEMORY(error);
    }
    environment->panorama = path ? scrim_find_panorama(stage->options.assets, path, error) : NULL;
    return !path || environment->panorama;
}

/// A key is the sun as actors see it. Where there is no sun, it shines from beside the camera.
static bool add_key_sun(ScrimFrame *frame) {
    bool is_wanted = false;
    for (int index = 0; index < frame->lightings.count; index++) {
        is_wanted = is_wanted || scrim_vec3_length(frame->lightings.items[index].key) > 0;
    }
    ScrimVec3 way = scrim_quat_rotate(frame->camera.rotation, scrim_vec3(0.5f, -0.5f, -0.7f));
    return !is_wanted || first_sun(frame) ||
           SCRIM_PUSH(frame->lights, (ScrimLight){.type = SCRIM_LIGHT_SUN,
                                                  .direction = to_direction(way),
                                                  .is_key_only = true});
}

/// A key keeps the sun's direction, so it too goes out while that passes to the moon.
static void dip_keys(ScrimFrame *frame) {
    float presence = frame->sky.is_shown ? scrim_sky_light(&frame->sky).presence : 1;
    for (int index = 0; index < frame->lightings.count; index++) {
        ScrimVec3 *key = &frame->lightings.items[index].key;
        *key = scrim_vec3_scale(*key, presence);
    }
}

bool scrim_describe_lights(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    PresetLight sun = {.color = {1, 1, 1}, .intensity = NAN};
    if (!(add_lights(&stage->scene, frame, &sun) || SCRIM_FAIL_MEMORY(error)) ||
        !describe_environment(stage, frame, &sun, error) ||
        !scrim_describe_presets(stage, sun, frame, error)) {
        return false;
    }
    dip_keys(frame);
    return add_key_sun(frame) || SCRIM_FAIL_MEMORY(error);
}

int scrim_describe_lighting_of(Scene *scene, const ScrimFrame *frame, int object) {
    while (scrim_scene_exists(scene, object) &&
           scrim_scene_record(scene, object)->kind != SCRIM_OBJECT_ACTOR) {
        object = scrim_scene_object(scene, object)->parent.object;
    }
    for (int index = 0; object >= 0 && index < frame->lightings.count; index++) {
        if (frame->lightings.items[index].id == (uint64_t)object) {
            return index;
        }
    }
    return -1;
}
