/// For sketches that show more than cloth.
#ifndef SCRIM_CLOTH_SKETCH_TOOLS_H
#define SCRIM_CLOTH_SKETCH_TOOLS_H

#include <scrim/cloth/sketch.h>

/// Those of its last tick, until its next.
const ScrimClothCollider *scrim_cloth_met_colliders(const ScrimCloth *cloth, int *count);

/// Its head is this share of its length.
void scrim_pen_arrow(ScrimPen pen, ScrimDouble3 from, ScrimVec3 way, float head_share);
void scrim_pen_circle(ScrimPen pen, ScrimDouble3 centre, ScrimVec3 unit_axis, float radius);

#endif
