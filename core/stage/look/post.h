/// The post effects of the stage, and of a preset.
#ifndef SCRIM_STAGE_LOOK_POST_H
#define SCRIM_STAGE_LOOK_POST_H

#include "rows.h"

typedef struct PostValues {
    double ambient_occlusion, ambient_occlusion_radius;
    double bloom, bloom_radius;
    double exposure, vignette;
    double temperature, tint, contrast, saturation;
    int tone_map; ///< A ScrimToneMap.
    ScrimDouble3 lift, gamma, gain;
    ScrimPathMix lut;
    double lut_amount;
    double fade;
    ScrimDouble3 fade_color;
    double letterbox, letterbox_aspect;
} PostValues;

extern const ScrimProperty SCRIM_POST_PROPERTIES[];

/// Loads the table that these settings name, if any, so that a bad file is told with their line and
/// not in the midst of a render. `offset` is where the PostValues lie in the settings' struct.
bool scrim_post_load(ScrimStage *stage, ScrimSettings settings, size_t offset, ScrimError *error);

bool scrim_describe_post(ScrimStage *stage, const PostValues *values, ScrimPost *post,
                         ScrimError *error);

#endif
