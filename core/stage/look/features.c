#include "internal.h"

#define FEATURE(name, text) SCRIM_PROPERTY(ScrimOptimisations, name, BOOLEAN, text, .initial = {1})

const ScrimProperty SCRIM_FEATURE_PROPERTIES[] = {
    FEATURE(culling, "Draws only what the camera can see."),
    FEATURE(visible_set, "With `culling`, leaves out what a bake has found walls to hide."),
    FEATURE(shadow_culling,
            "Leaves out of each shadow map the casters that shade nothing in view."),
    SCRIM_PROPERTY(ScrimOptimisations, shadow_cache, BOOLEAN,
                   "Keeps the static set in a sun's last cascade from picture to picture."),
    FEATURE(penumbra, "Filters shadows finely only at their edges."),
    FEATURE(shadow_atlas_cache, "Keeps a light's shadow map while nothing in it moves."),
    SCRIM_PROPERTY(ScrimOptimisations, light_prepass, BOOLEAN,
                   "Lights standard materials and foliage with every lamp, and not four a tile."),
    {0},
};

ScrimOptimisations scrim_stage_features(ScrimStage *stage) {
    return scrim_scene_values(&stage->scene, STAGE_OBJECT)->values.stage.features;
}
