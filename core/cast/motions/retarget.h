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
    ScrimVec3 ankles[2], wrists[2];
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

/// How far another body's pelvis is from where the source's is, to scale.
typedef struct Bearing {
    ScrimVec3 shift; ///< The legs make up for this one.
    ScrimVec3 carry; ///< This takes the feet along.
} Bearing;

/// The lift that would put the supporting foot at its height, and the least that keeps both feet
/// out of the floor.
typedef struct Lift {
    float wanted, least;
} Lift;

/// The shift that would put the supporting foot in its place, with the legs as the source has them.
ScrimVec3 scrim_sample_miss(const Sample *sample, const Physique *source, const Physique *target);
Lift scrim_sample_lift(const Sample *sample, const Physique *source, const Physique *target,
                       ScrimVec3 shift);
/// The sample's posture for another body, whose feet then land where the source's do, to scale.
Posture scrim_sample_fit(const Sample *sample, const Physique *source, const Physique *target,
                         Bearing bearing);

// carriage.c

/// Bearings at even steps, from the start of a take to its end.
typedef struct Carriage {
    const Bearing *knots;
    int spans;
    double duration;
} Carriage;

/// It is false if memory runs out.
bool scrim_carriage_plan(const Recording *recording, const Physique *target, ScrimArena *arena,
                         Carriage *carriage);
Bearing scrim_carriage_at(const Carriage *carriage, double seconds);

#endif
