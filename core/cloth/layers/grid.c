// The spatial hash of a sheet's quads.
#include "layers/layer.h"

#include <string.h>

enum { ENTRIES_PER_QUAD = 12, MOST_CELLS_ACROSS = 1000 };
/// A cell's size, over the mean size of the quads' boxes.
static const float CELL_SIZE = 1.0f;

typedef struct Cell {
    int x, y, z;
} Cell;

bool scrim_grid_create(Grid *grid, int quad_count) {
    unsigned buckets = 1;
    while (buckets < 2u * (unsigned)quad_count) {
        buckets *= 2;
    }
    grid->bucket_mask = buckets - 1;
    grid->boxes = scrim_allocate(quad_count, sizeof *grid->boxes);
    grid->firsts = scrim_allocate(buckets, sizeof *grid->firsts);
    grid->entries = scrim_allocate(quad_count, ENTRIES_PER_QUAD * sizeof *grid->entries);
    grid->middles = scrim_allocate(quad_count, sizeof *grid->middles);
    return grid->boxes && grid->middles && grid->firsts && grid->entries;
}

/// The point is within the grid's bounds.
static Cell cell_at(const Grid *grid, Wide point) {
    Wide at = (point - grid->bounds.low) * grid->cells_per_metre;
    return (Cell){(int)at[0], (int)at[1], (int)at[2]};
}

static unsigned bucket_of(const Grid *grid, int x, int y, int z) {
    return ((unsigned)x * 73856093u + (unsigned)y * 19349663u + (unsigned)z) & grid->bucket_mask;
}

static int64_t count_cells(Cell low, Cell high) {
    return (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1);
}

static float longest_side(Box box) {
    Wide size = box.high - box.low;
    return scrim_max(size[0], scrim_max(size[1], size[2]));
}

static Box box_of_quad(const Layer *layer, int quad, float reach) {
    const Triangle *halves = &layer->triangles[(size_t)2 * quad];
    const Node *a = &layer->nodes[halves[0].corners[0]], *b = &layer->nodes[halves[0].corners[1]];
    const Node *c = &layer->nodes[halves[0].corners[2]], *d = &layer->nodes[halves[1].corners[2]];
    Box box =
        box_merge(box_between(a->position, b->position), box_between(c->position, d->position));
    Wide travel = (b->ahead - b->position) * (float)layer->substep_count;
    return box_grow(box_merge(box, (Box){box.low + travel, box.high + travel}), reach);
}

static Middle middle_of_quad(const Layer *layer, int quad) {
    const int *corners = layer->triangles[(size_t)2 * quad].corners;
    const Node *a = &layer->nodes[corners[0]], *c = &layer->nodes[corners[2]];
    return (Middle){(a->position + c->position) * 0.5f, (a->normal + c->normal) * 0.5f};
}

/// Fails if the cells are so small that the entries run out.
static bool enter_quads(Grid *grid, int quad_count) {
    memset(grid->firsts, NONE, (grid->bucket_mask + 1) * sizeof *grid->firsts);
    int count = 0;
    for (int quad = 0; quad < quad_count; quad++) {
        Cell low = cell_at(grid, grid->boxes[quad].low);
        Cell high = cell_at(grid, grid->boxes[quad].high);
        if (count + count_cells(low, high) > (int64_t)quad_count * ENTRIES_PER_QUAD) {
            return false;
        }
        for (int x = low.x; x <= high.x; x++) {
            for (int y = low.y; y <= high.y; y++) {
                for (int z = low.z; z <= high.z; z++) {
                    int *first = &grid->firsts[bucket_of(grid, x, y, z)];
                    grid->entries[count] = (GridEntry){quad, *first};
                    *first = count++;
                }
            }
        }
    }
    return true;
}

void scrim_grid_fill(Layer *layer, float reach) {
    Grid *grid = &layer->grid;
    int quad_count = layer->triangle_count / 2;
    Box bounds = box_empty();
    float total = 0;
    for (int quad = 0; quad < quad_count; quad++) {
        Box box = grid->boxes[quad] = box_of_quad(layer, quad, reach);
        bounds = box_merge(bounds, box);
        grid->middles[quad] = middle_of_quad(layer, quad);
        total += longest_side(box);
    }
    grid->bounds = bounds;
    float size = scrim_max(CELL_SIZE * total / (float)quad_count,
                           longest_side(bounds) / MOST_CELLS_ACROSS + 1e-20f);
    grid->cells_per_metre = 1 / size;
    while (!enter_quads(grid, quad_count)) {
        grid->cells_per_metre /= 2;
    }
}

int scrim_grid_find(const Layer *layer, Wide point, float lift) {
    const Grid *grid = &layer->grid;
    if (!boxes_overlap(grid->bounds, (Box){point, point})) {
        return NONE;
    }
    Cell cell = cell_at(grid, point);
    int nearest = NONE;
    float least = INFINITY;
    for (int entry = grid->firsts[bucket_of(grid, cell.x, cell.y, cell.z)]; entry != NONE;
         entry = grid->entries[entry].next) {
        int quad = grid->entries[entry].quad;
        Wide way = point - grid->middles[quad].position - grid->middles[quad].normal * lift;
        float squared = wide_dot(way, way);
        nearest = squared < least ? quad : nearest;
        least = scrim_min(squared, least);
    }
    // It may be from another cell that shares the bucket, but then it is no worse than any here.
    return nearest == NONE ? NONE : 2 * nearest;
}

typedef struct Cast {
    Wide from, to;
    Box box;
    int triangle;
    float along;
} Cast;

static void cast_at_quad(const Layer *layer, int quad, Cast *cast) {
    if (!boxes_overlap(layer->grid.boxes[quad], cast->box)) {
        return;
    }
    for (int triangle = 2 * quad; triangle < 2 * quad + 2; triangle++) {
        const int *corners = layer->triangles[triangle].corners;
        float along = scrim_triangle_pierce(cast->from, cast->to, layer->nodes[corners[0]].position,
                                            layer->nodes[corners[1]].position,
                                            layer->nodes[corners[2]].position);
        if (along > cast->along) {
            cast->along = along;
            cast->triangle = triangle;
        }
    }
}

static void cast_in_cells(const Layer *layer, Cell low, Cell high, Cast *cast) {
    const Grid *grid = &layer->grid;
    for (int x = low.x; x <= high.x; x++) {
        for (int y = low.y; y <= high.y; y++) {
            for (int z = low.z; z <= high.z; z++) {
                for (int entry = grid->firsts[bucket_of(grid, x, y, z)]; entry != NONE;
                     entry = grid->entries[entry].next) {
                    cast_at_quad(layer, grid->entries[entry].quad, cast);
                }
            }
        }
    }
}

int scrim_grid_cast(const Layer *layer, Wide from, Wide to) {
    const Grid *grid = &layer->grid;
    Cast cast = {from, to, box_between(from, to), NONE, -1};
    if (!boxes_overlap(cast.box, grid->bounds)) {
        return NONE;
    }
    Cell low = cell_at(grid, wide_max(cast.box.low, grid->bounds.low));
    Cell high = cell_at(grid, wide_min(cast.box.high, grid->bounds.high));
    int quad_count = layer->triangle_count / 2;
    if (count_cells(low, high) < quad_count) {
        cast_in_cells(layer, low, high, &cast);
        return cast.triangle;
    }
    for (int quad = 0; quad < quad_count; quad++) {
        cast_at_quad(layer, quad, &cast);
    }
    return cast.triangle;
}
