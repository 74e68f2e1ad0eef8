/// The cloth of a stage. It is solved only when it is read, from the nearest checkpoint, with a
/// scene of its own that follows the journal.
#ifndef SCRIM_STAGE_SOLVER_H
#define SCRIM_STAGE_SOLVER_H

#include "mirror.h"
#include "stances.h"

/// One cloth, garment or set of bone chains.
typedef struct Part {
    int object;
    const Cut *cut;
    ScrimCloth *cloth; ///< NULL if it has no strands, and then it never runs.
    bool is_running;   ///< Its cloth holds the state of the solver's tick.
    float warm_up;
    ScrimClothInput input;
    SCRIM_ARRAY(ScrimClothCollider) colliders;
    SCRIM_ARRAY(ScrimWind) winds;
    ScrimAffine *pin_moves;  ///< For the pins, and then for the tips.
    ScrimAffine *skin;       ///< Room for the matrices of bone chains.
    ScrimPose *costume_pose; ///< Room for that of a garment from a file.
    struct Holds *holds;     ///< NULL until a clip tears, pins or animates it.
    bool awaits_motion; ///< It has stood still unseen, and joins its wearer's pace with no jolt.
    bool has_warned;
    const ScrimMesh *mesh; ///< Made when it is first drawn.
    ScrimError error;

    // For the tick in hand.
    bool is_shown;
    bool is_posed;    ///< It has taken a stored pose in place of its step.
    const Cue *blend; ///< The `blend_pose` of its group, or NULL.
    bool has_blended;
    ScrimVec3 pace; ///< Of its wearer, through that.
    int ticks;      ///< That it takes when its group next steps.
} Part;

/// A run of the parts that are due, which can touch each other.
typedef struct Group {
    int first, count, first_layering, layering_count;
} Group;

/// A collider that is made of triangles, as cloth meets it.
typedef struct Covering {
    int object;       ///< The collider, or the actor whose own body it is.
    const Skin *skin; ///< Or NULL.
    ScrimClothSurface *surface;
    ScrimVec3 *points; ///< Room for those of a skin.
    int posed_tick;
} Covering;

/// A `collider` clip that applies on the solver's tick.
typedef struct Obstacle {
    int cue;
    double growth; ///< From 0 to 1, as it blends in.
    ScrimPlace place;
    bool has_jumped; ///< To there; or it was not there on the tick before.
    ScrimClothCollider collider;
    const ScrimData *affects;
} Obstacle;

typedef struct Solver {
    Scene scene;
    ScrimJobs *jobs;
    Checkpoints checkpoints;
    SCRIM_ARRAY(Part *) parts;
    SCRIM_ARRAY(Part *) due;
    Mirror mirror;
    SCRIM_ARRAY(Covering) coverings;
    SCRIM_ARRAY(Obstacle) obstacles;
    float way_left; ///< Of a tick that takes several steps, the share that is still to come; or 0.
    ScrimReporter warnings;
    SCRIM_ARRAY(ScrimPlace) trunks; ///< For each object: where an actor's was, as it is remembered.
    // Room for one tick's work.
    SCRIM_ARRAY(ScrimHit) near;
    SCRIM_ARRAY(Group) groups;
    SCRIM_ARRAY(ScrimClothPart) members;
    SCRIM_ARRAY(ScrimClothLayering) layerings;
    Stances stances;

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

// cloth_input.c

/// The part's place, pins and material in this scene, with no colliders or winds.
ScrimClothInput scrim_part_input(Part *part, Scene *scene);
/// Fills the inputs of the parts that are due, from the solver's scene.
bool scrim_solver_gather(Solver *solver, ScrimError *error);

// tracks/wind.c

bool scrim_solver_gather_winds(Solver *solver, ScrimError *error);

// cloth_colliders.c

/// Brings the colliders to the solver's scene, which `has_skipped` unless it has gone on one tick.
bool scrim_solver_follow_colliders(Solver *solver, bool has_skipped, ScrimError *error);
bool scrim_part_gather_colliders(Solver *solver, Part *part, ScrimError *error);
/// Whether the actor is in its `collide_with`.
bool scrim_cut_meets_actor(const Cut *cut, int actor);

// cloth_groups.c

typedef enum Meeting { MEETING_NONE, MEETING_LAYERED, MEETING_SIDE_BY_SIDE } Meeting;

Meeting scrim_parts_meet(Scene *scene, const Part *a, const Part *b);

// cloth_jumps.c

/// Notes where the parts and what they meet are, so that the next tick can tell a jump.
bool scrim_solver_remember(Solver *solver, ScrimError *error);
/// Drops all that has been noted, on any tick.
void scrim_solver_forget(Solver *solver);
/// Marks as teleported what has jumped in scale or by its trunk, or has outrun slow motion.
void scrim_solver_guess_jumps(Solver *solver);
/// Whether its scale has jumped since the tick before.
bool scrim_part_is_resized(const Part *part, Scene *scene);

// cloth_tick.c

/// Steps the parts that are due, and starts those that are not running.
bool scrim_solver_solve(Solver *solver, ScrimError *error);

// affects.c

/// Whether a checked `affects`, or NULL, takes in this cloth.
bool scrim_affects(const ScrimData *affects, Scene *scene, int object);

#endif
