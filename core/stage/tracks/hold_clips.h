/// What `param_edit`, `pin` and `cloth_animation` share.
#ifndef SCRIM_STAGE_TRACKS_HOLD_CLIPS_H
#define SCRIM_STAGE_TRACKS_HOLD_CLIPS_H

#include "clip_rules.h"

/// What those clips keep for one part. Only its tears last from tick to tick.
typedef struct Holds {
    int *torn_ticks; ///< For each point, when the segment that ends there tears; or SCRIM_NEVER.
    bool *torn;
    int *runs; ///< Room for the lengths of its strands, as its tears cut them.
    struct TornMesh *meshes;
    ScrimClothGrip grips[SCRIM_CLOTH_MAX_GRIPS];
    ScrimQuat *turns;
    ScrimPose *pose; ///< Room for that of its chains' model, or NULL if it has none.
} Holds;

/// Makes them on first use. Gives NULL when memory runs out.
Holds *scrim_part_holds(Solver *solver, Part *part);

/// The model of a cut that has chains.
const ScrimModel *scrim_cut_model(const Journal *journal, const Cut *cut);

/// Goes through the cues of a cloth and of its actor, from the lowest.
typedef struct CueWalk {
    HeldCues lists[2];
    int next[2];
} CueWalk;

CueWalk scrim_cloth_cues(const Scene *scene, int object);
bool scrim_cloth_next_cue(CueWalk *walk, HeldCue *held);

/// How much of a cue lies over what is beneath it. It eases its blends in and out, so that the
/// cloth's speed has no jump at either end of one.
float scrim_hold_share(const Scene *scene, HeldCue held, int tick);

typedef struct HoldMoment {
    float share;
    float way_left; ///< The solver's, or 0 if the cue did not apply on the tick before.
    HoldValues values;
} HoldMoment;

/// A cue that applies, at the end of the step that the solver is gathering for.
HoldMoment scrim_hold_moment(const Solver *solver, HeldCue held);

/// Lays a weight over the one beneath, by this share. Gives how far its goal replaces theirs.
float scrim_hold_mix(float *beneath, float weight, float share);

/// The cut of a cue's target, or NULL if that is no cloth.
const Cut *scrim_hold_cut(const Scene *scene, const Cue *cue);
/// Whether the part exists, and is the cue's target or belongs to it.
bool scrim_hold_takes_in(const Scene *scene, const Cue *cue, const Part *part);
/// Fails unless the cue's target is a cloth that is simulated, or else may be an actor and is one.
bool scrim_hold_check_target(const ScrimStage *stage, const Cue *cue, bool may_be_actor,
                             ScrimError *error);

/// Moves a strand's pin, or its pinned tip, this share of the way to a point in the cloth's own
/// space.
void scrim_part_move_end(Part *part, int strand, bool is_tip, ScrimVec3 point, float share);

// cloth_animation.c and pin.c, which add to a part's input in this order.

bool scrim_part_gather_guide(Solver *solver, Part *part, ScrimError *error);
bool scrim_part_gather_grips(Solver *solver, Part *part, ScrimError *error);

// tear.c

bool scrim_tear_check(const ScrimData *tear, ScrimError *error);
/// Tears the cue's target from this tick on.
bool scrim_stage_tear(ScrimStage *stage, const Cue *cue, const ScrimData *fields,
                      ScrimError *error);
/// For a part's input on this tick.
const bool *scrim_part_torn(Part *part, int tick);

#endif
