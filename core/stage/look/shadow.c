#include "internal.h"

const ScrimProperty SCRIM_LIGHT_SHADOW_PROPERTIES[] = {{0}};
const ScrimProperty SCRIM_ACTOR_SHADOW_PROPERTIES[] = {{0}};

ScrimLightShadow scrim_describe_light_shadow(const LightShadowValues *values) {
    return (ScrimLightShadow){(float)values->shadow_distance};
}

bool scrim_describe_shadows(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    (void)stage;
    (void)frame;
    (void)error;
    return true;
}
