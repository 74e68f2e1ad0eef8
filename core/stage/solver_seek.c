// Bringing parts to a tick. Those that are active hold the state of the solver's tick, and take its
// steps. The others are set aside with whatever tick they had reached, until they are read.
#include "cloth_tick.h"

#include <scrim/base/clock.h>

/// What was read this many ticks ago or fewer will most likely be read again.
enum { HABIT_TICKS = 4 };

static void set_aside(const Solver *solver, Part *part) {
    if (part->is_active) {
        part->tick = solver->tick;
        part->was_running = part->is_running;
        part->is_active = part->is_running = part->is_restored = false;
    }
}

/// Cloth that is scaled to nothing has no lengths to keep, and counts as hidden.
static bool is_shown(Scene *scene, int object) {
    const ObjectState *state =
        scrim_scene_exists(scene, object) ? scrim_scene_object(scene, object) : NULL;
    return state && state->is_shown && fabsf(scrim_basis_determinant(state->place.basis)) > 1e-15f;
}

/// Lists the active parts that are shown, and stops the others.
static void list_due(Solver *solver) {
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        part->is_shown = part->is_active && part->cloth && is_shown(&solver->scene, part->object) &&
                         (!part->cut->over || is_shown(&solver->scene, part->cut->over));
        part->is_running = part->is_running && part->is_shown;
    }
    scrim_solver_choose(solver, NULL, NULL);
}

// Joining in.

static bool restore(Solver *solver, Part *part, const Snapshot *snapshot, ScrimError *error) {
    part->tick = SCRIM_NEVER;
    if (snapshot->is_running && !part->has_started) {
        ScrimClothInput input = scrim_part_input(part, &solver->scene);
        if (!scrim_cloth_start(part->cloth, &input, 0, solver->jobs, error)) {
            return false;
        }
        part->has_started = true;
    }
    if (snapshot->is_running && !scrim_cloth_restore(part->cloth, snapshot->bytes)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    part->is_running = part->is_restored = snapshot->is_running;
    part->awaits_motion = snapshot->awaits_motion;
    return true;
}

static bool activate(Solver *solver, Part *part, int tick, ScrimError *error) {
    part->is_active = true;
    if (!part->cloth || !scrim_scene_exists(&solver->scene, part->object)) {
        return true;
    }
    if (part->tick == tick) {
        part->is_running = part->was_running;
        return true;
    }
    return restore(solver, part, part->seed, error);
}

/// A snapshot leaves out the surfaces that its cloth lies on.
static bool rejoin(Solver *solver, ScrimError *error) {
    if (!scrim_solver_gather(solver, error)) {
        return false;
    }
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (part->is_restored && !scrim_cloth_rejoin(part->cloth, &part->input)) {
            return SCRIM_FAIL_MEMORY(error);
        }
        part->is_restored = false;
    }
    return true;
}

static bool joins(const Part *part, int tick) {
    return part->start == tick && !part->is_active;
}

/// Activates the parts that start from this tick, and puts all that they meet as it was then.
static bool admit(Solver *solver, int tick, ScrimError *error) {
    bool is_ready = solver->tick == tick;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        part->is_active |= joins(part, tick) && tick < part->made_tick;
        is_ready = is_ready && !joins(part, tick);
    }
    if (is_ready) {
        return true;
    }
    solver->tick = SCRIM_NEVER;
    scrim_solver_forget(solver);
    bool is_well = tick < 0 || scrim_scene_seek(&solver->scene, tick, error);
    for (int index = 0; is_well && index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        is_well = !joins(part, tick) || activate(solver, part, tick, error);
    }
    if (is_well && tick >= 0) {
        list_due(solver);
        is_well = scrim_solver_follow_colliders(solver, true, error) && rejoin(solver, error) &&
                  scrim_solver_remember(solver, error);
    }
    solver->tick = is_well ? tick : SCRIM_NEVER;
    return is_well;
}

// Stepping.

/// A tick counts once for all parts, even if they take it one after another. It counts again when
/// one of them takes it again.
static void count_tick(Solver *solver, int tick) {
    uint64_t movers = 0, unrecorded = 0;
    for (int index = 0; index < solver->due.count; index++) {
        const Part *part = solver->due.items[index];
        movers |= (uint64_t)part->is_running << part->cut->part % 64;
    }
    bool has_room = solver->shelves.budget > 0;
    while (has_room && solver->takers.count <= tick) {
        has_room = SCRIM_PUSH(solver->takers, 0);
    }
    uint64_t *takers = has_room ? &solver->takers.items[tick] : &unrecorded;
    bool is_new_round = movers && (!*takers || *takers & movers);
    *takers = is_new_round ? movers : *takers | movers;
    solver->solved_ticks += is_new_round;
}

static void warn_of_resets(Solver *solver) {
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (!part->has_warned && scrim_cloth_reset_count(part->cloth) > 0) {
            const Object *record = scrim_scene_record(&solver->scene, part->object);
            part->has_warned = true;
            scrim_report(solver->warnings,
                         "%s:%d: the cloth \"%s\" diverged at %g s, and was put back in its rest "
                         "shape; try more substeps, or gentler motion",
                         record->source.file ? record->source.file : "?", record->source.line,
                         record->name, scrim_seconds_from_ticks(solver->scene.tick));
        }
    }
}

static bool step(Solver *solver, ScrimError *error) {
    int tick = solver->tick + 1;
    solver->tick = SCRIM_NEVER;
    solver->step_count = 0;
    if (!scrim_scene_seek(&solver->scene, tick, error)) {
        return false;
    }
    list_due(solver);
    count_tick(solver, tick);
    scrim_solver_guess_jumps(solver);
    if (!scrim_solver_follow_colliders(solver, tick == 0, error) ||
        !scrim_solver_gather(solver, error) || !scrim_solver_solve(solver, error) ||
        !scrim_solver_remember(solver, error)) {
        return false;
    }
    warn_of_resets(solver);
    solver->tick = tick;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        if (part->is_active && tick > part->solved_tick &&
            scrim_scene_exists(&solver->scene, part->object)) {
            part->solved_tick = tick;
        }
    }
    return true;
}

static bool ask_patience(const Solver *solver, int wanted, ScrimError *error) {
    const ScrimPatience *patience = &solver->patience;
    return !patience->goes_on || patience->goes_on(patience->context, solver->tick + 1, wanted) ||
           SCRIM_FAIL(error, SCRIM_ERROR_GIVEN_UP, "solving the cloth was given up at %g s",
                      scrim_seconds_from_ticks(solver->tick + 1));
}

static bool follow_plan(Solver *solver, int tick, ScrimError *error) {
    int first = scrim_solver_plan(solver, tick);
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        if (first != solver->tick || (first < tick && part->start != first)) {
            set_aside(solver, part);
        }
        if (!part->is_active && part->start != SCRIM_NEVER && part->shelf >= 0) {
            part->seed = scrim_shelf_hold(&solver->shelves.list.items[part->shelf], part->start);
        }
    }
    bool is_well = admit(solver, first, error);
    while (is_well && solver->tick < tick) {
        is_well = ask_patience(solver, tick, error) && step(solver, error) &&
                  admit(solver, solver->tick, error);
        if (is_well && solver->shelves.budget > 0) {
            scrim_solver_save(solver);
        }
    }
    return is_well;
}

static bool seek_wanted(Solver *solver, int tick, ScrimError *error) {
    double start = scrim_clock_seconds();
    bool is_well = (solver->shelves.budget == 0 || scrim_solver_vouch(solver, tick, error)) &&
                   follow_plan(solver, tick, error);
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        scrim_snapshot_release(part->seed);
        part->seed = NULL;
        if (solver->tick == SCRIM_NEVER) {
            set_aside(solver, part);
        }
    }
    solver->seconds += scrim_clock_seconds() - start;
    return is_well;
}

bool scrim_solver_seek(Solver *solver, int tick, ScrimError *error) {
    bool is_there = true;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        part->is_wanted = true;
        is_there = is_there && part->is_active && solver->tick == tick;
    }
    return is_there || seek_wanted(solver, tick, error);
}

bool scrim_solver_seek_part(Solver *solver, Part *part, int tick, ScrimError *error) {
    part->read_tick = tick;
    if (part->is_active && solver->tick == tick) {
        return true;
    }
    // With no checkpoints a part could never catch up.
    bool wants_all = solver->shelves.budget == 0;
    bool goes_on = solver->tick < tick && tick - solver->tick <= HABIT_TICKS;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *other = solver->parts.items[index];
        other->is_wanted = other == part || wants_all ||
                           (goes_on && other->is_active && other->read_tick == solver->tick);
    }
    return seek_wanted(solver, tick, error);
}
