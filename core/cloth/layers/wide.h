/// A vector that is padded to fill a register. Pairs lie scattered over two cloths, so they are
/// worked one at a time, and not in lanes. Each operation is that of IEEE 754 on each float.
#ifndef SCRIM_CLOTH_WIDE_H
#define SCRIM_CLOTH_WIDE_H

#include <scrim/base.h>

/// x, y, z and a spare. The operators work float by float, and take a plain float on either side.
typedef float Wide __attribute__((vector_size(16)));
typedef int WideMask __attribute__((vector_size(16)));

typedef struct Box {
    Wide low, high;
} Box;

static inline Wide widen(ScrimVec3 vector) {
    return (Wide){vector.x, vector.y, vector.z, 0};
}

static inline ScrimVec3 narrow(Wide vector) {
    return (ScrimVec3){vector[0], vector[1], vector[2]};
}

/// (y, z, x)
static inline Wide wide_roll(Wide vector) {
    return __builtin_shufflevector(vector, vector, 1, 2, 0, 3);
}

static inline float wide_dot(Wide a, Wide b) {
    Wide products = a * b;
    return products[0] + products[1] + products[2];
}

/// Swapping its arguments negates it exactly.
static inline Wide wide_cross(Wide a, Wide b) {
    return wide_roll(a * wide_roll(b) - wide_roll(a) * b);
}

static inline float wide_length(Wide vector) {
    return sqrtf(wide_dot(vector, vector));
}

/// Zero stays zero.
static inline Wide wide_unit(Wide vector) {
    return vector * (1 / sqrtf(wide_dot(vector, vector) + 1e-36f));
}

static inline Wide wide_choose(WideMask mask, Wide yes, Wide no) {
    return (Wide)((mask & (WideMask)yes) | (~mask & (WideMask)no));
}

static inline Wide wide_min(Wide a, Wide b) {
    return wide_choose(a < b, a, b);
}

static inline Wide wide_max(Wide a, Wide b) {
    return wide_choose(a > b, a, b);
}

static inline Wide wide_blend(Wide a, Wide b, Wide c, Wide weights) {
    return a * weights[0] + b * weights[1] + c * weights[2];
}

static inline Box box_empty(void) {
    return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline Box box_between(Wide a, Wide b) {
    return (Box){wide_min(a, b), wide_max(a, b)};
}

static inline Box box_merge(Box a, Box b) {
    return (Box){wide_min(a.low, b.low), wide_max(a.high, b.high)};
}

static inline Box box_grow(Box box, float margin) {
    return (Box){box.low - margin, box.high + margin};
}

static inline bool boxes_overlap(Box a, Box b) {
    WideMask within = (a.low <= b.high) & (b.low <= a.high);
    return (within[0] & within[1] & within[2]) != 0;
}

#endif
