/// Shapes, and what can be asked of one or two of them without a world.
#ifndef SCRIM_COLLISION_SHAPE_H
#define SCRIM_COLLISION_SHAPE_H

#include <scrim/base.h>

enum {
    SCRIM_MESH_MAX_TRIANGLES = 4000000,
    SCRIM_HULL_MAX_POINTS = 250000,
    SCRIM_HULL_MAX_CORNERS = 4096,
};

/// No coordinate, size or distance may be larger, in metres.
#define SCRIM_COLLISION_RANGE 1e9

typedef enum ScrimShapeKind {
    SCRIM_SHAPE_SPHERE,
    SCRIM_SHAPE_CAPSULE,
    SCRIM_SHAPE_BOX,
    SCRIM_SHAPE_PLANE,
    SCRIM_SHAPE_CONVEX,
    SCRIM_SHAPE_MESH,
} ScrimShapeKind;

/// Three points, counter-clockwise from outside.
typedef struct ScrimTriangle {
    int corners[3];
} ScrimTriangle;

/// The points and triangles of a hull or a mesh. It never changes, so any number of shapes, worlds
/// and threads can share it.
typedef struct ScrimGeometry {
    int point_count, triangle_count;
    const ScrimVec3 *points;
    const ScrimTriangle *triangles;
    ScrimBounds bounds;
    /// Each edge is run along as often one way as the other. A closed mesh is a solid; an open one
    /// is a surface, which is met from both sides.
    bool is_closed;
    const struct ScrimTree *tree; ///< Over its triangles.
} ScrimGeometry;

/// Copies a mesh, and joins points that are equal. Triangles keep their order.
const ScrimGeometry *scrim_geometry_mesh(const ScrimVec3 *points, int point_count,
                                         const ScrimTriangle *triangles, int triangle_count,
                                         ScrimArena *arena, ScrimError *error);

/// The convex hull, to a millionth of its extent. The points may all lie in a plane or on a line.
const ScrimGeometry *scrim_geometry_hull(const ScrimVec3 *points, int point_count,
                                         ScrimArena *arena, ScrimError *error);

/// Borrows one or more points as the hull of a sweep or an overlap, which needs no faces.
ScrimGeometry scrim_geometry_cloud(const ScrimVec3 *points, int point_count);

/// A solid in its own space. Each kind reads only its own fields.
typedef struct ScrimShape {
    ScrimShapeKind kind;
    float radius;       ///< Of a sphere, which is centred on the origin, or of a capsule.
    ScrimVec3 from, to; ///< The ends of a capsule's axis. They may coincide.
    ScrimVec3 size;     ///< The full extents of a box, which is centred on the origin.
    ScrimVec3 normal;   ///< A plane holds the origin, and is solid behind this unit vector.
    const ScrimGeometry *geometry; ///< Of a hull or a mesh.
    ScrimVec3 scale;               ///< Of that geometry, along its axes. A zero counts as 1.
} ScrimShape;

/// The shape of the same kind that stands for this one scaled along its axes. A radius takes the
/// largest of the three scales.
ScrimShape scrim_shape_scaled(ScrimShape shape, ScrimVec3 scale);

/// From a point in the shape's space to its surface; negative inside.
float scrim_shape_distance(const ScrimShape *shape, ScrimVec3 point);

/// A shape in the world. A zero rotation counts as none.
typedef struct ScrimSolid {
    ScrimShape shape;
    ScrimDouble3 position;
    ScrimQuat rotation;
} ScrimSolid;

/// Fails if a number is not finite, is out of range, or is a negative size. A query with such a
/// solid finds nothing.
bool scrim_solid_check(const ScrimSolid *solid, ScrimError *error);

/// The point of the solid that is nearest to `point`, which is itself if it is inside.
ScrimDouble3 scrim_solid_closest_point(const ScrimSolid *solid, ScrimDouble3 point);

/// Moving a solid by `depth` along `direction` leaves it just touching the other.
typedef struct ScrimPenetration {
    double depth; ///< Infinite for two planes that cross.
    ScrimVec3 direction;
} ScrimPenetration;

/// False if they do not touch. The move is the shortest one, unless either is a mesh: then it
/// parts them, and is the shortest of those that were tried.
bool scrim_solid_penetration(const ScrimSolid *solid, const ScrimSolid *other,
                             ScrimPenetration *penetration);

#endif
