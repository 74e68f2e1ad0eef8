/// What the files that take the solver through one tick share. Each works on the parts that are
/// due, which may be any choice of those that are shown.
#ifndef SCRIM_STAGE_CLOTH_TICK_H
#define SCRIM_STAGE_CLOTH_TICK_H

#include "solver.h"

// cloth_tick.c

/// Makes due the shown parts that pass the test, or all of them if it is NULL. Gives the number.
int scrim_solver_choose(Solver *solver, bool (*test)(const Part *part, const Cue *cue),
                        const Cue *cue);
/// In which a tick is taken at this `time_scale`.
static inline int scrim_count_steps(double scale) {
    return (int)(scale + 0.5);
}

/// The fewest that are no longer than this, within the solver's limit.
int scrim_count_substeps(double seconds, double longest);
/// Makes a step this long, with substeps no longer than the stage has asked for.
void scrim_input_set_length(ScrimClothInput *input, double seconds);
/// Lays it in its rest shape. It fills the part's error.
bool scrim_part_start(Solver *solver, Part *part);
/// Of the warm-up of a part that starts on this tick.
int scrim_part_settling_ticks(const Part *part);

// cloth_groups.c

/// Whose cloth it is: its actor's, or else its parent's, or else the stage's.
int scrim_part_owner(Scene *scene, const Part *part);
/// Orders the parts that are due so that each group is one run of them.
bool scrim_solver_find_groups(Solver *solver, ScrimError *error);
/// Gives each part of those groups its `ticks`.
bool scrim_solver_step_groups(Solver *solver, bool warms_up, ScrimError *error);
/// An action that fails fills the part's error.
bool scrim_solver_for_each(Solver *solver, bool (*action)(Solver *solver, Part *part),
                           ScrimError *error);

// cloth_transit.c

typedef struct Transit {
    int steps;
    int moving_steps; ///< The first so many go all the way, and the others stand at its end.
    double step_seconds;
    bool is_unseen;
    bool is_thrifty; ///< It may take long substeps.
} Transit;

/// Takes the parts along the way that the solver's stances have begun, and starts those that are
/// not running. Only another transit from rest, or a refresh, may follow.
bool scrim_solver_transit(Solver *solver, const Transit *transit, ScrimError *error);
/// Makes all shown parts due, with this tick's own inputs. All is then as after a restore, so what
/// follows does not depend on what other parts have done.
bool scrim_solver_refresh(Solver *solver, ScrimError *error);

// tracks/blend_pose.c

/// The last `blend_pose` that starts on this tick for this part, or NULL.
const Cue *scrim_part_find_blend(const Part *part, Scene *scene);
Transit scrim_blend_transit(const Cue *blend);

// tracks/cloth_pose.c

/// Lets its `cloth_pose` clips act on a part that has its input. It fills the part's error.
bool scrim_part_take_poses(Solver *solver, Part *part);

#endif
