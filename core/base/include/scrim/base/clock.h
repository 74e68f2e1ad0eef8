/// Real time, for waiting and for measuring. It must never reach a result.
#ifndef SCRIM_BASE_CLOCK_H
#define SCRIM_BASE_CLOCK_H

#include <time.h>

/// Above zero, on a clock that only goes forward.
static inline double scrim_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
