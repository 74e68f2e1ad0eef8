// Walking a tree. It is compiled once for each instruction set.
//
// The tree is in floats and a probe in doubles, so each test leans toward a hit by more than it can
// round. What an exact test would meet is then never missed.
#include "broad/tree.h"

#include <scrim/base/lanes.h>

#include <string.h>

/// A walk that needs a longer stack goes on in a nested call.
enum { STACK_SIZE = 96, ALL_SLOTS = (1 << TREE_WIDTH) - 1 };

#define SLACK 1e-6

/// A moving box against a box is a ray against the two together.
typedef struct Cast {
    /// For each axis: which side is met first; and for that side and the other, where the probe's
    /// own side starts, and the time that it takes for each metre.
    int near_side[3];
    ScrimLanes near_start[3], far_start[3], near_pace[3], far_pace[3];
    float limit;
    const Node *nodes;
    Visitor *visit;
    void *context;
} Cast;

typedef struct Pending {
    int child;
    float time;
} Pending;

SCRIM_INLINE ScrimLanes load(const float *floats) {
    ScrimLanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

SCRIM_INLINE double widened(double centre, double half) {
    return half + SLACK * (half + fabs(centre)) + 1e-9;
}

SCRIM_INLINE float to_limit(double limit) {
    return (float)((limit < 1e30 ? limit : 1e30) * (1 + SLACK));
}

SCRIM_INLINE void aim(Cast *cast, int axis, double centre, double half, double direction) {
    // A finite pace along a still axis keeps zero times infinity out.
    double pace = 1 / copysign(fabs(direction) > 1e-24 ? direction : 1e-24, direction);
    double reach = copysign(widened(centre, half), direction);
    cast->near_side[axis] = pace < 0;
    cast->near_start[axis] = scrim_lanes_all((float)(centre + reach));
    cast->far_start[axis] = scrim_lanes_all((float)(centre - reach));
    cast->near_pace[axis] = scrim_lanes_all((float)(pace * (1 - SLACK)));
    cast->far_pace[axis] = scrim_lanes_all((float)(pace * (1 + SLACK)));
}

/// Gives a bit for each entry that is met, and writes when.
SCRIM_INLINE unsigned test_cast(const Cast *cast, const Node *node, float *times) {
    unsigned missed = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot += SCRIM_LANE_COUNT) {
        ScrimLanes enter = scrim_lanes_all(0), leave = scrim_lanes_all(cast->limit);
        for (int axis = 0; axis < 3; axis++) {
            ScrimLanes near = load(&node->sides[cast->near_side[axis]][axis][slot]);
            ScrimLanes far = load(&node->sides[1 - cast->near_side[axis]][axis][slot]);
            enter = scrim_lanes_max(enter, (near - cast->near_start[axis]) * cast->near_pace[axis]);
            leave = scrim_lanes_min(leave, (far - cast->far_start[axis]) * cast->far_pace[axis]);
        }
        memcpy(&times[slot], &enter, sizeof enter);
        missed |= scrim_mask_to_bits(scrim_lanes_less(leave, enter)) << slot;
    }
    return ~missed & ALL_SLOTS;
}

SCRIM_INLINE void prefetch(const Node *nodes, int child) {
    const char *bytes = (const char *)&nodes[child < 0 ? 0 : child];
    for (size_t offset = 0; offset < sizeof(Node); offset += SCRIM_ALIGNMENT) {
        __builtin_prefetch(bytes + offset);
    }
}

static void cast_below(Cast *cast, int root) {
    Pending stack[STACK_SIZE];
    int count = 1;
    stack[0] = (Pending){root, 0};
    while (count > 0) {
        Pending next = stack[--count];
        if (next.time > cast->limit) {
            continue;
        }
        if (next.child < 0) {
            cast->limit = to_limit(cast->visit(cast->context, ~next.child));
            continue;
        }
        if (count > STACK_SIZE - TREE_WIDTH) {
            cast_below(cast, next.child);
            continue;
        }
        const Node *node = &cast->nodes[next.child];
        float times[TREE_WIDTH];
        int first = count;
        for (unsigned met = test_cast(cast, node, times); met; met &= met - 1) {
            // The nearest goes on top.
            int slot = __builtin_ctz(met), index = count++;
            for (; index > first && stack[index - 1].time < times[slot]; index--) {
                stack[index] = stack[index - 1];
            }
            stack[index] = (Pending){node->children[slot], times[slot]};
            prefetch(cast->nodes, node->children[slot]);
        }
    }
}

static void cast_probe(const Node *nodes, const Probe *probe, Visitor *visit, void *context) {
    Cast cast;
    cast.limit = to_limit(probe->limit);
    cast.nodes = nodes;
    cast.visit = visit;
    cast.context = context;
    aim(&cast, 0, probe->centre.x, probe->half.x, probe->direction.x);
    aim(&cast, 1, probe->centre.y, probe->half.y, probe->direction.y);
    aim(&cast, 2, probe->centre.z, probe->half.z, probe->direction.z);
    cast_below(&cast, TREE_ROOT);
}

typedef struct Overlap {
    ScrimLanes low[3], high[3];
    const Node *nodes;
    Visitor *visit;
    void *context;
} Overlap;

SCRIM_INLINE unsigned test_overlap(const Overlap *overlap, const Node *node) {
    unsigned missed = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot += SCRIM_LANE_COUNT) {
        ScrimLanes gap = scrim_lanes_all(0);
        for (int axis = 0; axis < 3; axis++) {
            gap = scrim_lanes_max(gap, load(&node->sides[0][axis][slot]) - overlap->high[axis]);
            gap = scrim_lanes_max(gap, overlap->low[axis] - load(&node->sides[1][axis][slot]));
        }
        missed |= scrim_mask_to_bits(scrim_lanes_less(scrim_lanes_all(0), gap)) << slot;
    }
    return ~missed & ALL_SLOTS;
}

/// False once the visitor has asked to stop.
static bool overlap_below(const Overlap *overlap, int root) {
    int stack[STACK_SIZE], count = 1;
    stack[0] = root;
    while (count > 0) {
        int child = stack[--count];
        if (child < 0 || count > STACK_SIZE - TREE_WIDTH) {
            if (child < 0 ? overlap->visit(overlap->context, ~child) < 0
                          : !overlap_below(overlap, child)) {
                return false;
            }
            continue;
        }
        const Node *node = &overlap->nodes[child];
        for (unsigned met = test_overlap(overlap, node); met; met &= met - 1) {
            stack[count++] = node->children[__builtin_ctz(met)];
            prefetch(overlap->nodes, stack[count - 1]);
        }
    }
    return true;
}

SCRIM_INLINE void span(Overlap *overlap, int axis, double centre, double half) {
    overlap->low[axis] = scrim_lanes_all((float)(centre - widened(centre, half)));
    overlap->high[axis] = scrim_lanes_all((float)(centre + widened(centre, half)));
}

static void overlap_probe(const Node *nodes, const Probe *probe, Visitor *visit, void *context) {
    Overlap overlap;
    overlap.nodes = nodes;
    overlap.visit = visit;
    overlap.context = context;
    span(&overlap, 0, probe->centre.x, probe->half.x);
    span(&overlap, 1, probe->centre.y, probe->half.y);
    span(&overlap, 2, probe->centre.z, probe->half.z);
    overlap_below(&overlap, TREE_ROOT);
}

const TreeKernels SCRIM_KERNEL(scrim_tree_kernels) = {cast_probe, overlap_probe};
