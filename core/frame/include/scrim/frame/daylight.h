/// A frame's suns and sky, in the form that probes are lit by.
#ifndef SCRIM_FRAME_DAYLIGHT_H
#define SCRIM_FRAME_DAYLIGHT_H

#include <scrim/frame.h>
#include <scrim/frame/probes.h>
#include <scrim/frame/sky_image.h>

/// What was found in the last panorama, which takes a while. A zeroed one is empty.
typedef struct ScrimPanoramaLight {
    uint64_t id;
    int ray_count;
    ScrimSkySun sun;
    ScrimVec3 sky[SCRIM_MOST_PROBE_RAYS];
} ScrimPanoramaLight;

/// For probes of this many rays. False if memory runs out.
bool scrim_daylight_describe(const ScrimFrame *frame, int ray_count, ScrimPanoramaLight *kept,
                             ScrimDaylight *daylight);

#endif
