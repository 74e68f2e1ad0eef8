// Makes a surface: orders its triangles into patches, and finds their neighbours.
#include "surfaces/mesh.h"

#include <stdlib.h>

/// A triangle that is thinner than this share of its length has no normal to trust.
static const float LEAST_THICKNESS = 1e-5f;
/// A patch is at most this many times as long as its longest triangle.
static const float MOST_SPREAD = 3.5f;
/// A point with more triangles than this, such as a cone's tip, is not searched for neighbours.
enum { MOST_FAN = 256 };

typedef struct Ranked {
    uint64_t key;
    int triangle;
} Ranked;

static ScrimBounds bounds_of(const ScrimGeometry *geometry, const int *corners) {
    const ScrimVec3 *points = geometry->points;
    return scrim_bounds_include(bounds_between(points[corners[0]], points[corners[1]]),
                                points[corners[2]]);
}

static bool has_area(const ScrimGeometry *geometry, const int *corners) {
    const ScrimVec3 *points = geometry->points;
    float shrink = 1 / longest_side(bounds_of(geometry, corners));
    ScrimVec3 first = scrim_vec3_subtract(points[corners[1]], points[corners[0]]);
    ScrimVec3 second = scrim_vec3_subtract(points[corners[2]], points[corners[0]]);
    return scrim_vec3_length(scrim_vec3_cross(scrim_vec3_scale(first, shrink),
                                              scrim_vec3_scale(second, shrink))) > LEAST_THICKNESS;
}

/// Its place along Morton's curve, which keeps most neighbours together.
static uint64_t morton_key(const ScrimGeometry *geometry, const int *corners) {
    enum { BITS = 20 };
    ScrimVec3 offset = scrim_vec3_subtract(scrim_bounds_centre(bounds_of(geometry, corners)),
                                           geometry->bounds.low);
    float size = longest_side(geometry->bounds), offsets[] = {offset.x, offset.y, offset.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)(scrim_clamp(offsets[axis] / size, 0, 1) * ((1 << BITS) - 1));
        for (int bit = 0; bit < BITS; bit++) {
            key |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return key;
}

static int compare_ranks(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->triangle - b->triangle;
}

static bool take_triangles(ScrimClothSurface *surface, const bool *hidden, ScrimArena *scratch) {
    const ScrimGeometry *geometry = surface->geometry;
    Ranked *ranks = SCRIM_NEW(scratch, Ranked, geometry->triangle_count);
    surface->facets = SCRIM_NEW(&surface->arena, Facet, geometry->triangle_count);
    if (!ranks || !surface->facets) {
        return false;
    }
    for (int triangle = 0; triangle < geometry->triangle_count; triangle++) {
        const int *corners = geometry->triangles[triangle].corners;
        if (!hidden[triangle] && has_area(geometry, corners)) {
            ranks[surface->facet_count++] = (Ranked){morton_key(geometry, corners), triangle};
        }
    }
    qsort(ranks, surface->facet_count, sizeof *ranks, compare_ranks);
    for (int index = 0; index < 3 * surface->facet_count; index++) {
        surface->facets[index / 3].corners[index % 3] =
            geometry->triangles[ranks[index / 3].triangle].corners[index % 3];
    }
    return true;
}

/// How many triangles the patch that starts at this one takes.
static int patch_length(const ScrimClothSurface *surface, int first) {
    ScrimBounds all = scrim_bounds_empty();
    float longest = 0;
    int count = 0;
    for (; count < PATCH_SIZE && first + count < surface->facet_count; count++) {
        ScrimBounds own = bounds_of(surface->geometry, surface->facets[first + count].corners);
        all = scrim_bounds_merge(all, own);
        longest = scrim_max(longest, longest_side(own));
        if (longest_side(all) > MOST_SPREAD * longest) {
            break;
        }
    }
    return count;
}

static bool make_patches(ScrimClothSurface *surface) {
    for (int first = 0; first < surface->facet_count; first += patch_length(surface, first)) {
        surface->patch_count++;
    }
    Hash *hash = &surface->hash;
    for (hash->bucket_count = 1; hash->bucket_count < 2 * (uint32_t)surface->patch_count;) {
        hash->bucket_count *= 2;
    }
    surface->patches = SCRIM_NEW(&surface->arena, Patch, surface->patch_count);
    hash->entries = SCRIM_NEW(&surface->arena, HashEntry, surface->patch_count);
    hash->starts = SCRIM_NEW(&surface->arena, int, hash->bucket_count + 1);
    for (int index = 0, first = 0; surface->patches && index < surface->patch_count; index++) {
        surface->patches[index].first = first;
        first += surface->patches[index].count = patch_length(surface, first);
    }
    return surface->patches && hash->entries && hash->starts;
}

static bool make_fans(ScrimClothSurface *surface) {
    int point_count = surface->geometry->point_count, corner_count = 3 * surface->facet_count;
    int *starts = surface->fan_starts = SCRIM_NEW(&surface->arena, int, point_count + 1);
    surface->fans = SCRIM_NEW(&surface->arena, int, corner_count);
    if (!starts || !surface->fans) {
        return false;
    }
    for (int index = 0; index < corner_count; index++) {
        starts[surface->facets[index / 3].corners[index % 3]]++;
    }
    for (int point = 0; point < point_count; point++) {
        starts[point + 1] += starts[point];
    }
    for (int index = corner_count - 1; index >= 0; index--) {
        surface->fans[--starts[surface->facets[index / 3].corners[index % 3]]] = index / 3;
    }
    return true;
}

static bool has_edge(const Facet *facet, int from, int to) {
    const int *corners = facet->corners;
    return (corners[0] == from && corners[1] == to) || (corners[1] == from && corners[2] == to) ||
           (corners[2] == from && corners[0] == to);
}

static void join_edge(ScrimClothSurface *surface, Facet *facet, int edge) {
    int from = facet->corners[edge], to = facet->corners[next_corner(edge)];
    int third = facet->corners[next_corner(next_corner(edge))];
    const int *starts = surface->fan_starts;
    int hub = starts[from + 1] - starts[from] < starts[to + 1] - starts[to] ? from : to;
    int sharing = 0, neighbour = NO_TRIANGLE;
    for (int index = starts[hub]; index < starts[hub + 1] && index < starts[hub] + MOST_FAN;
         index++) {
        const Facet *other = &surface->facets[surface->fans[index]];
        bool opposes = has_edge(other, to, from);
        sharing += opposes || has_edge(other, from, to);
        if (opposes && has_edge(other, from, third)) {
            facet->is_two_sided = true;
        } else if (opposes) {
            neighbour = surface->fans[index];
        }
    }
    facet->neighbours[edge] = sharing == 2 ? neighbour : NO_TRIANGLE;
}

/// A closed mesh that faces inward, such as a room, has a volume below zero.
static bool is_solid(const ScrimGeometry *geometry) {
    ScrimVec3 middle = scrim_bounds_centre(geometry->bounds);
    double volume = 0;
    for (int triangle = 0; geometry->is_closed && triangle < geometry->triangle_count; triangle++) {
        const int *corners = geometry->triangles[triangle].corners;
        volume += scrim_basis_determinant(
            (ScrimBasis){scrim_vec3_subtract(geometry->points[corners[0]], middle),
                         scrim_vec3_subtract(geometry->points[corners[1]], middle),
                         scrim_vec3_subtract(geometry->points[corners[2]], middle)});
    }
    return volume > 0;
}

static bool make_posture(ScrimClothSurface *surface, Posture *posture) {
    posture->points = SCRIM_NEW(&surface->arena, ScrimVec3, surface->geometry->point_count);
    posture->normals = SCRIM_NEW(&surface->arena, ScrimVec3, surface->facet_count);
    return posture->points && posture->normals;
}

static bool build(ScrimClothSurface *surface, const ScrimVec3 *centre, ScrimArena *scratch,
                  ScrimError *error) {
    bool *hidden = SCRIM_NEW(scratch, bool, surface->geometry->triangle_count);
    if (!hidden) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (centre && !scrim_surface_find_hidden(surface->geometry, *centre, hidden, error)) {
        return false;
    }
    if (!take_triangles(surface, hidden, scratch) || !make_patches(surface) ||
        !make_fans(surface) || !make_posture(surface, &surface->from) ||
        !make_posture(surface, &surface->to)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < 3 * surface->facet_count; index++) {
        join_edge(surface, &surface->facets[index / 3], index % 3);
    }
    surface->is_solid = is_solid(surface->geometry);
    surface->is_absent = true;
    if (centre) {
        surface->centre = *centre;
        return scrim_surface_map_cube(surface) || SCRIM_FAIL_MEMORY(error);
    }
    return true;
}

ScrimClothSurface *scrim_cloth_surface_create(const ScrimGeometry *geometry,
                                              const ScrimVec3 *centre, ScrimError *error) {
    if (centre && !(scrim_vec3_length(*centre) <= SCRIM_COLLISION_RANGE)) {
        (void)SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a face's centre must be numbers within %g m",
                         SCRIM_COLLISION_RANGE);
        return NULL;
    }
    ScrimClothSurface *surface = scrim_allocate(1, sizeof *surface);
    if (!surface) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    surface->geometry = geometry;
    ScrimArena scratch = {0};
    bool is_built = build(surface, centre, &scratch, error);
    scrim_arena_free(&scratch);
    if (!is_built) {
        scrim_cloth_surface_destroy(surface);
        return NULL;
    }
    return surface;
}

void scrim_cloth_surface_destroy(ScrimClothSurface *surface) {
    if (surface) {
        scrim_arena_free(&surface->arena);
        scrim_free(surface);
    }
}
