// The camera: shots, and a default that frames the stage's contents.
#include "internal.h"

/// The default camera fits the contents into this share of a 16:9 picture.
#define FILLED_SHARE 0.8f
#define DEFAULT_LENS 50.0f

ScrimBounds scrim_solid_bounds(const Object *record, const ObjectValues *values) {
    if (record->asset) {
        return record->asset->rest_bounds;
    }
    ScrimShape shape = scrim_shape_from_values(&values->solid.shape);
    if (shape.geometry) {
        return shape.geometry->bounds;
    }
    ScrimVec3 reach = scrim_vec3(shape.radius, shape.radius, shape.radius);
    ScrimBounds core = {0};
    if (shape.kind == SCRIM_SHAPE_PLANE) {
        return scrim_bounds_empty();
    }
    if (shape.kind == SCRIM_SHAPE_BOX) {
        reach = scrim_vec3_scale(shape.size, 0.5f);
    } else if (shape.kind == SCRIM_SHAPE_CAPSULE) {
        core = scrim_bounds_include((ScrimBounds){shape.from, shape.from}, shape.to);
    }
    return (ScrimBounds){scrim_vec3_subtract(core.low, reach), scrim_vec3_add(core.high, reach)};
}

/// From rest shapes, so that the picture does not breathe with an animation or with the wind.
static ScrimBounds content_bounds(const Object *record, const ObjectState *state,
                                  ScrimDouble3 origin) {
    ScrimAffine place = scrim_place_relative(state->place, origin);
    if (!record->cut) {
        return scrim_affine_bounds(place, scrim_solid_bounds(record, &state->values));
    }
    ScrimBounds hanging = scrim_affine_bounds(place, record->cut->pin_bounds);
    hanging.low.y -= record->cut->longest * scrim_vec3_length(place.basis.y);
    return scrim_bounds_merge(hanging, scrim_affine_bounds(place, record->cut->rest_bounds));
}

static bool is_floor(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return size.y * 10 < scrim_min(size.x, size.z);
}

/// A wide floor would leave all else tiny, so it counts only if there is nothing else.
static ScrimBounds all_contents(Scene *scene, ScrimDouble3 *origin) {
    ScrimBounds floors = scrim_bounds_empty(), others = scrim_bounds_empty();
    for (int object = 0; object < scene->progress.object_count; object++) {
        const Object *record = scrim_scene_record(scene, object);
        bool is_drawn = record->kind == SCRIM_OBJECT_ACTOR || record->kind == SCRIM_OBJECT_PROP ||
                        record->kind == SCRIM_OBJECT_CLOTH;
        if (!is_drawn || !scrim_scene_exists(scene, object) ||
            !scrim_scene_object(scene, object)->is_shown) {
            continue;
        }
        const ObjectState *state = scrim_scene_object(scene, object);
        if (scrim_bounds_is_empty(floors) && scrim_bounds_is_empty(others)) {
            *origin = state->place.origin;
        }
        ScrimBounds bounds = content_bounds(record, state, *origin);
        ScrimBounds *sum =
            record->kind == SCRIM_OBJECT_PROP && is_floor(bounds) ? &floors : &others;
        *sum = scrim_bounds_merge(*sum, bounds);
    }
    if (scrim_bounds_is_empty(others)) {
        others = scrim_bounds_is_empty(floors) ? (ScrimBounds){{-1, 0, -1}, {1, 2, 1}} : floors;
    }
    return others;
}

/// Level, and at the top of a picture taken straight down or up lies -Z or +Z.
static ScrimQuat looking(ScrimVec3 forward) {
    bool is_plumb = fabsf(forward.x) + fabsf(forward.z) < 1e-6f * fabsf(forward.y);
    ScrimVec3 up = is_plumb ? scrim_vec3(0, 0, forward.y > 0 ? 1 : -1) : scrim_vec3(0, 1, 0);
    return scrim_quat_facing(
        scrim_vec3_normalize(scrim_vec3_scale(forward, -1), scrim_vec3(0, 0, 1)), up);
}

static ScrimCamera default_camera(Scene *scene) {
    ScrimDouble3 origin = {0};
    ScrimBounds bounds = all_contents(scene, &origin);
    ScrimVec3 centre = scrim_bounds_centre(bounds), half = scrim_vec3_subtract(bounds.high, centre);
    ScrimVec3 back = to_direction(scrim_vec3(0.35f, 0.2f, 1));
    ScrimCamera camera = {.rotation = looking(scrim_vec3_scale(back, -1)), .lens = DEFAULT_LENS};
    float half_width = scrim_camera_half_width(&camera) * FILLED_SHARE;
    camera.subject = 1e-3f;
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 sides = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        ScrimVec3 seen = scrim_quat_rotate(scrim_quat_inverse(camera.rotation),
                                           scrim_vec3_multiply(half, sides));
        float across = scrim_max(fabsf(seen.x), fabsf(seen.y) * 16 / 9);
        camera.subject = scrim_max(camera.subject, seen.z + across / half_width);
    }
    camera.position =
        scrim_double3_offset(origin, scrim_vec3_add_scaled(centre, back, camera.subject));
    return camera;
}

static ScrimDouble3 locate(Scene *scene, ScrimHandle named, ScrimHandle parent,
                           ScrimDouble3 vector) {
    ScrimHandle space = named.object >= 0 ? named : parent;
    return space.object <= STAGE_OBJECT
               ? vector
               : scrim_place_apply(scrim_scene_place(scene, space), to_floats(vector));
}

static ScrimDouble3 subject_of(const ScrimCamera *camera) {
    ScrimVec3 ahead = scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, -camera->subject));
    return scrim_double3_offset(camera->position, ahead);
}

static ScrimCamera shot_camera(Scene *scene, const Cue *cue) {
    ShotValues shot = scrim_cue_values(cue, scene->tick).shot;
    bool has_parent = cue->parent.object >= 0;
    bool has_position = !isnan(shot.position.vector.x), has_aim = !isnan(shot.look_at.vector.x);
    ScrimCamera camera =
        has_parent || (has_position && has_aim) ? (ScrimCamera){0} : default_camera(scene);
    ScrimDouble3 aim = has_aim ? locate(scene, cue->shot.look_at, cue->parent, shot.look_at.vector)
                               : subject_of(&camera);
    if (has_position || has_parent) {
        ScrimDouble3 vector = has_position ? shot.position.vector : (ScrimDouble3){0};
        camera.position = locate(scene, cue->shot.position, cue->parent, vector);
    }
    if (has_parent && !has_aim) {
        camera.rotation = scrim_basis_rotation(scrim_scene_place(scene, cue->parent).basis);
        camera.subject = 5;
    } else {
        ScrimVec3 forward = scrim_double3_relative(aim, camera.position);
        camera.rotation = looking(forward);
        camera.subject = scrim_max(scrim_vec3_length(forward), 1e-3f);
    }
    ScrimQuat roll =
        scrim_quat_from_axis(scrim_vec3(0, 0, 1), shot.roll * SCRIM_RADIANS_PER_DEGREE);
    camera.rotation = scrim_quat_multiply(camera.rotation, roll);
    camera.lens = (float)shot.lens;
    return camera;
}

/// Zero for a cue that is no shot, or that does not apply.
static double shot_weight(const Scene *scene, HeldCue held, int tick) {
    double weight;
    bool is_shot = scrim_scene_cue(scene, held)->kind == SCRIM_CLIP_SHOT;
    return is_shot && scrim_scene_weigh(scene, held, tick, &weight) ? weight : 0;
}

ScrimCamera scrim_scene_camera(Scene *scene) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    int lowest = cues.count - 1;
    while (lowest >= 0 && shot_weight(scene, cues.items[lowest], scene->tick) < 1) {
        lowest--;
    }
    ScrimCamera camera = lowest < 0
                             ? default_camera(scene)
                             : shot_camera(scene, scrim_scene_cue(scene, cues.items[lowest]));
    for (int index = lowest + 1; index < cues.count; index++) {
        double weight = shot_weight(scene, cues.items[index], scene->tick);
        if (weight > 0) {
            ScrimCamera over = shot_camera(scene, scrim_scene_cue(scene, cues.items[index]));
            scrim_camera_blend(&camera, &over, (float)weight);
        }
    }
    return camera;
}

bool scrim_scene_cuts(const Scene *scene) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = cues.count - 1; index >= 0; index--) {
        double before = shot_weight(scene, cues.items[index], scene->tick - 1);
        double now = shot_weight(scene, cues.items[index], scene->tick);
        if (before == 1 || now == 1) {
            return before == 0 || now == 0;
        }
    }
    return false;
}
