// Building a tree from the top, by the surface area heuristic over bins.
#include "tree.h"

/// Below this depth ranges are halved by count, which bounds the recursion whatever the input.
enum { BIN_COUNT = 16, DEEPEST_BY_AREA = 32 };

typedef struct Range {
    Entry *entries;
    int count;
    ScrimBounds bounds;
} Range;

/// Sorts entries into bins by their middles along one axis.
typedef struct Binning {
    int axis;
    float start, scale;
} Binning;

static Range make_range(Entry *entries, int count) {
    Range range = {entries, count, scrim_bounds_empty()};
    for (int index = 0; index < count; index++) {
        range.bounds = scrim_bounds_merge(range.bounds, entries[index].bounds);
    }
    return range;
}

static Binning make_binning(Range range, int axis) {
    float low = INFINITY, high = -INFINITY;
    for (int index = 0; index < range.count; index++) {
        float middle = scrim_bounds_middle(range.entries[index].bounds, axis);
        low = scrim_min(low, middle);
        high = scrim_max(high, middle);
    }
    return (Binning){axis, low, high - low > 1e-30f ? 0.999f * BIN_COUNT / (high - low) : 0};
}

static int bin_of(Binning binning, ScrimBounds bounds) {
    return (int)((scrim_bounds_middle(bounds, binning.axis) - binning.start) * binning.scale);
}

/// The first bin of the second half, if a split along this axis costs less than `*least`; or 0.
static int find_cheaper_split(Range range, Binning binning, float *least) {
    ScrimBounds bins[BIN_COUNT], first = scrim_bounds_empty(), second = scrim_bounds_empty();
    int counts[BIN_COUNT] = {0}, best = 0;
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        bins[bin] = scrim_bounds_empty();
    }
    for (int index = 0; index < range.count; index++) {
        int bin = bin_of(binning, range.entries[index].bounds);
        bins[bin] = scrim_bounds_merge(bins[bin], range.entries[index].bounds);
        counts[bin]++;
    }
    float second_areas[BIN_COUNT];
    for (int bin = BIN_COUNT - 1; bin > 0; bin--) {
        second = scrim_bounds_merge(second, bins[bin]);
        second_areas[bin] = scrim_bounds_area(second);
    }
    for (int bin = 1, count = 0; bin < BIN_COUNT; bin++) {
        first = scrim_bounds_merge(first, bins[bin - 1]);
        count += counts[bin - 1];
        float cost = scrim_bounds_area(first) * count + second_areas[bin] * (range.count - count);
        if (count > 0 && count < range.count && cost < *least) {
            *least = cost;
            best = bin;
        }
    }
    return best;
}

/// Reorders the range, and gives how many entries are in its first half.
static int split(Range range, int depth) {
    Binning best = {0};
    int boundary = 0, first_count = 0;
    float least = INFINITY;
    for (int axis = 0; axis < 3 && depth < DEEPEST_BY_AREA; axis++) {
        Binning binning = make_binning(range, axis);
        int bin = find_cheaper_split(range, binning, &least);
        if (bin > 0) {
            best = binning;
            boundary = bin;
        }
    }
    for (int index = 0; boundary > 0 && index < range.count; index++) {
        Entry entry = range.entries[index];
        if (bin_of(best, entry.bounds) < boundary) {
            range.entries[index] = range.entries[first_count];
            range.entries[first_count++] = entry;
        }
    }
    return boundary > 0 ? first_count : range.count / 2;
}

/// The widest part that is worth splitting, or -1. One that would fill a node of its own is left
/// whole, unless all of it fits in this one.
static int choose_part(const Range *parts, int count) {
    int best = -1;
    for (int index = 0; index < count; index++) {
        int size = parts[index].count;
        if ((size > TREE_WIDTH || (size > 1 && count + size - 1 <= TREE_WIDTH)) &&
            (best < 0 ||
             scrim_bounds_area(parts[index].bounds) > scrim_bounds_area(parts[best].bounds))) {
            best = index;
        }
    }
    return best;
}

static bool fill(Tree *tree, int node, Range range, int depth) {
    if (range.count <= TREE_WIDTH) {
        for (int index = 0; index < range.count; index++) {
            scrim_tree_append(tree, node, range.entries[index]);
        }
        return true;
    }
    Range parts[TREE_WIDTH] = {0};
    parts[0] = range;
    int count = 1;
    for (int index; count < TREE_WIDTH && (index = choose_part(parts, count)) >= 0; count++) {
        Range whole = parts[index];
        int first_count = split(whole, depth);
        parts[index] = make_range(whole.entries, first_count);
        parts[count] = make_range(whole.entries + first_count, whole.count - first_count);
    }
    for (int index = 0; index < count; index++) {
        Entry entry = {parts[index].bounds, parts[index].entries[0].child};
        if (parts[index].count > 1 && ((entry.child = scrim_tree_take_node(tree)) == NOWHERE ||
                                       !fill(tree, entry.child, parts[index], depth + 1))) {
            return false;
        }
        scrim_tree_append(tree, node, entry);
    }
    return true;
}

/// Gives back the nodes below this one, and lists their items and groups. Gives the list's end.
static Entry *take_apart(Tree *tree, int number, Entry *entries) {
    const Node *node = &tree->nodes.items[number];
    for (int slot = node->count - 1; slot >= 0; slot--) {
        Entry entry = scrim_node_entry(node, slot);
        if (entry.child < 0 || tree->nodes.items[entry.child].is_root) {
            *entries++ = entry;
        } else {
            entries = take_apart(tree, entry.child, entries);
            scrim_tree_give_node(tree, entry.child);
        }
    }
    return entries;
}

bool scrim_tree_rebuild(Tree *tree, Entry *entries, int new_count) {
    int count = (int)(take_apart(tree, TREE_ROOT, entries + new_count) - entries);
    scrim_tree_clear_node(tree, TREE_ROOT);
    return fill(tree, TREE_ROOT, make_range(entries, count), 0);
}
