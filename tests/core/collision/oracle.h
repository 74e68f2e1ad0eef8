/// Brute force over triangles, in doubles. It shares no code with the library.
#ifndef SCRIM_TEST_ORACLE_H
#define SCRIM_TEST_ORACLE_H

#include <scrim/base.h>

typedef ScrimDouble3 Point;

enum { MOST_FACETS = 80 };

/// Its corners may coincide, which makes it a segment or a point.
typedef struct Facet {
    Point corners[3];
} Facet;

/// All within `radius` of its facets, or inside them if it is closed; or all behind a plane, which
/// holds the first corner.
typedef struct Figure {
    Facet facets[MOST_FACETS];
    int count;
    double radius;
    bool is_closed, is_convex, is_plane;
    Point normal;
} Figure;

static inline Point add(Point a, Point step, double factor) {
    return (Point){a.x + step.x * factor, a.y + step.y * factor, a.z + step.z * factor};
}

static inline Point scaled(Point point, double factor) {
    return add((Point){0}, point, factor);
}

static inline double inner(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point outer(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length_of(Point point) {
    return sqrt(inner(point, point));
}

static inline Point point_of(ScrimVec3 vector) {
    return (Point){vector.x, vector.y, vector.z};
}

Point facet_normal(const Facet *facet);
Figure figure_of_point(Point point);
Figure figure_moved(const Figure *figure, Point step, double factor);
/// By its winding number, as a sum of solid angles.
bool figure_holds(const Figure *figure, Point point);
/// From the point to the nearest facet.
double figure_surface_distance(const Figure *figure, Point point);

/// The least gap while `figure` slides by `way`. Cores that overlap count as just touching.
double figure_gap(const Figure *figure, const Figure *other, Point way);
/// Whether they would meet on the way even if `figure` were out of place by `doubt`.
bool figures_surely_meet(const Figure *figure, const Figure *other, Point way, double doubt);
/// How far `figure` must go along a unit direction to be wholly beyond the other.
double figure_overhang(const Figure *figure, const Figure *other, Point direction);
/// The least overhang of two convex figures, over every axis that could part them.
double figure_depth(const Figure *figure, const Figure *other);

#endif
