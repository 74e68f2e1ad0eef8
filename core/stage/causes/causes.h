/// For each part and tick, a running digest of all that could have moved it so far. Where two
/// stages agree on it, the part has the same state in both. It is worked out from the journal, far
/// faster than the cloth could be solved.
#ifndef SCRIM_STAGE_CAUSES_H
#define SCRIM_STAGE_CAUSES_H

#include "moment.h"

struct Part;
struct Solver;

/// What is kept for each part.
typedef struct Lineage {
    SCRIM_ARRAY(uint64_t) digests; ///< For each tick on which it has existed.
    uint64_t cast;                 ///< Which objects the last of those took in.
    int partner_count;             ///< The others in its group then.
    int kin;                       ///< Leads to one part of all that it has ever been tied to.
} Lineage;

/// From this tick on, two parts depend on each other, maybe by way of others.
typedef struct Tie {
    int parts[2];
    int tick;
} Tie;

/// A collider that must be looked at on each tick, and the ones before it that never change.
typedef struct Stretch {
    uint64_t factor, sum; ///< What those do to a digest, which is the same however they are split.
    int object;           ///< Or -1, after the last.
} Stretch;

/// A wind or a collider clip that applies.
typedef struct Influence {
    HeldCue held;
    const ScrimData *affects;
    uint64_t digest;
} Influence;

typedef struct Causes {
    int tick; ///< The last that has been traced, or -1.
    Births births;
    Moment now, past[2];
    SCRIM_ARRAY(Tie) ties;
    // The parts that exist, so that each group is one run of them; and where each run ends.
    SCRIM_ARRAY(struct Part *) members;
    Numbers group_ends;
    uint64_t grouping; ///< A digest of all that those follow from.
    int cursor;        ///< The commands that the stretches have seen.
    SCRIM_ARRAY(bool) has_had_cue;
    SCRIM_ARRAY(Stretch) stretches;
    SCRIM_ARRAY(Influence) influences;
} Causes;

// causes.c

/// The scene shows the journal, and the causes must not move afterward.
void scrim_causes_open(Causes *causes, Scene scene);
void scrim_causes_free(Causes *causes);

/// Works them out up to a tick that the script has completed.
bool scrim_solver_trace(struct Solver *solver, int tick, ScrimError *error);
/// Of a tick that has been traced; or 0 if the part did not exist then.
uint64_t scrim_part_cause(const struct Part *part, int tick);

// ties.c

/// Brings the members and their groups to the tick in hand. False when memory runs out.
bool scrim_causes_group(struct Solver *solver);

// surroundings.c

/// Brings the stretches and the influences to the tick in hand. False when memory runs out.
bool scrim_causes_survey(Causes *causes);
/// Adds the colliders and winds that reach these parts, and includes their objects in the walk.
uint64_t scrim_digest_surroundings(uint64_t digest, Causes *causes, struct Part *const *parts,
                                   int count, bool is_split);

#endif
