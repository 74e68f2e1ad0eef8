// Points and lines against a sheet's triangles.
//
// A foot is found on a shell that is lifted off the sheet, to about where a touching point lies.
// Over the sheet itself, a point in a valley would have two feet, and would flicker between them.
#include "layers/layer.h"

enum { MOST_STEPS = 12 };

/// Moves the foot to the edge that faces this corner, if that is nearer.
static void try_edge(const Wide corners[3], int edge, Wide point, Foot *foot) {
    static const Wide WHOLE[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int from = (edge + 1) % 3, to = (edge + 2) % 3;
    Wide span = corners[to] - corners[from], way = point - corners[from];
    float along = scrim_clamp(wide_dot(way, span) / (wide_dot(span, span) + 1e-30f), 0, 1);
    way -= span * along;
    float squared = wide_dot(way, way);
    if (squared < foot->squared_distance) {
        foot->squared_distance = squared;
        foot->weights = WHOLE[from] * (1 - along) + WHOLE[to] * along;
    }
}

/// Finds the nearest place on one triangle. Gives the neighbour in which to look next, or NONE.
static int find_foot(const Layer *layer, Wide point, float lift, int came_from, Foot *foot) {
    const Triangle *triangle = &layer->triangles[foot->triangle];
    Wide corners[3] = {lifted(&layer->nodes[triangle->corners[0]], lift),
                       lifted(&layer->nodes[triangle->corners[1]], lift),
                       lifted(&layer->nodes[triangle->corners[2]], lift)};
    Wide u = corners[1] - corners[0], v = corners[2] - corners[0], way = point - corners[0];
    float uu = wide_dot(u, u), uv = wide_dot(u, v), vv = wide_dot(v, v);
    float wu = wide_dot(way, u), wv = wide_dot(way, v), area = uu * vv - uv * uv;
    float weights[3] = {-1, -1, -1}; // A triangle with no area has only its edges.
    if (area > 1e-6f * uu * vv + 1e-30f) {
        float inverse = 1 / area;
        weights[1] = (vv * wu - uv * wv) * inverse;
        weights[2] = (uu * wv - uv * wu) * inverse;
        weights[0] = 1 - weights[1] - weights[2];
    }
    if (scrim_min(weights[0], scrim_min(weights[1], weights[2])) >= 0) {
        way -= u * weights[1] + v * weights[2];
        foot->weights = (Wide){weights[0], weights[1], weights[2]};
        foot->squared_distance = wide_dot(way, way);
        return NONE;
    }
    int next = NONE;
    float lowest = 0;
    for (int edge = 0; edge < 3; edge++) {
        int beyond = triangle->beyond[edge];
        if (weights[edge] < 0) {
            try_edge(corners, edge, point, foot);
        }
        if (weights[edge] < lowest && beyond != NONE && beyond != came_from) {
            lowest = weights[edge];
            next = beyond;
        }
    }
    return next;
}

Foot scrim_layer_walk(const Layer *layer, int triangle, Wide point, float lift) {
    Foot best = {{1, 0, 0}, triangle, INFINITY};
    for (int step = 0, came_from = NONE; step < MOST_STEPS && triangle != NONE; step++) {
        Foot foot = {{1, 0, 0}, triangle, INFINITY};
        triangle = find_foot(layer, point, lift, came_from, &foot);
        // Around a corner, every triangle is as near as the last but for rounding.
        if (foot.squared_distance > best.squared_distance * 1.001f) {
            break;
        }
        best = foot;
        came_from = foot.triangle;
    }
    return best;
}

float scrim_triangle_pierce(Wide from, Wide to, Wide a, Wide b, Wide c) {
    Wide normal = wide_cross(b - a, c - a);
    float before = wide_dot(normal, from - a), after = wide_dot(normal, to - a);
    if ((before > 0) == (after > 0)) {
        return -1;
    }
    Wide corners[3] = {a - from, b - from, c - from};
    for (int edge = 0; edge < 3; edge++) {
        // An edge's two triangles find exact opposites here, so no line slips between them.
        float turn = wide_dot(to - from, wide_cross(corners[edge], corners[(edge + 1) % 3]));
        if (after > 0 ? turn < 0 : turn > 0) {
            return -1;
        }
    }
    return before / (before - after);
}
