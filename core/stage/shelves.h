/// The cloth's checkpoints: for each part a shelf of its snapshots, all within one budget of
/// memory. A snapshot never changes and knows nothing of its stage, so two stages can share it.
#ifndef SCRIM_STAGE_SHELVES_H
#define SCRIM_STAGE_SHELVES_H

#include <scrim/base.h>

typedef struct Snapshot {
    int holder_count;
    int tick;
    int worth;      ///< About how many ticks' solving its loss would add to a seek.
    uint64_t cause; ///< The part's, on that tick.
    bool is_running, awaits_motion;
    size_t size;
    char bytes[]; ///< Its cloth's, if it is running.
} Snapshot;

typedef struct Shelf {
    uint64_t key; ///< Of the part's object.
    int part;     ///< Its number in the solver, or -1 until this stage has made it.
    SCRIM_ARRAY(Snapshot *) snapshots; ///< In the order of their ticks.
} Shelf;

/// With a budget of zero they keep nothing.
typedef struct Shelves {
    size_t budget, size;
    SCRIM_ARRAY(Shelf) list;
} Shelves;

void scrim_shelves_free(Shelves *shelves);

/// Fills empty shelves with another stage's snapshots. False when memory runs out.
bool scrim_shelves_share(Shelves *shelves, const Shelves *old, int playhead);

/// The index of the shelf with this key, which is added if need be; or -1 when memory runs out.
int scrim_shelves_find(Shelves *shelves, uint64_t key);

/// How many of its snapshots are of this tick or an earlier one.
int scrim_shelf_count_by(const Shelf *shelf, int tick);
/// The last of those, or NULL.
const Snapshot *scrim_shelf_latest(const Shelf *shelf, int tick);

/// The same, which then outlasts any thinning until it is released.
Snapshot *scrim_shelf_hold(const Shelf *shelf, int tick);
/// It may be NULL.
void scrim_snapshot_release(Snapshot *snapshot);

/// Leaves a shelf only its first so many.
void scrim_shelves_truncate(Shelves *shelves, int shelf, int count);

/// Gives a snapshot to fill, for a tick that the shelf lacks. To stay within the budget it thins
/// out those far from both that tick and the playhead. NULL if it cannot be kept, which costs a
/// later seek only time.
Snapshot *scrim_shelves_add(Shelves *shelves, int shelf, int tick, size_t size, int playhead);

#endif
