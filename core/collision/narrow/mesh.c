// Finding the triangles of a mesh or a hull. Its tree is in its own space, before its scale.
#include "narrow.h"

static Vector to_own_space(const Placed *mesh, Vector vector) {
    return quotient(unturned(&mesh->axes, vector), widen(mesh->half));
}

static Vector corner_of(const ScrimGeometry *geometry, int triangle, int corner) {
    return widen(geometry->points[geometry->triangles[triangle].corners[corner]]);
}

static Convex triangle_of(const Placed *mesh, int index) {
    Convex triangle = {.core = CORE_TRIANGLE, .radius = mesh->radius};
    Vector corners[3];
    for (int corner = 0; corner < 3; corner++) {
        Vector own = corner_of(mesh->geometry, index, corner);
        corners[corner] = turned(&mesh->axes, product(own, widen(mesh->half)));
    }
    triangle.centre = plus(mesh->centre, corners[0]);
    triangle.arms[1] = minus(corners[1], corners[0]);
    triangle.arms[2] = minus(corners[2], corners[0]);
    return triangle;
}

typedef struct Visit {
    const Placed *mesh;
    TriangleVisitor *visit;
    void *context;
} Visit;

static double visit_triangle(void *context, int index) {
    const Visit *visit = context;
    Convex triangle = triangle_of(visit->mesh, index);
    return visit->visit(visit->context, &triangle, index);
}

void scrim_mesh_visit(const Placed *mesh, const Convex *convex, Travel travel,
                      TriangleVisitor *visit, void *context) {
    Vector offset = minus(convex->centre, mesh->centre), middle = {0}, half = {0};
    // The axes are out of square by a float's last digit, which tells over a long way.
    double margin = convex->radius + mesh->radius + 2 * SKIN + 1e-6 * magnitude(offset);
    for (int index = 0; index < 3; index++) {
        Vector axis = turned(&mesh->axes, unit_axis(index));
        double high = dot(scrim_convex_support(convex, axis), axis);
        double low = dot(scrim_convex_support(convex, times(axis, -1)), axis);
        middle = along(middle, unit_axis(index), dot(offset, axis) + (low + high) / 2);
        half = along(half, unit_axis(index), (high - low) / 2 + margin);
    }
    Vector scale = widen(mesh->half);
    Probe probe = {quotient(middle, scale), quotient(half, absolute(scale)),
                   to_own_space(mesh, travel.direction), travel.limit};
    scrim_tree_visit(mesh->geometry->tree, &probe, visit_triangle, &(Visit){mesh, visit, context});
}

/// Woop, Benthin and Wald's watertight test. Space is sheared so that the ray runs along one axis.
/// A corner then has the same two coordinates in every triangle, and an edge's side the same
/// number with its sign turned, so no ray slips between two triangles.
typedef struct MeshRay {
    const ScrimGeometry *geometry;
    Vector origin, shear_x, shear_y, depth;
    double limit;
    bool meets_backs;
    int nearest, winding;
} MeshRay;

static MeshRay aim(const ScrimGeometry *geometry, Vector origin, Vector direction, double limit) {
    Vector size = absolute(direction);
    int z = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    double forward = component(direction, z);
    int x = (z + (forward < 0 ? 2 : 1)) % 3, y = 3 - x - z;
    return (MeshRay){
        .geometry = geometry,
        .origin = origin,
        .shear_x = along(unit_axis(x), unit_axis(z), -component(direction, x) / forward),
        .shear_y = along(unit_axis(y), unit_axis(z), -component(direction, y) / forward),
        .depth = times(unit_axis(z), 1 / forward),
        .limit = limit,
        .nearest = -1,
    };
}

/// 1 if the ray meets the triangle's front, -1 for its back, and 0 for neither.
static int cross_triangle(const MeshRay *ray, int triangle, double *distance) {
    Vector seen[3];
    for (int corner = 0; corner < 3; corner++) {
        Vector point = minus(corner_of(ray->geometry, triangle, corner), ray->origin);
        seen[corner] =
            (Vector){dot(point, ray->shear_x), dot(point, ray->shear_y), dot(point, ray->depth)};
    }
    double a = seen[2].x * seen[1].y - seen[2].y * seen[1].x;
    double b = seen[0].x * seen[2].y - seen[0].y * seen[2].x;
    double c = seen[1].x * seen[0].y - seen[1].y * seen[0].x, sum = a + b + c;
    if (((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0)) || sum == 0) {
        return 0;
    }
    *distance = (a * seen[0].z + b * seen[1].z + c * seen[2].z) / sum;
    return *distance >= 0 && *distance <= ray->limit ? (sum > 0 ? 1 : -1) : 0;
}

static double keep_nearest(void *context, int triangle) {
    MeshRay *ray = context;
    double distance = 0;
    int side = cross_triangle(ray, triangle, &distance);
    if ((side > 0 || (side < 0 && ray->meets_backs)) &&
        (distance < ray->limit || ray->nearest < 0 || triangle < ray->nearest)) {
        ray->limit = distance;
        ray->nearest = triangle;
    }
    return ray->limit;
}

static double count_winding(void *context, int triangle) {
    MeshRay *ray = context;
    double distance;
    ray->winding -= cross_triangle(ray, triangle, &distance);
    return ray->limit;
}

static bool holds_in_own_space(const ScrimGeometry *geometry, Vector point) {
    // A ray through an edge would count twice, and no model has edges that line up with this one.
    const Vector askew = {0.3183098861837907, 0.7236067977499790, 0.6123724356957945};
    ScrimVec3 rounded = scrim_vec3_from_double3(point);
    if (!geometry->is_closed ||
        !scrim_bounds_hold(geometry->bounds, (ScrimBounds){rounded, rounded})) {
        return false;
    }
    MeshRay ray = aim(geometry, point, askew, INFINITY);
    Probe probe = {.centre = point, .direction = askew, .limit = INFINITY};
    scrim_tree_visit(geometry->tree, &probe, count_winding, &ray);
    return ray.winding > 0;
}

bool scrim_mesh_holds(const Placed *mesh, Vector point) {
    return holds_in_own_space(mesh->geometry, to_own_space(mesh, minus(point, mesh->centre)));
}

Contact scrim_mesh_ray_cast(Vector origin, Travel travel, const Placed *mesh) {
    const ScrimGeometry *geometry = mesh->geometry;
    Probe probe = {.centre = to_own_space(mesh, minus(origin, mesh->centre)),
                   .direction = to_own_space(mesh, travel.direction),
                   .limit = travel.limit};
    MeshRay ray = aim(geometry, probe.centre, probe.direction, travel.limit);
    ray.meets_backs = !geometry->is_closed;
    scrim_tree_visit(geometry->tree, &probe, keep_nearest, &ray);
    // A hull shows no front to what is inside it, but a mesh may, across a hollow.
    bool is_mesh = mesh->kind == SCRIM_SHAPE_MESH;
    if (ray.nearest < 0 ||
        (is_mesh && ray.limit > 0 && holds_in_own_space(geometry, probe.centre))) {
        return (Contact){.distance = MISS};
    }
    Convex triangle = triangle_of(mesh, ray.nearest);
    Vector normal = cross(triangle.arms[1], triangle.arms[2]);
    normal = times(normal, dot(normal, travel.direction) > 0 ? -1 : 1);
    return (Contact){ray.limit, along(origin, travel.direction, ray.limit),
                     normalized(normal, times(travel.direction, -1)), is_mesh ? ray.nearest : -1};
}

typedef struct Search {
    const Placed *mesh;
    Convex point;
    Vector own; ///< The point in the mesh's space.
    Contact nearest;
} Search;

static double distance_to(const Search *search, ScrimBounds bounds) {
    Vector below = minus(widen(bounds.low), search->own);
    Vector above = minus(search->own, widen(bounds.high));
    Vector beyond = {greater(greater(below.x, above.x), 0), greater(greater(below.y, above.y), 0),
                     greater(greater(below.z, above.z), 0)};
    return magnitude(product(beyond, widen(search->mesh->half)));
}

/// Nearest first, so that most of the others are soon too far. A mesh's tree is shallow.
static void search_below(Search *search, const Node *node) {
    double distances[TREE_WIDTH] = {0};
    for (int slot = 0; slot < node->count; slot++) {
        distances[slot] = distance_to(search, scrim_node_entry(node, slot).bounds);
    }
    for (int round = 0; round < node->count; round++) {
        int best = 0;
        for (int slot = 1; slot < node->count; slot++) {
            best = distances[slot] < distances[best] ? slot : best;
        }
        if (distances[best] >= search->nearest.distance) {
            return;
        }
        distances[best] = INFINITY;
        if (node->children[best] >= 0) {
            search_below(search, &search->mesh->geometry->tree->nodes.items[node->children[best]]);
            continue;
        }
        Convex triangle = triangle_of(search->mesh, ~node->children[best]);
        Contact contact = scrim_convex_gap(&search->point, &triangle);
        search->nearest = contact.distance < search->nearest.distance ? contact : search->nearest;
    }
}

Vector scrim_mesh_nearest(const Placed *mesh, Vector point) {
    Search search = {mesh,
                     {.centre = point},
                     to_own_space(mesh, minus(point, mesh->centre)),
                     {.distance = INFINITY, .point = point}};
    search_below(&search, &mesh->geometry->tree->nodes.items[TREE_ROOT]);
    return search.nearest.point;
}
