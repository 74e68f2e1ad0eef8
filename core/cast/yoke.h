/// A yoke: the fitted piece that lies on the shoulders, with a collar. It is not simulated. Each of
/// its points moves as the skin beneath it does.
#ifndef SCRIM_CAST_YOKE_H
#define SCRIM_CAST_YOKE_H

#include "garment.h"

/// A place just above the skin of the shoulders. It is found by looking out from `across` on the
/// line from the right shoulder joint (-1) to the left (1): backward at 0 degrees, up at 90 and
/// forward at 180.
SurfaceHit scrim_yoke_place(const Surface *surface, float across, float degrees);

/// Roughly the way that the shoulders face at a point near them.
ScrimVec3 scrim_yoke_outward(const Surface *surface, ScrimVec3 point);

/// Takes the dents out of a loop of such places.
void scrim_yoke_smooth_outline(const Surface *surface, SurfaceHit *outline, int count);

/// Gives the garment a yoke that reaches from this outline, which goes once round the neck, to a
/// collar. A body with no neck gets none.
bool scrim_yoke_cut(const Pattern *pattern, const Surface *surface, const SurfaceHit *outline,
                    int outline_count, ScrimArena *arena, ScrimError *error);

#endif
