/// Cuts a mesh into charts that lie flat without overlapping.
#ifndef SCRIM_BAKE_LIGHTMAPS_UNWRAP_H
#define SCRIM_BAKE_LIGHTMAPS_UNWRAP_H

#include <scrim/frame/lightmaps.h>
#include <scrim/model.h>

typedef struct ScrimChart {
    ScrimVec3 across, down; ///< Its two sides, in the mesh's space.
    int first, count;       ///< Among the sorted triangles.
} ScrimChart;

typedef struct ScrimCharts {
    ScrimUnwrap unwrap;
    const ScrimChart *charts;
    const int *triangles;  ///< Sorted by chart.
    const bool *is_border; ///< For each edge, from corner i to the next of its triangle.
} ScrimCharts;

/// Keeps each island of the mesh's second set of coordinates that is fit for a lightmap, and makes
/// charts of the rest. No chart crosses a crease. False if memory runs out.
bool scrim_unwrap(const ScrimMesh *mesh, ScrimArena *arena, ScrimCharts *charts);

/// For each edge, from corner i to the next of its triangle, the same edge of the triangle that
/// carries on smoothly past it; or -1. NULL if memory runs out.
const int *scrim_smooth_neighbours(const ScrimMesh *mesh, ScrimArena *arena);

typedef struct ScrimFlatTriangle {
    ScrimVec2 corners[3];
} ScrimFlatTriangle;

/// Whether any two share more than an edge. It reorders them.
bool scrim_flat_triangles_overlap(ScrimFlatTriangle *triangles, int count);

/// Twice the area, which is negative if they run clockwise.
static inline float scrim_flat_span(ScrimVec2 a, ScrimVec2 b, ScrimVec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline int scrim_next_corner(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

#endif
