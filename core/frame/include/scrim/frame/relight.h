/// The light of baked probes under any sun and sky. It depends only on those, and on nothing that
/// was asked before.
#ifndef SCRIM_FRAME_RELIGHT_H
#define SCRIM_FRAME_RELIGHT_H

#include <scrim/frame/probes.h>

/// A zeroed one is empty.
typedef struct ScrimRelight {
    const ScrimLightProbes *probes; ///< Borrowed.
    ScrimDaylight daylight;
    ScrimHarmonics open_sky;
    float *ray_shares;   ///< For each ray, from scrim_harmonics_of_ray.
    ScrimVec3 *seen;     ///< The light of each sight.
    ScrimVec3 *direct;   ///< What each surfel gives before any light bounces onto it.
    ScrimHarmonics *lit; ///< For each probe, once it has been asked for.
    bool *is_lit;
} ScrimRelight;

/// Makes room for these probes. False if memory runs out.
bool scrim_relight_begin(ScrimRelight *relight, const ScrimLightProbes *probes);
/// Lights the surfels, and lets the light bounce among them.
void scrim_relight_shine(ScrimRelight *relight, const ScrimDaylight *daylight);
void scrim_relight_free(ScrimRelight *relight);

// Once it has shone. These fill in probes as they need them, so only one thread may call them.

const ScrimHarmonics *scrim_relight_probe(ScrimRelight *relight, int probe);
ScrimHarmonics scrim_relight_point(ScrimRelight *relight, ScrimProbeSet set, ScrimDouble3 point);
ScrimHarmonics scrim_relight_mix(ScrimRelight *relight, const ScrimProbeMix *mix);

#endif
