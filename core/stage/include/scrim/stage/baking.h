/// A stage's bake. What is baked is the set, the lights and the environment of tick 0.
#ifndef SCRIM_STAGE_BAKING_H
#define SCRIM_STAGE_BAKING_H

#include <scrim/bake.h>
#include <scrim/stage.h>

typedef enum ScrimBakeStatus {
    SCRIM_BAKE_NONE,
    SCRIM_BAKE_FRESH,
    SCRIM_BAKE_STALE
} ScrimBakeStatus;

ScrimBakeStatus scrim_stage_bake_status(const ScrimStage *stage);

/// The file that its script names, or else the one beside the script; or NULL if there is neither.
const char *scrim_stage_bake_path(const ScrimStage *stage);

/// Bakes, replaces the file at `path` in one step unless that is NULL, and draws with the result
/// from then on. The playhead must be at tick 0. Frames that were described earlier stay valid.
bool scrim_stage_bake(ScrimStage *stage, const ScrimBakeOptions *options, const char *path,
                      ScrimError *error);

#endif
