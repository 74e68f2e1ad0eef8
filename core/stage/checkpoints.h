/// Saved states by tick, within a budget of memory.
#ifndef SCRIM_STAGE_CHECKPOINTS_H
#define SCRIM_STAGE_CHECKPOINTS_H

#include <scrim/base.h>

typedef struct Checkpoint {
    int tick;
    size_t size;
    void *bytes;
} Checkpoint;

/// With a budget of zero it keeps nothing.
typedef struct Checkpoints {
    size_t budget, size;
    SCRIM_ARRAY(Checkpoint) list; ///< In the order of their ticks.
} Checkpoints;

void scrim_checkpoints_free(Checkpoints *checkpoints);

/// The latest at or before this tick, or NULL. It lasts until the next is added.
const Checkpoint *scrim_checkpoints_before(const Checkpoints *checkpoints, int tick);

/// Gives room for the state of a tick that has none yet, thinning out those far from it to stay
/// within the budget. NULL if it cannot be kept, which costs a later seek only time.
void *scrim_checkpoints_add(Checkpoints *checkpoints, int tick, size_t size);

#endif
