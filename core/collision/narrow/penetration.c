// The way out of an overlap, and the nearest point of a solid.
#include "narrow.h"

enum { MOST_PUSHES = 32 };

typedef struct Deepest {
    const Convex *convex;
    Contact contact;
} Deepest;

static double keep_deepest(void *context, const Convex *triangle, int index) {
    Deepest *deepest = context;
    Contact contact = scrim_convex_depth(deepest->convex, triangle);
    if (contact.distance < deepest->contact.distance) {
        deepest->contact = contact;
        deepest->contact.triangle = index;
    }
    return 0;
}

/// Pushes a convex shape out of its deepest triangle, again and again. Gives where that leaves its
/// centre, or false if it is caught between triangles.
static bool push_out(const Placed *placed, const Placed *mesh, Vector *freed) {
    Placed moved = *placed;
    for (int push = 0; push < MOST_PUSHES; push++) {
        Vector middle = scrim_placed_probe(&moved).centre;
        if (scrim_mesh_holds(mesh, middle)) {
            Vector way = minus(scrim_mesh_nearest(mesh, middle), middle);
            moved.centre = along(plus(moved.centre, way), normalized(way, unit_axis(1)), 10 * SKIN);
        }
        Convex convex = scrim_placed_convex(&moved);
        Deepest deepest = {&convex, {.distance = SKIN}};
        scrim_mesh_visit(mesh, &convex, (Travel){{0, 1, 0}, 0}, keep_deepest, &deepest);
        if (deepest.contact.distance == SKIN) {
            *freed = moved.centre;
            return !scrim_placed_touch(&moved, mesh);
        }
        moved.centre =
            along(moved.centre, deepest.contact.normal, 3 * SKIN - deepest.contact.distance);
    }
    return false;
}

/// Sweeps the shape back from a distance along `direction` at which it is free, and keeps that way
/// out if it is the shortest so far.
static void try_way_out(const Placed *placed, const Placed *target, Vector direction,
                        double distance, Contact *best) {
    Placed moved = *placed;
    moved.centre = along(placed->centre, direction, distance);
    Contact contact = scrim_placed_cast(&moved, target, (Travel){times(direction, -1), distance});
    if (contact.distance == MISS) {
        contact = (Contact){distance, placed->centre, direction, -1};
    }
    if (contact.distance - distance > best->distance) {
        *best = (Contact){contact.distance - distance, contact.point, direction, contact.triangle};
    }
}

/// Their hulls are apart beyond some distance in any direction.
static void try_clearing(const Placed *placed, const Placed *target, Vector direction,
                         Contact *best) {
    Convex convex = scrim_placed_convex(placed), other = scrim_placed_convex(target);
    double distance = dot(scrim_difference_support(&other, &convex, direction), direction);
    distance += convex.radius + other.radius;
    try_way_out(placed, target, direction, greater(distance, 0) * 1.001 + 10 * SKIN, best);
}

static Contact depth_in_mesh(const Placed *placed, const Placed *mesh) {
    Contact best = {.distance = -INFINITY};
    Vector freed;
    if (placed->kind != SCRIM_SHAPE_MESH && push_out(placed, mesh, &freed)) {
        Vector way = minus(freed, placed->centre);
        try_way_out(placed, mesh, normalized(way, unit_axis(1)), magnitude(way), &best);
        // A shape with a core of some size can straddle the surface, and be pushed the long way.
        if (placed->kind == SCRIM_SHAPE_SPHERE) {
            return best;
        }
    }
    Convex convex = scrim_placed_convex(placed), hull = scrim_placed_convex(mesh);
    try_clearing(placed, mesh, scrim_convex_depth(&convex, &hull).normal, &best);
    return best;
}

static Contact depth_in_plane(const Placed *placed, const Placed *plane) {
    if (placed->kind != SCRIM_SHAPE_PLANE) {
        Convex convex = scrim_placed_convex(placed);
        return scrim_plane_gap(&convex, plane);
    }
    Contact contact = scrim_plane_gap(&(Convex){.centre = placed->centre}, plane);
    if (squared(plus(widen(placed->half), widen(plane->half))) > 1e-12) {
        contact.distance = -INFINITY;
    }
    return contact;
}

Contact scrim_placed_depth(const Placed *placed, const Placed *target) {
    if (target->kind == SCRIM_SHAPE_PLANE) {
        return depth_in_plane(placed, target);
    }
    if (target->kind == SCRIM_SHAPE_MESH && placed->kind != SCRIM_SHAPE_PLANE) {
        return depth_in_mesh(placed, target);
    }
    if (placed->kind == SCRIM_SHAPE_PLANE || placed->kind == SCRIM_SHAPE_MESH) {
        Contact contact = scrim_placed_depth(target, placed);
        return (Contact){contact.distance, along(contact.point, contact.normal, contact.distance),
                         times(contact.normal, -1), -1};
    }
    Convex convex = scrim_placed_convex(placed), other = scrim_placed_convex(target);
    return scrim_convex_depth(&convex, &other);
}

bool scrim_solid_penetration(const ScrimSolid *solid, const ScrimSolid *other,
                             ScrimPenetration *penetration) {
    ScrimError unused;
    if (!scrim_solid_check(solid, &unused) || !scrim_solid_check(other, &unused)) {
        return false;
    }
    Placed placed = scrim_placed(solid), target = scrim_placed(other);
    if (!scrim_placed_touch(&placed, &target)) {
        return false;
    }
    Contact contact = scrim_placed_depth(&placed, &target);
    *penetration =
        (ScrimPenetration){greater(-contact.distance, 0), scrim_vec3_from_double3(contact.normal)};
    return true;
}

ScrimDouble3 scrim_solid_closest_point(const ScrimSolid *solid, ScrimDouble3 point) {
    ScrimError unused;
    if (!scrim_solid_check(solid, &unused) || !is_within(point, SCRIM_COLLISION_RANGE)) {
        return (Vector){0, 0, 0};
    }
    Placed placed = scrim_placed(solid);
    if (placed.kind == SCRIM_SHAPE_MESH) {
        return scrim_mesh_holds(&placed, point) ? point : scrim_mesh_nearest(&placed, point);
    }
    Convex probe = {.centre = point}, convex = scrim_placed_convex(&placed);
    Contact contact = placed.kind == SCRIM_SHAPE_PLANE ? scrim_plane_gap(&probe, &placed)
                                                       : scrim_convex_gap(&probe, &convex);
    return contact.distance > TOUCHING ? contact.point : point;
}
