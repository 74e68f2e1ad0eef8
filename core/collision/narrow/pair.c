// The first contact of any two shapes. A sweep of no length tells whether they touch.
#include "narrow.h"

static const Contact NO_CONTACT = {.distance = MISS};
static const Contact OVERLAP = {.triangle = -1};

typedef struct MeshCast {
    const Placed *mesh; ///< The target.
    const Convex *convex;
    Travel travel; ///< Its limit falls to the nearest contact.
    Contact nearest;
} MeshCast;

static double limit_left(const MeshCast *cast) {
    return cast->nearest.distance == 0 ? -1 : cast->travel.limit;
}

static double cast_at_triangle(void *context, const Convex *triangle, int index) {
    MeshCast *cast = context;
    Contact contact = scrim_convex_cast(cast->convex, triangle, cast->travel);
    if (contact.distance < cast->nearest.distance) {
        cast->nearest = contact.distance == 0 ? OVERLAP : contact;
        cast->nearest.triangle = index;
        cast->travel.limit = contact.distance;
    }
    return limit_left(cast);
}

static double cast_triangle_at_mesh(void *context, const Convex *triangle, int index) {
    (void)index;
    MeshCast *cast = context;
    cast->convex = triangle;
    scrim_mesh_visit(cast->mesh, triangle, cast->travel, cast_at_triangle, cast);
    return limit_left(cast);
}

static Vector some_point_of(const Placed *placed) {
    if (!placed->geometry) {
        return placed->centre;
    }
    Vector own = product(widen(placed->geometry->points[0]), widen(placed->half));
    return plus(placed->centre, turned(&placed->axes, own));
}

static bool lies_in(const Placed *placed, const Placed *other) {
    return other->kind == SCRIM_SHAPE_MESH && scrim_mesh_holds(other, some_point_of(placed));
}

static Contact cast_at_mesh(const Placed *placed, const Placed *mesh, Travel travel) {
    if (lies_in(placed, mesh) || lies_in(mesh, placed)) {
        return OVERLAP;
    }
    Convex convex = scrim_placed_convex(placed);
    MeshCast cast = {mesh, &convex, travel, NO_CONTACT};
    if (placed->kind != SCRIM_SHAPE_MESH) {
        scrim_mesh_visit(mesh, &convex, travel, cast_at_triangle, &cast);
        return cast.nearest;
    }
    Probe around = scrim_placed_probe(mesh);
    Convex box = {CORE_BOX,
                  around.centre,
                  {{around.half.x, 0, 0}, {0, around.half.y, 0}, {0, 0, around.half.z}},
                  0,
                  NULL};
    Travel back = {times(travel.direction, -1), travel.limit};
    scrim_mesh_visit(placed, &box, back, cast_triangle_at_mesh, &cast);
    return cast.nearest;
}

static Contact cast_at_plane(const Placed *placed, const Placed *plane, Travel travel) {
    bool is_plane = placed->kind == SCRIM_SHAPE_PLANE;
    if (is_plane && squared(plus(widen(placed->half), widen(plane->half))) > 1e-12) {
        return OVERLAP;
    }
    // A plane that faces the other squarely is as near as any point of it.
    Convex convex = is_plane ? (Convex){.centre = placed->centre, .radius = placed->radius}
                             : scrim_placed_convex(placed);
    Contact contact = scrim_plane_gap(&convex, plane);
    double gap = contact.distance, closing = -dot(contact.normal, travel.direction);
    contact.distance = gap <= TOUCHING ? 0 : closing > 0 ? gap / closing : MISS;
    if (contact.distance > travel.limit) {
        return NO_CONTACT;
    }
    Vector slide = along(travel.direction, contact.normal, closing);
    contact.point = along(contact.point, slide, contact.distance);
    return contact;
}

/// A moving sphere is a ray against the thicker target.
static Contact cast_sphere(const Convex *sphere, const Convex *capsule, Travel travel) {
    Contact contact = scrim_convex_gap(sphere, capsule);
    if (contact.distance <= TOUCHING || contact.distance > travel.limit) {
        contact.distance = contact.distance <= TOUCHING ? 0 : MISS;
        return contact;
    }
    double distance = scrim_ray_capsule(minus(sphere->centre, capsule->centre), travel.direction,
                                        capsule->arms[0], sphere->radius + capsule->radius);
    if (distance > travel.limit) {
        return NO_CONTACT;
    }
    Convex moved = *sphere;
    moved.centre = along(sphere->centre, travel.direction, distance);
    contact = scrim_convex_gap(&moved, capsule);
    contact.normal = is_resolved(&contact) ? contact.normal : times(travel.direction, -1);
    contact.distance = distance;
    return contact;
}

/// The target of each routine above is at least as far along this order as what meets it.
static int rank(const Placed *placed) {
    return placed->kind == SCRIM_SHAPE_PLANE ? SCRIM_SHAPE_MESH + 1 : (int)placed->kind;
}

Contact scrim_placed_cast(const Placed *placed, const Placed *target, Travel travel) {
    if (rank(placed) > rank(target)) {
        Travel back = {times(travel.direction, -1), travel.limit};
        Contact contact = scrim_placed_cast(target, placed, back);
        if (contact.distance == 0 || contact.distance == MISS) {
            return contact.distance == 0 ? OVERLAP : NO_CONTACT;
        }
        return (Contact){contact.distance, along(contact.point, travel.direction, contact.distance),
                         times(contact.normal, -1), -1};
    }
    if (target->kind == SCRIM_SHAPE_PLANE) {
        return cast_at_plane(placed, target, travel);
    }
    if (target->kind == SCRIM_SHAPE_MESH) {
        return cast_at_mesh(placed, target, travel);
    }
    Convex convex = scrim_placed_convex(placed), other = scrim_placed_convex(target);
    return convex.core == CORE_POINT && other.core <= CORE_SEGMENT
               ? cast_sphere(&convex, &other, travel)
               : scrim_convex_cast(&convex, &other, travel);
}

bool scrim_placed_touch(const Placed *placed, const Placed *target) {
    return scrim_placed_cast(placed, target, (Travel){{0, 1, 0}, 0}).distance == 0;
}
