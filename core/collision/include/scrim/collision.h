/// Collision detection with no dynamics: shapes, and a world of them that answers queries and
/// reports triggers. It needs only the base library.
#ifndef SCRIM_COLLISION_H
#define SCRIM_COLLISION_H

#include <scrim/collision/shape.h>
#include <scrim/collision/world.h>

#endif
