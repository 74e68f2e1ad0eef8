#include "lanes_probe.h"

#include <scrim/base/lanes.h>

#include <string.h>

static ScrimLanes load(const float *array, int index) {
    ScrimLanes lanes;
    memcpy(&lanes, &array[(index + PROBE_LENGTH) % PROBE_LENGTH], sizeof lanes);
    return lanes;
}

void SCRIM_KERNEL(probe_lanes)(Probe *probe) {
    for (int index = 0; index < PROBE_LENGTH; index += SCRIM_LANE_COUNT) {
        ScrimLanes a = load(probe->a, index), b = load(probe->b, index), c = load(probe->c, index);
        ScrimMask less = scrim_lanes_less(a, b);
        ScrimLanes first = load(probe->a, 0);
        ScrimLanes results[OPERATION_COUNT] = {
            [FMA] = scrim_lanes_fma(a, b, c),
            [FNMA] = scrim_lanes_fnma(a, b, c),
            [SQRT] = scrim_lanes_sqrt(a),
            [ABS] = scrim_lanes_abs(a),
            [FLOOR] = scrim_lanes_floor(a),
            [MIN] = scrim_lanes_min(a, b),
            [MAX] = scrim_lanes_max(a, b),
            [SELECT_LESS] = scrim_lanes_select(less, c, a),
            [SELECT_BY_BITS] =
                scrim_lanes_select(scrim_mask_from_bits(~scrim_mask_to_bits(less)), c, a),
            [NEXT] = scrim_lanes_next(a, load(probe->a, index + SCRIM_LANE_COUNT)),
            [PREVIOUS] = scrim_lanes_previous(load(probe->a, index - SCRIM_LANE_COUNT), a),
            [SPREAD] = scrim_lanes_all(scrim_lanes_get(&first, 0)),
        };
        for (int operation = 0; operation < OPERATION_COUNT; operation++) {
            memcpy(&probe->results[operation][index], &results[operation], sizeof(ScrimLanes));
        }
    }
}
