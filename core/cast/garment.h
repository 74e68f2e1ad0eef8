/// What the pattern of any garment is cut with: a cloth's points, and pins that hold to the skin.
#ifndef SCRIM_CAST_GARMENT_H
#define SCRIM_CAST_GARMENT_H

#include "surface.h"

/// A garment in the making. Its own space is the surface's.
typedef struct Pattern {
    ScrimGarment *garment;
    ScrimVec3 *points; ///< The garment's, strand after strand.
    struct ScrimGarmentPin *pins;
} Pattern;

/// Makes room for strands of equal length, which `bone` carries.
bool scrim_pattern_begin(const Surface *surface, int bone, int strand_count, int point_count,
                         ScrimArena *arena, Pattern *pattern, ScrimError *error);

/// Makes a strand's pin move as the skin does at this place. After a miss it moves with the
/// garment's bone.
void scrim_pattern_pin(const Pattern *pattern, const Surface *surface, int strand,
                       SurfaceHit place);

#endif
