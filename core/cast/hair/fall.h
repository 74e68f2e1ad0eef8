/// How hair hangs once it has left the head: straight down, or taut over the back or the chest.
#ifndef SCRIM_CAST_HAIR_FALL_H
#define SCRIM_CAST_HAIR_FALL_H

#include "path.h"
#include "scalp.h"

enum { FALL_PLACES = 48 };

/// The body below the head. The heights of `front` are its z, and those of `back` its -z.
typedef struct Trunk {
    Relief front, back;
} Trunk;

/// Maps what hair of this length could lie on. Gives NULL when memory runs out.
const Trunk *scrim_trunk_map(const Surface *surface, const Scalp *scalp, float length,
                             ScrimArena *arena);

typedef struct Fall {
    float facing;    ///< 1 to lie on the chest, and -1 on the back.
    float end_level; ///< The y of its tip.
    float drift;     ///< How far it moves in x on its way to the shoulders.
    float clearance; ///< From the body.
} Fall;

/// Adds FALL_PLACES to a path that has come down the side of the head.
void scrim_fall(const Trunk *trunk, const Scalp *scalp, Fall fall, Path *path);

/// The descent, at one bearing, at which hair leaves the head.
float scrim_fall_brink(const Scalp *scalp, float bearing);

#endif
