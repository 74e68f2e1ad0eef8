/// A clock whose rate changes now and then, kept as a leg for each change. Legs are added only on a
/// tick's first visit, so any later seek reads the same time from them.
#ifndef SCRIM_STAGE_LEGS_H
#define SCRIM_STAGE_LEGS_H

#include <scrim/base.h>

/// From its tick on, the clock shows `output` at `input`, and gains `rate` for each unit of input.
typedef struct Leg {
    int tick;
    double input, output, rate;
} Leg;

typedef struct Legs {
    Leg *items;
    int count, capacity;
} Legs;

/// The leg in force on a tick. Before the first, the clock shows its input.
Leg scrim_legs_at(const Legs *legs, int tick);

/// Replaces one of the same tick. False when memory runs out.
bool scrim_legs_add(Legs *legs, Leg leg, ScrimArena *arena);

static inline double scrim_leg_read(Leg leg, double input) {
    return leg.output + leg.rate * (input - leg.input);
}

#endif
