// Preparing a mesh for queries.
#include "geometry.h"

#include "narrow/narrow.h"

#include <scrim/collision/box_tree.h>

ScrimGeometry scrim_geometry_cloud(const ScrimVec3 *points, int point_count) {
    ScrimGeometry cloud = {.point_count = point_count, .points = points};
    cloud.bounds = scrim_bounds_empty();
    for (int index = 0; index < point_count; index++) {
        // A NaN would drop out of the bounds, where scrim_solid_check looks.
        bool is_usable = is_within(widen(points[index]), SCRIM_COLLISION_RANGE);
        cloud.bounds = scrim_bounds_include(cloud.bounds,
                                            is_usable ? points[index] : scrim_vec3(INFINITY, 0, 0));
    }
    return cloud;
}

bool scrim_geometry_check_points(const ScrimVec3 *points, int count, int most, ScrimError *error) {
    if (count < 1 || count > most) {
        return SCRIM_FAIL(error, count < 1 ? SCRIM_ERROR_VALUE : SCRIM_ERROR_LIMIT,
                          "it has %d points, and may have from 1 to %d", count, most);
    }
    for (int index = 0; index < count; index++) {
        if (!is_within(widen(points[index]), SCRIM_COLLISION_RANGE)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "point %d is not finite, or is past %g m",
                              index + 1, SCRIM_COLLISION_RANGE);
        }
    }
    return true;
}

/// The points that have been kept, and a hash table of their numbers plus 1.
typedef struct Welder {
    ScrimVec3 *points;
    int count;
    int *table;
    uint64_t mask;
} Welder;

static int weld(Welder *welder, ScrimVec3 point) {
    // Adding zero turns -0 into 0.
    point = scrim_vec3_add(point, scrim_vec3(0, 0, 0));
    for (uint64_t index = scrim_hash_bytes(0, &point, sizeof point);; index++) {
        int *number = &welder->table[index & welder->mask];
        if (*number == 0) {
            welder->points[welder->count++] = point;
            *number = welder->count;
        }
        ScrimVec3 kept = welder->points[*number - 1];
        if (kept.x == point.x && kept.y == point.y && kept.z == point.z) {
            return *number - 1;
        }
    }
}

/// A model repeats a point wherever its normal or its texture has a seam.
static bool weld_all(ScrimGeometry *geometry, const ScrimVec3 *points, int point_count,
                     const ScrimTriangle *given, ScrimArena *arena, ScrimArena *scratch) {
    Welder welder = {.points = SCRIM_NEW(scratch, ScrimVec3, (size_t)point_count), .mask = 1};
    while (welder.mask < 2 * (uint64_t)point_count) {
        welder.mask = 2 * welder.mask + 1;
    }
    welder.table = SCRIM_NEW(scratch, int, welder.mask + 1);
    int triangle_count = geometry->triangle_count;
    ScrimTriangle *triangles = SCRIM_NEW(arena, ScrimTriangle, (size_t)triangle_count);
    if (!welder.points || !welder.table || !triangles) {
        return false;
    }
    for (int index = 0; index < 3 * triangle_count; index++) {
        triangles[index / 3].corners[index % 3] =
            weld(&welder, points[given[index / 3].corners[index % 3]]);
    }
    for (int index = 0; triangle_count == 0 && index < point_count; index++) {
        weld(&welder, points[index]);
    }
    const ScrimVec3 *kept =
        scrim_arena_copy(arena, welder.points, (size_t)welder.count, sizeof *kept);
    *geometry = scrim_geometry_cloud(kept, kept ? welder.count : 0);
    geometry->triangle_count = triangle_count;
    geometry->triangles = triangles;
    return kept != NULL;
}

/// Each edge adds its hash when it runs upward and takes it away when it runs down. The sum is zero
/// for a closed mesh, and for an open one with a chance of 1 in 2^64.
static bool is_closed(const ScrimGeometry *geometry) {
    uint64_t sum = 0;
    for (int index = 0; index < 3 * geometry->triangle_count; index++) {
        const int *corners = geometry->triangles[index / 3].corners;
        int from = corners[index % 3], to = corners[(index + 1) % 3];
        sum += scrim_hash_integer(scrim_hash_integer(0, from), to);
        sum -= scrim_hash_integer(scrim_hash_integer(0, to), from);
    }
    return sum == 0;
}

static bool plant_tree(ScrimGeometry *geometry, ScrimArena *arena, ScrimArena *scratch,
                       ScrimError *error) {
    ScrimBounds *boxes = SCRIM_NEW(scratch, ScrimBounds, (size_t)geometry->triangle_count);
    if (!boxes) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < geometry->triangle_count; index++) {
        boxes[index] = scrim_bounds_empty();
        for (int corner = 0; corner < 3; corner++) {
            ScrimVec3 point = geometry->points[geometry->triangles[index].corners[corner]];
            boxes[index] = scrim_bounds_include(boxes[index], point);
        }
    }
    geometry->tree = scrim_box_tree_create(boxes, geometry->triangle_count, arena, error);
    return geometry->tree != NULL;
}

const ScrimGeometry *scrim_geometry_assemble(const ScrimVec3 *points, int point_count,
                                             const ScrimTriangle *triangles, int triangle_count,
                                             ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    ScrimGeometry geometry = {.triangle_count = triangle_count};
    bool is_made = (weld_all(&geometry, points, point_count, triangles, arena, &scratch) ||
                    SCRIM_FAIL_MEMORY(error)) &&
                   plant_tree(&geometry, arena, &scratch, error);
    scrim_arena_free(&scratch);
    if (!is_made) {
        return NULL;
    }
    geometry.is_closed = is_closed(&geometry);
    const ScrimGeometry *kept = scrim_arena_copy(arena, &geometry, 1, sizeof geometry);
    return kept || SCRIM_FAIL_MEMORY(error) ? kept : NULL;
}

static bool check_triangles(const ScrimTriangle *triangles, int count, int point_count,
                            ScrimError *error) {
    if (count < 1 || count > SCRIM_MESH_MAX_TRIANGLES) {
        return SCRIM_FAIL(error, count < 1 ? SCRIM_ERROR_VALUE : SCRIM_ERROR_LIMIT,
                          "it has %d triangles, and may have from 1 to %d", count,
                          SCRIM_MESH_MAX_TRIANGLES);
    }
    for (int index = 0; index < 3 * count; index++) {
        int corner = triangles[index / 3].corners[index % 3];
        if (corner < 0 || corner >= point_count) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "triangle %d uses point %ld, but they count from 1 to %d",
                              index / 3 + 1, (long)corner + 1, point_count);
        }
    }
    return true;
}

const ScrimGeometry *scrim_geometry_mesh(const ScrimVec3 *points, int point_count,
                                         const ScrimTriangle *triangles, int triangle_count,
                                         ScrimArena *arena, ScrimError *error) {
    if (!scrim_geometry_check_points(points, point_count, 3 * SCRIM_MESH_MAX_TRIANGLES, error) ||
        !check_triangles(triangles, triangle_count, point_count, error)) {
        return NULL;
    }
    return scrim_geometry_assemble(points, point_count, triangles, triangle_count, arena, error);
}
