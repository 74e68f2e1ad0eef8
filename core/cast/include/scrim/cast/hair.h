/// What is worn on the head and round the neck.
#ifndef SCRIM_CAST_HAIR_H
#define SCRIM_CAST_HAIR_H

#include <scrim/cast.h>

extern const ScrimPattern SCRIM_HAIR, SCRIM_PONYTAIL, SCRIM_NECKLACE;

#endif
