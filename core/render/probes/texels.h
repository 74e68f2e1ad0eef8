/// Makes lightmaps follow the probes' light, texel by texel. A texel's change depends on its place,
/// its normal and its baked light, and not on its prop, so pieces that were seamless stay so.
#ifndef SCRIM_RENDER_PROBES_TEXELS_H
#define SCRIM_RENDER_PROBES_TEXELS_H

#include <scrim/frame/relight.h>

struct ScrimGraph;

typedef struct ScrimProbedTexel {
    ScrimVec3 normal; ///< Zero if no triangle reads it.
    ScrimVec3 baked;  ///< What its probes gave it under the bake's light.
    ScrimProbeMix mix;
} ScrimProbedTexel;

/// A zeroed one is empty.
typedef struct ScrimProbedTexels {
    uint64_t version; ///< Of the lightmaps that it is for.
    ScrimProbedTexel *texels;
    bool *is_used; ///< For each probe.
} ScrimProbedTexels;

/// Finds the probes of each texel of the scene's lightmaps, unless it has. False if memory runs
/// out.
bool scrim_probed_texels_find(ScrimProbedTexels *probed, const struct ScrimGraph *graph);
void scrim_probed_texels_free(ScrimProbedTexels *probed);
/// What a texel's probes give it. Threads may share a `relight` that has lit those already.
ScrimVec3 scrim_probed_texel_light(const ScrimProbedTexel *texel, ScrimRelight *relight);

/// Brings the light in the lightmaps' texture up to date.
void scrim_probes_relight_lightmaps(struct ScrimGraph *graph);

static inline float scrim_light_sum(ScrimVec3 light) {
    return light.x + light.y + light.z;
}

#endif
