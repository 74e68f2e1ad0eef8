// Points and lines against a sheet's triangles.
#include "layers/layer.h"

enum { MOST_STEPS = 12 };

/// The nearest place on one triangle.
typedef struct Closest {
    float weights[3];
    float squared_distance;
    int edge; ///< The corner that faces the edge on which it lies, or NONE.
} Closest;

static void try_edge(const ScrimVec3 corners[3], int edge, ScrimVec3 point, Closest *best) {
    int from = (edge + 1) % 3, to = (edge + 2) % 3;
    ScrimVec3 span = scrim_vec3_subtract(corners[to], corners[from]);
    ScrimVec3 way = scrim_vec3_subtract(point, corners[from]);
    float along = scrim_vec3_dot(way, span) / (scrim_vec3_dot(span, span) + 1e-30f);
    along = scrim_clamp(along, 0, 1);
    way = scrim_vec3_add_scaled(way, span, -along);
    float squared = scrim_vec3_dot(way, way);
    if (best->edge == NONE || squared < best->squared_distance) {
        *best = (Closest){.squared_distance = squared, .edge = edge};
        best->weights[from] = 1 - along;
        best->weights[to] = along;
    }
}

static Closest find_closest(const Layer *layer, int triangle, ScrimVec3 point) {
    const int *nodes = layer->triangles[triangle].corners;
    ScrimVec3 corners[3] = {layer->nodes[nodes[0]].position, layer->nodes[nodes[1]].position,
                            layer->nodes[nodes[2]].position};
    ScrimVec3 u = scrim_vec3_subtract(corners[1], corners[0]);
    ScrimVec3 v = scrim_vec3_subtract(corners[2], corners[0]);
    ScrimVec3 way = scrim_vec3_subtract(point, corners[0]);
    float uu = scrim_vec3_dot(u, u), uv = scrim_vec3_dot(u, v), vv = scrim_vec3_dot(v, v);
    float wu = scrim_vec3_dot(way, u), wv = scrim_vec3_dot(way, v), area = uu * vv - uv * uv;
    // A triangle with no area has only its edges.
    float weights[3] = {-1, -1, -1};
    if (area > 1e-6f * uu * vv + 1e-30f) {
        float inverse = 1 / area;
        weights[1] = (vv * wu - uv * wv) * inverse;
        weights[2] = (uu * wv - uv * wu) * inverse;
        weights[0] = 1 - weights[1] - weights[2];
    }
    Closest closest = {{weights[0], weights[1], weights[2]}, 0, NONE};
    for (int edge = 0; edge < 3; edge++) {
        if (!(weights[edge] >= 0)) {
            try_edge(corners, edge, point, &closest);
        }
    }
    if (closest.edge == NONE) {
        way = scrim_vec3_add_scaled(scrim_vec3_add_scaled(way, u, -weights[1]), v, -weights[2]);
        closest.squared_distance = scrim_vec3_dot(way, way);
    }
    return closest;
}

/// The edge by which to go on. At a corner there are two, and it takes one that leads somewhere
/// new.
static int way_on(const Triangle *triangle, const Closest *closest, int came_from, bool *on_rim) {
    int way = NONE;
    for (int edge = 0; closest->edge != NONE && edge < 3; edge++) {
        int beyond = triangle->beyond[edge];
        if (closest->weights[edge] == 0) {
            *on_rim |= beyond == NONE;
            if (beyond != NONE && beyond != came_from && (way == NONE || edge == closest->edge)) {
                way = beyond;
            }
        }
    }
    return way;
}

Foot scrim_layer_walk(const Layer *layer, int triangle, ScrimVec3 point) {
    Foot foot = {.triangle = triangle, .weights = {1, 0, 0}};
    float least = INFINITY;
    for (int step = 0, came_from = NONE; step < MOST_STEPS && triangle != NONE; step++) {
        Closest closest = find_closest(layer, triangle, point);
        // Around a corner, every triangle is as near as the last but for rounding.
        if (!(closest.squared_distance <= least * 1.0001f)) {
            break;
        }
        foot.on_rim &= closest.squared_distance >= least * 0.9999f;
        least = closest.squared_distance;
        foot = (Foot){
            triangle, {closest.weights[0], closest.weights[1], closest.weights[2]}, foot.on_rim};
        triangle = way_on(&layer->triangles[triangle], &closest, came_from, &foot.on_rim);
        came_from = foot.triangle;
    }
    return foot;
}

float scrim_triangle_pierce(ScrimVec3 from, ScrimVec3 to, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    ScrimVec3 normal = scrim_vec3_cross(scrim_vec3_subtract(b, a), scrim_vec3_subtract(c, a));
    float before = scrim_vec3_dot(normal, scrim_vec3_subtract(from, a));
    float after = scrim_vec3_dot(normal, scrim_vec3_subtract(to, a));
    if ((before > 0) == (after > 0)) {
        return -1;
    }
    ScrimVec3 way = scrim_vec3_subtract(to, from);
    ScrimVec3 corners[3] = {scrim_vec3_subtract(a, from), scrim_vec3_subtract(b, from),
                            scrim_vec3_subtract(c, from)};
    for (int edge = 0; edge < 3; edge++) {
        // Swapping an edge's ends negates this exactly, so no line slips between two triangles.
        float turn = scrim_vec3_dot(way, scrim_vec3_cross(corners[edge], corners[(edge + 1) % 3]));
        if (after > 0 ? turn < 0 : turn > 0) {
            return -1;
        }
    }
    return before / (before - after);
}
