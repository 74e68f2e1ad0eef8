/// The properties of lights' and actors' shadows.
#ifndef SCRIM_STAGE_LOOK_SHADOW_H
#define SCRIM_STAGE_LOOK_SHADOW_H

#include "rows.h"

typedef struct LightShadowValues {
    double shadow_distance, shadow_softness, radius, shadow_bias, shadow_bias_limit;
} LightShadowValues;

typedef struct CloseupValues {
    const char *bone, *light;
    double radius, near, far, distance, softness, bias, bias_limit;
} CloseupValues;

typedef struct ActorShadowValues {
    CloseupValues closeup_shadow;
    bool body_shadow;
} ActorShadowValues;

extern const ScrimProperty SCRIM_LIGHT_SHADOW_PROPERTIES[], SCRIM_ACTOR_SHADOW_PROPERTIES[];

/// Once an actor is made, checks the bone that its `closeup_shadow` names.
bool scrim_closeup_check(const ScrimStage *stage, int actor, ScrimError *error);

ScrimLightShadow scrim_describe_light_shadow(const LightShadowValues *values);
/// Once the frame has its lights and its draws.
bool scrim_describe_shadows(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
