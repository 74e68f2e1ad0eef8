#include "clock.h"

ClockReading scrim_clock_read(const Clock *clock, int tick) {
    if (!clock) {
        return (ClockReading){tick, tick + HALF_TICK, tick + 1};
    }
    if (!clock->outer) {
        Leg leg = scrim_legs_at(clock->legs, tick);
        double now = scrim_leg_read(leg, tick) + clock->offset;
        return (ClockReading){now, now + HALF_TICK, scrim_leg_read(leg, tick + 1) + clock->offset};
    }
    ClockReading outer = scrim_clock_read(clock->outer, tick);
    // A held timeline keeps its last state, so a clip that ends along with it is not undone.
    double reach = fmin(outer.reach, clock->span.end - SAME_TIME);
    return (ClockReading){scrim_clock_from_outer(clock, outer.now),
                          scrim_clock_from_outer(clock, reach),
                          scrim_clock_from_outer(clock, outer.next)};
}

double scrim_clock_from_outer(const Clock *clock, double outer) {
    return clock->offset +
           scrim_speed_played(clock->speed, fmin(outer, clock->span.end) - clock->span.start);
}

double scrim_clock_to_outer(const Clock *clock, double time) {
    return clock->span.start + scrim_speed_age(clock->speed, time - clock->offset);
}

bool scrim_clocks_match(const Clock *a, const Clock *b) {
    while (a && b && a->speed == b->speed && a->span.start == b->span.start) {
        a = a->outer;
        b = b->outer;
    }
    return !a && !b;
}
