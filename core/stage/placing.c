// The clips `move` and `attach`. Each depends on where things are on its first tick, and keeps what
// it finds there with its cue, so that a seek needs no earlier tick.
#include "internal.h"

bool scrim_stage_bind_placing(ScrimStage *stage, Cue *cue, ScrimError *error) {
    const ScrimProperty *table = SCRIM_OBJECT_KINDS[scrim_stage_kind(stage, cue->target)].table;
    if (!scrim_properties_find(table, "parent").property) {
        return scrim_stage_refuse_target(stage, cue, "an object with a place of its own", error);
    }
    ScrimArena *arena = &stage->journal.arena;
    Placing *placing = cue->placing = SCRIM_NEW(arena, Placing, 1);
    if (placing && cue->kind == SCRIM_CLIP_MOVE) {
        int room = scrim_cue_values(cue, cue->span.start).move.path->item_count + 1;
        placing->path = scrim_spline_create(room, arena);
        placing->points = SCRIM_NEW(arena, ScrimDouble3, (size_t)room);
        return (placing->path && placing->points) || SCRIM_FAIL_MEMORY(error);
    }
    return placing || SCRIM_FAIL_MEMORY(error);
}

static ScrimPlace place_of(Scene *scene, ScrimHandle handle) {
    return handle.object > STAGE_OBJECT ? scrim_scene_place(scene, handle) : SCRIM_PLACE_IDENTITY;
}

static void lay_path(Scene *scene, const Cue *cue) {
    const ScrimData *path = scrim_cue_values(cue, scene->tick).move.path;
    const ObjectState *state = scrim_scene_values(scene, cue->target.object);
    ScrimPlace parent = place_of(scene, state->parent);
    ScrimDouble3 *points = cue->placing->points;
    int count = 0;
    if (path->item_count == 1) {
        points[count++] = state->values.position;
    }
    for (int index = 0; index < path->item_count; index++) {
        ScrimNamedVector point = scrim_path_point(path, index);
        ScrimHandle space;
        if (point.name && scrim_resolve(scene, point.name, PREFER_BONE, &space, NULL)) {
            point.vector = scrim_place_apply(place_of(scene, space), to_floats(point.vector));
        }
        points[count++] = scrim_point_within(parent, point.vector);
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

/// Its last state stays, and so it never fades out.
static ScrimSpan held_span(const Cue *cue) {
    ScrimSpan span = cue->span;
    span.hold = true;
    span.blending.first = fmin(span.blending.first, span.end - span.start);
    return span;
}

static void apply_move(const Object *record, const Cue *cue, int tick, double weight,
                       ObjectValues *values) {
    MoveValues move = scrim_cue_values(cue, tick).move;
    int length = cue->span.end - cue->span.start, age = tick - cue->span.start;
    double share = age < length ? scrim_ease(move.ease, (double)age / length) : 1;
    ScrimSplinePoint point = scrim_spline_at(cue->placing->path, share);
    values->position =
        weight < 1 ? scrim_double3_lerp(values->position, point.position, weight) : point.position;
    point.heading.y = record->kind == SCRIM_OBJECT_ACTOR ? 0 : point.heading.y;
    if (move.face && scrim_vec3_length(point.heading) > 1e-4f) {
        ScrimQuat facing = scrim_quat_facing(point.heading, scrim_vec3(0, 1, 0));
        values->rotation = scrim_quat_slerp(values->rotation, facing, (float)weight);
    }
}

static void apply_attach(const Cue *cue, int tick, double weight, ObjectState *state) {
    AttachValues given = scrim_cue_values(cue, tick).attach;
    const Placing *kept = cue->placing;
    ObjectValues *values = &state->values;
    state->parent = cue->parent;
    state->parent_cue = cue;
    values->parent = given.parent;
    values->scale = kept->scale;
    values->position = isnan(given.position.x)
                           ? kept->position
                           : scrim_double3_lerp(kept->position, given.position, weight);
    values->rotation = isnan(given.rotation.x)
                           ? kept->rotation
                           : scrim_quat_slerp(kept->rotation, given.rotation, (float)weight);
}

int scrim_held_last_tick(const Scene *scene, HeldCue held) {
    const Cue *cue = scrim_scene_cue(scene, held);
    if (!cue->placing->is_settled) {
        return -1;
    }
    return held.released < cue->span.end ? held.released : cue->span.end;
}

void scrim_scene_apply_placing(const Scene *scene, HeldCue held, ObjectState *state) {
    const Cue *cue = scrim_scene_cue(scene, held);
    int last = scrim_held_last_tick(scene, held), tick = scene->tick < last ? scene->tick : last;
    if (last < 0) {
        return;
    }
    ScrimSpan span = held_span(cue);
    double weight = scrim_span_weight(&span, tick);
    if (cue->kind == SCRIM_CLIP_MOVE) {
        apply_move(scrim_scene_record(scene, cue->target.object), cue, tick, weight,
                   &state->values);
    } else {
        apply_attach(cue, tick, weight, state);
    }
}

bool scrim_placing_hides(const Cue *upper, const Cue *lower) {
    if (upper->kind == SCRIM_CLIP_ATTACH) {
        return true;
    }
    return lower->kind == SCRIM_CLIP_MOVE && upper->span.blending.first == 0 &&
           (scrim_cue_values(upper, upper->span.start).move.face ||
            !scrim_cue_values(lower, lower->span.start).move.face);
}
