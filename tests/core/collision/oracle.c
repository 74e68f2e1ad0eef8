#include "oracle.h"

static Point edge_of(const Facet *facet, int corner) {
    return add(facet->corners[(corner + 1) % 3], facet->corners[corner], -1);
}

static Point corner_of(const Figure *figure, int index) {
    return figure->facets[index / 3].corners[index % 3];
}

static double least(double a, double b) {
    return a < b ? a : b;
}

Point facet_normal(const Facet *facet) {
    return outer(edge_of(facet, 0), edge_of(facet, 1));
}

Figure figure_of_point(Point point) {
    return (Figure){.facets = {{{point, point, point}}}, .count = 1, .is_convex = true};
}

Figure figure_moved(const Figure *figure, Point step, double factor) {
    Figure moved = *figure;
    for (int index = 0; index < 3 * figure->count; index++) {
        moved.facets[index / 3].corners[index % 3] = add(corner_of(figure, index), step, factor);
    }
    return moved;
}

/// Van Oosterom and Strackee's formula.
bool figure_holds(const Figure *figure, Point point) {
    double angle = 0;
    bool has_front = false, has_back = false;
    for (int index = 0; figure->is_closed && index < figure->count; index++) {
        const Point *corners = figure->facets[index].corners;
        Point a = add(corners[0], point, -1), b = add(corners[1], point, -1);
        Point c = add(corners[2], point, -1);
        double la = length_of(a), lb = length_of(b), lc = length_of(c);
        double volume = inner(a, outer(b, c));
        double base = la * lb * lc + inner(a, b) * lc + inner(b, c) * la + inner(c, a) * lb;
        angle += 2 * atan2(volume, base);
        has_front |= volume > 1e-13 * la * lb * lc;
        has_back |= volume < -1e-13 * la * lb * lc;
    }
    // A hull's facets may overlap, and count twice; but from inside they all face one way.
    return figure->is_convex ? has_front != has_back : fabs(angle) > 2 * SCRIM_PI;
}

static double point_to_segment(Point point, Point start, Point way) {
    Point offset = add(point, start, -1);
    double reach = inner(offset, way), whole = inner(way, way);
    return length_of(add(offset, way, reach <= 0 ? 0 : reach >= whole ? -1 : -reach / whole));
}

/// Between their insides only, or infinite.
static double across_segments(Point a, Point a_way, Point b, Point b_way) {
    Point normal = outer(a_way, b_way), offset = add(b, a, -1);
    double whole = inner(normal, normal);
    double s = inner(outer(offset, b_way), normal) / whole;
    double t = inner(outer(offset, a_way), normal) / whole;
    bool is_within = s > 0 && s < 1 && t > 0 && t < 1;
    return is_within ? length_of(add(add(offset, b_way, t), a_way, -s)) : INFINITY;
}

static bool is_over(const Facet *facet, Point normal, Point point) {
    for (int corner = 0; corner < 3; corner++) {
        Point offset = add(point, facet->corners[corner], -1);
        if (!(inner(outer(edge_of(facet, corner), offset), normal) > 0)) {
            return false;
        }
    }
    return true;
}

static double segment_to_facet(Point start, Point way, const Facet *facet) {
    Point normal = facet_normal(facet), end = add(start, way, 1);
    double best = INFINITY, area = length_of(normal);
    if (area > 1e-11 * length_of(edge_of(facet, 0)) * length_of(edge_of(facet, 1))) {
        double first = inner(add(start, facet->corners[0], -1), normal) / area;
        double last = inner(add(end, facet->corners[0], -1), normal) / area;
        if (first * last < 0 && is_over(facet, normal, add(start, way, first / (first - last)))) {
            return 0;
        }
        best = least(is_over(facet, normal, start) ? fabs(first) : INFINITY,
                     is_over(facet, normal, end) ? fabs(last) : INFINITY);
    }
    for (int corner = 0; corner < 3; corner++) {
        Point from = facet->corners[corner], edge = edge_of(facet, corner);
        best = least(best, point_to_segment(from, start, way));
        best = least(best, point_to_segment(start, from, edge));
        best = least(best, point_to_segment(end, from, edge));
        best = least(best, across_segments(start, way, from, edge));
    }
    return best;
}

static double segment_to_figure(Point start, Point way, const Figure *figure) {
    double best = INFINITY;
    for (int index = 0; index < figure->count && best > 0; index++) {
        best = least(best, segment_to_facet(start, way, &figure->facets[index]));
    }
    return best;
}

double figure_surface_distance(const Figure *figure, Point point) {
    return segment_to_figure(point, (Point){0}, figure);
}

/// From the edges of one, and from the ways of its corners, to the other.
static double edges_to_figure(const Figure *figure, const Figure *other, Point way) {
    double best = INFINITY;
    for (int index = 0; index < 3 * figure->count && best > 0; index++) {
        Point corner = corner_of(figure, index);
        Point edge = edge_of(&figure->facets[index / 3], index % 3);
        best = least(best, segment_to_figure(corner, edge, other));
        if (length_of(way) > 0) {
            best = least(best, segment_to_figure(corner, way, other));
        }
    }
    return figure_holds(other, corner_of(figure, 0)) ? 0 : best;
}

/// Each edge of one sweeps a parallelogram, which an edge of the other may meet.
static double swept_edges_to_edges(const Figure *figure, const Figure *other, Point way) {
    double best = INFINITY;
    for (int index = 0; index < 3 * figure->count && best > 0; index++) {
        Point a = corner_of(figure, index), b = figure->facets[index / 3].corners[(index + 1) % 3];
        const Facet halves[2] = {{{a, b, add(b, way, 1)}}, {{a, add(b, way, 1), add(a, way, 1)}}};
        for (int edge = 0; edge < 6 * other->count; edge++) {
            best = least(best, segment_to_facet(corner_of(other, edge / 2),
                                                edge_of(&other->facets[edge / 6], edge / 2 % 3),
                                                &halves[edge % 2]));
        }
    }
    return best;
}

double figure_gap(const Figure *figure, const Figure *other, Point way) {
    if (figure->is_plane && !other->is_plane) {
        return figure_gap(other, figure, scaled(way, -1));
    }
    if (other->is_plane) {
        bool is_crossing =
            figure->is_plane && length_of(add(figure->normal, other->normal, 1)) > 1e-6;
        return is_crossing ? -INFINITY
                           : least(0, inner(way, other->normal)) -
                                 figure_overhang(figure, other, other->normal);
    }
    double best =
        least(edges_to_figure(figure, other, way), edges_to_figure(other, figure, scaled(way, -1)));
    if (length_of(way) > 0 && best > 0) {
        best = least(best, swept_edges_to_edges(figure, other, way));
    }
    return best - figure->radius - other->radius;
}

bool figures_surely_meet(const Figure *figure, const Figure *other, Point way, double doubt) {
    static const Point NUDGES[] = {{0, 0, 0}, {1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (int index = 0; index < SCRIM_COUNT(NUDGES); index++) {
        Figure moved = figure_moved(figure, NUDGES[index], 2 * doubt);
        if (figure_gap(&moved, other, way) > 1e-6 * doubt) {
            return false;
        }
    }
    return true;
}

static double reach_along(const Figure *figure, Point direction) {
    double reach = -INFINITY;
    for (int index = 0; index < 3 * figure->count; index++) {
        reach = -least(-reach, -inner(corner_of(figure, index), direction));
    }
    return reach + figure->radius;
}

double figure_overhang(const Figure *figure, const Figure *other, Point direction) {
    return reach_along(other, direction) + reach_along(figure, scaled(direction, -1));
}

static double overhang_either_way(const Figure *figure, const Figure *other, Point axis) {
    double length = length_of(axis);
    return length == 0 ? INFINITY
                       : least(figure_overhang(figure, other, scaled(axis, 1 / length)),
                               figure_overhang(figure, other, scaled(axis, -1 / length)));
}

double figure_depth(const Figure *figure, const Figure *other) {
    double gap = figure_gap(figure, other, (Point){0}), rounding = figure->radius + other->radius;
    if (figure->is_plane || other->is_plane || gap > -rounding * (1 - 1e-9) + 1e-12) {
        return -gap;
    }
    double best = INFINITY;
    bool has_area = false;
    for (int index = 0; index < 9 * figure->count * other->count; index++) {
        int own = index / (3 * other->count), theirs = index % (3 * other->count);
        const Facet *a = &figure->facets[own / 3], *b = &other->facets[theirs / 3];
        Point axis = outer(edge_of(a, own % 3), edge_of(b, theirs % 3));
        best = least(best, overhang_either_way(figure, other, axis));
        if (own == 0 || theirs == 0) {
            best = least(best, overhang_either_way(figure, other, facet_normal(a)));
            best = least(best, overhang_either_way(figure, other, facet_normal(b)));
        }
        has_area |= best < INFINITY;
    }
    return has_area ? best : rounding;
}
