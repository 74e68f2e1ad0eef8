/// The world's tree of bounds by itself, for a caller that tests its own things against a ray.
#ifndef SCRIM_COLLISION_BOX_TREE_H
#define SCRIM_COLLISION_BOX_TREE_H

#include <scrim/base.h>

typedef struct ScrimTree ScrimBoxTree;

/// Gives how far the ray still goes, or a number below 0 to stop.
typedef double ScrimBoxVisitor(void *context, int box);

/// It never changes, so threads can share it. Empty boxes are left out.
const ScrimBoxTree *scrim_box_tree_create(const ScrimBounds *boxes, int count, ScrimArena *arena,
                                          ScrimError *error);

/// Visits each box that the ray may meet within `limit` times `direction`, roughly nearest first.
void scrim_box_tree_cast(const ScrimBoxTree *tree, ScrimVec3 from, ScrimVec3 direction, float limit,
                         ScrimBoxVisitor *visit, void *context);

#endif
