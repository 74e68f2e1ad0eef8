/// Where particles are, worked out from their births alone.
#ifndef SCRIM_STAGE_LOOK_FLIGHT_H
#define SCRIM_STAGE_LOOK_FLIGHT_H

#include "look/emitter.h"

/// The particles that an emitter bears on one tick. Times are seconds under `time_scale`.
typedef struct Litter {
    EmitterValues values; ///< None is unset.
    uint64_t seed;
    int count;
    double start, span;  ///< They are born evenly over this time.
    ScrimPlace from, to; ///< The emitter at its start and its end.
    int lighting;
} Litter;

/// Adds those that are alive at `now`, for which the frame must have room. The last tick was
/// `step` seconds ago.
void scrim_litter_fly(const Litter *litter, double now, double step, ScrimFrame *frame);

#endif
