/// A tailor's tape: level cuts through the body, each measured along spokes from its middle.
#ifndef SCRIM_CAST_GIRTH_H
#define SCRIM_CAST_GIRTH_H

#include "surface.h"

enum { MAX_SPOKES = 64 };

typedef struct Girth {
    ScrimVec3 centre;
    int count;
    int hit_count;               ///< Of the spokes that met skin.
    float radii[MAX_SPOKES];     ///< To the outermost skin.
    SurfaceHit hits[MAX_SPOKES]; ///< A spoke that met none has its nearest neighbour's.
} Girth;

/// The mask of a bone, and of its twin on the other side if it has one.
static inline uint64_t scrim_bone_pair(int bone) {
    return UINT64_C(1) << bone | UINT64_C(1) << scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT);
}

/// The level direction of a spoke. The first points forward, and the next ones turn to the left.
ScrimVec3 scrim_spoke_heading(float spoke, int count);

/// Around the cut through these bones' triangles at this height. It may be empty.
ScrimBounds scrim_girth_bounds(const Surface *surface, uint64_t bones, float level);

/// Cuts at the height of `centre`. A gap in the skin, such as an armhole, is closed.
Girth scrim_girth_measure(const Surface *surface, uint64_t bones, ScrimVec3 centre, int count);

/// Raises radii to their convex hull, as a tape that is pulled tight does.
void scrim_radii_tighten(float *radii, int count);
/// Takes the corners off a loop of radii, and makes none smaller.
void scrim_radii_round(float *radii, int count);

ScrimVec3 scrim_girth_point(const Girth *girth, int spoke);
float scrim_girth_length(const Girth *girth);

#endif
