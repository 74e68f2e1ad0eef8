// Laying an object's cues over what it was made with, to give its values and its place.
#include "scene.h"

static bool moves(const Cue *cue) {
    return cue->parent.object >= 0 ||
           scrim_settings_find(cue->settings, offsetof(ObjectValues, position)) ||
           scrim_settings_find(cue->settings, offsetof(ObjectValues, rotation));
}

/// As scrim_settings_apply, with a position and a rotation that lie in the space of `origin`.
static void apply_within(ScrimPlace origin, ScrimSettings settings, double seconds, double weight,
                         ObjectValues *values) {
    for (int index = 0; index < settings.count; index++) {
        const ScrimSetting *setting = &settings.items[index];
        ScrimValue value = scrim_setting_value(setting, seconds);
        if (setting->slot.offset == offsetof(ObjectValues, position)) {
            const double *given = value.numbers;
            ScrimDouble3 point =
                scrim_point_from(origin, (ScrimDouble3){given[0], given[1], given[2]});
            value = (ScrimValue){.numbers = {point.x, point.y, point.z}};
        } else if (setting->slot.offset == offsetof(ObjectValues, rotation)) {
            value = scrim_value_from_rotation(
                scrim_rotation_from(origin, scrim_value_rotation(&value)));
        }
        scrim_slot_blend(setting->slot, values, value, weight);
    }
}

static void apply_set(Scene *scene, Evaluation *evaluation, const Cue *cue, double weight,
                      ObjectState *state) {
    if (cue->parent.object >= 0) {
        state->parent = cue->parent;
        state->parent_cue = cue;
    }
    if (cue->target.bone >= 0) {
        return;
    }
    double seconds = scrim_cue_seconds(cue, scene->tick);
    if (scrim_cue_places_in_origin(cue, state->parent) && moves(cue)) {
        apply_within(scrim_evaluation_origin(scene, evaluation, cue), cue->settings, seconds,
                     weight, &state->values);
    } else {
        scrim_settings_apply(cue->settings, seconds, weight, &state->values);
    }
}

/// `true` speaks of a clip's first tick, and `false` of all until a later clip moves it.
static void note_teleport(const Cue *cue, int tick, int *declared, ObjectState *state) {
    bool is_set = cue->kind == SCRIM_CLIP_SET;
    if (is_set && (cue->teleport == 0 || (cue->teleport > 0 && scrim_cue_starts(cue, tick)))) {
        state->teleport = cue->teleport;
        *declared = cue->started;
    } else if (state->teleport == 0 && cue->started > *declared && (!is_set || moves(cue))) {
        state->teleport = -1;
    }
}

void scrim_scene_evaluate(Scene *scene, Evaluation *evaluation, ObjectState *state) {
    const Object *record = scrim_scene_record(scene, evaluation->object);
    state->values = record->values;
    state->parent = record->parent;
    state->parent_cue = NULL;
    state->teleport = -1;
    int declared = 0;
    for (int index = 0; index < state->cues.count; index++) {
        HeldCue held = state->cues.items[index];
        const Cue *cue = scrim_scene_cue(scene, held);
        double weight;
        if (scrim_cue_stays(cue)) {
            scrim_scene_apply_placing(scene, evaluation, held, state);
            note_teleport(cue, scene->tick, &declared, state);
        } else if (cue->kind == SCRIM_CLIP_SET &&
                   scrim_scene_weigh(scene, held, scene->tick, &weight)) {
            apply_set(scene, evaluation, cue, weight, state);
            note_teleport(cue, scene->tick, &declared, state);
        }
    }
    if (record->cut) {
        scrim_scene_edit_cloth(scene, evaluation->object, &state->values.cloth);
    }
    scrim_animate_travel(scene, evaluation->object, state);
}

ScrimPlace scrim_place_within(ScrimPlace parent, const ObjectValues *values) {
    // In doubles, so that a position far from the origin keeps its millimetres.
    ScrimBasis axes = parent.basis;
    ScrimDouble3 along = values->position, origin = parent.origin;
    origin.x += axes.x.x * along.x + axes.y.x * along.y + axes.z.x * along.z;
    origin.y += axes.x.y * along.x + axes.y.y * along.y + axes.z.y * along.z;
    origin.z += axes.x.z * along.x + axes.y.z * along.y + axes.z.z * along.z;
    ScrimBasis own = scrim_basis_make(values->rotation, to_floats(values->scale));
    return (ScrimPlace){scrim_basis_multiply(axes, own), origin};
}

ScrimDouble3 scrim_point_within(ScrimPlace place, ScrimDouble3 point) {
    ScrimPlace back = {.basis = scrim_basis_inverse(place.basis)};
    ObjectValues way = {
        .position = {point.x - place.origin.x, point.y - place.origin.y, point.z - place.origin.z}};
    return scrim_place_within(back, &way).origin;
}

ScrimPlace scrim_object_place(const Object *record, ScrimPlace parent, const ObjectValues *values) {
    ScrimPlace place = scrim_place_within(parent, values);
    return record->cut && record->cut->offset ? scrim_place_multiply(place, *record->cut->offset)
                                              : place;
}

static void join_parent(Scene *scene, const Object *record, ObjectState *state) {
    int parent = state->parent.object;
    bool is_carried = parent > STAGE_OBJECT && scene->depth < DEEPEST_NESTING;
    // A ring of parents is an error, but only once the tick that makes it has ended.
    if (!is_carried || scene->states.items[parent]->is_evaluating) {
        state->place = scrim_object_place(record, SCRIM_PLACE_IDENTITY, &state->values);
        return;
    }
    state->is_evaluating = true;
    scene->depth++;
    state->place =
        scrim_object_place(record, scrim_scene_place(scene, state->parent), &state->values);
    if (scrim_scene_exists(scene, parent)) {
        const ObjectState *above = scrim_scene_object(scene, parent);
        state->is_shown = state->is_shown && above->is_shown;
        state->teleport = state->teleport >= 0 ? state->teleport : above->teleport;
    }
    scene->depth--;
    state->is_evaluating = false;
}

static void evaluate_once(Scene *scene, int object, ObjectState *state) {
    if (state->values_stamp != scene->stamp) {
        state->values_stamp = scene->stamp;
        scrim_scene_evaluate(scene, &(Evaluation){.object = object}, state);
    }
}

const ObjectState *scrim_scene_values(Scene *scene, int object) {
    ObjectState *state = scrim_scene_state(scene, object);
    evaluate_once(scene, object, state);
    return state;
}

const ObjectState *scrim_scene_object(Scene *scene, int object) {
    ObjectState *state = scrim_scene_state(scene, object);
    if (state->stamp != scene->stamp) {
        state->stamp = scene->stamp;
        evaluate_once(scene, object, state);
        state->is_shown = state->values.visible;
        join_parent(scene, scrim_scene_record(scene, object), state);
    }
    return state;
}

ScrimPlace scrim_scene_place(Scene *scene, ScrimHandle handle) {
    const Object *record = scrim_scene_record(scene, handle.object);
    bool exists = scrim_scene_exists(scene, handle.object);
    ScrimPlace place =
        exists ? scrim_scene_object(scene, handle.object)->place : record->final_place;
    if (handle.bone < 0) {
        return place;
    }
    const ScrimAffine *bones =
        exists ? scrim_scene_pose(scene, handle.object)->globals : record->final_bones;
    return scrim_place_multiply(place, bones[handle.bone]);
}

int scrim_scene_actor_above(Scene *scene, int object) {
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        object = scrim_scene_values(scene, object)->parent.object;
        if (!scrim_scene_exists(scene, object)) {
            break;
        }
        if (scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_ACTOR) {
            return object;
        }
    }
    return -1;
}

bool scrim_scene_is_jump(Scene *scene, const ObjectState *state, ScrimPlace before) {
    if (state->parent.bone >= 0 && scrim_scene_exists(scene, state->parent.object)) {
        float size =
            scrim_vec3_length(scrim_scene_object(scene, state->parent.object)->place.basis.y);
        before.origin =
            scrim_double3_lerp(state->place.origin, before.origin, 1 / scrim_max(size, 1));
    }
    return scrim_place_jumped(before, state->place);
}

bool scrim_scene_teleported(Scene *scene, int object) {
    const ObjectState *state = scrim_scene_object(scene, object);
    if (state->teleport >= 0) {
        return state->teleport;
    }
    return state->remembered_tick == scene->tick - 1 &&
           scrim_scene_is_jump(scene, state, state->remembered);
}

void scrim_scene_remember(Scene *scene, int object) {
    if (!scrim_scene_exists(scene, object)) {
        return;
    }
    ObjectState *state = scrim_scene_state(scene, object);
    state->remembered = scrim_scene_object(scene, object)->place;
    state->remembered_tick = scene->tick;
}
