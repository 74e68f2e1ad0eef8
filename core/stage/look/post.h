/// The post effects of the stage, and of a preset.
#ifndef SCRIM_STAGE_LOOK_POST_H
#define SCRIM_STAGE_LOOK_POST_H

#include "rows.h"

typedef struct PostValues {
    double exposure, fade;
    ScrimDouble3 fade_color;
} PostValues;

extern const ScrimProperty SCRIM_POST_PROPERTIES[];

bool scrim_describe_post(ScrimStage *stage, const PostValues *values, ScrimPost *post,
                         ScrimError *error);

#endif
