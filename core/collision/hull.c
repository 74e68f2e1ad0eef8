// Convex hulls, by quickhull. The points are rounded to a grid on which every test is exact in 64
// bits, so points that are equal, in line or in one plane need no tolerance and cannot tear it.
#include "geometry.h"

#include <stdlib.h>

enum { GRID = 1 << 19, INSIDE = -1 };

typedef struct Spot {
    int64_t x, y, z;
} Spot;

typedef struct Face {
    ScrimTriangle triangle;
    Spot normal;
    bool is_gone;
} Face;

/// A point that may yet be a corner, and a face that it lies above.
typedef struct Outsider {
    int point, face;
} Outsider;

typedef struct Edge {
    int from, to;
} Edge;

typedef struct Hull {
    Spot *spots; ///< One more than the points, for the apex of a flat hull.
    int point_count;
    Outsider *outsiders;
    int outsider_count;
    SCRIM_ARRAY(Face) faces;
    SCRIM_ARRAY(int) standing; ///< The faces that are not gone.
    SCRIM_ARRAY(Edge) rim;
} Hull;

static Spot difference(Spot a, Spot b) {
    return (Spot){a.x - b.x, a.y - b.y, a.z - b.z};
}

static Spot normal_of(Spot a, Spot b, Spot c) {
    Spot u = difference(b, a), v = difference(c, a);
    return (Spot){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t size_of(Spot spot) {
    return llabs(spot.x) + llabs(spot.y) + llabs(spot.z);
}

static int64_t height_over(Spot normal, Spot base, Spot spot) {
    Spot rise = difference(spot, base);
    return normal.x * rise.x + normal.y * rise.y + normal.z * rise.z;
}

static int64_t height_of(const Hull *hull, int number, int point) {
    const Face *face = &hull->faces.items[number];
    return height_over(face->normal, hull->spots[face->triangle.corners[0]], hull->spots[point]);
}

static int64_t to_grid(float value, float low, float high) {
    return high > low ? (int64_t)(((double)value - low) / ((double)high - low) * GRID + 0.5) : 0;
}

/// Chooses corners that span as much as they can. Gives how many it found, from 1 to 4.
static int find_first_corners(const Hull *hull, int *corners) {
    const Spot *spots = hull->spots;
    // Two rounds for the first two, so that on a line they are its ends.
    for (int round = 0; round < 4; round++) {
        Spot base = spots[corners[0]],
             normal = normal_of(base, spots[corners[1]], spots[corners[2]]);
        int64_t largest = 0;
        for (int point = 0; point < hull->point_count; point++) {
            int64_t span = round < 2    ? size_of(difference(spots[point], base))
                           : round == 2 ? size_of(normal_of(base, spots[corners[1]], spots[point]))
                                        : llabs(height_over(normal, base, spots[point]));
            corners[round] = span > largest ? point : corners[round];
            largest = span > largest ? span : largest;
        }
        if (largest == 0) {
            return round > 0 ? round : 1;
        }
    }
    return 4;
}

static bool add_face(Hull *hull, int a, int b, int c) {
    Face face = {{{a, b, c}}, normal_of(hull->spots[a], hull->spots[b], hull->spots[c]), false};
    return SCRIM_PUSH(hull->standing, hull->faces.count) && SCRIM_PUSH(hull->faces, face);
}

/// Gives each outsider that has lost its face one of those from `first_new` on, or drops it.
static void reassign(Hull *hull, int first_new) {
    int kept = 0;
    for (int index = 0; index < hull->outsider_count; index++) {
        Outsider outsider = hull->outsiders[index];
        if (outsider.face != INSIDE && hull->faces.items[outsider.face].is_gone) {
            outsider.face = INSIDE;
        }
        for (int face = first_new; outsider.face == INSIDE && face < hull->faces.count; face++) {
            outsider.face = height_of(hull, face, outsider.point) > 0 ? face : INSIDE;
        }
        if (outsider.face != INSIDE) {
            hull->outsiders[kept++] = outsider;
        }
    }
    hull->outsider_count = kept;
}

/// An edge that two removed faces share is not on the rim of the hole.
static bool toggle_edge(Hull *hull, Edge edge) {
    for (int index = 0; index < hull->rim.count; index++) {
        if (hull->rim.items[index].from == edge.to && hull->rim.items[index].to == edge.from) {
            hull->rim.items[index] = hull->rim.items[--hull->rim.count];
            return true;
        }
    }
    return SCRIM_PUSH(hull->rim, edge);
}

static bool add_corner(Hull *hull, int point) {
    int kept = 0, first_new = hull->faces.count;
    bool has_room = true;
    hull->rim.count = 0;
    for (int index = 0; index < hull->standing.count; index++) {
        int number = hull->standing.items[index];
        Face *face = &hull->faces.items[number];
        const int *corners = face->triangle.corners;
        face->is_gone = height_of(hull, number, point) > 0;
        for (int corner = 0; face->is_gone && has_room && corner < 3; corner++) {
            has_room = toggle_edge(hull, (Edge){corners[corner], corners[(corner + 1) % 3]});
        }
        hull->standing.items[kept] = number;
        kept += !face->is_gone;
    }
    hull->standing.count = kept;
    for (int index = 0; has_room && index < hull->rim.count; index++) {
        has_room = add_face(hull, hull->rim.items[index].from, hull->rim.items[index].to, point);
    }
    reassign(hull, first_new);
    return has_room;
}

/// Of the points above the oldest face that has any. Taking the old first keeps the work even.
static int farthest_outsider(const Hull *hull) {
    Outsider best = hull->outsiders[0];
    for (int index = 1; index < hull->outsider_count; index++) {
        Outsider other = hull->outsiders[index];
        if (other.face < best.face ||
            (other.face == best.face &&
             height_of(hull, other.face, other.point) > height_of(hull, best.face, best.point))) {
            best = other;
        }
    }
    return best.point;
}

static bool wrap(Hull *hull, const int *corners, ScrimError *error) {
    const Spot *spots = hull->spots;
    Spot normal = normal_of(spots[corners[0]], spots[corners[1]], spots[corners[2]]);
    bool is_above = height_over(normal, spots[corners[0]], spots[corners[3]]) > 0;
    int a = corners[0], b = corners[is_above ? 2 : 1], c = corners[is_above ? 1 : 2],
        d = corners[3];
    bool has_room = add_face(hull, a, b, c) && add_face(hull, b, a, d) && add_face(hull, c, b, d) &&
                    add_face(hull, a, c, d);
    reassign(hull, 0);
    while (has_room && hull->outsider_count > 0) {
        has_room = add_corner(hull, farthest_outsider(hull));
        if (hull->standing.count / 2 + 2 > SCRIM_HULL_MAX_CORNERS) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                              "its hull has over %d corners; give fewer points, or make it a mesh",
                              SCRIM_HULL_MAX_CORNERS);
        }
    }
    return has_room || SCRIM_FAIL_MEMORY(error);
}

/// A flat hull is the base of a pyramid, with both of its sides.
static void raise_apex(Hull *hull, int *corners) {
    Spot apex = hull->spots[corners[0]];
    Spot normal = normal_of(apex, hull->spots[corners[1]], hull->spots[corners[2]]);
    ++*(normal.x != 0 ? &apex.x : normal.y != 0 ? &apex.y : &apex.z);
    hull->spots[corners[3] = hull->point_count] = apex;
}

static int list_triangles(const Hull *hull, bool is_flat, ScrimTriangle *triangles) {
    int count = 0, apex = hull->point_count;
    for (int index = 0; index < hull->standing.count; index++) {
        const int *at = hull->faces.items[hull->standing.items[index]].triangle.corners;
        if (at[0] != apex && at[1] != apex && at[2] != apex) {
            triangles[count++] = (ScrimTriangle){{at[0], at[1], at[2]}};
            triangles[count] = (ScrimTriangle){{at[0], at[2], at[1]}};
            count += is_flat;
        }
    }
    return count;
}

static const ScrimGeometry *build(Hull *hull, const ScrimVec3 *points, ScrimArena *arena,
                                  ScrimArena *scratch, ScrimError *error) {
    ScrimBounds bounds = scrim_geometry_cloud(points, hull->point_count).bounds;
    for (int point = 0; point < hull->point_count; point++) {
        hull->spots[point] = (Spot){to_grid(points[point].x, bounds.low.x, bounds.high.x),
                                    to_grid(points[point].y, bounds.low.y, bounds.high.y),
                                    to_grid(points[point].z, bounds.low.z, bounds.high.z)};
        hull->outsiders[hull->outsider_count++] = (Outsider){point, INSIDE};
    }
    int corners[4] = {0}, corner_count = find_first_corners(hull, corners);
    if (corner_count < 3) {
        const ScrimVec3 ends[2] = {points[corners[0]], points[corners[1]]};
        return scrim_geometry_assemble(ends, corner_count, NULL, 0, arena, error);
    }
    if (corner_count == 3) {
        raise_apex(hull, corners);
    }
    if (!wrap(hull, corners, error)) {
        return NULL;
    }
    ScrimTriangle *triangles = SCRIM_NEW(scratch, ScrimTriangle, 2 * (size_t)hull->standing.count);
    if (!(triangles || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    int count = list_triangles(hull, corner_count == 3, triangles);
    return scrim_geometry_assemble(points, hull->point_count, triangles, count, arena, error);
}

const ScrimGeometry *scrim_geometry_hull(const ScrimVec3 *points, int point_count,
                                         ScrimArena *arena, ScrimError *error) {
    if (!scrim_geometry_check_points(points, point_count, SCRIM_HULL_MAX_POINTS, error)) {
        return NULL;
    }
    ScrimArena scratch = {0};
    Hull hull = {.spots = SCRIM_NEW(&scratch, Spot, (size_t)point_count + 1),
                 .outsiders = SCRIM_NEW(&scratch, Outsider, (size_t)point_count),
                 .point_count = point_count};
    const ScrimGeometry *geometry = (hull.spots && hull.outsiders) || SCRIM_FAIL_MEMORY(error)
                                        ? build(&hull, points, arena, &scratch, error)
                                        : NULL;
    scrim_free(hull.faces.items);
    scrim_free(hull.standing.items);
    scrim_free(hull.rim.items);
    scrim_arena_free(&scratch);
    return geometry;
}
