/// Remembers where a motion has travelled by each time that was asked. Finding that poses the whole
/// of a recorded motion, and every reload asks again for each tick up to the playhead.
#ifndef SCRIM_STAGE_TRAVEL_MEMO_H
#define SCRIM_STAGE_TRAVEL_MEMO_H

#include <scrim/cast/performance.h>
#include <scrim/stage/assets.h>

/// As scrim_performance_travel, bit for bit. The performance must be one of these assets'.
ScrimTravel scrim_assets_travel(ScrimAssets *assets, const ScrimPerformance *performance,
                                double seconds);

#endif
