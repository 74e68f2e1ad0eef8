/// The objects of one tick, each as a digest of what it means to cloth and a list of the others
/// that it depends on. Nothing is posed: a pose is known by the cues that build it.
#ifndef SCRIM_STAGE_CAUSES_MOMENT_H
#define SCRIM_STAGE_CAUSES_MOMENT_H

#include "digest.h"

typedef SCRIM_ARRAY(ScrimSlot) Slots;

/// What is the same for an object on every tick. Each digest is 0 until it is needed.
typedef struct Birth {
    uint64_t fixed, plain; ///< Of what cannot change, and of the rest as it was made.
} Birth;

/// What all moments share.
typedef struct Births {
    SCRIM_ARRAY(Birth) list;
    /// For each kind, its own rows that cloth can feel.
    Slots fixed_rows[SCRIM_OBJECT_KIND_COUNT], changing_rows[SCRIM_OBJECT_KIND_COUNT];
} Births;

typedef struct Glimpse {
    uint64_t stamp; ///< The scene's, for which the digest and the needs are right.
    uint64_t digest;
    int first_need, need_count;
    uint64_t carrier_stamp; ///< The scene's, if the solver watches it for jumps.
    uint64_t walk;          ///< The last to include it.
} Glimpse;

typedef struct Moment {
    Scene scene;
    Births *births;
    SCRIM_ARRAY(Glimpse) glimpses;
    Numbers needs;
    uint64_t walk;
    Numbers walked; ///< The objects of the walk in hand, in order.
    bool lacks_memory;
} Moment;

// births.c

void scrim_births_free(Births *births);
/// Readies them for the journal's objects. False when memory runs out.
bool scrim_births_reserve(Births *births, const Journal *journal);
/// Of an object that has these values. Its tick must be complete.
uint64_t scrim_births_digest(Births *births, const Journal *journal, int object,
                             const ObjectValues *values);

// moment.c

void scrim_moment_free(Moment *moment);
bool scrim_moment_seek(Moment *moment, int tick, ScrimError *error);

/// A walk digests some objects, and all that they depend on.
void scrim_moment_begin_walk(Moment *moment);
void scrim_moment_include(Moment *moment, int object);
uint64_t scrim_moment_end_walk(Moment *moment, uint64_t digest);

// cues.c

/// The objects that a cue reads beside its holder. Some may be -1.
typedef struct CueNeeds {
    int objects[4];
} CueNeeds;

CueNeeds scrim_cue_needs(const Cue *cue);

/// What a cue does to its holder's pose on the scene's tick, or 0 if nothing.
uint64_t scrim_digest_posing(const Scene *scene, HeldCue held);
/// The same for what it does to cloth itself: to its target's or, as a force, to any. If the tick
/// `is_split` into several steps, they read the cue between this tick and the last.
uint64_t scrim_digest_handling(const Scene *scene, HeldCue held, bool is_split);

#endif
