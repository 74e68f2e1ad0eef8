/// A bounding volume hierarchy with up to eight entries in a node, which one AVX2 instruction tests
/// at once. It is edited in that form, so it is always ready for a query.
#ifndef SCRIM_COLLISION_TREE_H
#define SCRIM_COLLISION_TREE_H

#include <scrim/base.h>

#include <stdalign.h>

enum { TREE_WIDTH = 8, TREE_ROOT = 0, NOWHERE = -1 };

typedef struct Node {
    /// The low and the high side of each entry along each axis. An unused slot's are infinite and
    /// the wrong way round, so that nothing meets them.
    alignas(SCRIM_ALIGNMENT) float sides[2][3][TREE_WIDTH];
    int children[TREE_WIDTH]; ///< A node's number, or the complement (~) of an item's.
    int count;
    int place;    ///< Its parent times TREE_WIDTH plus its slot there, or NOWHERE.
    bool is_root; ///< Of the tree or of a group. Edits around a group treat it as one item.
} Node;

typedef struct Entry {
    ScrimBounds bounds;
    int child;
} Entry;

/// A box that moves from its centre along `direction`, by multiples of that up to `limit`.
typedef struct Probe {
    ScrimDouble3 centre, half, direction;
    double limit;
} Probe;

/// Gives the new limit, which may be lower; or a negative one to stop.
typedef double Visitor(void *context, int item);

/// Each visits every item whose bounds the probe meets, and maybe some that it nearly does.
typedef struct TreeKernels {
    /// Visits near items before far ones, roughly.
    void (*cast)(const Node *nodes, const Probe *probe, Visitor *visit, void *context);
    /// For a probe that does not move.
    void (*overlap)(const Node *nodes, const Probe *probe, Visitor *visit, void *context);
} TreeKernels;

extern const TreeKernels scrim_tree_kernels_scalar, scrim_tree_kernels_avx2;

typedef struct ScrimTree {
    const TreeKernels *kernels;
    SCRIM_ARRAY(Node) nodes;
    SCRIM_ARRAY(int) places; ///< Of each item, as a node's `place`. Only its capacity is used.
    int spare;               ///< The first unused node, whose `place` is the next; or NOWHERE.
} Tree;

static inline void scrim_tree_visit(const Tree *tree, const Probe *probe, Visitor *visit,
                                    void *context) {
    (probe->limit > 0 ? tree->kernels->cast : tree->kernels->overlap)(tree->nodes.items, probe,
                                                                      visit, context);
}

static inline Entry scrim_node_entry(const Node *node, int slot) {
    const float(*low)[TREE_WIDTH] = node->sides[0], (*high)[TREE_WIDTH] = node->sides[1];
    return (Entry){
        {{low[0][slot], low[1][slot], low[2][slot]}, {high[0][slot], high[1][slot], high[2][slot]}},
        node->children[slot]};
}

/// Half of the surface, to which the chance that a ray meets the box is proportional.
static inline float scrim_bounds_area(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static inline bool scrim_bounds_hold(ScrimBounds outer, ScrimBounds inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y &&
           outer.high.z >= inner.high.z;
}

/// Twice the centre, along one axis.
static inline float scrim_bounds_middle(ScrimBounds bounds, int axis) {
    ScrimVec3 sum = scrim_vec3_add(bounds.low, bounds.high);
    return axis == 0 ? sum.x : axis == 1 ? sum.y : sum.z;
}

// edit.c

/// Makes an empty tree. Free it even if this fails.
bool scrim_tree_create(Tree *tree, ScrimError *error);
void scrim_tree_free(Tree *tree);

/// Makes room for any arrangement of this many items and groups, so that no edit can then fail.
bool scrim_tree_reserve(Tree *tree, int item_count, int group_count);

/// An empty node, or NOWHERE if memory has run out.
int scrim_tree_take_node(Tree *tree);
void scrim_tree_give_node(Tree *tree, int node);
void scrim_tree_clear_node(Tree *tree, int node);
void scrim_tree_append(Tree *tree, int node, Entry entry);
ScrimBounds scrim_node_bounds(const Node *node);

/// The root of a new group, which enters the tree with its first item and is given back with its
/// last.
int scrim_tree_add_group(Tree *tree);
/// `root` is TREE_ROOT or a group's.
void scrim_tree_insert(Tree *tree, int root, int item, ScrimBounds bounds);
void scrim_tree_move(Tree *tree, int root, int item, ScrimBounds bounds);
void scrim_tree_remove(Tree *tree, int root, int item);

// build.c

/// Builds the tree again from the top, from what it holds and these new entries. Groups stay as
/// they are. `entries` must have room for all, and is overwritten. It can fail only where
/// scrim_tree_reserve has not made room.
bool scrim_tree_rebuild(Tree *tree, Entry *entries, int new_count);

#endif
