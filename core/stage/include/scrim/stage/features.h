/// The optimisations that a stage asks of whoever draws it.
#ifndef SCRIM_STAGE_FEATURES_H
#define SCRIM_STAGE_FEATURES_H

#include <scrim/stage.h>

typedef struct ScrimOptimisations {
    bool culling, visible_set, shadow_culling, shadow_cache, penumbra, shadow_atlas_cache;
    bool light_prepass;
} ScrimOptimisations;

extern const ScrimProperty SCRIM_FEATURE_PROPERTIES[];

/// At the playhead.
ScrimOptimisations scrim_stage_features(ScrimStage *stage);

#endif
