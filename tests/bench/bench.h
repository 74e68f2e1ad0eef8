/// What the groups of scrim-bench share.
#ifndef SCRIM_BENCH_H
#define SCRIM_BENCH_H

#include <scrim/base.h>

/// Each group prints its lines.
void bench_cloth(void);
void bench_draws(void);
void bench_frame(void);
void bench_probes(void);
void bench_queries(void);
void bench_reload(void);
void bench_set(void);

/// Prints `name value`. The name is made as printf would.
void report(double value, const char *name_format, ...) SCRIM_PRINTF(2);

/// Prints the error and ends the program.
_Noreturn void give_up(const ScrimError *error);

/// A clock in microseconds, for work on this many threads. For one it is the thread's own time,
/// which other programs disturb less; for more it is the time that passes.
double clock_us(int threads);

/// Starts to count the core's memory, which must hold no block. The count is of the live bytes.
void count_memory(void);
size_t counted_bytes(void);
void stop_counting_memory(void);

#endif
