/// Where actors and props take their light from baked probes.
#ifndef SCRIM_STAGE_LOOK_PROBE_POINTS_H
#define SCRIM_STAGE_LOOK_PROBE_POINTS_H

#include "rows.h"

typedef struct ProbePointValues {
    const ScrimData *probe_points;
} ProbePointValues;

extern const ScrimProperty SCRIM_PROBE_POINT_PROPERTIES[];

bool scrim_probe_points_check(const ProbePointValues *values, ScrimError *error);
/// Once the frame has its draws and its bake.
void scrim_describe_probe_points(ScrimStage *stage, ScrimFrame *frame);

#endif
