// The distance between two convex cores, by the method of Gilbert, Johnson and Keerthi: a simplex
// in the difference of the two walks toward the origin.
#include "narrow.h"

enum { MOST_STEPS = 64 };

/// A point, as weights on a simplex's corners.
typedef struct Nearest {
    Vector point;
    double weights[4];
} Nearest;

static Nearest nearer(Nearest a, Nearest b) {
    return squared(b.point) < squared(a.point) ? b : a;
}

static const Nearest FARTHEST = {.point = {INFINITY, 0, 0}};

static Nearest nearest_on_edge(const Vector *points, int a, int b) {
    Vector edge = minus(points[b], points[a]);
    double length = squared(edge);
    double share = length > 0 ? clamped(-dot(points[a], edge) / length, 0, 1) : 0;
    Nearest nearest = {.point = share == 1 ? points[b] : along(points[a], edge, share)};
    nearest.weights[a] = 1 - share;
    nearest.weights[b] = share;
    return nearest;
}

/// Only an edge that faces the origin can be nearer than the inside. A sliver tries all three.
static Nearest nearest_on_face(const Vector *points, int a, int b, int c) {
    const int corners[3] = {a, b, c};
    Vector first = minus(points[b], points[a]), second = minus(points[c], points[a]);
    Vector normal = cross(first, second);
    double area = squared(normal);
    bool is_sliver = !(area > 1e-22 * squared(first) * squared(second)), is_inside = !is_sliver;
    Nearest inside = {.point = times(normal, is_sliver ? 0 : dot(normal, points[a]) / area)};
    Nearest best = FARTHEST;
    for (int corner = 0; corner < 3; corner++) {
        int from = corners[(corner + 1) % 3], to = corners[(corner + 2) % 3];
        double part = dot(normal, cross(points[from], minus(points[to], points[from])));
        if (is_sliver || part < 0) {
            is_inside = false;
            best = nearer(best, nearest_on_edge(points, from, to));
        } else {
            inside.weights[corners[corner]] = part / area;
        }
    }
    return is_inside ? inside : best;
}

static Nearest nearest_in_tetrahedron(const Vector *points) {
    Nearest inside = {0}, best = FARTHEST;
    bool is_inside = true;
    for (int corner = 0; corner < 4; corner++) {
        int a = (corner + 1) % 4, b = (corner + 2) % 4, c = (corner + 3) % 4;
        Vector normal = cross(minus(points[b], points[a]), minus(points[c], points[a]));
        Vector rise = minus(points[corner], points[a]);
        double height = dot(normal, rise);
        bool is_flat = !(height * height > 1e-22 * squared(normal) * squared(rise));
        inside.weights[corner] = is_flat ? -1 : -dot(normal, points[a]) / height;
        if (inside.weights[corner] < 0) {
            is_inside = false;
            best = nearer(best, nearest_on_face(points, a, b, c));
        }
    }
    return is_inside ? inside : best;
}

static Nearest nearest_of(const Simplex *simplex) {
    if (simplex->count == 2) {
        return nearest_on_edge(simplex->points, 0, 1);
    }
    return simplex->count == 3 ? nearest_on_face(simplex->points, 0, 1, 2)
                               : nearest_in_tetrahedron(simplex->points);
}

static void keep_weighted(Simplex *simplex, const Nearest *nearest) {
    int kept = 0;
    for (int corner = 0; corner < simplex->count; corner++) {
        if (nearest->weights[corner] > 0) {
            simplex->points[kept] = simplex->points[corner];
            simplex->on_target[kept] = simplex->on_target[corner];
            simplex->weights[kept++] = nearest->weights[corner];
        }
    }
    simplex->count = kept;
}

Vector scrim_difference_support(const Convex *convex, const Convex *target, Vector direction) {
    return plus(minus(convex->centre, target->centre),
                minus(scrim_convex_support(convex, direction),
                      scrim_convex_support(target, times(direction, -1))));
}

/// Adds the point of the difference that lies farthest against `away`, and gives it.
static Vector extend(Simplex *simplex, const Convex *convex, const Convex *target, Vector away) {
    Vector on_target = scrim_convex_support(target, away);
    Vector own = scrim_convex_support(convex, times(away, -1));
    simplex->on_target[simplex->count] = on_target;
    return simplex->points[simplex->count++] =
               plus(minus(convex->centre, target->centre), minus(own, on_target));
}

Vector scrim_simplex_search(const Convex *convex, const Convex *target, Simplex *simplex) {
    simplex->count = 0;
    simplex->weights[0] = 1;
    Vector point = extend(simplex, convex, target, minus(convex->centre, target->centre));
    for (int step = 0; step < MOST_STEPS && simplex->count < 4; step++) {
        double distance = squared(point);
        if (distance <= TOUCHING * TOUCHING) {
            break;
        }
        double progress = distance - dot(point, extend(simplex, convex, target, point));
        Nearest nearest = progress > 1e-13 * distance ? nearest_of(simplex) : FARTHEST;
        if (!(squared(nearest.point) < distance)) {
            simplex->count--;
            break;
        }
        keep_weighted(simplex, &nearest);
        point = nearest.point;
    }
    return point;
}
