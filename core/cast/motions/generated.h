/// Motions that are worked out from a body's measures.
#ifndef SCRIM_CAST_MOTIONS_GENERATED_H
#define SCRIM_CAST_MOTIONS_GENERATED_H

#include "physique.h"

typedef struct Generator {
    double duration;
    /// The posture at a time within the duration, travel included; and that travel, in body space.
    Posture (*pose)(const Physique *physique, float seconds, ScrimTravel *travel);
} Generator;

/// In the order of SCRIM_GENERATED_MOTIONS.
extern const Generator *const SCRIM_GENERATORS[];

#endif
