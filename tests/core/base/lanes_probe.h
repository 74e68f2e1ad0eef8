/// Runs each lane operation over arrays, on one instruction set.
#ifndef SCRIM_TEST_LANES_PROBE_H
#define SCRIM_TEST_LANES_PROBE_H

enum { PROBE_LENGTH = 64 };

typedef enum Operation {
    FMA,
    FNMA,
    SQRT,
    ABS,
    FLOOR,
    MIN,
    MAX,
    SELECT_LESS,
    SELECT_BY_BITS,
    NEXT,
    PREVIOUS,
    SPREAD,
    OPERATION_COUNT,
} Operation;

typedef struct Probe {
    _Alignas(64) float a[PROBE_LENGTH];
    float b[PROBE_LENGTH], c[PROBE_LENGTH];
    float results[OPERATION_COUNT][PROBE_LENGTH];
} Probe;

void probe_lanes_scalar(Probe *probe);
void probe_lanes_avx2(Probe *probe);

#endif
