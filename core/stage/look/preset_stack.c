// What the layers of presets make of each actor's key, rim and probes, and of the post effects.
#include "look/layers.h"

static const ScrimVec3 WHITE = {1, 1, 1};

// From the tip of the nose, on a head of ordinary size. It holds the lips and the inner eyes too.
static const ScrimVec3 FLAG_CENTRE = {0, 0.005f, -0.005f};
static const float FLAG_RADIUS = 0.085f;

/// A probe part way up the layers.
typedef struct LayeredProbe {
    ScrimProbe lit;
    ScrimProbe plain; ///< Before any `intensity`, which a later layer may set again.
} LayeredProbe;

static ScrimVec3 given_or(ScrimDouble3 given, ScrimVec3 otherwise) {
    return isnan(given.x) ? otherwise : to_floats(given);
}

static ScrimProbe brightened(ScrimProbe probe, ScrimVec3 factor) {
    ScrimVec3 kept = scrim_vec3_multiply(scrim_vec3_subtract(WHITE, probe.removed), factor);
    probe.removed = scrim_vec3_subtract(WHITE, kept);
    probe.sky = scrim_vec3_multiply(probe.sky, factor);
    probe.ground = scrim_vec3_multiply(probe.ground, factor);
    for (int index = 0; index < SCRIM_PROBE_MAPS; index++) {
        probe.maps[index].color = scrim_vec3_multiply(probe.maps[index].color, factor);
    }
    return probe;
}

static bool make_probe(ScrimAssets *assets, const ProbeValues *values, ScrimProbe *probe,
                       ScrimError *error) {
    const ScrimVec3 black = {0};
    const char *name = values->color.name;
    ScrimVec3 even = name ? black : given_or(values->color.vector, black);
    *probe = (ScrimProbe){.removed = WHITE,
                          .sky = scrim_vec3_add(even, given_or(values->sky, black)),
                          .ground = scrim_vec3_add(even, given_or(values->ground, black))};
    probe->maps[0].panorama = name ? scrim_find_panorama(assets, name, error) : NULL;
    probe->maps[0].color = name ? WHITE : black;
    return !name || probe->maps[0].panorama;
}

static bool lay_probe(ScrimAssets *assets, const ProbeValues *values, float weight,
                      LayeredProbe *probe, ScrimError *error) {
    bool has_source =
        !isnan(values->color.vector.x) || !isnan(values->sky.x) || !isnan(values->ground.x);
    ScrimProbe source = probe->plain;
    if (has_source && !make_probe(assets, values, &source, error)) {
        return false;
    }
    if (has_source || !isnan(values->intensity.x)) {
        ScrimProbe lit = brightened(source, given_or(values->intensity, WHITE));
        scrim_probe_blend(&probe->lit, &lit, weight);
        scrim_probe_blend(&probe->plain, &source, weight);
    }
    return true;
}

/// Colour and direction follow the share of the light that is the new layer's, so a rim that starts
/// dark fades in where it is to be, and does not swing round.
static void lay_rim(Scene *scene, const PresetLayer *layer, const Subject *subject,
                    PresetLight *rim) {
    const PresetLight *given = &layer->values.rim;
    double coming = layer->weight * (isnan(given->intensity) ? rim->intensity : given->intensity);
    rim->intensity = (1 - layer->weight) * rim->intensity + coming;
    double share = rim->intensity > 0 ? coming / rim->intensity : layer->weight;
    if (!isnan(given->color.x)) {
        rim->color = scrim_double3_lerp(rim->color, given->color, share);
    }
    if (!isnan(given->direction.x)) {
        ScrimBasis axes = scrim_layer_space(scene, layer, subject, (PresetSpace)given->space).basis;
        ScrimVec3 way = scrim_quat_rotate(scrim_basis_rotation(axes), to_floats(given->direction));
        rim->direction = to_doubles(
            scrim_direction_swing(to_floats(rim->direction), to_direction(way), (float)share));
    }
}

/// A rim from the side is left to draw the profile.
static bool flag_rim(ScrimStage *stage, ScrimActorLighting *lighting, ScrimError *error) {
    Scene *scene = &stage->scene;
    int actor = (int)lighting->id;
    const ScrimHeadSurvey *head =
        scrim_assets_head(stage->options.assets, scrim_scene_record(scene, actor)->asset, error);
    if (!head || head->piece < 0) {
        return head != NULL;
    }
    ScrimPlace nose =
        scrim_place_multiply(scrim_scene_object(scene, actor)->place,
                             scrim_head_follow(head, &head->nose, scrim_scene_pose(scene, actor)));
    float behind = scrim_vec3_dot(to_direction(nose.basis.z), lighting->rim_direction);
    lighting->flag = (ScrimRimFlag){scrim_place_apply(nose, FLAG_CENTRE),
                                    FLAG_RADIUS * scrim_vec3_length(nose.basis.z),
                                    scrim_clamp((behind - 0.25f) / 0.3f, 0, 1)};
    return true;
}

static ScrimVec3 radiance_of(PresetLight light) {
    return scrim_vec3_scale(to_floats(light.color), (float)light.intensity);
}

static bool light_actor(ScrimStage *stage, const PresetLayers *layers, PresetLight sun,
                        const ScrimCamera *camera, ScrimActorLighting *lighting,
                        ScrimError *error) {
    ScrimAssets *assets = stage->options.assets;
    ScrimVec3 from_behind = scrim_quat_rotate(camera->rotation, scrim_vec3(-0.6f, -0.35f, 0.8f));
    PresetLight rim = {.color = {1, 1, 1}, .direction = to_doubles(to_direction(from_behind))};
    ClipValues blended = {.preset.key = sun};
    // Only the renderer knows a panorama's sun. What becomes of it follows from a sun one brighter.
    ClipValues brighter = blended;
    brighter.preset.key.intensity++;
    LayeredProbe ambient = {0}, reflection = {0};
    for (int index = 0; index < layers->count; index++) {
        const PresetLayer *layer = &layers->items[index];
        if (!scrim_layer_lights(layer, (int)lighting->id)) {
            continue;
        }
        Subject subject = scrim_subject_of_actor(&stage->scene, camera, (int)lighting->id);
        scrim_settings_apply(layer->cue->settings, layer->seconds, layer->weight, &blended);
        scrim_settings_apply(layer->cue->settings, layer->seconds, layer->weight, &brighter);
        lay_rim(&stage->scene, layer, &subject, &rim);
        if (!lay_probe(assets, &layer->values.ambient, (float)layer->weight, &ambient, error) ||
            !lay_probe(assets, &layer->values.reflection, (float)layer->weight, &reflection,
                       error)) {
            return false;
        }
    }
    lighting->key = radiance_of(blended.preset.key);
    ScrimVec3 kept = scrim_vec3_subtract(radiance_of(brighter.preset.key), lighting->key);
    lighting->dimming = scrim_vec3_subtract(WHITE, kept);
    lighting->rim = radiance_of(rim);
    lighting->rim_direction = to_direction(to_floats(rim.direction));
    lighting->ambient = ambient.lit;
    lighting->reflection = reflection.lit;
    return rim.intensity <= 0 || flag_rim(stage, lighting, error);
}

static bool add_actors(Scene *scene, ScrimFrame *frame) {
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        bool is_shown = scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_ACTOR &&
                        scrim_scene_exists(scene, object) &&
                        scrim_scene_object(scene, object)->is_shown;
        if (is_shown &&
            !SCRIM_PUSH(frame->lightings, (ScrimActorLighting){.id = (uint64_t)object})) {
            return false;
        }
    }
    return true;
}

/// There is one picture, so a preset's post effects count whomever it is aimed at.
static bool describe_post(ScrimStage *stage, const PresetLayers *layers, ScrimFrame *frame,
                          ScrimError *error) {
    ClipValues blended = {.preset.post =
                              scrim_scene_values(&stage->scene, STAGE_OBJECT)->values.stage.post};
    for (int index = 0; index < layers->count; index++) {
        const PresetLayer *layer = &layers->items[index];
        scrim_settings_apply(layer->cue->settings, layer->seconds, layer->weight, &blended);
    }
    return scrim_describe_post(stage, &blended.preset.post, &frame->post, error);
}

bool scrim_describe_presets(ScrimStage *stage, PresetLight sun, ScrimFrame *frame,
                            ScrimError *error) {
    Scene *scene = &stage->scene;
    PresetLayers layers = {0};
    bool is_well = (scrim_presets_gather(scene, &layers) && add_actors(scene, frame) &&
                    scrim_describe_extras(scene, &layers, frame)) ||
                   SCRIM_FAIL_MEMORY(error);
    for (int index = 0; is_well && index < frame->lightings.count; index++) {
        is_well =
            light_actor(stage, &layers, sun, &frame->camera, &frame->lightings.items[index], error);
    }
    is_well = is_well && describe_post(stage, &layers, frame, error);
    scrim_free(layers.items);
    return is_well;
}
