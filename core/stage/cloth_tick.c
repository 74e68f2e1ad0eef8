// What each part does with a tick: it takes a stored pose, lets time pass, is carried through a
// snap, or starts.
#include "cloth_tick.h"

#include <scrim/cloth/pose.h>

/// In less of a tick than this, a point's move would be lost in rounding, so cloth stands still.
static const double LEAST_TIME_SCALE = 1e-3;
/// Ticks in which a body goes from rest to its pose, before its cloth warms up.
enum { DRESSING_TICKS = 24 };
/// The most that the solver chooses by itself for one tick.
enum { USUAL_SUBSTEPS = 5 };

int scrim_solver_choose(Solver *solver, bool (*test)(const Part *part, const Cue *cue),
                        const Cue *cue) {
    solver->due.count = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        Part *part = solver->parts.items[index];
        if (part->is_shown && (!test || test(part, cue))) {
            solver->due.items[solver->due.count++] = part;
        }
    }
    return solver->due.count;
}

int scrim_count_substeps(double seconds, double longest) {
    return (int)fmin(fmax(ceil(seconds / longest - 0.01), 1), SCRIM_CLOTH_MAX_SUBSTEPS);
}

void scrim_input_set_length(ScrimClothInput *input, double seconds) {
    input->seconds = (float)seconds;
    input->usual_substep_seconds =
        1 / (float)(SCRIM_TICKS_PER_SECOND * (input->substeps ? input->substeps : USUAL_SUBSTEPS));
    if (input->substeps > 0) {
        input->substeps = scrim_count_substeps(seconds, input->usual_substep_seconds);
    }
}

// Letting time pass.

static bool carry(Solver *solver, Part *part) {
    return part->is_posed ||
           scrim_cloth_carry(part->cloth, &part->input, solver->jobs, &part->error);
}

/// A step's own teleport keeps the cloth's speeds, which would not suit a new size.
static bool resize(Solver *solver, Part *part) {
    return !part->input.teleported || !scrim_part_is_resized(part, &solver->scene) ||
           carry(solver, part);
}

static bool step_once(Solver *solver, double scale, ScrimError *error) {
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (scale != 1) {
            scrim_input_set_length(&part->input, scale / SCRIM_TICKS_PER_SECOND);
        }
        part->input.joins_motion = part->awaits_motion;
        part->awaits_motion = part->is_posed;
        part->ticks = !part->is_posed;
    }
    return scrim_solver_for_each(solver, resize, error) &&
           scrim_solver_find_groups(solver, error) &&
           scrim_solver_step_groups(solver, false, error);
}

static bool goes_on(const Part *part, const Cue *unused) {
    (void)unused;
    return part->is_running && !part->blend;
}

/// Each step looks only one tick's way ahead for colliders, and cuts the corners of arcs.
static bool hurry(Solver *solver, double scale, int steps, ScrimError *error) {
    Transit transit = {.steps = steps,
                       .moving_steps = steps,
                       .step_seconds = scale / SCRIM_TICKS_PER_SECOND / steps};
    if (!scrim_stances_from_last_tick(&solver->stances, &solver->scene, WAY_OF_MOTION, error)) {
        return false;
    }
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        part->awaits_motion |= scrim_stances_jumped(&solver->stances, part->object);
    }
    if (!scrim_solver_transit(solver, &transit, error) || !scrim_solver_refresh(solver, error)) {
        return false;
    }
    for (int left = scrim_solver_choose(solver, goes_on, NULL); left > 0; left--) {
        Part *part = solver->due.items[left - 1];
        part->awaits_motion =
            part->is_posed || scrim_stances_jumped(&solver->stances, part->object);
    }
    return true;
}

static bool pass_time(Solver *solver, ScrimError *error) {
    if (scrim_solver_choose(solver, goes_on, NULL) == 0) {
        return true;
    }
    double scale = scrim_scene_time_scale(&solver->scene, solver->scene.tick);
    if (scale < LEAST_TIME_SCALE) {
        return scrim_solver_for_each(solver, carry, error);
    }
    int steps = scrim_count_steps(scale);
    return steps > 1 ? hurry(solver, scale, steps, error) : step_once(solver, scale, error);
}

// Hiding a snap.

/// Parts that meet take their steps together, so one's clip serves all of its group.
static bool find_blends(Solver *solver, ScrimError *error) {
    bool any_blends = false;
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        part->blend = scrim_part_find_blend(part, &solver->scene);
        any_blends = any_blends || part->blend;
    }
    if (any_blends && !scrim_solver_find_groups(solver, error)) {
        return false;
    }
    for (int number = 0; any_blends && number < solver->groups.count; number++) {
        const Group *group = &solver->groups.items[number];
        Part *const *parts = solver->due.items + group->first;
        const Cue *last = NULL;
        for (int index = 0; index < group->count; index++) {
            const Cue *own = parts[index]->blend;
            last = own && (!last || own > last) ? own : last;
        }
        for (int index = 0; index < group->count; index++) {
            parts[index]->blend = last;
        }
    }
    return true;
}

static bool takes_blend(const Part *part, const Cue *blend) {
    return part->is_running && !part->is_posed && part->blend == blend;
}

static bool halt(Solver *solver, Part *part) {
    Scene *scene = &solver->scene;
    int owner = scrim_part_owner(scene, part);
    double scale = scrim_scene_time_scale(scene, scene->tick);
    scrim_cloth_slow(part->cloth, 0);
    scrim_cloth_set_pace(part->cloth, scrim_vec3(0, 0, 0));
    if (scale < LEAST_TIME_SCALE || part->input.teleported) {
        return true;
    }
    ScrimVec3 way;
    if (!scrim_stances_find_pace(&solver->stances, scene,
                                 owner > STAGE_OBJECT ? owner : part->object, &way, &part->error)) {
        return false;
    }
    part->pace = scrim_vec3_scale(way, (float)(SCRIM_TICKS_PER_SECOND / scale));
    return true;
}

static bool blend(Solver *solver, const Cue *cue, ScrimError *error) {
    Transit transit = scrim_blend_transit(cue);
    if (!scrim_solver_refresh(solver, error)) {
        return false;
    }
    scrim_solver_choose(solver, takes_blend, cue);
    if (!scrim_solver_for_each(solver, halt, error) ||
        !scrim_stances_from_last_tick(&solver->stances, &solver->scene, WAY_OF_A_SNAP, error) ||
        !scrim_solver_transit(solver, &transit, error) || !scrim_solver_refresh(solver, error)) {
        return false;
    }
    for (int left = scrim_solver_choose(solver, takes_blend, cue); left > 0; left--) {
        Part *part = solver->due.items[left - 1];
        scrim_cloth_slow(part->cloth, 0);
        scrim_cloth_set_pace(part->cloth, part->pace);
        part->awaits_motion = part->has_blended = true;
    }
    return true;
}

static bool blend_all(Solver *solver, ScrimError *error) {
    for (int index = 0; index < solver->parts.count; index++) {
        const Part *part = solver->parts.items[index];
        if (part->is_shown && part->blend && !part->has_blended && takes_blend(part, part->blend) &&
            !blend(solver, part->blend, error)) {
            return false;
        }
    }
    return true;
}

// Starting.

int scrim_part_settling_ticks(const Part *part) {
    Transit transit = part->blend ? scrim_blend_transit(part->blend) : (Transit){0};
    return scrim_ticks_from_seconds(fmax(part->warm_up, transit.steps * transit.step_seconds));
}

bool scrim_part_start(Solver *solver, Part *part) {
    return part->has_started =
               scrim_cloth_start(part->cloth, &part->input, 0, solver->jobs, &part->error);
}

static bool starts(const Part *part, const Cue *unused) {
    (void)unused;
    return !part->is_running;
}

/// Such cloth is cut for a body at rest. In another pose a limb may start on the wrong side of it,
/// and contacts would keep it there.
static bool is_put_on(const Part *part, const Cue *unused) {
    const Cut *cut = part->cut;
    bool is_fitted = cut->garment || cut->chains || cut->adhesion || cut->body_count > 0;
    return starts(part, unused) && cut->actor >= 0 && is_fitted &&
           scrim_part_settling_ticks(part) > 0;
}

static bool is_laid_out(const Part *part, const Cue *unused) {
    return starts(part, unused) && !is_put_on(part, unused);
}

static bool is_garment(const Part *part, const Cue *unused) {
    return is_put_on(part, unused) && (part->cut->garment || part->cut->costume);
}

static bool is_rigged(const Part *part, const Cue *unused) {
    return is_put_on(part, unused) && !is_garment(part, unused);
}

/// Garments are cut for a body that stands upright, but a model's own bones for its file's pose.
static bool dress_troupe(Solver *solver, int troupe, bool garments, ScrimError *error) {
    Transit transit = {.steps = DRESSING_TICKS + 1,
                       .moving_steps = DRESSING_TICKS,
                       .step_seconds = 1.0 / SCRIM_TICKS_PER_SECOND,
                       .is_unseen = true};
    solver->due.count = 0;
    for (int index = 0; index < solver->parts.count; index++) {
        if (solver->parts.items[index]->troupe == troupe) {
            solver->due.items[solver->due.count++] = solver->parts.items[index];
        }
    }
    bool is_well = scrim_stances_from_rest(&solver->stances, &solver->scene, error);
    for (int index = 0; is_well && index < solver->due.count; index++) {
        int actor = solver->due.items[index]->cut->actor;
        is_well = !scrim_scene_exists(&solver->scene, actor) ||
                  scrim_stances_unpose(&solver->stances, actor, garments, error);
    }
    return is_well && scrim_solver_transit(solver, &transit, error);
}

/// Each group goes alone, or it would see another's wearer being unposed.
static bool dress(Solver *solver, bool garments, ScrimError *error) {
    if (scrim_solver_choose(solver, garments ? is_garment : is_rigged, NULL) == 0) {
        return true;
    }
    bool is_well = scrim_solver_find_groups(solver, error);
    int troupe_count = is_well ? solver->groups.count : 0;
    for (int index = 0; index < solver->parts.count; index++) {
        solver->parts.items[index]->troupe = -1;
    }
    for (int troupe = 0; troupe < troupe_count; troupe++) {
        const Group *group = &solver->groups.items[troupe];
        for (int index = group->first; index < group->first + group->count; index++) {
            solver->due.items[index]->troupe = troupe;
        }
    }
    for (int troupe = 0; is_well && troupe < troupe_count; troupe++) {
        is_well = dress_troupe(solver, troupe, garments, error);
    }
    return is_well && scrim_solver_refresh(solver, error);
}

/// Running parts stand still while new ones settle against them. Under a `blend_pose` they settle
/// too, so that a cape makes room for the skirt that appears beneath it.
static void time_warm_up(Part *const *parts, int count) {
    int longest = 0;
    for (int index = 0; index < count; index++) {
        Part *part = parts[index];
        part->ticks = part->is_running ? 0 : scrim_part_settling_ticks(part);
        longest = part->ticks > longest ? part->ticks : longest;
    }
    for (int index = 0; index < count; index++) {
        parts[index]->ticks = parts[index]->has_blended ? longest : parts[index]->ticks;
        parts[index]->input.joins_motion = true;
    }
}

static bool start_all(Solver *solver, ScrimError *error) {
    if (scrim_solver_choose(solver, starts, NULL) == 0) {
        return true;
    }
    if (!scrim_solver_refresh(solver, error)) {
        return false;
    }
    scrim_solver_choose(solver, is_laid_out, NULL);
    if (!scrim_solver_for_each(solver, scrim_part_start, error) || !dress(solver, false, error) ||
        !dress(solver, true, error)) {
        return false;
    }
    scrim_solver_choose(solver, NULL, NULL);
    if (!scrim_solver_find_groups(solver, error)) {
        return false;
    }
    for (int index = 0; index < solver->groups.count; index++) {
        const Group *group = &solver->groups.items[index];
        time_warm_up(solver->due.items + group->first, group->count);
    }
    if (!scrim_solver_step_groups(solver, true, error)) {
        return false;
    }
    for (int left = scrim_solver_choose(solver, starts, NULL); left > 0; left--) {
        Part *part = solver->due.items[left - 1];
        // It has warmed up on one pose, but its wearer was moving all along.
        part->awaits_motion = part->blend || (part->cut->actor >= 0 && part->warm_up > 0);
        part->is_running = true;
    }
    return true;
}

bool scrim_solver_solve(Solver *solver, ScrimError *error) {
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        part->is_posed = part->has_blended = false;
        part->pace = scrim_vec3(0, 0, 0);
    }
    bool is_well = scrim_solver_for_each(solver, scrim_part_take_poses, error) &&
                   find_blends(solver, error) && pass_time(solver, error) &&
                   blend_all(solver, error) && start_all(solver, error);
    scrim_solver_choose(solver, NULL, NULL);
    return is_well;
}
