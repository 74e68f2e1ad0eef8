/// What the makers of meshes and of hulls share.
#ifndef SCRIM_COLLISION_GEOMETRY_H
#define SCRIM_COLLISION_GEOMETRY_H

#include <scrim/collision/shape.h>

/// Fails unless there are from 1 to `most` points, all in range.
bool scrim_geometry_check_points(const ScrimVec3 *points, int count, int most, ScrimError *error);

/// Gives a geometry that owns the points which these triangles use, each once, and a tree. With no
/// triangles it has all the points.
const ScrimGeometry *scrim_geometry_assemble(const ScrimVec3 *points, int point_count,
                                             const ScrimTriangle *triangles, int triangle_count,
                                             ScrimArena *arena, ScrimError *error);

#endif
