#include "bench.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void report(double value, const char *name_format, ...) {
    va_list arguments;
    va_start(arguments, name_format);
    vprintf(name_format, arguments);
    va_end(arguments);
    printf(fabs(value) < 100 ? " %.3g\n" : " %.0f\n", value);
    fflush(stdout);
}

void give_up(const ScrimError *error) {
    fprintf(stderr, "scrim-bench: %s\n", error->message);
    exit(1);
}

double clock_us(int threads) {
    struct timespec now;
    clock_gettime(threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static atomic_size_t live_bytes;

/// A block's size is kept in front of it.
static void *allocate_counted(size_t size) {
    size_t *header = aligned_alloc(SCRIM_ALIGNMENT, SCRIM_ALIGNMENT + size);
    if (!header) {
        return NULL;
    }
    *header = size;
    live_bytes += size;
    return (char *)header + SCRIM_ALIGNMENT;
}

static void release_counted(void *block) {
    size_t *header = (size_t *)((char *)block - SCRIM_ALIGNMENT);
    live_bytes -= *header;
    free(header);
}

void count_memory(void) {
    scrim_set_allocator(&(ScrimAllocator){allocate_counted, release_counted});
}

size_t counted_bytes(void) {
    return live_bytes;
}

void stop_counting_memory(void) {
    scrim_set_allocator(NULL);
}
