// The light in a frame: the stage's own, its models', the default studio, and the actors' presets.
#include "internal.h"

static const ScrimLight STUDIO_SUN = {.type = SCRIM_LIGHT_SUN,
                                      .direction = {0.3919f, -0.52f, -0.7589f},
                                      .radiance = {2.2f, 2.2f, 2.2f},
                                      .shadow = true};

static const float STUDIO_FLOOR_SHADOW = 0.55f;

static ScrimVec3 radiance_of(PresetLight light) {
    return scrim_vec3_scale(to_floats(light.color), (float)light.intensity);
}

static ScrimLight own_light(int object, const ObjectState *state) {
    const LightValues *values = &state->values.light;
    float outer_angle = (float)(values->angle / 2 * SCRIM_RADIANS_PER_DEGREE);
    return (ScrimLight){
        .id = (uint64_t)object << 32,
        .type = (ScrimLightType)values->type,
        .position = state->place.origin,
        .direction =
            to_direction(scrim_basis_apply(state->place.basis, to_floats(values->direction))),
        .radiance = scrim_vec3_scale(to_floats(values->color), (float)values->intensity),
        .range = isnan(values->range) ? 0 : (float)values->range,
        .inner_angle = outer_angle * (float)(1 - values->softness),
        .outer_angle = outer_angle,
        .shadow = values->shadow,
        .shadowing = scrim_describe_light_shadow(&values->shadowing),
    };
}

static ScrimLight model_light(Scene *scene, int object, int index) {
    const ScrimModelLight *light = &scrim_scene_record(scene, object)->asset->model->lights[index];
    ScrimPlace place = scrim_scene_place(scene, (ScrimHandle){object, light->node});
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
    for (int object = 0; has_room && object < scene->progress.object_count; object++) {
        bool is_light = scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_LIGHT;
        const ObjectState *state = is_light ? shown(scene, object) : NULL;
        has_room = !state || SCRIM_PUSH(frame->lights, own_light(object, state));
        if (state && state->values.light.type == SCRIM_LIGHT_SUN && isnan(sun->intensity)) {
            sun->color = state->values.light.color;
            sun->intensity = state->values.light.intensity;
        }
    }
    for (int object = 0; has_room && object < scene->progress.object_count; object++) {
        const ScrimModelAsset *asset = scrim_scene_record(scene, object)->asset;
        int count = asset && shown(scene, object) ? asset->model->light_count : 0;
        for (int index = 0; has_room && index < count; index++) {
            const ScrimModelLight *light = &asset->model->lights[index];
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

static ScrimDouble3 turned(ScrimQuat turn, ScrimDouble3 direction) {
    return to_doubles(scrim_quat_rotate(turn, to_floats(direction)));
}

/// A rim's direction lies in the space of its timeline's origin, and so is blended there.
static void apply_preset(Scene *scene, const Cue *cue, double weight, ClipValues *values) {
    ScrimDouble3 *direction = &values->preset.rim.direction;
    bool turns = cue->origin.object > STAGE_OBJECT &&
                 scrim_settings_find(cue->settings, offsetof(ClipValues, preset.rim.direction));
    ScrimQuat turn = scrim_basis_rotation(scrim_cue_origin(scene, cue).basis);
    *direction = turns ? turned(scrim_quat_inverse(turn), *direction) : *direction;
    scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, scene->tick), weight, values);
    *direction = turns ? turned(turn, *direction) : *direction;
}

static void apply_presets(Scene *scene, int actor, bool clips, ClipValues *values) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_LIGHTING && (cue->clip != NULL) == clips &&
            (cue->target.object < 0 || cue->target.object == actor) &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            apply_preset(scene, cue, weight, values);
        }
    }
}

static ScrimActorLighting actor_lighting(Scene *scene, int actor, PresetLight sun,
                                         const ScrimCamera *camera) {
    // The rim's colour and direction start unset, so a first rim fades in without swinging round.
    const ScrimDouble3 unset = {NAN, NAN, NAN};
    ClipValues values = {.preset = {.key = sun, .rim = {unset, unset, 0}}};
    apply_presets(scene, actor, false, &values);
    apply_presets(scene, actor, true, &values);
    PresetLight rim = values.preset.rim;
    rim.color = isnan(rim.color.x) ? (ScrimDouble3){1, 1, 1} : rim.color;
    ScrimVec3 from_behind = scrim_quat_rotate(camera->rotation, scrim_vec3(-0.6f, -0.35f, 0.8f));
    return (ScrimActorLighting){
        .id = (uint64_t)actor,
        .key = radiance_of(values.preset.key),
        .rim = radiance_of(rim),
        .rim_direction =
            to_direction(isnan(rim.direction.x) ? from_behind : to_floats(rim.direction)),
    };
}

/// A model that reaches well below its own origin, as a bust may, is not made to stand on y = 0.
static bool has_standing_actor(Scene *scene) {
    for (int object = 0; object < scene->progress.object_count; object++) {
        const Object *record = scrim_scene_record(scene, object);
        if (record->kind == SCRIM_OBJECT_ACTOR && shown(scene, object) &&
            record->asset->rest_bounds.low.y > -0.1f * record->asset->rest_bounds.high.y) {
            return true;
        }
    }
    return false;
}

static bool describe_environment(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    const EnvironmentValues *values =
        &scrim_scene_object(&stage->scene, STAGE_OBJECT)->values.stage.environment;
    ScrimEnvironment *environment = &frame->environment;
    if (!stage->scene.progress.is_lit) {
        frame->floor_shadow = has_standing_actor(&stage->scene) ? STUDIO_FLOOR_SHADOW : 0;
        *environment =
            (ScrimEnvironment){scrim_assets_studio(stage->options.assets, error), {1, 1, 1}};
        return environment->panorama != NULL;
    }
    const char *path = values->environment.name;
    bool is_set = !isnan(values->environment.vector.x);
    environment->color = is_set ? to_floats(values->environment.vector) : scrim_vec3(0, 0, 0);
    environment->panorama = path ? scrim_assets_panorama(stage->options.assets, path, error) : NULL;
    return !path || environment->panorama;
}

/// A key is the sun as actors see it. Where there is no sun, it shines from beside the camera.
static bool add_key_sun(ScrimFrame *frame) {
    bool is_wanted = false;
    for (int index = 0; index < frame->lightings.count; index++) {
        is_wanted = is_wanted || scrim_vec3_length(frame->lightings.items[index].key) > 0;
    }
    for (int index = 0; index < frame->lights.count; index++) {
        is_wanted = is_wanted && frame->lights.items[index].type != SCRIM_LIGHT_SUN;
    }
    ScrimVec3 way = scrim_quat_rotate(frame->camera.rotation, scrim_vec3(0.5f, -0.5f, -0.7f));
    return !is_wanted || SCRIM_PUSH(frame->lights, (ScrimLight){.type = SCRIM_LIGHT_SUN,
                                                                .direction = to_direction(way),
                                                                .is_key_only = true});
}

bool scrim_describe_lights(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Scene *scene = &stage->scene;
    PresetLight sun = {.color = {1, 1, 1}, .intensity = NAN};
    bool has_room = add_lights(scene, frame, &sun);
    for (int object = 0; has_room && object < scene->progress.object_count; object++) {
        if (scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_ACTOR && shown(scene, object)) {
            has_room =
                SCRIM_PUSH(frame->lightings, actor_lighting(scene, object, sun, &frame->camera));
        }
    }
    const PostValues *post = &scrim_scene_values(scene, STAGE_OBJECT)->values.stage.post;
    return ((has_room && add_key_sun(frame)) || SCRIM_FAIL_MEMORY(error)) &&
           describe_environment(stage, frame, error) &&
           scrim_describe_post(stage, post, &frame->post, error);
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
