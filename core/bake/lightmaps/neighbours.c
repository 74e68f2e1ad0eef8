// Which triangles touch, on a mesh and on a plane.
#include "lightmaps/unwrap.h"

#include <stdlib.h>
#include <string.h>

/// Normals that differ by more than 18 degrees make a crease.
static const float SMOOTH = 0.95f;

/// Files repeat a vertex wherever any attribute changes, so edges are matched by position.
typedef struct Edge {
    int32_t ends[2][3];
    int corner;
    bool is_reversed;
} Edge;

static int compare_edges(const void *first, const void *second) {
    const Edge *a = first, *b = second;
    int order = memcmp(a->ends, b->ends, sizeof a->ends);
    return order ? order : a->corner - b->corner;
}

static Edge describe_edge(const ScrimMesh *mesh, int corner) {
    float size = scrim_vec3_distance(mesh->bounds.low, mesh->bounds.high);
    int32_t ends[2][3];
    for (int end = 0; end < 2; end++) {
        ScrimVec3 point = mesh->positions[mesh->indices[end ? scrim_next_corner(corner) : corner]];
        point = scrim_vec3_scale(scrim_vec3_subtract(point, mesh->bounds.low),
                                 1e5f / scrim_max(size, 1e-12f));
        ends[end][0] = (int32_t)lrintf(point.x);
        ends[end][1] = (int32_t)lrintf(point.y);
        ends[end][2] = (int32_t)lrintf(point.z);
    }
    Edge edge = {.corner = corner, .is_reversed = memcmp(ends[0], ends[1], sizeof ends[0]) > 0};
    memcpy(edge.ends[0], ends[edge.is_reversed], sizeof ends[0]);
    memcpy(edge.ends[1], ends[!edge.is_reversed], sizeof ends[0]);
    return edge;
}

static bool normals_agree(const ScrimMesh *mesh, int corner, int other) {
    return scrim_vec3_dot(mesh->normals[mesh->indices[corner]],
                          mesh->normals[mesh->indices[other]]) > SMOOTH;
}

static bool is_smooth(const ScrimMesh *mesh, const Edge *a, const Edge *b) {
    return a->is_reversed != b->is_reversed &&
           normals_agree(mesh, a->corner, scrim_next_corner(b->corner)) &&
           normals_agree(mesh, b->corner, scrim_next_corner(a->corner));
}

const int *scrim_smooth_neighbours(const ScrimMesh *mesh, ScrimArena *arena) {
    enum { MOST_AT_AN_EDGE = 8 };
    int count = mesh->index_count;
    Edge *edges = SCRIM_NEW(arena, Edge, count);
    int *neighbours = SCRIM_NEW(arena, int, count);
    if (!edges || !neighbours) {
        return NULL;
    }
    for (int corner = 0; corner < count; corner++) {
        edges[corner] = describe_edge(mesh, corner);
        neighbours[corner] = -1;
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    for (const Edge *a = edges; a < edges + count; a++) {
        for (const Edge *b = a + 1; b < edges + count && b - a < MOST_AT_AN_EDGE &&
                                    memcmp(a->ends, b->ends, sizeof a->ends) == 0;
             b++) {
            if (neighbours[a->corner] < 0 && neighbours[b->corner] < 0 && is_smooth(mesh, a, b)) {
                neighbours[a->corner] = b->corner;
                neighbours[b->corner] = a->corner;
            }
        }
    }
    return neighbours;
}

/// The least and the greatest of its corners, along an axis.
static ScrimVec2 extent(const ScrimFlatTriangle *triangle, ScrimVec2 axis) {
    ScrimVec2 range = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 3; corner++) {
        float along = triangle->corners[corner].x * axis.x + triangle->corners[corner].y * axis.y;
        range = (ScrimVec2){scrim_min(range.x, along), scrim_max(range.y, along)};
    }
    return range;
}

static const ScrimVec2 RIGHT = {1, 0};

static int compare_left_ends(const void *first, const void *second) {
    float a = extent(first, RIGHT).x, b = extent(second, RIGHT).x;
    return (a > b) - (a < b);
}

static bool has_parting_edge(const ScrimFlatTriangle *a, const ScrimFlatTriangle *b) {
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec2 from = a->corners[corner], to = a->corners[scrim_next_corner(corner)];
        ScrimVec2 axis = {to.y - from.y, from.x - to.x};
        ScrimVec2 own = extent(a, axis), other = extent(b, axis);
        float shared = scrim_min(own.y, other.y) - scrim_max(own.x, other.x);
        if (shared <= 1e-3f * (axis.x * axis.x + axis.y * axis.y)) {
            return true;
        }
    }
    return false;
}

bool scrim_flat_triangles_overlap(ScrimFlatTriangle *triangles, int count) {
    qsort(triangles, (size_t)count, sizeof *triangles, compare_left_ends);
    for (const ScrimFlatTriangle *a = triangles; a < triangles + count; a++) {
        float right = extent(a, RIGHT).y;
        for (const ScrimFlatTriangle *b = a + 1;
             b < triangles + count && extent(b, RIGHT).x < right; b++) {
            if (!has_parting_edge(a, b) && !has_parting_edge(b, a)) {
                return true;
            }
        }
    }
    return false;
}
