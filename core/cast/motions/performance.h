#ifndef SCRIM_CAST_MOTIONS_PERFORMANCE_H
#define SCRIM_CAST_MOTIONS_PERFORMANCE_H

#include "face.h"
#include "generated.h"
#include "grounding.h"
#include "retarget.h"

/// Any of its four sources may be NULL.
struct ScrimPerformance {
    double duration;
    const ScrimMotion *by_name; ///< Beside a recording, it has only what the puppet leaves alone.
    const Recording *recording;
    const Generator *generator;
    const FaceTracks *face;
    const Puppet *puppet;       ///< With a recording or a generator.
    Carriage carriage;          ///< With a recording.
    const Grounding *grounding; ///< Or NULL.
    int traveller;
    // For the travel of a motion that is all by name:
    ScrimPose *pose; ///< Working space.
    int carrier;     ///< The highest node that moves the traveller.
    ScrimVec3 home;  ///< Where the traveller is at rest.
};

#endif
