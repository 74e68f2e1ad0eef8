// The teleports that only cloth needs to guess, beside an object's own jump of place.
#include "solver.h"

/// In slow motion a move that is keyed in screen time is so much the faster to the cloth. The pace
/// that counts as a jump falls from a metre a tick to this share of it, 10 m/s, as time stops.
static const double SLOWEST_JUMP = 1.0 / 6;

static int parent_of(Scene *scene, int object) {
    int parent = scrim_scene_values(scene, object)->parent.object;
    return parent > STAGE_OBJECT && scrim_scene_exists(scene, parent) ? parent : -1;
}

static ScrimPlace trunk_place(Scene *scene, int actor) {
    int trunk = scrim_asset_trunk(scrim_scene_record(scene, actor)->asset);
    return scrim_scene_place(scene, (ScrimHandle){actor, trunk});
}

void scrim_solver_visit_carriers(const Solver *solver, Scene *scene, CarrierVisit *visit,
                                 void *context) {
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        bool exists = part->cloth && scrim_scene_exists(scene, part->object);
        int object = exists ? part->object : -1;
        for (int depth = 0; object >= 0 && depth < DEEPEST_NESTING; depth++) {
            visit(context, object);
            object = parent_of(scene, object);
        }
        for (int body = 0; exists && body < part->cut->body_count; body++) {
            if (scrim_scene_exists(scene, part->cut->bodies[body].actor)) {
                visit(context, part->cut->bodies[body].actor);
            }
        }
    }
    for (int index = 0; index < scene->journal->skins.count; index++) {
        int object = scene->journal->skins.items[index];
        int actor = scrim_scene_record(scene, object)->skin->actor;
        if (scrim_scene_exists(scene, object) && scrim_scene_exists(scene, actor)) {
            visit(context, object);
            visit(context, actor);
        }
    }
}

static void remember(void *context, int object) {
    Solver *solver = context;
    Scene *scene = &solver->scene;
    if (scene->states.items[object]->remembered_tick != scene->tick &&
        scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_ACTOR) {
        solver->trunks.items[object] = trunk_place(scene, object);
    }
    scrim_scene_remember(scene, object);
}

bool scrim_solver_remember(Solver *solver, ScrimError *error) {
    Scene *scene = &solver->scene;
    if (!SCRIM_RESERVE(solver->trunks, scene->progress.object_count)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    scrim_solver_visit_carriers(solver, scene, remember, solver);
    return true;
}

void scrim_solver_forget(Solver *solver) {
    for (int object = 0; object < solver->scene.states.count;
         object = scrim_scene_next(&solver->scene, object)) {
        solver->scene.states.items[object]->remembered_tick = SCRIM_NEVER;
    }
}

static bool is_resized(ScrimPlace before, ScrimPlace after) {
    return scrim_scale_jumped(scrim_basis_scale(before.basis), scrim_basis_scale(after.basis),
                              SCRIM_SUDDEN_GROWTH);
}

static bool outruns_time(const Scene *scene, int object) {
    const ObjectState *state = scene->states.items[object];
    double scale = scrim_scene_time_scale(scene, scene->tick);
    if (scale >= 1 || !scrim_scene_is_driven(scene, object)) {
        return false;
    }
    double share = scale * (SLOWEST_JUMP + (1 - SLOWEST_JUMP) * scale);
    ScrimQuat turn =
        scrim_quat_multiply(scrim_basis_rotation(state->place.basis),
                            scrim_quat_inverse(scrim_basis_rotation(state->remembered.basis)));
    ScrimVec3 move = scrim_double3_relative(state->place.origin, state->remembered.origin);
    return scrim_vec3_length(move) > share ||
           scrim_vec3_length(scrim_vec3(turn.x, turn.y, turn.z)) > scrim_sin(share * SCRIM_PI / 4);
}

static bool trunk_jumped(Solver *solver, int actor) {
    ScrimPlace before = solver->trunks.items[actor], after = trunk_place(&solver->scene, actor);
    ObjectState trunk = {.parent = {actor, 0}, .place = after};
    return scrim_scene_is_jump(&solver->scene, &trunk, before) || is_resized(before, after);
}

/// As a `set` with `teleport = true` does. What has yet to be read of the scene inherits it.
static void declare_jump(Scene *scene, int jumper) {
    for (int object = STAGE_OBJECT + 1; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        ObjectState *state = scene->states.items[object];
        bool is_open = state->stamp == scene->stamp && state->teleport < 0;
        int above = is_open ? object : -1;
        for (int depth = 0; above >= 0 && above != jumper && depth < DEEPEST_NESTING; depth++) {
            above = parent_of(scene, above);
        }
        state->teleport = above == jumper ? 1 : state->teleport;
    }
}

static void guess(void *context, int object) {
    Solver *solver = context;
    Scene *scene = &solver->scene;
    const ObjectState *state = scrim_scene_object(scene, object);
    bool is_actor = scrim_scene_record(scene, object)->kind == SCRIM_OBJECT_ACTOR;
    if (state->teleport < 0 && state->remembered_tick == scene->tick - 1 &&
        (is_resized(state->remembered, state->place) || outruns_time(scene, object) ||
         (is_actor && trunk_jumped(solver, object)))) {
        declare_jump(scene, object);
    }
}

void scrim_solver_guess_jumps(Solver *solver) {
    scrim_solver_visit_carriers(solver, &solver->scene, guess, solver);
}

bool scrim_part_is_resized(const Part *part, Scene *scene) {
    const ObjectState *state = scrim_scene_object(scene, part->object);
    return state->remembered_tick == scene->tick - 1 && is_resized(state->remembered, state->place);
}
