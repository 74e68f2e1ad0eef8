/// A frame's lights and environment, as the shaders take them.
#ifndef SCRIM_RENDER_LIGHTING_LIGHTING_H
#define SCRIM_RENDER_LIGHTING_LIGHTING_H

#include "blocks.h"
#include "lighting/environment.h"
#include "lighting/lamps.h"

struct ScrimGraph;

/// In the order of SCRIM_LIGHTING_SWITCHES.
enum {
    SCRIM_LIGHTING_RIM,
    SCRIM_LIGHTING_SUN,
    SCRIM_LIGHTING_SECOND_SUN,
    SCRIM_LIGHTING_MORE_SUNS,
    SCRIM_LIGHTING_LAMPS,
    SCRIM_LIGHTING_PANORAMA,
    // Which lamps the light volumes have added up for it.
    SCRIM_LIGHTING_ALL_SUMMED,
    SCRIM_LIGHTING_STAGE_SUMMED,  ///< All but presets'.
    SCRIM_LIGHTING_FORCED_SUMMED, ///< Those that force the standard model.
    SCRIM_LIGHTING_LIGHTMAP,
    SCRIM_LIGHTING_LIGHTMAP_REFLECTION, ///< It scales the set's reflection too.
    SCRIM_LIGHTING_LAMPS_BAKED,         ///< Its lightmap holds the lamps that a bake can.
    SCRIM_LIGHTING_PROBES,
    SCRIM_LIGHTING_LATECOMERS, ///< Probes light those of its instances that have no lightmap.
    SCRIM_LIGHTING_REFLECTION_PROBES,
};

/// One way in which items are lit.
typedef struct ScrimRig {
    int actor;                     ///< Among the frame's actor lightings, or -1 for the set.
    const ScrimPanorama *mirrored; ///< A material's own reflection, or NULL.
    ScrimSurround ambient, reflection;
} ScrimRig;

/// A zeroed one is empty.
typedef struct ScrimLighting {
    ScrimLights lights;
    ScrimLamps lamps;
    ScrimEnvironmentMaps maps;
    ScrimSurround set;
    uint64_t switches; ///< Those of the set.
    /// The set's, then each actor's, and then those of materials with their own reflection.
    SCRIM_ARRAY(ScrimRig) rigs;
    ScrimBlocks blocks; ///< For each of those.
} ScrimLighting;

/// Before the shadows are planned: puts the lights in order.
void scrim_lighting_arrange(struct ScrimGraph *graph);
/// After that: sets the items' switches, and uploads.
void scrim_lighting_prepare(struct ScrimGraph *graph);
/// Binds one of the frame's actor lightings, or with -1 the set's.
void scrim_lighting_bind(struct ScrimGraph *graph, int lighting);
/// The switches that go with that.
uint64_t scrim_lighting_switches(const struct ScrimGraph *graph, int lighting);
/// Binds how one of the scene's items is lit.
void scrim_lighting_bind_item(struct ScrimGraph *graph, int item);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_lighting_free(ScrimLighting *lighting, const ScrimGpu *gpu);

#endif
