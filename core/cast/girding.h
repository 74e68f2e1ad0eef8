/// Letting out a garment from a file, so that it goes round a body that it was not made for.
#ifndef SCRIM_CAST_GIRDING_H
#define SCRIM_CAST_GIRDING_H

#include "surface.h"

/// Parts of a body, whose cloth is let out apart: a sleeve may lie close to the chest. The limbs
/// of the right side follow those of the left.
enum { REGION_TRUNK, REGION_HEAD, REGION_ARM, REGION_LEG = REGION_ARM + 2, REGION_COUNT = 6 };

/// A vertex or a loose joint of the garment, in the space of the wearer's surface.
typedef struct Stitch {
    ScrimVec3 point;
    float shares[REGION_COUNT]; ///< Of the bones that move it.
} Stitch;

typedef struct Girding {
    Stitch *stitches;
    const ScrimTriangle *triangles;
    int stitch_count, triangle_count;
    /// The share of the covered skin that may show through before anything is done about it.
    float tolerance;
    bool has_moved;
} Girding;

int scrim_region_of_bone(int bone);

/// Moves the stitches, smoothly, until the triangles lie outside the skin that they cover.
bool scrim_gird(Girding *girding, const Surface *surface, ScrimError *error);

#endif
