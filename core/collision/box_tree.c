#include "broad/tree.h"

#include <scrim/collision/box_tree.h>

#include <string.h>

/// The same tree, in an arena.
static const Tree *keep_tree(const Tree *tree, ScrimArena *arena) {
    size_t size = (size_t)tree->nodes.count * sizeof(Node);
    Tree *kept = SCRIM_NEW(arena, Tree, 1);
    char *bytes = SCRIM_NEW(arena, char, size + alignof(Node));
    if (!kept || !bytes) {
        return NULL;
    }
    kept->kernels = tree->kernels;
    kept->nodes.count = tree->nodes.count;
    kept->nodes.items = memcpy(bytes + -(uintptr_t)bytes % alignof(Node), tree->nodes.items, size);
    return kept;
}

const ScrimBoxTree *scrim_box_tree_create(const ScrimBounds *boxes, int count, ScrimArena *arena,
                                          ScrimError *error) {
    Entry *entries = scrim_allocate((size_t)count, sizeof *entries);
    if (!entries) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    int entry_count = 0;
    for (int index = 0; index < count; index++) {
        if (!scrim_bounds_is_empty(boxes[index])) {
            entries[entry_count++] = (Entry){boxes[index], ~index};
        }
    }
    Tree tree;
    const Tree *kept = NULL;
    if (scrim_tree_create(&tree, error) &&
        !(scrim_tree_rebuild(&tree, entries, entry_count) && (kept = keep_tree(&tree, arena)))) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    scrim_tree_free(&tree);
    scrim_free(entries);
    return kept;
}

void scrim_box_tree_cast(const ScrimBoxTree *tree, ScrimVec3 from, ScrimVec3 direction, float limit,
                         ScrimBoxVisitor *visit, void *context) {
    Probe probe = {.centre = {from.x, from.y, from.z},
                   .direction = {direction.x, direction.y, direction.z},
                   .limit = limit};
    tree->kernels->cast(tree->nodes.items, &probe, visit, context);
}
