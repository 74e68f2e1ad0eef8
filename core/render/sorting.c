// The order in which a scene's items are drawn.
//
// After the pre-pass no hidden pixel is shaded, so solid things go in the order that changes
// least from one to the next: by shader, material and mesh. Each of those is ranked by the first
// draw that has it. So the order, which settles ties in depth, holds still while values change.
#include "scene.h"

#include <stdlib.h>

enum { BY_SHADER, BY_MATERIAL, BY_MESH, RANKS };

typedef struct Key {
    int group, queue;
    float nearness; ///< Of a blended thing.
    int ranks[RANKS];
    int index;
} Key;

/// In a table of the first item that has each digest.
typedef struct First {
    uint64_t digest;
    int number; ///< One more than the item's index, or 0 for an empty place.
} First;

// MToon's order: solid things, blended ones that hide what is behind them, and the rest.
static int drawing_group(const ScrimMaterial *material) {
    if (material->alpha_mode != SCRIM_ALPHA_BLEND) {
        return 0;
    }
    return material->hiding == SCRIM_HIDES_EVERYWHERE ? 1 : 2;
}

static int first_with(First *table, size_t size, uint64_t digest, int index) {
    size_t place = digest & (size - 1);
    while (table[place].number && table[place].digest != digest) {
        place = (place + 1) & (size - 1);
    }
    if (!table[place].number) {
        table[place] = (First){digest, index + 1};
    }
    return table[place].number - 1;
}

static Key make_key(const ScrimScene *scene, int index, First *table, size_t size) {
    const ScrimItem *item = &scene->items.items[index];
    const ScrimMaterial *material = &item->draw->material;
    Key key = {.group = drawing_group(material), .queue = material->queue, .index = index};
    if (scrim_item_is_blended(item)) {
        key.nearness = -scrim_vec3_length(scrim_bounds_centre(item->bounds));
        return key;
    }
    // An actor's own lighting and a set's instances have other shaders. The sides that are drawn
    // change the pipeline.
    uint64_t pipeline = (uint64_t)(item->draw->lighting + 1) << 3 | (item->batch != NULL) << 2 |
                        material->double_sided << 1 | item->is_mirrored;
    const uint64_t parts[RANKS] = {scrim_hash_integer(item->switches.material, pipeline),
                                   item->look, item->draw->mesh->id};
    uint64_t digest = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        digest = scrim_hash_integer(digest, parts[rank]);
        key.ranks[rank] = first_with(table, size, digest, index);
    }
    // What is cut out goes last. It may lie on a whole surface, and has its own depth shader.
    key.ranks[BY_SHADER] += material->alpha_mode == SCRIM_ALPHA_MASK ? scene->items.count : 0;
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->group != b->group) {
        return a->group - b->group;
    }
    if (a->queue != b->queue) {
        return a->queue < b->queue ? -1 : 1;
    }
    if (a->nearness != b->nearness) {
        return a->nearness < b->nearness ? -1 : 1;
    }
    for (int rank = 0; rank < RANKS; rank++) {
        if (a->ranks[rank] != b->ranks[rank]) {
            return a->ranks[rank] - b->ranks[rank];
        }
    }
    return a->index - b->index;
}

// Moves each item once, by following the cycles of the new order.
static void rearrange(ScrimItem *items, Key *keys, int count) {
    for (int start = 0; start < count; start++) {
        if (keys[start].index == start) {
            continue;
        }
        ScrimItem held = items[start];
        int place = start;
        while (keys[place].index != start) {
            int source = keys[place].index;
            items[place] = items[source];
            keys[place].index = place;
            place = source;
        }
        items[place] = held;
        keys[place].index = place;
    }
}

bool scrim_scene_sort(ScrimScene *scene) {
    int count = scene->items.count;
    size_t size = 1;
    while (size < (RANKS + 1) * (size_t)count) {
        size *= 2;
    }
    Key *keys = scrim_allocate(count, sizeof *keys);
    First *table = scrim_allocate(size, sizeof *table);
    bool has_memory = keys && table;
    if (has_memory) {
        for (int index = 0; index < count; index++) {
            keys[index] = make_key(scene, index, table, size);
        }
        qsort(keys, count, sizeof *keys, compare_keys);
        rearrange(scene->items.items, keys, count);
    }
    scrim_free(keys);
    scrim_free(table);
    return has_memory;
}
