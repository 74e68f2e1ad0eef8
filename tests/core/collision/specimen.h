/// Random solids, each with the figure that stands for it in the oracle.
#ifndef SCRIM_TEST_SPECIMEN_H
#define SCRIM_TEST_SPECIMEN_H

#include "oracle.h"
#include "support.h"

#include <scrim/collision.h>

/// The kinds of shape, with a mesh closed; and one more for a mesh that is open.
enum { OPEN_MESH = SCRIM_SHAPE_MESH + 1, SPECIMEN_KINDS };

/// A zeroed one needs a size.
typedef struct Maker {
    uint64_t seed;
    Point origin; ///< Of the figures' space, in the world.
    float size;
    bool is_on_grid; ///< Nothing turns, and numbers are in halves, so many solids just touch.
    ScrimArena arena;
} Maker;

typedef struct Specimen {
    ScrimSolid solid;
    Figure figure;
} Specimen;

int random_below(Maker *maker, int count);
/// Within this many sizes of zero, along each axis.
ScrimVec3 random_vector(Maker *maker, float sizes);
Point random_direction(Maker *maker);
ScrimQuat random_rotation(Maker *maker);
/// About one in three is degenerate.
Specimen random_specimen(Maker *maker, int kind, float spread);

ScrimWorld *new_world(void);
ScrimCollider add_collider(ScrimWorld *world, ScrimColliderDefinition definition);
void assert_same_hit(const ScrimHit *hit, const ScrimHit *other);

#endif
