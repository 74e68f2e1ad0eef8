/// The stage's property `bake`, and the bake that it draws with.
#ifndef SCRIM_STAGE_BAKING_BAKING_H
#define SCRIM_STAGE_BAKING_BAKING_H

#include <scrim/stage/baking.h>

typedef struct BakeValues {
    const char *file;
    int lightmaps, probes, bounces;
    double texel_size, probe_spacing;
    const ScrimData *reflections;
} BakeValues;

extern const ScrimProperty SCRIM_BAKE_PROPERTIES[];

/// A zeroed one has no bake.
typedef struct Baked {
    ScrimArena arena;
    ScrimBakeSettings settings;
    const char *path;
    const ScrimBake *bake;
    ScrimBakeStatus status;
} Baked;

/// The error's message names the field.
bool scrim_bake_values_read(const BakeValues *values, ScrimBakeSettings *settings,
                            ScrimError *error);

/// Once the script has run its first tick: reads the file if there is one, and warns if it is
/// stale.
bool scrim_stage_open_bake(ScrimStage *stage, ScrimError *error);

/// For a frame that has its lights.
void scrim_describe_bake(ScrimStage *stage, ScrimFrame *frame);

#endif
