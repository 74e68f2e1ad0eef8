// A spatial hash of a surface's patches. Each patch is in one cell: the one that holds its low
// corner, on the finest level whose cells are as wide as the patch. So a wall costs no more than a
// sliver, and the hash needs no more room in one pose than in another.
#include "surfaces/mesh.h"

#include <string.h>

/// The finest cells are this many times as wide as the typical patch.
static const float CELL_WIDTH = 2;
/// Along the whole surface. The coarsest cells are then half of it, and hold what is left.
static const float MOST_CELLS = 1 << 16;
/// Radians by which two triangles must differ to make a ridge.
static const float LEAST_FOLD = 0.002f;
/// Looking in a cell costs about as much as testing so many patches.
enum { CELL_COST = 3 };

typedef struct Cell {
    int x, y, z;
} Cell;

static inline ScrimBounds bounds_over(const ScrimVec3 *points, const int *corners) {
    return scrim_bounds_include(bounds_between(points[corners[0]], points[corners[1]]),
                                points[corners[2]]);
}

static void set_vector(Vectors *vectors, int index, ScrimVec3 vector) {
    vectors->x[index] = vector.x;
    vectors->y[index] = vector.y;
    vectors->z[index] = vector.z;
}

static void describe_planes(const ScrimClothSurface *surface, Patch *patch, int index) {
    const Posture *start = surface->bends ? &surface->from : &surface->to;
    int triangle = patch->first + index, folds = 0;
    const Facet *facet = &surface->facets[triangle];
    ScrimVec3 normal = start->normals[triangle];
    set_vector(&patch->normals, index, normal);
    patch->offsets[index] = scrim_vec3_dot(normal, start->points[facet->corners[0]]);
    for (int edge = 0; edge < 3; edge++) {
        int neighbour = facet->neighbours[edge];
        if (neighbour == NO_TRIANGLE || neighbour > triangle) {
            ScrimVec3 other =
                neighbour == NO_TRIANGLE ? scrim_vec3_scale(normal, -1) : start->normals[neighbour];
            set_vector(&patch->beyond[edge], index, other);
            folds |= (length_squared(scrim_vec3_subtract(normal, other)) > LEAST_FOLD * LEAST_FOLD)
                     << edge;
        }
    }
    patch->folds[index] = folds;
}

static void box_patch(const ScrimClothSurface *surface, Patch *patch) {
    ScrimBounds all = scrim_bounds_empty();
    for (int index = 0; index < patch->count; index++) {
        const int *corners = surface->facets[patch->first + index].corners;
        ScrimBounds box = bounds_over(surface->to.points, corners);
        if (surface->bends) {
            box = scrim_bounds_merge(box, bounds_over(surface->from.points, corners));
        }
        set_vector(&patch->low, index, box.low);
        set_vector(&patch->high, index, box.high);
        describe_planes(surface, patch, index);
        all = scrim_bounds_merge(all, box);
    }
    patch->bounds = all;
}

/// About the geometric mean of the patches' sizes, as a float's bits are about its logarithm.
static float typical_size(const ScrimClothSurface *surface) {
    uint64_t sum = 0;
    uint32_t bits;
    float size;
    for (int index = 0; index < surface->patch_count; index++) {
        size = fabsf(longest_side(surface->patches[index].bounds));
        memcpy(&bits, &size, sizeof bits);
        sum += bits;
    }
    bits = (uint32_t)(sum / (surface->patch_count > 0 ? surface->patch_count : 1));
    memcpy(&size, &bits, sizeof size);
    return size;
}

static int level_of(const Hash *hash, ScrimBounds bounds) {
    float size = longest_side(bounds);
    int level = 0;
    while (level < HASH_LEVELS - 1 && size * hash->levels[level].cells_per_unit > 1) {
        level++;
    }
    return level;
}

/// The point lies within the hash's bounds.
static Cell cell_of(const Hash *hash, int level, ScrimVec3 point) {
    ScrimVec3 cell = scrim_vec3_scale(scrim_vec3_subtract(point, hash->bounds.low),
                                      hash->levels[level].cells_per_unit);
    return (Cell){(int)cell.x, (int)cell.y, (int)cell.z};
}

/// Cells that follow each other along x have keys that do too, and so share a run of entries.
static uint32_t key_of(int level, Cell cell) {
    uint32_t row = ((uint32_t)cell.y * 0x9E3779B1u) ^ ((uint32_t)cell.z * 0x85EBCA77u);
    row += (uint32_t)level * 0xC2B2AE3Du;
    return (row ^ row >> 15) + (uint32_t)cell.x;
}

static uint32_t key_of_patch(const Hash *hash, const Patch *patch) {
    int level = level_of(hash, patch->bounds);
    return key_of(level, cell_of(hash, level, patch->bounds.low));
}

static void make_levels(ScrimClothSurface *surface) {
    Hash *hash = &surface->hash;
    float width =
        scrim_max(CELL_WIDTH * typical_size(surface), longest_side(hash->bounds) / MOST_CELLS);
    hash->level_count = 0;
    for (int level = 0; level < HASH_LEVELS; level++) {
        hash->levels[level] =
            (HashLevel){1 / scrim_max(width, 1e-20f), scrim_bounds_empty(), {0, 0, 0}};
        width *= 2;
    }
    for (int index = 0; index < surface->patch_count; index++) {
        ScrimBounds bounds = surface->patches[index].bounds;
        int number = level_of(hash, bounds);
        HashLevel *level = &hash->levels[number];
        hash->level_count = number < hash->level_count ? hash->level_count : number + 1;
        level->corners = scrim_bounds_include(level->corners, bounds.low);
        level->most_size =
            scrim_vec3_max(level->most_size, scrim_vec3_subtract(bounds.high, bounds.low));
    }
}

void scrim_surface_hash(ScrimClothSurface *surface) {
    Hash *hash = &surface->hash;
    hash->bounds = scrim_bounds_empty();
    for (int index = 0; index < surface->patch_count; index++) {
        box_patch(surface, &surface->patches[index]);
        hash->bounds = scrim_bounds_merge(hash->bounds, surface->patches[index].bounds);
    }
    make_levels(surface);
    uint32_t mask = hash->bucket_count - 1;
    memset(hash->starts, 0, (hash->bucket_count + 1) * sizeof *hash->starts);
    for (int index = 0; index < surface->patch_count; index++) {
        hash->starts[key_of_patch(hash, &surface->patches[index]) & mask]++;
    }
    for (uint32_t bucket = 0; bucket < hash->bucket_count; bucket++) {
        hash->starts[bucket + 1] += hash->starts[bucket];
    }
    for (int index = surface->patch_count - 1; index >= 0; index--) {
        const Patch *patch = &surface->patches[index];
        uint32_t key = key_of_patch(hash, patch);
        hash->entries[--hash->starts[key & mask]] = (HashEntry){patch->bounds, key, index};
    }
}

/// The cells of a level whose patches can overlap the box. There may be none.
static bool find_cells(const Hash *hash, int level, ScrimBounds box, Cell *first, Cell *last) {
    const HashLevel *own = &hash->levels[level];
    box.low = scrim_vec3_subtract(box.low, own->most_size);
    if (scrim_bounds_is_empty(own->corners) || !bounds_overlap(&box, &own->corners)) {
        return false;
    }
    *first = cell_of(hash, level, scrim_vec3_max(box.low, own->corners.low));
    *last = cell_of(hash, level, scrim_vec3_min(box.high, own->corners.high));
    return true;
}

typedef struct Visit {
    const ScrimClothSurface *surface;
    ScrimBounds box;
    PatchVisitor *visit;
    void *context;
} Visit;

/// Visits those of a run of entries whose keys are from `key` to `span` more.
static inline void visit_entries(const Visit *visit, int first, int end, uint32_t key,
                                 uint32_t span) {
    const HashEntry *entries = visit->surface->hash.entries;
    const ScrimBounds box = visit->box;
    for (int index = first; index < end; index++) {
        const HashEntry *entry = &entries[index];
        if (bounds_overlap(&entry->bounds, &box) && entry->key - key <= span) {
            visit->visit(visit->context, &visit->surface->patches[entry->patch]);
        }
    }
}

static void visit_row(const Visit *visit, uint32_t key, uint32_t span) {
    const Hash *hash = &visit->surface->hash;
    uint32_t first = key & (hash->bucket_count - 1), end = first + span + 1;
    if (end > hash->bucket_count) {
        visit_entries(visit, 0, hash->starts[end - hash->bucket_count], key, span);
        end = hash->bucket_count;
    }
    visit_entries(visit, hash->starts[first], hash->starts[end], key, span);
}

void scrim_surface_visit(const ScrimClothSurface *surface, ScrimBounds box, PatchVisitor *visit,
                         void *context) {
    const Hash *hash = &surface->hash;
    if (!bounds_overlap(&box, &hash->bounds)) {
        return;
    }
    Cell first[HASH_LEVELS], last[HASH_LEVELS];
    int levels[HASH_LEVELS], level_count = 0;
    int64_t cell_count = 0;
    for (int level = 0; level < hash->level_count; level++) {
        Cell *low = &first[level_count], *high = &last[level_count];
        if (find_cells(hash, level, box, low, high)) {
            levels[level_count++] = level;
            cell_count +=
                (int64_t)(high->x - low->x + 1) * (high->y - low->y + 1) * (high->z - low->z + 1);
        }
    }
    Visit asked = {surface, box, visit, context};
    if (cell_count * CELL_COST > surface->patch_count) {
        visit_entries(&asked, 0, surface->patch_count, 0, UINT32_MAX);
        return;
    }
    for (int index = 0; index < level_count; index++) {
        for (Cell cell = first[index]; cell.z <= last[index].z; cell.z++) {
            for (cell.y = first[index].y; cell.y <= last[index].y; cell.y++) {
                visit_row(&asked, key_of(levels[index], cell), (uint32_t)(last[index].x - cell.x));
            }
        }
    }
}
