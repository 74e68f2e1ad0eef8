/// A cloth as other layers see it. What does not follow from its shape is worked out afresh in
/// each tick.
#ifndef SCRIM_CLOTH_LAYER_H
#define SCRIM_CLOTH_LAYER_H

#include "layers/layers.h"

enum { NONE = -1 };

/// A point, in the shape's order.
typedef struct Node {
    ScrimVec3 position; ///< From its cloth's anchor, as the substep starts.
    ScrimVec3 move;     ///< In that substep, if it keeps its velocity.
    ScrimVec3 normal;   ///< Along the strand crossed with along the links, as the tick starts.
    float radius, mass, friction;
} Node;

/// The points around a node. Where one is lacking, the node itself stands in.
typedef struct Around {
    int above, below, previous, next;
} Around;

/// Two of these in a row make a quad, whose corners are the first's three and the second's last.
typedef struct Triangle {
    int corners[3];
    int beyond[3]; ///< The triangle across the edge that faces each corner, or NONE.
} Triangle;

/// The place on a sheet that is nearest to a point.
typedef struct Foot {
    int triangle;
    float weights[3];
    bool on_rim;
} Foot;

/// A spatial hash of a sheet's quads. Each is in every cell that its box overlaps.
typedef struct Grid {
    ScrimBounds *boxes; ///< For each quad: all that may touch it during the tick.
    ScrimBounds bounds;
    float cells_per_metre;
    unsigned bucket_mask;
    int *firsts; ///< For each bucket, its first entry or NONE.
    struct GridEntry {
        int quad, next;
    } * entries;
} Grid;

/// A point, or the middle of an edge, and the triangle of another layer that it may touch.
typedef struct Pair {
    int ends[2]; ///< The same node twice, for a point.
    Foot foot;
    ScrimVec3 normal; ///< Toward the side on which the point belongs.
    ScrimVec3 offset; ///< From the foot to the point, when the foot was found.
    float height;     ///< Of the point on that side, at the same moment.
    float thickness;  ///< The height that it is to keep.
    float share;      ///< Of the work of parting them, that falls to the point.
    float firmness;   ///< It falls from 1 to 0 as the point passes the sheet's rim.
    bool is_through, is_homing;
} Pair;

/// What a pair does in one substep. The cost is for a unit of mass that strays from its `move`.
typedef struct Push {
    const Pair *pair;
    Symmetric stiffness;
    ScrimVec3 slope;
} Push;

/// A part's points against the triangles of one other part.
typedef struct Meeting {
    const ScrimCloth *cloth, *other;
    bool is_outer; ///< Whether `cloth` belongs outside `other`.
    bool is_near;
    float side;       ///< 1 if the points belong where the other's normals point, or else -1.
    ScrimVec3 offset; ///< From the other's anchor to this one's, as the substep starts.
    ScrimVec3 drift;  ///< How much that changes in a substep.
    Pair *pairs;
    Push *pushes;
    int pair_count, push_count;
} Meeting;

struct Layer {
    Node *nodes;
    Around *around;
    Triangle *triangles;
    int triangle_count;
    float facing;      ///< 1 if its normals point outward at rest, or else -1.
    bool is_undecided; ///< Its shape does not say, so where the other layer lies may overrule that.
    ScrimVec3 rest_normal, rest_middle;

    Grid grid;
    SCRIM_ARRAY(Meeting) meetings; ///< Those past `meeting_count` only keep their memory.
    int meeting_count;
    int *pair_of;     ///< For each node, its pair in the meeting being worked on, or NONE.
    PointCost *loads; ///< For each node. They are zero between substeps.

    int substep_count;
    bool is_near; ///< Some other layer may meet it in this tick.
    bool is_paired;
    ScrimBounds bounds; ///< Of its points, and of where they are heading in the tick.
    float most_radius;
};

// topology.c
Layer *scrim_layer_create(const ScrimCloth *cloth);
/// Makes room for this many meetings.
bool scrim_layer_reserve(const ScrimCloth *cloth, int meeting_count);

// meetings.c
/// Whether the boxes around the two parts come within reach in this tick.
bool scrim_meeting_is_close(const Meeting *meeting);

// facing.c
void scrim_layer_find_facing(const ScrimCloth *cloth, Layer *layer);
/// The value for Meeting.side.
float scrim_layer_side(const Meeting *meeting);

// grid.c
bool scrim_grid_create(Grid *grid, int quad_count);
/// `reach` is how far from a quad a point is to find it.
void scrim_grid_fill(Layer *layer, float reach);
/// A triangle of the quad that seems nearest, or NONE if none is within reach.
int scrim_grid_find(const Layer *layer, ScrimVec3 point);
/// The last triangle that the line between two points passes through, or NONE.
int scrim_grid_cast(const Layer *layer, ScrimVec3 from, ScrimVec3 to);

// triangle.c
/// Walks from a triangle, over its neighbours, while they come nearer to the point.
Foot scrim_layer_walk(const Layer *layer, int triangle, ScrimVec3 point);
/// How far along the line between two points it passes through the triangle, or else -1.
float scrim_triangle_pierce(ScrimVec3 from, ScrimVec3 to, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c);

// pairs.c
/// Finds the pair's foot by a walk from this triangle, and all that follows from the foot.
void scrim_pair_place(const Meeting *meeting, Pair *pair, int triangle);
Pair *scrim_pair_add(Meeting *meeting, int first, int last, int triangle);

// untangle.c
/// Forgets which points are through, on the strands whose turn it is.
void scrim_untangle_begin(ScrimCloth *cloth);
/// Finds those again for one meeting, and readies the pairs of all its points that are through.
void scrim_untangle(const ScrimCloth *cloth, int meeting_index);

static inline bool box_holds(const ScrimBounds *box, ScrimVec3 point) {
    return (point.x >= box->low.x) & (point.x <= box->high.x) & (point.y >= box->low.y) &
           (point.y <= box->high.y) & (point.z >= box->low.z) & (point.z <= box->high.z);
}

static inline bool boxes_overlap(ScrimBounds a, ScrimBounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline ScrimBounds box_between(ScrimVec3 a, ScrimVec3 b) {
    return (ScrimBounds){scrim_vec3_min(a, b), scrim_vec3_max(a, b)};
}

static inline ScrimBounds grow_box(ScrimBounds box, float margin) {
    ScrimVec3 step = {margin, margin, margin};
    return (ScrimBounds){scrim_vec3_subtract(box.low, step), scrim_vec3_add(box.high, step)};
}

static inline ScrimVec3 blend(ScrimVec3 a, ScrimVec3 b, ScrimVec3 c, const float weights[3]) {
    return scrim_vec3_add_scaled(
        scrim_vec3_add_scaled(scrim_vec3_scale(a, weights[0]), b, weights[1]), c, weights[2]);
}

/// Whether the quad that has this point and the one above it, and the same on the next strand,
/// exists.
static inline bool has_quad(const ScrimCloth *cloth, int strand, int row) {
    int next = row > 0 ? scrim_cloth_neighbour(cloth, strand, row, 1) : strand;
    return next != strand && scrim_cloth_neighbour(cloth, strand, row - 1, 1) == next;
}

#endif
