#include "look/layers.h"

// Square metres. Heads within about this of where a shot looks count alike.
static const double NEAR_SQUARE = 0.04;

static bool gather(Scene *scene, bool clips, PresetLayers *layers) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind != SCRIM_CLIP_LIGHTING || (cue->clip != NULL) != clips ||
            !scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight) || weight <= 0) {
            continue;
        }
        double seconds = scrim_cue_seconds(cue, scene->tick);
        PresetLayer layer = {cue, seconds, weight, scrim_cue_values_at(cue, seconds).preset};
        if (!SCRIM_PUSH(*layers, layer)) {
            return false;
        }
    }
    return true;
}

bool scrim_presets_gather(Scene *scene, PresetLayers *layers) {
    return gather(scene, false, layers) && gather(scene, true, layers);
}

/// A camera that looks straight down is taken to stand toward the bottom of its picture.
static ScrimVec3 toward_camera(const ScrimCamera *camera) {
    ScrimVec3 back = scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, 1));
    ScrimVec3 up = scrim_quat_rotate(camera->rotation, scrim_vec3(0, 1, 0));
    return scrim_vec3_add_scaled(back, up, -back.y);
}

Subject scrim_subject_of_actor(Scene *scene, const ScrimCamera *camera, int actor) {
    const ScrimModelAsset *asset = scrim_scene_record(scene, actor)->asset;
    ScrimPlace place = scrim_scene_object(scene, actor)->place;
    int head = asset->humanoid.nodes[SCRIM_BONE_HEAD];
    // With no skeleton it is taken for a bust.
    ScrimVec3 upper = scrim_bounds_centre(asset->rest_bounds);
    upper.y = scrim_lerp(upper.y, asset->rest_bounds.high.y, 0.25f);
    upper = scrim_bounds_is_empty(asset->rest_bounds) ? scrim_vec3(0, 0, 0) : upper;
    return (Subject){head >= 0 ? scrim_scene_place(scene, (ScrimHandle){actor, head}).origin
                               : scrim_place_apply(place, upper),
                     scrim_vec3_normalize(place.basis.z, scrim_vec3(0, 0, 1)),
                     toward_camera(camera)};
}

// A mean that leans steeply toward the nearest head. To pick that one would make the lights jump
// in the middle of a pan.
Subject scrim_subject_of_shot(Scene *scene, const ScrimFrame *frame) {
    const ScrimCamera *camera = &frame->camera;
    ScrimDouble3 watched = scrim_double3_offset(
        camera->position, scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, -camera->subject)));
    Subject mean = {watched, {0, 0, 1}, toward_camera(camera)};
    double total = 0;
    for (int index = 0; index < frame->lightings.count; index++) {
        Subject one = scrim_subject_of_actor(scene, camera, (int)frame->lightings.items[index].id);
        ScrimVec3 offset = scrim_double3_relative(one.head, watched);
        double square = scrim_vec3_dot(offset, offset) + NEAR_SQUARE;
        double weight = 1 / (square * square * square);
        total += weight;
        mean.head = scrim_double3_lerp(mean.head, one.head, weight / total);
        mean.facing = scrim_vec3_lerp(mean.facing, one.facing, (float)(weight / total));
    }
    return mean;
}

ScrimPlace scrim_layer_space(Scene *scene, const PresetLayer *layer, const Subject *subject,
                             PresetSpace space) {
    if (space == SPACE_WORLD) {
        return scrim_cue_origin(scene, layer->cue);
    }
    ScrimVec3 front = space == SPACE_ACTOR ? subject->facing : subject->toward_camera;
    front = scrim_vec3_normalize(scrim_vec3(front.x, 0, front.z), scrim_vec3(0, 0, 1));
    return (ScrimPlace){{{front.z, 0, -front.x}, {0, 1, 0}, front}, subject->head};
}
