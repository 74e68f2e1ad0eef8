/// Reading postures from one rig's animation, and fitting them to another's legs.
#ifndef SCRIM_CAST_MOTIONS_RETARGET_H
#define SCRIM_CAST_MOTIONS_RETARGET_H

#include "physique.h"

/// An animation on the rig that it was made for.
typedef struct Recording {
    Physique physique;
    const ScrimMotion *motion;
    double duration;
    ScrimPose *pose; ///< Working space.
    bool moves_finger[2][FINGER_COUNT];
} Recording;

typedef struct Sample {
    Posture posture;
    ScrimVec3 ankles[2];
} Sample;

// recording.c

/// An error says why the source is no humanoid, unless memory ran out.
bool scrim_recording_study(const ScrimPerformer *source, int index, ScrimArena *arena,
                           Recording *recording, ScrimError *error);
/// Turns every bone, even those that the rig lacks.
Sample scrim_recording_sample(const Recording *recording, double seconds);

// floor.c

/// For a file that does not stand its rig on a floor: finds the floor, and how a flat foot lies,
/// from where the feet come to rest.
void scrim_recording_find_floor(Recording *recording);

// footing.c

/// The sample's posture for another body, whose feet then land where the source's do, to scale.
Posture scrim_sample_fit(const Sample *sample, const Physique *source, const Physique *target);

#endif
