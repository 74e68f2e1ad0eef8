// The space that a timeline is set in.
#include "scene.h"

/// An origin may be placed by a timeline that has an origin, and so on, this many times.
enum { MOST_ORIGINS = 8 };

ScrimPlace scrim_cue_origin(Scene *scene, const Cue *cue) {
    return cue->origin.object > STAGE_OBJECT ? scrim_scene_place(scene, cue->origin)
                                             : SCRIM_PLACE_IDENTITY;
}

ScrimPlace scrim_cue_space(Scene *scene, const Cue *cue) {
    return cue->parent.object > STAGE_OBJECT ? scrim_scene_place(scene, cue->parent)
                                             : scrim_cue_origin(scene, cue);
}

ScrimDouble3 scrim_cue_point(Scene *scene, const Cue *cue, ScrimHandle named, ScrimDouble3 vector) {
    ScrimHandle space = named.object >= 0 ? named : cue->parent;
    space = scrim_cue_space_or_origin(cue, space);
    if (space.object <= STAGE_OBJECT) {
        return vector;
    }
    return scrim_point_from(scrim_scene_place(scene, space), vector);
}

static bool is_under_way(const Evaluation *evaluation, int object) {
    int depth = 0;
    for (; evaluation && evaluation->object != object; evaluation = evaluation->outer) {
        depth++;
    }
    return evaluation || depth > MOST_ORIGINS;
}

/// As scrim_scene_place, from values and animation alone. False if that needs an object whose
/// values are being worked out.
static bool find_place(Scene *scene, const Evaluation *asker, ScrimHandle handle, int depth,
                       ScrimPlace *place) {
    if (handle.object <= STAGE_OBJECT || !scrim_scene_exists(scene, handle.object)) {
        *place =
            handle.object <= STAGE_OBJECT ? SCRIM_PLACE_IDENTITY : scrim_scene_place(scene, handle);
        return true;
    }
    if (depth > DEEPEST_NESTING || is_under_way(asker, handle.object)) {
        return false;
    }
    // What it finds may depend on who asks, and so is not kept for others.
    ObjectState state = {.cues = scene->states.items[handle.object]->cues};
    scrim_scene_evaluate(scene, &(Evaluation){.outer = asker, .object = handle.object}, &state);
    if (!find_place(scene, asker, state.parent, depth + 1, place)) {
        return false;
    }
    *place = scrim_object_place(scrim_scene_record(scene, handle.object), *place, &state.values);
    if (handle.bone >= 0) {
        const ScrimPose *pose = scrim_scene_animated_pose(scene, handle.object);
        *place = scrim_place_multiply(*place, pose->globals[handle.bone]);
    }
    return true;
}

ScrimPlace scrim_evaluation_origin(Scene *scene, Evaluation *evaluation, const Cue *cue) {
    const Cue *last = evaluation->last_cue;
    if (!last || last->set_in != cue->set_in || last->origin.object != cue->origin.object) {
        evaluation->last_cue = cue;
        if (!find_place(scene, evaluation, cue->origin, 0, &evaluation->last_origin)) {
            evaluation->last_origin = cue->set_in->first_place;
        }
    }
    return evaluation->last_origin;
}

ScrimDouble3 scrim_point_from(ScrimPlace place, ScrimDouble3 point) {
    return scrim_place_within(place, &(ObjectValues){.position = point}).origin;
}

ScrimQuat scrim_rotation_from(ScrimPlace place, ScrimQuat rotation) {
    return scrim_quat_multiply(scrim_basis_rotation(place.basis), rotation);
}
