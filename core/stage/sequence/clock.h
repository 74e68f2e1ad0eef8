/// How far a timeline has got on each of the stage's ticks. A clock never runs backward: each round
/// of a loop and each jump back has a new one. Its times are in its timeline's ticks.
#ifndef SCRIM_STAGE_SEQUENCE_CLOCK_H
#define SCRIM_STAGE_SEQUENCE_CLOCK_H

#include "legs.h"

#include <scrim/timeline.h>

/// Times that are closer than this are one time, whatever rounding did to them.
#define SAME_TIME 1e-6
/// What lies less than this far past a tick rounds to it.
#define HALF_TICK (0.5 - SAME_TIME)

typedef struct Clock {
    const struct Clock *outer; ///< Of the timeline that holds this one, or NULL.
    Legs *legs;                ///< The playback's pauses and jumps.
    const ScrimSpeed *speed;   ///< On the outer clock.
    ScrimSpan span;            ///< Of its `timeline` clip, on the outer clock.
    double offset;             ///< What it shows before it has run; below 0 in a later round.
} Clock;

typedef struct ClockReading {
    double now;
    double reach; ///< The latest time that rounds to this tick.
    double next;  ///< Where it is heading for the next tick, if no jump comes.
} ClockReading;

/// With no clock it gives the stage's own ticks.
ClockReading scrim_clock_read(const Clock *clock, int tick);

/// What it shows at a time of the outer clock.
double scrim_clock_from_outer(const Clock *clock, double outer);
/// When on the outer clock it first shows this time or a later one, were its clip never to end.
double scrim_clock_to_outer(const Clock *clock, double time);

/// Whether two clocks of one playback are those of the same nested clip, in any round.
bool scrim_clocks_match(const Clock *a, const Clock *b);

#endif
