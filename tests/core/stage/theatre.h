/// A stage whose script is a C function, and short ways for that script to direct it.
#ifndef SCRIM_TEST_THEATRE_H
#define SCRIM_TEST_THEATRE_H

#include "written.h"

#include <scrim/stage.h>

typedef struct Theatre Theatre;

typedef struct Production {
    void (*script)(Theatre *theatre, int tick);
    int last_tick; ///< Of the script.
    uint64_t seed;
    size_t budget; ///< With none, history is off.
    ScrimJobs *jobs;
    ScrimPatience patience;
} Production;

struct Theatre {
    Production production;
    ScrimStage *stage;
    ScrimAssets *assets;
    ScrimArena arena;
    ScrimFrame frame;
    int script_runs, playback_count;
    /// The first failure of a tick. The calls below then do nothing, and the tick fails.
    ScrimError error;
};

enum { AMPLE_BUDGET = 1 << 28 };

/// Leaves the playhead before tick 0. It must be closed even if it fails.
bool theatre_try_open(Theatre *theatre, Production production, ScrimError *error);
void theatre_open(Theatre *theatre, Production production);
void theatre_close(Theatre *theatre);

// For the script. Each is placed on the line of its tick, plus one, in "play.lua".

void theatre_make(Theatre *theatre, ScrimObjectKind kind, const char *name,
                  const ScrimData *fields);
void theatre_set(Theatre *theatre, const char *name, const ScrimData *fields);
void theatre_remove(Theatre *theatre, const char *name);
/// `clips` is a list of `{ "kind", { fields } }`. A third item is the clips of a `timeline`.
void theatre_play(Theatre *theatre, const ScrimData *clips, const ScrimData *options);
void theatre_stop(Theatre *theatre, int playback, const ScrimData *options);
void theatre_pause(Theatre *theatre, int playback, bool is_paused);
void theatre_jump(Theatre *theatre, int playback, double seconds);
void theatre_light(Theatre *theatre, bool pushes, const ScrimData *options);

/// Moves the playhead, which must succeed.
void theatre_seek(Theatre *theatre, int tick);
ScrimDouble3 theatre_position(Theatre *theatre, const char *name);

/// Digests all that can be read at the playhead: the hash, the frame, the clips and the events.
bool theatre_try_observe(Theatre *theatre, uint64_t *observed, ScrimError *error);
uint64_t theatre_observe(Theatre *theatre);

/// The path of a model with the bones "hips" and "head", a morph, a light and one animation. The
/// first call makes the file.
const char *theatre_model(void);

/// A script that does a little of everything at random, from the production's seed.
void improvise(Theatre *theatre, int tick);

/// An allocator that adds one to the count each time.
extern size_t allocation_count;
void *count_allocation(size_t size);

#endif
