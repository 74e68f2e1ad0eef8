/// The stage's property `bake`, and the bake that it draws with.
#ifndef SCRIM_STAGE_BAKING_BAKING_H
#define SCRIM_STAGE_BAKING_BAKING_H

#include <scrim/stage/baking.h>

typedef struct BakeValues {
    const char *file;
    bool enabled;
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
    bool is_enabled;
    const ScrimLight *lamps; ///< Those whose light it holds, as they were on the first tick.
    int lamp_count;          ///< It is 0 once one of them has been warned of.
} Baked;

/// The error's message names the field.
bool scrim_bake_values_read(const BakeValues *values, ScrimBakeSettings *settings,
                            ScrimError *error);

/// Once the script has run its first tick: reads the file if there is one, and warns if it is
/// stale.
bool scrim_stage_open_bake(ScrimStage *stage, ScrimError *error);

/// Keeps the first tick's lamps, to compare later frames with.
bool scrim_baked_keep_lamps(Baked *baked, const ScrimFrame *frame);
/// Warns, once, of a lamp that no longer resembles its baked light.
void scrim_stage_watch_lamps(ScrimStage *stage, const ScrimFrame *frame);

/// For a frame that has its lights.
void scrim_describe_bake(ScrimStage *stage, ScrimFrame *frame);

#endif
