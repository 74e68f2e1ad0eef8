/// A height over each place of a rectangle: the outside of some triangles, as seen from one side.
#ifndef SCRIM_CAST_HAIR_RELIEF_H
#define SCRIM_CAST_HAIR_RELIEF_H

#include <scrim/base.h>

enum { RELIEF_SIDE = 96 };

typedef struct Relief {
    ScrimVec2 low, high;
    float ground; ///< The height where there is no triangle.
    float heights[RELIEF_SIDE][RELIEF_SIDE];
} Relief;

void scrim_relief_begin(Relief *relief, ScrimVec2 low, ScrimVec2 high, float ground);
/// Raises it to a triangle, whose corners have their places in x and y, and their heights in z.
void scrim_relief_raise(Relief *relief, const ScrimVec3 corners[3]);
/// Gives the places that have no triangle the heights of their neighbours.
void scrim_relief_fill(Relief *relief);
/// Replaces it by a smooth one that lies over it, as a thick blanket does, but for its sharpest
/// peaks. It bridges hollows of a few times `reach` cells.
void scrim_relief_blanket(Relief *relief, int reach);

/// Outside the rectangle, the height at its edge.
float scrim_relief_height(const Relief *relief, ScrimVec2 place);
/// The greatest height in the square that reaches this far from a place.
float scrim_relief_peak(const Relief *relief, ScrimVec2 place, float reach);

#endif
