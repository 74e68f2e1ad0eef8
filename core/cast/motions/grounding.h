/// Keeping the feet and the hands of a rig's own pose out of the floor, which is its Y = 0.
#ifndef SCRIM_CAST_MOTIONS_GROUNDING_H
#define SCRIM_CAST_MOTIONS_GROUNDING_H

#include "extremity.h"

#include <scrim/animation/acting.h>

/// The left leg, the right leg, the left arm and the right arm.
enum { LIMB_COUNT = 4, FIRST_ARM = 2 };

typedef struct Grounding {
    ScrimLimb limbs[LIMB_COUNT];
    Extremity ends[LIMB_COUNT]; ///< Empty for a limb that cannot bend.
    ScrimPose *pose;            ///< Working space.
} Grounding;

/// Gives NULL, and is still true, for what is no humanoid or has no mesh. It is false if memory
/// runs out.
bool scrim_grounding_make(const ScrimPerformer *performer, ScrimArena *arena,
                          const Grounding **grounding);
/// How high the lowest skin of each limb's end is. It finishes the pose.
void scrim_grounding_measure(const Grounding *grounding, ScrimPose *pose, float *heights);
/// Bends each limb that is in the mask, until its end is no lower than its floor. It leaves alone
/// one whose floor is minus infinity.
void scrim_grounding_raise(const Grounding *grounding, const float *floors, const bool *mask,
                           ScrimPose *pose);

#endif
