// The tree's invariants under edits.
#include "broad/tree.h"
#include "specimen.h"

enum { ITEMS = 1500, GROUPS = 5 };

typedef enum Layout { SCATTERED, SORTED, PILED, NESTED, IDENTICAL } Layout;

typedef struct Garden {
    Tree tree;
    Maker maker;
    ScrimBounds bounds[ITEMS];
    bool is_held[ITEMS];
    int roots[GROUPS + 1], counts[GROUPS + 1]; ///< Group 0 is the tree itself.
    int seen_nodes, seen_items;
    double area;
} Garden;

static int group_of(int item) {
    return item < 20 * GROUPS ? 1 + item % GROUPS : 0;
}

static void check_node(Garden *garden, int number, int root, int depth) {
    const Tree *tree = &garden->tree;
    const Node *node = &tree->nodes.items[number];
    root = node->is_root ? number : root;
    garden->seen_nodes++;
    require(depth < 16 && node->count <= TREE_WIDTH && (node->count >= 2 || node->is_root));
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        Entry entry = scrim_node_entry(node, slot);
        if (slot >= node->count) {
            require(scrim_bounds_is_empty(entry.bounds));
        } else if (entry.child < 0) {
            int item = ~entry.child;
            garden->seen_items++;
            require(garden->is_held[item] && garden->roots[group_of(item)] == root);
            require(tree->places.items[item] == number * TREE_WIDTH + slot);
            require(scrim_bounds_hold(entry.bounds, garden->bounds[item]));
        } else {
            const Node *child = &tree->nodes.items[entry.child];
            require(child->place == number * TREE_WIDTH + slot);
            require(scrim_bounds_hold(entry.bounds, scrim_node_bounds(child)));
            require(child->is_root || scrim_bounds_hold(scrim_node_bounds(child), entry.bounds));
            garden->area += scrim_bounds_area(entry.bounds);
            check_node(garden, entry.child, root, depth + 1);
        }
    }
}

/// Gives the sum of the nodes' areas.
static double check_tree(Garden *garden) {
    const Tree *tree = &garden->tree;
    garden->area = garden->seen_nodes = garden->seen_items = 0;
    check_node(garden, TREE_ROOT, TREE_ROOT, 0);
    for (int node = tree->spare; node != NOWHERE; node = tree->nodes.items[node].place) {
        garden->seen_nodes++;
    }
    for (int group = 0; group <= GROUPS; group++) {
        garden->seen_items -= garden->counts[group];
    }
    require(garden->seen_nodes == tree->nodes.count && garden->seen_items == 0);
    return garden->area;
}

static ScrimBounds bounds_in(Layout layout, int item, Maker *maker) {
    float spread = layout == SCATTERED ? (group_of(item) ? 2 : 30) : layout == PILED ? 0.5f : 0;
    ScrimVec3 low = random_vector(maker, spread);
    float side = layout == NESTED ? 1 + item : 1;
    low.x += layout == SORTED ? item : 0;
    return (ScrimBounds){low, scrim_vec3_add(low, scrim_vec3(side, side, side))};
}

static void edit(Garden *garden, int item, Layout layout) {
    int group = group_of(item);
    ScrimBounds bounds = garden->bounds[item] = bounds_in(layout, item, &garden->maker);
    if (!garden->is_held[item]) {
        if (garden->counts[group]++ == 0 && group > 0) {
            garden->roots[group] = scrim_tree_add_group(&garden->tree);
        }
        scrim_tree_insert(&garden->tree, garden->roots[group], item, bounds);
        garden->is_held[item] = true;
    } else if (random_below(&garden->maker, 3) > 0) {
        scrim_tree_move(&garden->tree, garden->roots[group], item, bounds);
    } else {
        scrim_tree_remove(&garden->tree, garden->roots[group], item);
        garden->is_held[item] = false;
        garden->counts[group]--;
    }
}

static void tend(Layout layout, int edits) {
    static Garden garden;
    static Entry entries[ITEMS];
    garden = (Garden){.maker = {.seed = 3, .size = 1}};
    require(scrim_tree_create(&garden.tree, &(ScrimError){0}));
    require(scrim_tree_reserve(&garden.tree, ITEMS, GROUPS));
    for (int step = 0; step < ITEMS + edits; step++) {
        edit(&garden, step < ITEMS ? step : random_below(&garden.maker, ITEMS), layout);
        if (step % 37 == 0) {
            check_tree(&garden);
        }
    }
    double edited = check_tree(&garden);
    require(scrim_tree_rebuild(&garden.tree, entries, 0));
    // Rotations are what mend the poor tree that sorted insertion leaves.
    bool is_mended = layout == SCATTERED || (layout == SORTED && edits > 0);
    assert_at_most(edited / check_tree(&garden), is_mended ? 1.5 : 2.2);
    for (int item = 0; item < ITEMS; item++) {
        while (garden.is_held[item]) {
            edit(&garden, item, layout);
        }
    }
    assert_near(check_tree(&garden), 0, 0);
    scrim_tree_free(&garden.tree);
}

TEST(edits_keep_the_tree_whole_and_near_a_rebuilt_one) {
    for (Layout layout = SCATTERED; layout <= IDENTICAL; layout++) {
        tend(layout, 0);
        tend(layout, 10000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_keep_the_tree_whole_and_near_a_rebuilt_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
