/// What an author asks of a bake.
#ifndef SCRIM_BAKE_SETTINGS_H
#define SCRIM_BAKE_SETTINGS_H

#include <scrim/frame/reflections.h>

typedef enum ScrimLightmapMode {
    SCRIM_LIGHTMAPS_INDIRECT,
    SCRIM_LIGHTMAPS_FULL, ///< Suns and lamps as well.
    SCRIM_LIGHTMAPS_NONE,
} ScrimLightmapMode;

typedef enum ScrimProbeMode {
    SCRIM_PROBES_FIXED,
    SCRIM_PROBES_RELIT, ///< They follow the suns and the environment.
    SCRIM_PROBES_NONE,
} ScrimProbeMode;

/// It changes how noisy a bake is, and never makes one stale.
typedef enum ScrimBakeQuality {
    SCRIM_BAKE_DRAFT,
    SCRIM_BAKE_GOOD,
    SCRIM_BAKE_FINAL,
} ScrimBakeQuality;

typedef struct ScrimBakeSettings {
    ScrimLightmapMode lightmaps;
    float texel_size; ///< Metres.
    ScrimProbeMode probes;
    float probe_spacing; ///< Metres between probes that are near surfaces.
    int bounces;
    bool reflections;
    int site_count; ///< With none, the baker looks for rooms.
    ScrimReflectionSite sites[SCRIM_MAX_REFLECTION_PROBES];
} ScrimBakeSettings;

#define SCRIM_BAKE_DEFAULTS                                                                        \
    {                                                                                              \
        .texel_size = 0.2f, .probes = SCRIM_PROBES_RELIT, .probe_spacing = 1, .bounces = 64,       \
        .reflections = true                                                                        \
    }

#endif
