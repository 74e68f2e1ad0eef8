/// The narrow phase: exact answers for one or two shapes.
///
/// Every shape is a plane, a convex piece, or a mesh whose triangles are convex pieces. So a few
/// routines serve every pair, and the commonest pairs have formulas of their own.
#ifndef SCRIM_COLLISION_NARROW_H
#define SCRIM_COLLISION_NARROW_H

#include "algebra.h"
#include "broad/tree.h"

#include <scrim/collision/shape.h>

/// Shapes this close, in metres, touch.
#define TOUCHING 1e-10
/// A sweep looks at its contact from this far off, where the normal is still well defined.
#define SKIN 1e-6
/// The half width of a plane's bounds.
#define ENDLESS 1e12
#define MISS INFINITY

/// A solid, in the form that queries read.
typedef struct Placed {
    Vector centre;
    ScrimBasis axes; ///< Of a box, a hull or a mesh.
    /// A box's half extents, or a geometry's scale; or, in the world, half of a capsule's axis or
    /// a plane's normal.
    ScrimVec3 half;
    float radius; ///< Rounds a shape of any kind.
    ScrimShapeKind kind;
    const ScrimGeometry *geometry;
} Placed;

typedef enum Core { CORE_POINT, CORE_SEGMENT, CORE_BOX, CORE_TRIANGLE, CORE_HULL } Core;

/// All that lies within `radius` of a core.
typedef struct Convex {
    Core core;
    Vector centre;
    /// From the centre: a segment's end, a box's faces, a triangle's corners, or a hull's axes.
    Vector arms[3];
    double radius;
    const ScrimGeometry *geometry;
} Convex;

/// Where a shape meets a target, or is nearest to it.
typedef struct Contact {
    double distance; ///< Travelled, or between the two.
    Vector point;    ///< On the target.
    Vector normal;   ///< Out of the target. Zero if they overlap, which leaves it to be found.
    int triangle;    ///< Of a target that is a mesh, or -1.
} Contact;

/// A straight way, with a unit direction.
typedef struct Travel {
    Vector direction;
    double limit;
} Travel;

static inline bool is_resolved(const Contact *contact) {
    return squared(contact->normal) > 0;
}

// placed.c

Placed scrim_placed(const ScrimSolid *solid);
/// Of any but a plane. A mesh gives its hull.
Convex scrim_placed_convex(const Placed *placed);
/// The box around it, as a probe that stands still.
Probe scrim_placed_probe(const Placed *placed);
/// Rounded outward.
ScrimBounds scrim_probe_bounds(const Probe *probe);
/// The gap between a convex piece and a plane, which is negative if it has sunk in.
Contact scrim_plane_gap(const Convex *convex, const Placed *plane);

// convex.c

/// The core's farthest point along a direction, from its centre.
Vector scrim_convex_support(const Convex *convex, Vector direction);
/// The gap between two. It is not resolved if their cores touch.
Contact scrim_convex_gap(const Convex *convex, const Convex *target);
/// The first contact within the limit, or one at the distance MISS.
Contact scrim_convex_cast(const Convex *convex, const Convex *target, Travel travel);

// simplex.c

/// Up to four points of the difference of two cores, each with its part of the target's.
typedef struct Simplex {
    int count;
    Vector points[4], on_target[4];
    double weights[4];
} Simplex;

/// The point of the difference of the cores that is nearest to the origin, and the simplex that
/// holds it.
Vector scrim_simplex_search(const Convex *convex, const Convex *target, Simplex *simplex);
Vector scrim_difference_support(const Convex *convex, const Convex *target, Vector direction);

// depth.c

/// As scrim_convex_gap, but always resolved: an overlap is the shortest way out.
Contact scrim_convex_depth(const Convex *convex, const Convex *target);

// ray.c

/// As scrim_convex_cast, but a solid that holds the origin is missed.
Contact scrim_ray_cast(Vector origin, Travel travel, const Placed *target);
/// How far a ray from outside goes to meet a capsule around the origin, or MISS.
double scrim_ray_capsule(Vector origin, Vector direction, Vector half, double radius);

// mesh.c

/// Gives the new limit, or a negative one to stop.
typedef double TriangleVisitor(void *context, const Convex *triangle, int index);

/// Visits each triangle that the piece may touch on its way.
void scrim_mesh_visit(const Placed *mesh, const Convex *convex, Travel travel,
                      TriangleVisitor *visit, void *context);
Contact scrim_mesh_ray_cast(Vector origin, Travel travel, const Placed *mesh);
/// Whether the point is inside a closed mesh.
bool scrim_mesh_holds(const Placed *mesh, Vector point);
/// The nearest point of its surface.
Vector scrim_mesh_nearest(const Placed *mesh, Vector point);

// pair.c

/// The first contact of any two shapes. An overlap at the start may not be resolved.
Contact scrim_placed_cast(const Placed *placed, const Placed *target, Travel travel);
bool scrim_placed_touch(const Placed *placed, const Placed *target);

// penetration.c

/// For two that touch: a resolved contact whose distance is minus the depth.
Contact scrim_placed_depth(const Placed *placed, const Placed *target);

#endif
