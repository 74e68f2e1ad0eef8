/// The cloth of a stage. A part is solved only when it is read, from its nearest checkpoint, along
/// with those that it has touched, in a scene of the solver's own that follows the journal.
///
/// So a part's state must never depend on which others are being solved beside it.
#ifndef SCRIM_STAGE_SOLVER_H
#define SCRIM_STAGE_SOLVER_H

#include "causes/causes.h"
#include "mirror.h"
#include "shelves.h"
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

    // Its history.
    int made_tick;
    Lineage lineage;
    int shelf;       ///< Or -1.
    int solved_tick; ///< The last that it has ever reached, in this stage or an old one.
    int read_tick;
    bool has_started; ///< Its cloth has, some time or other.
    bool is_active;   ///< It goes along with the solver's tick. Otherwise it is not running.
    int tick;         ///< While it is not, whose state its cloth holds; or SCRIM_NEVER.
    bool was_running; ///< On that tick.

    // For the seek in hand.
    bool is_wanted, is_restored;
    int start;      ///< The tick from which it is to be active, or SCRIM_NEVER.
    Snapshot *seed; ///< Of that tick or an earlier one, or NULL.

    // For the tick in hand.
    bool is_shown;
    bool is_posed;    ///< It has taken a stored pose in place of its step.
    const Cue *blend; ///< The `blend_pose` of its group, or NULL.
    bool has_blended;
    int troupe;     ///< Of the parts that are put on together, or -1.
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
    ScrimPatience patience;
    const int *playhead;
    Causes causes;
    Shelves shelves;
    int vouched_tick; ///< The snapshots up to it are right. Later ones are an old stage's.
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

    int tick; ///< Whose state the active parts hold: -1 before the first, or SCRIM_NEVER for none.
    int step_count; ///< That tick has taken.
    int64_t solved_ticks;
    SCRIM_ARRAY(uint64_t) takers; ///< For each tick, a bit for each part that last counted in it.
    double seconds;
} Solver;

void scrim_solver_free(Solver *solver);

/// Makes the part for an object that is about to be made, and puts its number in the cut.
bool scrim_solver_add(Solver *solver, int object, Cut *cut, ScrimError *error);
/// Takes back the last part, whose object was refused.
void scrim_solver_drop_last(Solver *solver);

// solver_seek.c

/// Brings every part to its state at the end of this tick, which the script must have completed.
bool scrim_solver_seek(Solver *solver, int tick, ScrimError *error);
/// The same for one part, and for no more others than it must.
bool scrim_solver_seek_part(Solver *solver, Part *part, int tick, ScrimError *error);

// solver_history.c

/// Traces the causes up to this tick, and drops the old snapshots that they prove wrong.
bool scrim_solver_vouch(Solver *solver, int tick, ScrimError *error);
/// Gives a `start` to the parts that are wanted and to those tied to them. Gives the earliest.
int scrim_solver_plan(Solver *solver, int tick);
/// Saves the active parts, if the solver's tick is due for it.
void scrim_solver_save(Solver *solver);
/// The last tick that all parts have reached, up to the last that the script has settled.
int scrim_solver_solved(Solver *solver, int known_tick);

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
/// Whether a collider that exists is for this part, wherever the two are.
bool scrim_collider_reaches(Scene *scene, int collider, const Part *part);
/// Whether the actor is in its `collide_with`.
bool scrim_cut_meets_actor(const Cut *cut, int actor);

// cloth_groups.c

typedef enum Meeting { MEETING_NONE, MEETING_LAYERED, MEETING_SIDE_BY_SIDE } Meeting;

Meeting scrim_parts_meet(Scene *scene, const Part *a, const Part *b);
/// False spares most stages a look at every pair.
bool scrim_parts_may_meet(Scene *scene, Part *const *parts, int count);
/// Moves the group of the first part to the front, and gives its size.
int scrim_parts_gather(Scene *scene, Part **parts, int count);

// cloth_jumps.c

typedef void CarrierVisit(void *context, int object);

/// All that carries cloth, and each actor whose body or skin that meets. Some come more than once.
/// Colliders on them jump when they do, so it makes no difference which parts are being solved.
void scrim_solver_visit_carriers(const Solver *solver, Scene *scene, CarrierVisit *visit,
                                 void *context);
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
