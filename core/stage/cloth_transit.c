// Several steps within one tick, over which the scene goes from another stance to its own. They put
// cloth on a posed body, hide a snap, and keep steps short in fast motion.
#include "cloth_tick.h"

#include <scrim/cloth/pose.h>

/// Per second, as in the solver's own warm-up.
static const float SETTLING_DAMPING = 6;
/// What is unseen may take substeps this much longer than usual. The last share of it does not,
/// since links sag more under long substeps, and would spring back in sight.
static const double COARSENESS = 2.5, FINE_SHARE = 0.2;
/// It is no cue's.
static const uint64_t HEADWIND_ID = UINT64_MAX;

static float share_at(const Transit *transit, int step) {
    float share = scrim_min((float)step / (float)transit->moving_steps, 1);
    return transit->is_unseen ? share * share * (3 - 2 * share) : share;
}

/// A surface sweeps from its last pose only if that is of the tick before.
static bool stand(Solver *solver, float share, ScrimError *error) {
    int tick = solver->scene.tick;
    for (int index = 0; index < solver->coverings.count; index++) {
        Covering *covering = &solver->coverings.items[index];
        covering->posed_tick = covering->posed_tick == tick ? tick - 1 : SCRIM_NEVER;
    }
    solver->way_left = solver->stances.way == WAY_FROM_REST ? 0 : 1 - share;
    scrim_stances_take(&solver->stances, &solver->scene, share);
    return scrim_solver_follow_colliders(solver, false, error) &&
           scrim_solver_gather(solver, error);
}

/// The cloth stands still, so the air passes it at its wearer's pace instead.
static bool add_headwind(Part *part) {
    ScrimTaper numbness = part->input.material.numbness;
    ScrimWind wind = {.id = HEADWIND_ID,
                      .velocity =
                          scrim_vec3_scale(part->pace, (numbness.root + numbness.tip) / 2 - 1)};
    if (scrim_vec3_length(wind.velocity) > 0 && !SCRIM_PUSH(part->winds, wind)) {
        return false;
    }
    part->input.winds = part->winds.items;
    part->input.wind_count = part->winds.count;
    return true;
}

/// The way is no motion of the story's, so the cloth feels only gravity, wind and what it touches.
static void calm(const Transit *transit, int step, ScrimClothInput *input) {
    ScrimClothMaterial *material = &input->material;
    material->damping = (ScrimTaper){scrim_max(material->damping.root, SETTLING_DAMPING),
                                     scrim_max(material->damping.tip, SETTLING_DAMPING)};
    // The step after the last move is the one that stops it.
    float numbness = step <= transit->moving_steps + 1 ? 1 : 0;
    material->numbness = (ScrimTaper){numbness, numbness};
    if (transit->is_thrifty && step <= transit->steps * (1 - FINE_SHARE)) {
        input->substeps =
            scrim_count_substeps(transit->step_seconds, COARSENESS * input->usual_substep_seconds);
    }
}

static bool fit_input(const Transit *transit, int step, Part *part) {
    double early = (transit->steps - step) * transit->step_seconds;
    early += part->is_running ? 0 : scrim_seconds_from_ticks(scrim_part_settling_ticks(part));
    for (int index = 0; index < part->winds.count; index++) {
        part->winds.items[index].age -= early;
    }
    scrim_input_set_length(&part->input, transit->step_seconds);
    part->input.teleported = false;
    part->input.joins_motion = !transit->is_unseen && part->awaits_motion && step == 1;
    part->ticks = !part->is_posed;
    if (transit->is_unseen) {
        if (!add_headwind(part)) {
            return false;
        }
        calm(transit, step, &part->input);
    }
    return true;
}

static bool set_out(Solver *solver, Part *part) {
    if (!part->is_running) {
        return scrim_part_start(solver, part);
    }
    return part->is_posed ||
           scrim_cloth_carry(part->cloth, &part->input, solver->jobs, &part->error);
}

static bool take_step(Solver *solver, const Transit *transit, int step, ScrimError *error) {
    if (!stand(solver, share_at(transit, step), error)) {
        return false;
    }
    for (int index = 0; index < solver->due.count; index++) {
        if (!fit_input(transit, step, solver->due.items[index])) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return step == 0 ? scrim_solver_for_each(solver, set_out, error)
                     : scrim_solver_step_groups(solver, false, error);
}

bool scrim_solver_transit(Solver *solver, const Transit *transit, ScrimError *error) {
    if (!scrim_solver_find_groups(solver, error)) {
        return false;
    }
    bool is_well = true;
    for (int step = 0; is_well && step <= transit->steps; step++) {
        is_well = take_step(solver, transit, step, error);
    }
    solver->way_left = 0;
    return is_well;
}

bool scrim_solver_refresh(Solver *solver, ScrimError *error) {
    scrim_solver_choose(solver, NULL, NULL);
    if (!scrim_scene_seek(&solver->scene, solver->scene.tick, error)) {
        return false;
    }
    scrim_solver_guess_jumps(solver);
    return scrim_solver_follow_colliders(solver, true, error) && scrim_solver_gather(solver, error);
}
