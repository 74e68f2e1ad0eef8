/// The `draws` group: many small objects that share no mesh.
#ifndef SCRIM_BENCH_DRAWS_H
#define SCRIM_BENCH_DRAWS_H

#include "bench.h"

#include <scrim/frame.h>

enum { DRAWS_RUNS = 60 };

/// The least microseconds in which plain OpenGL submits the frame's draws, one at a time.
double time_plain_draws(const ScrimFrame *frame);

#endif
