/// What a model has to speak with: VRM's expressions, morphs with well-known names, or a jaw.
#ifndef SCRIM_STAGE_MOUTH_H
#define SCRIM_STAGE_MOUTH_H

#include "speech.h"

typedef struct MouthControl {
    bool is_expression; ///< Or else it is a morph.
    int index;
    Lips amounts; ///< Its weight in each whole vowel.
} MouthControl;

typedef struct Mouth {
    int control_count;
    MouthControl *controls;
    int jaw;            ///< The node that turns if there are no controls, or -1.
    ScrimQuat jaw_turn; ///< In its own space, when it is wide open.
} Mouth;

/// One with no controls and no jaw if the model has none, or NULL when memory runs out.
const Mouth *scrim_mouth_find(const ScrimModelAsset *asset, ScrimArena *arena);

/// Lays this share of the lips over a pose.
void scrim_mouth_shape(const Mouth *mouth, Lips lips, float share, ScrimPose *pose);

#endif
