// How deep two convex cores overlap, by van den Bergen's expanding polytope: a polytope in their
// difference grows, at its face nearest to the origin, until that face lies on the surface.
#include "narrow.h"

enum { MOST_CORNERS = 128, MOST_FACES = 2 * MOST_CORNERS };

typedef struct Face {
    int corners[3];
    Vector normal;
    double distance;
} Face;

typedef struct Edge {
    int from, to;
} Edge;

typedef struct Polytope {
    const Convex *convex, *target;
    Vector corners[MOST_CORNERS], inside;
    Face faces[MOST_FACES];
    int corner_count, face_count;
    /// The shallowest direction that has been tried. It parts the cores however the search ends.
    Vector direction;
    double depth;
} Polytope;

static Vector try_direction(Polytope *polytope, Vector direction) {
    Vector point = scrim_difference_support(polytope->convex, polytope->target, direction);
    if (dot(point, direction) < polytope->depth) {
        polytope->depth = dot(point, direction);
        polytope->direction = direction;
    }
    return point;
}

/// Grows a simplex that holds the origin to a tetrahedron. False if the difference has no depth in
/// some direction, which is then the answer.
static bool inflate(Polytope *polytope) {
    Vector *corners = polytope->corners;
    while (polytope->corner_count < 4) {
        Vector direction = unit_axis(1), edge = minus(corners[1], corners[0]);
        if (polytope->corner_count == 2) {
            direction = perpendicular(edge);
        } else if (polytope->corner_count == 3) {
            direction = normalized(cross(edge, minus(corners[2], corners[0])), perpendicular(edge));
        }
        corners[polytope->corner_count++] = try_direction(polytope, direction);
        if (polytope->depth <= 10 * TOUCHING) {
            return false;
        }
    }
    return true;
}

static bool add_face(Polytope *polytope, int a, int b, int c) {
    const Vector *corners = polytope->corners;
    Vector normal = cross(minus(corners[b], corners[a]), minus(corners[c], corners[a]));
    if (polytope->face_count == MOST_FACES || squared(normal) == 0) {
        return false;
    }
    bool faces_in = dot(normal, minus(corners[a], polytope->inside)) < 0;
    normal = times(normal, (faces_in ? -1 : 1) / magnitude(normal));
    polytope->faces[polytope->face_count++] =
        (Face){{a, faces_in ? c : b, faces_in ? b : c}, normal, dot(normal, corners[a])};
    return true;
}

/// An edge that two removed faces share is not on the rim of the hole.
static int toggle_edge(Edge *rim, int count, Edge edge) {
    for (int index = 0; index < count; index++) {
        if (rim[index].from == edge.to && rim[index].to == edge.from) {
            rim[index] = rim[count - 1];
            return count - 1;
        }
    }
    rim[count] = edge;
    return count + 1;
}

static bool add_corner(Polytope *polytope, Vector point, double tolerance) {
    Edge rim[3 * MOST_FACES];
    int rim_count = 0, kept = 0, added = polytope->corner_count++;
    polytope->corners[added] = point;
    for (int index = 0; index < polytope->face_count; index++) {
        Face face = polytope->faces[index];
        if (dot(face.normal, point) - face.distance <= tolerance) {
            polytope->faces[kept++] = face;
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            Edge edge = {face.corners[corner], face.corners[(corner + 1) % 3]};
            rim_count = toggle_edge(rim, rim_count, edge);
        }
    }
    polytope->face_count = kept;
    bool is_whole = rim_count > 0;
    for (int index = 0; is_whole && index < rim_count; index++) {
        is_whole = add_face(polytope, rim[index].from, rim[index].to, added);
    }
    return is_whole;
}

static void expand(Polytope *polytope) {
    const Vector *corners = polytope->corners;
    polytope->inside =
        times(plus(plus(corners[0], corners[1]), plus(corners[2], corners[3])), 0.25);
    bool is_whole = add_face(polytope, 0, 1, 2) && add_face(polytope, 0, 1, 3) &&
                    add_face(polytope, 0, 2, 3) && add_face(polytope, 1, 2, 3);
    while (is_whole && polytope->corner_count < MOST_CORNERS) {
        const Face *nearest = polytope->faces;
        for (int index = 1; index < polytope->face_count; index++) {
            const Face *face = &polytope->faces[index];
            nearest = face->distance < nearest->distance ? face : nearest;
        }
        Vector point = try_direction(polytope, nearest->normal);
        double tolerance = 1e-11 * magnitude(point);
        is_whole = polytope->depth - nearest->distance > 100 * tolerance &&
                   add_corner(polytope, point, tolerance);
    }
}

Contact scrim_convex_depth(const Convex *convex, const Convex *target) {
    Contact contact = scrim_convex_gap(convex, target);
    if (is_resolved(&contact)) {
        return contact;
    }
    Simplex simplex = {0};
    scrim_simplex_search(convex, target, &simplex);
    Polytope polytope;
    polytope.convex = convex;
    polytope.target = target;
    polytope.corner_count = simplex.count;
    polytope.face_count = 0;
    polytope.depth = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        polytope.corners[corner] = simplex.points[corner];
    }
    // Of equal ways out, upward is the one that an author expects.
    try_direction(&polytope, (Vector){0, -1, 0});
    if (inflate(&polytope)) {
        expand(&polytope);
    }
    // The point is where the two would last touch on that way out.
    Convex parted = *convex;
    parted.centre = along(convex->centre, polytope.direction, -polytope.depth - SKIN);
    return (Contact){-greater(polytope.depth, 0) - convex->radius - target->radius,
                     scrim_convex_gap(&parted, target).point, times(polytope.direction, -1), -1};
}
