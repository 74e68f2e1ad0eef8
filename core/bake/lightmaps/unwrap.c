// A chart grows from the largest triangle that is left, over those that face nearly the same way,
// and is projected along that way. One that overlaps itself is cut back until it does not.
#include "lightmaps/unwrap.h"

#include <stdlib.h>

/// Projection shrinks no triangle of a chart to less than this share of its area.
static const float LEAST_FACING = 0.7f;
/// Between the densest and the sparsest triangle of an author's island, by area.
static const float MOST_UNEVENNESS = 4;
/// It bounds the search for overlaps.
enum { MOST_TRIANGLES = 8192 };

typedef struct Seed {
    float area;
    int triangle;
} Seed;

typedef struct Cutter {
    const ScrimMesh *mesh;
    const int *neighbours;
    Seed *seeds;
    bool *is_taken, *is_unfit; ///< For each triangle. Unfit ones have had their island refused.
    ScrimFlatTriangle *flats, *spare;
    int *copies;  ///< The latest copy of each of the mesh's vertices.
    int *members; ///< The triangles of the chart that is being made.
    int member_count;
    ScrimChart *charts;
    int *triangles;
    uint32_t *sources, *indices;
    ScrimVec3 *places;
    int chart_count, vertex_count;
} Cutter;

static ScrimVec3 corner_position(const ScrimMesh *mesh, int corner) {
    return mesh->positions[mesh->indices[corner]];
}

static ScrimVec3 side_of(const ScrimMesh *mesh, int triangle, int corner) {
    return scrim_vec3_subtract(corner_position(mesh, 3 * triangle + corner),
                               corner_position(mesh, 3 * triangle));
}

/// Its normal, times twice its area.
static ScrimVec3 span_of(const ScrimMesh *mesh, int triangle) {
    return scrim_vec3_cross(side_of(mesh, triangle, 1), side_of(mesh, triangle, 2));
}

static int compare_seeds(const void *first, const void *second) {
    const Seed *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area ? 1 : -1) : a->triangle - b->triangle;
}

static bool shares_uv(const ScrimMesh *mesh, int corner, int other) {
    ScrimVec2 a = mesh->uvs[1][mesh->indices[corner]], b = mesh->uvs[1][mesh->indices[other]];
    return a.x == b.x && a.y == b.y;
}

/// With no `facing`, it follows an island of the author's.
static bool may_cross(const Cutter *cutter, int corner, const ScrimVec3 *facing) {
    int other = cutter->neighbours[corner];
    if (other < 0 || cutter->is_taken[other / 3]) {
        return false;
    }
    if (!facing) {
        return shares_uv(cutter->mesh, corner, scrim_next_corner(other)) &&
               shares_uv(cutter->mesh, other, scrim_next_corner(corner));
    }
    ScrimVec3 span = span_of(cutter->mesh, other / 3);
    return scrim_vec3_dot(span, *facing) >= LEAST_FACING * scrim_vec3_length(span);
}

static void take(Cutter *cutter, int triangle) {
    cutter->is_taken[triangle] = true;
    cutter->members[cutter->member_count++] = triangle;
}

static void grow(Cutter *cutter, int seed, const ScrimVec3 *facing) {
    take(cutter, seed);
    for (int next = 0; next < 3 * cutter->member_count && cutter->member_count < MOST_TRIANGLES;
         next++) {
        int corner = 3 * cutter->members[next / 3] + next % 3;
        if (may_cross(cutter, corner, facing)) {
            take(cutter, cutter->neighbours[corner] / 3);
        }
    }
}

static void cut_back(Cutter *cutter, int count) {
    while (cutter->member_count > count) {
        cutter->is_taken[cutter->members[--cutter->member_count]] = false;
    }
}

static bool overlaps(Cutter *cutter) {
    for (int member = 0; member < cutter->member_count; member++) {
        cutter->spare[member] = cutter->flats[member];
    }
    return scrim_flat_triangles_overlap(cutter->spare, cutter->member_count);
}

static float flat_span(const ScrimFlatTriangle *flat) {
    return scrim_flat_span(flat->corners[0], flat->corners[1], flat->corners[2]);
}

static bool adopt_island(Cutter *cutter, int seed) {
    const ScrimMesh *mesh = cutter->mesh;
    grow(cutter, seed, NULL);
    float least = INFINITY, most = 0, seed_area = scrim_vec3_length(span_of(mesh, seed));
    for (int member = 0; member < cutter->member_count; member++) {
        int triangle = cutter->members[member];
        for (int corner = 0; corner < 3; corner++) {
            cutter->flats[member].corners[corner] =
                mesh->uvs[1][mesh->indices[3 * triangle + corner]];
        }
        float area = scrim_vec3_length(span_of(mesh, triangle));
        if (area > 1e-4f * seed_area) {
            float density = fabsf(flat_span(&cutter->flats[member])) / area;
            least = scrim_min(least, density);
            most = scrim_max(most, density);
        }
    }
    if (least > 0 && isfinite(least) && most <= MOST_UNEVENNESS * least && !overlaps(cutter)) {
        return true;
    }
    for (int member = 0; member < cutter->member_count; member++) {
        cutter->is_unfit[cutter->members[member]] = true;
    }
    cut_back(cutter, 0);
    return false;
}

static void project_chart(Cutter *cutter, int seed) {
    const ScrimMesh *mesh = cutter->mesh;
    ScrimVec3 facing = scrim_vec3_normalize(span_of(mesh, seed), scrim_vec3(0, 1, 0));
    ScrimVec3 right = scrim_vec3_perpendicular(facing), up = scrim_vec3_cross(facing, right);
    grow(cutter, seed, &facing);
    for (int member = 0; member < cutter->member_count; member++) {
        for (int corner = 0; corner < 3; corner++) {
            ScrimVec3 offset =
                scrim_vec3_subtract(corner_position(mesh, 3 * cutter->members[member] + corner),
                                    corner_position(mesh, 3 * seed));
            cutter->flats[member].corners[corner] =
                (ScrimVec2){scrim_vec3_dot(offset, right), scrim_vec3_dot(offset, up)};
        }
    }
    while (overlaps(cutter)) {
        cut_back(cutter, cutter->member_count * 2 / 3);
    }
}

static ScrimVec3 turned(ScrimVec2 point, ScrimVec2 axis) {
    return scrim_vec3(point.x * axis.x + point.y * axis.y, point.y * axis.x - point.x * axis.y, 0);
}

static ScrimBounds bounds_along(const Cutter *cutter, ScrimVec2 axis) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int corner = 0; corner < 3 * cutter->member_count; corner++) {
        bounds = scrim_bounds_include(bounds,
                                      turned(cutter->flats[corner / 3].corners[corner % 3], axis));
    }
    return bounds;
}

/// The edge along which the chart's rectangle is smallest.
static ScrimVec2 best_axis(const Cutter *cutter) {
    enum { MOST_TRIES = 48 };
    ScrimVec2 best = {1, 0};
    float least = INFINITY;
    for (int corner = 0; corner < 3 * cutter->member_count && corner < MOST_TRIES; corner++) {
        const ScrimVec2 *ends = cutter->flats[corner / 3].corners;
        ScrimVec2 from = ends[corner % 3], to = ends[(corner + 1) % 3];
        ScrimVec3 way =
            scrim_vec3_normalize(scrim_vec3(to.x - from.x, to.y - from.y, 0), scrim_vec3(1, 0, 0));
        ScrimBounds bounds = bounds_along(cutter, (ScrimVec2){way.x, way.y});
        float area = (bounds.high.x - bounds.low.x) * (bounds.high.y - bounds.low.y);
        if (area < 0.999f * least) {
            least = area;
            best = (ScrimVec2){way.x, way.y};
        }
    }
    return best;
}

/// How far the surface runs for a whole step across and down the chart, going by one triangle.
static void measure_sides(const Cutter *cutter, int triangle, ScrimChart *chart) {
    const uint32_t *vertices = &cutter->indices[3 * (size_t)triangle];
    ScrimVec3 a = scrim_vec3_subtract(cutter->places[vertices[1]], cutter->places[vertices[0]]);
    ScrimVec3 b = scrim_vec3_subtract(cutter->places[vertices[2]], cutter->places[vertices[0]]);
    ScrimVec3 first = side_of(cutter->mesh, triangle, 1);
    ScrimVec3 second = side_of(cutter->mesh, triangle, 2);
    float span = a.x * b.y - a.y * b.x;
    if (fabsf(span) > 1e-12f) {
        chart->across =
            scrim_vec3_add_scaled(scrim_vec3_scale(first, b.y / span), second, -a.y / span);
        chart->down =
            scrim_vec3_add_scaled(scrim_vec3_scale(second, a.x / span), first, -b.x / span);
    }
}

static void finish_chart(Cutter *cutter) {
    ScrimVec2 axis = best_axis(cutter);
    ScrimBounds bounds = bounds_along(cutter, axis);
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    int first_vertex = cutter->vertex_count;
    for (int next = 0; next < 3 * cutter->member_count; next++) {
        int corner = 3 * cutter->members[next / 3] + next % 3;
        uint32_t source = cutter->mesh->indices[corner];
        if (cutter->copies[source] < first_vertex) {
            ScrimVec3 place = scrim_vec3_subtract(
                turned(cutter->flats[next / 3].corners[next % 3], axis), bounds.low);
            cutter->sources[cutter->vertex_count] = source;
            cutter->places[cutter->vertex_count] =
                scrim_vec3(size.x > 0 ? place.x / size.x : 0, size.y > 0 ? place.y / size.y : 0,
                           (float)cutter->chart_count);
            cutter->copies[source] = cutter->vertex_count++;
        }
        cutter->indices[corner] = (uint32_t)cutter->copies[source];
    }
    ScrimChart *chart = &cutter->charts[cutter->chart_count++];
    chart->first = (int)(cutter->members - cutter->triangles);
    chart->count = cutter->member_count;
    measure_sides(cutter, cutter->members[0], chart);
    cutter->members += cutter->member_count;
    cutter->member_count = 0;
}

static bool begin(Cutter *cutter, const ScrimMesh *mesh, ScrimArena *scratch) {
    int count = mesh->index_count / 3;
    *cutter = (Cutter){.mesh = mesh,
                       .neighbours = scrim_smooth_neighbours(mesh, scratch),
                       .seeds = SCRIM_NEW(scratch, Seed, count),
                       .is_taken = SCRIM_NEW(scratch, bool, count),
                       .is_unfit = SCRIM_NEW(scratch, bool, count),
                       .flats = SCRIM_NEW(scratch, ScrimFlatTriangle, count),
                       .spare = SCRIM_NEW(scratch, ScrimFlatTriangle, count),
                       .copies = SCRIM_NEW(scratch, int, mesh->vertex_count),
                       .charts = SCRIM_NEW(scratch, ScrimChart, count),
                       .triangles = SCRIM_NEW(scratch, int, count),
                       .sources = SCRIM_NEW(scratch, uint32_t, mesh->index_count),
                       .indices = SCRIM_NEW(scratch, uint32_t, mesh->index_count),
                       .places = SCRIM_NEW(scratch, ScrimVec3, mesh->index_count)};
    if (!cutter->neighbours || !cutter->seeds || !cutter->is_taken || !cutter->is_unfit ||
        !cutter->flats || !cutter->spare || !cutter->copies || !cutter->charts ||
        !cutter->triangles || !cutter->sources || !cutter->indices || !cutter->places) {
        return false;
    }
    cutter->members = cutter->triangles;
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        cutter->copies[vertex] = -1;
    }
    for (int triangle = 0; triangle < count; triangle++) {
        cutter->seeds[triangle] = (Seed){scrim_vec3_length(span_of(mesh, triangle)), triangle};
    }
    qsort(cutter->seeds, (size_t)count, sizeof *cutter->seeds, compare_seeds);
    return true;
}

static const bool *find_borders(const Cutter *cutter, ScrimArena *arena) {
    bool *is_border = SCRIM_NEW(arena, bool, cutter->mesh->index_count);
    for (int corner = 0; is_border && corner < cutter->mesh->index_count; corner++) {
        int other = cutter->neighbours[corner];
        is_border[corner] = other < 0 || cutter->places[cutter->indices[other]].z !=
                                             cutter->places[cutter->indices[corner]].z;
    }
    return is_border;
}

static bool keep(const Cutter *cutter, ScrimArena *arena, ScrimCharts *charts) {
    size_t vertices = (size_t)cutter->vertex_count, corners = (size_t)cutter->mesh->index_count;
    *charts = (ScrimCharts){
        .unwrap = {.source_count = cutter->mesh->vertex_count,
                   .vertex_count = cutter->vertex_count,
                   .index_count = cutter->mesh->index_count,
                   .chart_count = cutter->chart_count,
                   .sources = scrim_arena_copy(arena, cutter->sources, vertices, sizeof(uint32_t)),
                   .places = scrim_arena_copy(arena, cutter->places, vertices, sizeof(ScrimVec3)),
                   .indices = scrim_arena_copy(arena, cutter->indices, corners, sizeof(uint32_t))},
        .charts = scrim_arena_copy(arena, cutter->charts, (size_t)cutter->chart_count,
                                   sizeof(ScrimChart)),
        .triangles = scrim_arena_copy(arena, cutter->triangles, corners / 3, sizeof(int)),
        .is_border = find_borders(cutter, arena)};
    return charts->unwrap.sources && charts->unwrap.places && charts->unwrap.indices &&
           charts->charts && charts->triangles && charts->is_border;
}

bool scrim_unwrap(const ScrimMesh *mesh, ScrimArena *arena, ScrimCharts *charts) {
    ScrimArena scratch = {0};
    Cutter cutter;
    bool has_memory = begin(&cutter, mesh, &scratch);
    for (int next = 0; has_memory && next < mesh->index_count / 3; next++) {
        int seed = cutter.seeds[next].triangle;
        if (cutter.is_taken[seed]) {
            continue;
        }
        if (!mesh->uvs[1] || cutter.is_unfit[seed] || !adopt_island(&cutter, seed)) {
            project_chart(&cutter, seed);
        }
        finish_chart(&cutter);
    }
    has_memory = has_memory && keep(&cutter, arena, charts);
    scrim_arena_free(&scratch);
    return has_memory;
}
