// The clips `move` and `attach`. Each depends on where things are on its first tick, and keeps what
// it finds there with its cue, so that a seek needs no earlier tick.
#include "clip_rules.h"

/// What the same clip found before a jump back passed over its start again, or NULL.
static const Placing *found_before(const ScrimStage *stage, const Cue *cue) {
    const Jump *jump = stage->director.jump;
    int first = stage->director.playbacks.items[cue->playback].first_cue;
    for (int number = jump && jump->is_back && cue->is_late ? jump->first_cue : 0;
         --number >= first;) {
        const Cue *old = &stage->journal.cues.items[number];
        if (old->clip == cue->clip && old->playback == cue->playback && old->is_bound &&
            old->target.object == cue->target.object && old->origin.object == cue->origin.object &&
            scrim_clocks_match(old->clock, cue->clock) && old->span.start == cue->span.start &&
            old->placing->is_settled) {
            return old->placing;
        }
    }
    return NULL;
}

bool scrim_stage_bind_placing(ScrimStage *stage, Cue *cue, const ScrimData *fields,
                              ScrimError *error) {
    const ScrimProperty *table = SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, cue->target)].table;
    if (!scrim_properties_find(table, "parent").property) {
        return scrim_stage_refuse_target(stage, cue, "an object with a place of its own", error);
    }
    ScrimArena *arena = &stage->journal.arena;
    Placing *placing = cue->placing = SCRIM_NEW(arena, Placing, 1);
    const Placing *before = found_before(stage, cue);
    if (!placing) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (before) {
        *placing = *before;
    } else if (cue->kind == SCRIM_CLIP_MOVE) {
        int room = scrim_data_field(fields, "path")->item_count + 1;
        placing->path = scrim_spline_create(room, arena);
        placing->points = SCRIM_NEW(arena, ScrimDouble3, (size_t)room);
    }
    placing->overruled = cue->footprints;
    bool has_room = cue->kind != SCRIM_CLIP_MOVE || (placing->path && placing->points);
    return has_room || SCRIM_FAIL_MEMORY(error);
}

static ScrimPlace place_of(Scene *scene, ScrimHandle handle) {
    return handle.object > STAGE_OBJECT ? scrim_scene_place(scene, handle) : SCRIM_PLACE_IDENTITY;
}

static void lay_path(Scene *scene, const Cue *cue) {
    const ScrimData *path = scrim_data_field(cue->clip->fields, "path");
    const ObjectState *state = scrim_scene_values(scene, cue->target.object);
    ScrimPlace space = place_of(scene, state->parent);
    ScrimDouble3 *points = cue->placing->points, here = state->values.position;
    if (scrim_cue_places_in_origin(cue, state->parent)) {
        space = scrim_evaluation_origin(scene, &(Evaluation){.object = cue->target.object}, cue);
        here = scrim_point_within(space, here);
    }
    int count = 0;
    if (path->item_count == 1) {
        points[count++] = here;
    }
    for (int index = 0; index < path->item_count; index++) {
        ScrimNamedVector point = scrim_path_point(path, index);
        ScrimHandle named = SCRIM_HANDLE_NONE;
        scrim_find_named(scene, point.name, PREFER_BONE, &named, NULL);
        bool is_in_space = !point.name && scrim_cue_places_in_origin(cue, state->parent);
        points[count++] =
            is_in_space
                ? point.vector
                : scrim_point_within(space, scrim_cue_point(scene, cue, named, point.vector));
    }
    scrim_spline_fit(cue->placing->path, points, count);
}

static void take_hold(Scene *scene, const Cue *cue) {
    Placing *placing = cue->placing;
    ScrimPlace parent = place_of(scene, cue->parent);
    placing->taken = scrim_scene_object(scene, cue->target.object)->place;
    ScrimBasis within =
        scrim_basis_multiply(scrim_basis_inverse(parent.basis), placing->taken.basis);
    placing->position = scrim_point_within(parent, placing->taken.origin);
    placing->rotation = scrim_basis_rotation(within);
    placing->scale = to_doubles(scrim_basis_scale(within));
}

static void set_settled(Scene *scene, const Cue *cue, bool is_settled) {
    cue->placing->is_settled = is_settled;
    scene->stamp++;
}

static void settle_all(ScrimStage *stage, ScrimClipKind kind) {
    Scene *scene = &stage->scene;
    const Director *director = &stage->director;
    for (int index = director->settled_count; index < director->placings.count; index++) {
        const Cue *cue = &stage->journal.cues.items[director->placings.items[index]];
        if (cue->kind == kind && scrim_scene_exists(scene, cue->target.object)) {
            set_settled(scene, cue, false);
            (kind == SCRIM_CLIP_MOVE ? lay_path : take_hold)(scene, cue);
            set_settled(scene, cue, true);
        }
    }
}

void scrim_stage_settle_placings(ScrimStage *stage, bool is_last) {
    Director *director = &stage->director;
    if (is_last) {
        director->settled_count = 0;
        for (int index = 0; index < director->placings.count; index++) {
            set_settled(&stage->scene, &stage->journal.cues.items[director->placings.items[index]],
                        false);
        }
    }
    // A hand-over comes after moves, but a path lies in the space of the parent that it gives.
    settle_all(stage, SCRIM_CLIP_MOVE);
    settle_all(stage, SCRIM_CLIP_ATTACH);
    settle_all(stage, SCRIM_CLIP_MOVE);
    director->placings.count = is_last ? 0 : director->placings.count;
    director->settled_count = director->placings.count;
}

void scrim_stage_keep_placings(ScrimStage *stage, int playback) {
    Director *director = &stage->director;
    int kept = 0;
    for (int index = 0; index < director->placings.count; index++) {
        int number = director->placings.items[index];
        if (stage->journal.cues.items[number].playback != playback) {
            director->placings.items[kept++] = number;
        }
    }
    director->placings.count = director->settled_count = kept;
}

/// Whether a move gives a rotation where its path has this heading, which an actor keeps level.
static bool turns(const Scene *scene, const Cue *cue, ScrimVec3 *heading) {
    if (scrim_scene_record(scene, cue->target.object)->kind == SCRIM_OBJECT_ACTOR) {
        heading->y = 0;
    }
    return scrim_cue_values_at(cue, 0).move.face && scrim_vec3_length(*heading) > 1e-4f;
}

static void apply_move(Scene *scene, Evaluation *evaluation, const Cue *cue, PlacingMoment moment,
                       ObjectState *state) {
    MoveValues move = scrim_cue_values_at(cue, moment.seconds).move;
    double length = scrim_seconds_from_ticks(cue->span.end - cue->span.start);
    double age = moment.seconds, weight = moment.weight;
    double share = age < length ? scrim_ease(move.ease, age / length) : 1;
    ScrimSplinePoint point = scrim_spline_at(cue->placing->path, share);
    if (scrim_cue_places_in_origin(cue, state->parent)) {
        ScrimPlace origin = scrim_evaluation_origin(scene, evaluation, cue);
        point.position = scrim_point_from(origin, point.position);
        point.heading = scrim_quat_rotate(scrim_basis_rotation(origin.basis), point.heading);
    }
    ObjectValues *values = &state->values;
    values->position =
        weight < 1 ? scrim_double3_lerp(values->position, point.position, weight) : point.position;
    if (turns(scene, cue, &point.heading)) {
        ScrimQuat facing = scrim_quat_facing(point.heading, scrim_vec3(0, 1, 0));
        values->rotation = scrim_quat_slerp(values->rotation, facing, (float)weight);
    }
}

static void apply_attach(Scene *scene, Evaluation *evaluation, const Cue *cue, PlacingMoment moment,
                         ObjectState *state) {
    AttachValues given = scrim_cue_values_at(cue, moment.seconds).attach;
    double weight = moment.weight;
    bool has_position = !isnan(given.position.x), has_rotation = !isnan(given.rotation.x);
    if (scrim_cue_places_in_origin(cue, cue->parent)) {
        ScrimPlace origin = scrim_evaluation_origin(scene, evaluation, cue);
        given.position = scrim_point_from(origin, given.position);
        given.rotation = scrim_rotation_from(origin, given.rotation);
    }
    const Placing *kept = cue->placing;
    ObjectValues *values = &state->values;
    state->parent = cue->parent;
    state->parent_cue = cue;
    values->parent = given.parent;
    values->scale = kept->scale;
    values->position =
        has_position ? scrim_double3_lerp(kept->position, given.position, weight) : kept->position;
    values->rotation = has_rotation
                           ? scrim_quat_slerp(kept->rotation, given.rotation, (float)weight)
                           : kept->rotation;
}

PlacingMoment scrim_placing_moment(const Cue *cue, int tick) {
    return (PlacingMoment){scrim_cue_seconds(cue, tick), scrim_cue_weight_in(cue, tick)};
}

/// A release leaves it as it then was.
static PlacingMoment moment_shown(const Scene *scene, HeldCue held) {
    const Cue *cue = scrim_scene_cue(scene, held);
    return scene->tick < held.released ? scrim_placing_moment(cue, scene->tick)
                                       : cue->placing->last;
}

double scrim_placing_weight(const Scene *scene, HeldCue held) {
    return scrim_scene_cue(scene, held)->placing->is_settled ? moment_shown(scene, held).weight
                                                             : -1;
}

void scrim_scene_apply_placing(Scene *scene, Evaluation *evaluation, HeldCue held,
                               ObjectState *state) {
    const Cue *cue = scrim_scene_cue(scene, held);
    if (cue->placing->is_settled) {
        (cue->kind == SCRIM_CLIP_MOVE ? apply_move : apply_attach)(
            scene, evaluation, cue, moment_shown(scene, held), state);
    }
}

static bool ends_turned(const Scene *scene, const Cue *move) {
    if (!move->placing->is_settled) {
        return false;
    }
    ScrimVec3 heading = scrim_spline_at(move->placing->path, 1).heading;
    return turns(scene, move, &heading);
}

bool scrim_placing_hides(const Scene *scene, const Cue *upper, const Cue *lower) {
    if (upper->kind == SCRIM_CLIP_ATTACH) {
        return true;
    }
    return lower->kind == SCRIM_CLIP_MOVE && scrim_cue_weight_in(upper, upper->started) == 1 &&
           (ends_turned(scene, upper) || !ends_turned(scene, lower));
}
