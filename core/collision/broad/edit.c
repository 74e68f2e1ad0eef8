// Changing a tree one item at a time. Each choice follows the surface area heuristic: the cost of a
// tree is the sum of its nodes' areas.
#include "tree.h"

/// A split leaves at least this many entries on each side.
enum { SMALLEST_HALF = 3, ROTATED_LEVELS = 2, MOST_DETOURS = 24 };

/// One more entry in a node costs this share of its area.
#define STAYING_COST 0.1f
/// An entry always goes down if that widens a child by no more than this share of the node's area.
/// Otherwise boxes in a pile would all stay at the top, and each split there would add a level.
#define SNUG 0.02f
/// A rotation that moves a subtree down counts its area this many times.
#define SINKING_COST 1.5f
/// A group's bounds are fattened by this share of their largest side.
#define GROUP_MARGIN 0.1f

static const TreeKernels *const KERNELS[SCRIM_ISA_COUNT] = {
    [SCRIM_ISA_SCALAR] = &scrim_tree_kernels_scalar,
#ifdef __x86_64__
    [SCRIM_ISA_AVX2] = &scrim_tree_kernels_avx2,
#endif
};

bool scrim_tree_create(Tree *tree, ScrimError *error) {
    ScrimIsa isa;
    *tree = (Tree){.spare = NOWHERE};
    if (!scrim_isa_choose(&isa, error)) {
        return false;
    }
    tree->kernels = KERNELS[isa];
    return scrim_tree_add_group(tree) == TREE_ROOT || SCRIM_FAIL_MEMORY(error);
}

void scrim_tree_free(Tree *tree) {
    scrim_free(tree->nodes.items);
    scrim_free(tree->places.items);
}

bool scrim_tree_reserve(Tree *tree, int item_count, int group_count) {
    // Every node but a root has two entries or more, and a split of a root takes two nodes at once.
    return SCRIM_RESERVE(tree->nodes, item_count + group_count + 3) &&
           SCRIM_RESERVE(tree->places, item_count);
}

static void set_bounds(Node *node, int slot, ScrimBounds bounds) {
    const float sides[2][3] = {{bounds.low.x, bounds.low.y, bounds.low.z},
                               {bounds.high.x, bounds.high.y, bounds.high.z}};
    for (int axis = 0; axis < 3; axis++) {
        node->sides[0][axis][slot] = sides[0][axis];
        node->sides[1][axis][slot] = sides[1][axis];
    }
}

void scrim_tree_clear_node(Tree *tree, int node) {
    tree->nodes.items[node].count = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        set_bounds(&tree->nodes.items[node], slot, scrim_bounds_empty());
    }
}

int scrim_tree_take_node(Tree *tree) {
    int node = tree->spare;
    if (node != NOWHERE) {
        tree->spare = tree->nodes.items[node].place;
    } else if (SCRIM_RESERVE(tree->nodes, tree->nodes.count + 1)) {
        node = tree->nodes.count++;
    } else {
        return NOWHERE;
    }
    tree->nodes.items[node].place = NOWHERE;
    tree->nodes.items[node].is_root = false;
    scrim_tree_clear_node(tree, node);
    return node;
}

void scrim_tree_give_node(Tree *tree, int node) {
    tree->nodes.items[node].place = tree->spare;
    tree->spare = node;
}

int scrim_tree_add_group(Tree *tree) {
    int root = scrim_tree_take_node(tree);
    if (root != NOWHERE) {
        tree->nodes.items[root].is_root = true;
    }
    return root;
}

static void put(Tree *tree, int place, Entry entry) {
    Node *node = &tree->nodes.items[place / TREE_WIDTH];
    set_bounds(node, place % TREE_WIDTH, entry.bounds);
    node->children[place % TREE_WIDTH] = entry.child;
    if (entry.child >= 0) {
        tree->nodes.items[entry.child].place = place;
    } else if (tree->places.items) {
        tree->places.items[~entry.child] = place;
    }
}

static Entry entry_at(const Tree *tree, int place) {
    return scrim_node_entry(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH);
}

void scrim_tree_append(Tree *tree, int node, Entry entry) {
    put(tree, node * TREE_WIDTH + tree->nodes.items[node].count++, entry);
}

static void vacate(Tree *tree, int place) {
    Node *node = &tree->nodes.items[place / TREE_WIDTH];
    int last = --node->count;
    if (place % TREE_WIDTH != last) {
        put(tree, place, scrim_node_entry(node, last));
    }
    set_bounds(node, last, scrim_bounds_empty());
}

ScrimBounds scrim_node_bounds(const Node *node) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int slot = 0; slot < node->count; slot++) {
        bounds = scrim_bounds_merge(bounds, scrim_node_entry(node, slot).bounds);
    }
    return bounds;
}

static Entry entry_of(const Tree *tree, int node) {
    return (Entry){scrim_node_bounds(&tree->nodes.items[node]), node};
}

/// Whether edits may go into this child.
static bool is_open(const Tree *tree, int child) {
    return child >= 0 && !tree->nodes.items[child].is_root;
}

static float growth(ScrimBounds bounds, ScrimBounds added) {
    return scrim_bounds_area(scrim_bounds_merge(bounds, added)) - scrim_bounds_area(bounds);
}

/// Makes the bounds above a node exact again, as far up as they change.
static void refit(Tree *tree, int node) {
    while (!tree->nodes.items[node].is_root) {
        int place = tree->nodes.items[node].place;
        ScrimBounds old = entry_at(tree, place).bounds, now = entry_of(tree, node).bounds;
        if (scrim_bounds_hold(old, now) && scrim_bounds_hold(now, old)) {
            return;
        }
        node = place / TREE_WIDTH;
        set_bounds(&tree->nodes.items[node], place % TREE_WIDTH, now);
    }
}

/// The slot whose entry widens the node the most. `rest` gets the bounds of the others.
static int find_outlier(const Node *node, ScrimBounds *rest) {
    ScrimBounds after[TREE_WIDTH], before = scrim_bounds_empty();
    after[node->count - 1] = scrim_bounds_empty();
    for (int slot = node->count - 1; slot > 0; slot--) {
        after[slot - 1] = scrim_bounds_merge(after[slot], scrim_node_entry(node, slot).bounds);
    }
    int outlier = 0;
    *rest = after[0];
    for (int slot = 1; slot < node->count; slot++) {
        before = scrim_bounds_merge(before, scrim_node_entry(node, slot - 1).bounds);
        ScrimBounds others = scrim_bounds_merge(before, after[slot]);
        if (scrim_bounds_area(others) < scrim_bounds_area(*rest)) {
            outlier = slot;
            *rest = others;
        }
    }
    return outlier;
}

/// A rotation: the node's outlier changes places with a sibling of the node, or moves into one,
/// whichever saves the most area. The parent's bounds stay as they are.
static void rotate(Tree *tree, int number) {
    const Node *node = &tree->nodes.items[number];
    int first_sibling = node->place / TREE_WIDTH * TREE_WIDTH;
    int sibling_count = tree->nodes.items[node->place / TREE_WIDTH].count, best = NOWHERE;
    ScrimBounds rest;
    int from = number * TREE_WIDTH + find_outlier(node, &rest);
    Entry outlier = entry_at(tree, from);
    float least = 0.99f * scrim_bounds_area(entry_at(tree, node->place).bounds);
    bool moves_in = false;
    for (int place = first_sibling; place < first_sibling + sibling_count; place++) {
        Entry sibling = entry_at(tree, place);
        // Sinking a subtree for a small gain, again and again, would make a chain of nested boxes.
        float swapped = scrim_bounds_area(scrim_bounds_merge(rest, sibling.bounds)) *
                        (is_open(tree, sibling.child) ? SINKING_COST : 1);
        float moved = scrim_bounds_area(rest) + growth(sibling.bounds, outlier.bounds);
        bool may_move = place != node->place && moved < least && node->count > 2 &&
                        is_open(tree, sibling.child) &&
                        tree->nodes.items[sibling.child].count < TREE_WIDTH;
        if (may_move || swapped < least) {
            moves_in = may_move && moved <= swapped;
            least = moves_in ? moved : swapped;
            best = place;
        }
    }
    if (best == NOWHERE) {
        return;
    }
    Entry sibling = entry_at(tree, best);
    if (moves_in) {
        vacate(tree, from);
        scrim_tree_append(tree, sibling.child, outlier);
        put(tree, best, entry_of(tree, sibling.child));
    } else {
        put(tree, from, sibling);
        put(tree, best, outlier);
    }
    put(tree, node->place, entry_of(tree, number));
}

static void settle(Tree *tree, int node) {
    refit(tree, node);
    for (int level = 0; level < ROTATED_LEVELS && !tree->nodes.items[node].is_root; level++) {
        rotate(tree, node);
        node = tree->nodes.items[node].place / TREE_WIDTH;
    }
}

static void sort_along(Entry *entries, int axis) {
    for (int sorted = 1; sorted <= TREE_WIDTH; sorted++) {
        Entry entry = entries[sorted];
        float middle = scrim_bounds_middle(entry.bounds, axis);
        int index = sorted;
        for (; index > 0 && scrim_bounds_middle(entries[index - 1].bounds, axis) > middle;
             index--) {
            entries[index] = entries[index - 1];
        }
        entries[index] = entry;
    }
}

/// Orders one entry more than a node holds, and gives how many go in the first half.
static int choose_split(Entry *entries) {
    enum { COUNT = TREE_WIDTH + 1 };
    float least = INFINITY;
    int best_axis = 0, best_count = COUNT / 2;
    for (int axis = 0; axis < 3; axis++) {
        sort_along(entries, axis);
        float costs[COUNT + 1] = {0};
        ScrimBounds first = scrim_bounds_empty(), second = scrim_bounds_empty();
        for (int count = 1; count <= COUNT - SMALLEST_HALF; count++) {
            first = scrim_bounds_merge(first, entries[count - 1].bounds);
            second = scrim_bounds_merge(second, entries[COUNT - count].bounds);
            costs[count] += scrim_bounds_area(first) * count;
            costs[COUNT - count] += scrim_bounds_area(second) * count;
        }
        for (int count = SMALLEST_HALF; count <= COUNT - SMALLEST_HALF; count++) {
            if (costs[count] < least) {
                least = costs[count];
                best_axis = axis;
                best_count = count;
            }
        }
    }
    sort_along(entries, best_axis);
    return best_count;
}

/// A full node splits, and its parent takes the second half. A root takes both halves itself.
static void add_to(Tree *tree, int node, Entry entry) {
    while (tree->nodes.items[node].count == TREE_WIDTH) {
        Entry entries[TREE_WIDTH + 1] = {[TREE_WIDTH] = entry};
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            entries[slot] = entry_at(tree, node * TREE_WIDTH + slot);
        }
        int first_count = choose_split(entries), second = scrim_tree_take_node(tree);
        int first = tree->nodes.items[node].is_root ? scrim_tree_take_node(tree) : node;
        scrim_tree_clear_node(tree, node);
        for (int index = 0; index <= TREE_WIDTH; index++) {
            scrim_tree_append(tree, index < first_count ? first : second, entries[index]);
        }
        if (first == node) {
            put(tree, tree->nodes.items[node].place, entry_of(tree, node));
            node = tree->nodes.items[node].place / TREE_WIDTH;
        } else {
            scrim_tree_append(tree, node, entry_of(tree, first));
        }
        entry = entry_of(tree, second);
    }
    scrim_tree_append(tree, node, entry);
    settle(tree, node);
}

/// The node that is best for a new entry so far, and the area that putting it there would add.
typedef struct Choice {
    int node;
    float cost;
    int detours;
} Choice;

static int cheapest_slot(const float *costs) {
    int best = 0;
    for (int slot = 1; slot < TREE_WIDTH; slot++) {
        best = costs[slot] < costs[best] ? slot : best;
    }
    return best;
}

/// Branch and bound: tries the children that would grow least first, until none can beat the
/// choice. `spent` is the growth of the nodes down to this one.
static void choose_node(const Tree *tree, int number, ScrimBounds bounds, float spent,
                        Choice *choice) {
    const Node *node = &tree->nodes.items[number];
    ScrimBounds whole = bounds;
    float growths[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        Entry entry = scrim_node_entry(node, slot);
        whole = scrim_bounds_merge(whole, entry.bounds);
        bool may_enter = slot < node->count && is_open(tree, entry.child);
        growths[slot] = may_enter ? growth(entry.bounds, bounds) : INFINITY;
    }
    int slot = cheapest_slot(growths);
    float area = scrim_bounds_area(whole), staying = spent + STAYING_COST * area;
    if (growths[slot] > SNUG * area && staying < choice->cost) {
        choice->node = number;
        choice->cost = staying;
    }
    while (spent + growths[slot] < choice->cost) {
        choose_node(tree, node->children[slot], bounds, spent + growths[slot], choice);
        growths[slot] = INFINITY;
        slot = cheapest_slot(growths);
        if (++choice->detours > MOST_DETOURS) {
            return;
        }
    }
}

static void insert_entry(Tree *tree, int node, Entry entry) {
    Choice choice = {node, INFINITY, 0};
    choose_node(tree, node, entry.bounds, 0, &choice);
    add_to(tree, choice.node, entry);
}

static void remove_entry(Tree *tree, int place) {
    int number = place / TREE_WIDTH;
    const Node *node = &tree->nodes.items[number];
    vacate(tree, place);
    if (node->count == 1 && !node->is_root) {
        int own_place = node->place;
        put(tree, own_place, scrim_node_entry(node, 0));
        scrim_tree_give_node(tree, number);
        number = own_place / TREE_WIDTH;
    }
    settle(tree, number);
}

/// Keeps a group's own entry in the tree around its items.
static void place_group(Tree *tree, int root) {
    const Node *node = &tree->nodes.items[root];
    if (root == TREE_ROOT) {
        return;
    }
    ScrimBounds bounds = scrim_node_bounds(node);
    if (node->place != NOWHERE) {
        if (node->count > 0 && scrim_bounds_hold(entry_at(tree, node->place).bounds, bounds)) {
            return;
        }
        remove_entry(tree, node->place);
    }
    if (node->count == 0) {
        scrim_tree_give_node(tree, root);
        return;
    }
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    float margin = GROUP_MARGIN * scrim_max(size.x, scrim_max(size.y, size.z));
    ScrimVec3 reach = {margin, margin, margin};
    bounds =
        (ScrimBounds){scrim_vec3_subtract(bounds.low, reach), scrim_vec3_add(bounds.high, reach)};
    insert_entry(tree, TREE_ROOT, (Entry){bounds, root});
}

void scrim_tree_insert(Tree *tree, int root, int item, ScrimBounds bounds) {
    insert_entry(tree, root, (Entry){bounds, ~item});
    place_group(tree, root);
}

void scrim_tree_move(Tree *tree, int root, int item, ScrimBounds bounds) {
    int place = tree->places.items[item], number = place / TREE_WIDTH;
    const Node *node = &tree->nodes.items[number];
    // Within its node's bounds no other node would suit it much better.
    if (!node->is_root && scrim_bounds_hold(entry_at(tree, node->place).bounds, bounds)) {
        put(tree, place, (Entry){bounds, ~item});
        settle(tree, number);
        return;
    }
    remove_entry(tree, place);
    scrim_tree_insert(tree, root, item, bounds);
}

void scrim_tree_remove(Tree *tree, int root, int item) {
    remove_entry(tree, tree->places.items[item]);
    place_group(tree, root);
}
