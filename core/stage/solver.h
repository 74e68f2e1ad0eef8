/// The cloth of a stage. It is solved only when it is read, from the nearest checkpoint, with a
/// scene of its own that follows the journal.
#ifndef SCRIM_STAGE_SOLVER_H
#define SCRIM_STAGE_SOLVER_H

#include "scene.h"

typedef SCRIM_ARRAY(ScrimClothCollider) Colliders;

/// One cloth or garment.
typedef struct Part {
    int object;
    const Cut *cut;
    ScrimCloth *cloth;
    bool is_running; ///< Its cloth holds the state of the solver's tick.
    float warm_up;
    ScrimClothInput input;
    Colliders colliders; ///< Of a garment: the stage's, and its wearer's body.
    ScrimAffine *pin_moves;
    const ScrimMesh *mesh; ///< Made when it is first drawn.
    ScrimError error;
} Part;

typedef struct Solver {
    Scene scene;
    ScrimJobs *jobs;
    Checkpoints checkpoints;
    SCRIM_ARRAY(Part *) parts;
    SCRIM_ARRAY(Part *) due;
    Colliders colliders;
    SCRIM_ARRAY(ScrimWind) winds;
    int tick; ///< Whose state the parts hold: -1 before the first, or SCRIM_NEVER for none.
    int64_t solved_ticks;
} Solver;

void scrim_solver_free(Solver *solver);

/// Makes the part for an object that is about to be made, and puts its number in the cut.
bool scrim_solver_add(Solver *solver, int object, Cut *cut, ScrimError *error);
/// Takes back the last part, whose object was refused.
void scrim_solver_drop_last(Solver *solver);

/// Brings every part to its state at the end of this tick, which the script must have completed.
bool scrim_solver_seek(Solver *solver, int tick, ScrimError *error);

// The rest is in cloth_input.c.

/// The part's place, pins and material in this scene, with no colliders or winds.
ScrimClothInput scrim_part_input(Part *part, Scene *scene);

/// Fills the inputs of the parts that are due, from the solver's scene. False if memory runs out.
bool scrim_solver_gather(Solver *solver);

/// Notes where the parts and the colliders are, so that the next tick can tell a jump.
void scrim_solver_remember(Solver *solver);

#endif
