#include "internal.h"

const ScrimProperty SCRIM_POST_PROPERTIES[] = {
    SCRIM_PROPERTY(PostValues, exposure, NUMBER, "Each stop doubles the picture's light.",
                   .unit = "stops", .low = -30, .high = 30),
    SCRIM_PROPERTY(PostValues, fade, NUMBER, "How far the picture has faded to `fade_color`.",
                   SHARE),
    SCRIM_PROPERTY(PostValues, fade_color, COLOR, "What `fade` fades to, as the screen shows it.",
                   SHARE),
    {0},
};

bool scrim_describe_post(ScrimStage *stage, const PostValues *values, ScrimPost *post,
                         ScrimError *error) {
    (void)stage;
    (void)error;
    *post = (ScrimPost){.exposure = (float)values->exposure,
                        .fade = (float)values->fade,
                        .fade_color = to_floats(values->fade_color)};
    return true;
}
