/// Mesa's null driver takes every call and draws nothing, which leaves the CPU's share of a frame.
#ifndef SCRIM_BENCH_NULL_DRIVER_H
#define SCRIM_BENCH_NULL_DRIVER_H

#include "bench.h"

/// Mesa chooses its driver once for a process. So unless this one has the null driver, it runs the
/// group in a second one that has, and gives false.
bool runs_on_null_driver(const char *group);

#endif
