/// The properties of lights' and actors' shadows.
#ifndef SCRIM_STAGE_LOOK_SHADOW_H
#define SCRIM_STAGE_LOOK_SHADOW_H

#include "rows.h"

typedef struct LightShadowValues {
    double shadow_distance;
} LightShadowValues;

typedef struct ActorShadowValues {
    double radius;
} ActorShadowValues;

extern const ScrimProperty SCRIM_LIGHT_SHADOW_PROPERTIES[], SCRIM_ACTOR_SHADOW_PROPERTIES[];

ScrimLightShadow scrim_describe_light_shadow(const LightShadowValues *values);
/// Once the frame has its lights and its draws.
bool scrim_describe_shadows(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
