/// A cloth as other layers see it. What does not follow from its shape is worked out afresh in each
/// tick, from its state and its Tracks.
#ifndef SCRIM_CLOTH_LAYER_H
#define SCRIM_CLOTH_LAYER_H

#include "layers/layers.h"
#include "layers/wide.h"

enum { NONE = -1 };

/// Each strand is searched once in this many ticks, for nearer triangles and for tangles.
enum { SEARCH_TICKS = 4 };

/// A point, in the shape's order.
typedef struct Node {
    Wide position; ///< From its cloth's anchor, as the substep starts.
    Wide ahead;    ///< Where that substep takes it, if it keeps its velocity.
    Wide normal;   ///< Down the strand crossed with along the links, as the tick starts.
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

/// The place on a sheet that lies under a point.
typedef struct Foot {
    Wide weights;
    int triangle;
    float squared_distance; ///< From the point to the shell that is lifted off the sheet.
} Foot;

typedef struct Middle {
    Wide position, normal;
} Middle;

typedef struct GridEntry {
    int quad, next;
} GridEntry;

/// A spatial hash of a sheet's quads. Each is in every cell that its box overlaps.
typedef struct Grid {
    Box *boxes;      ///< For each quad: all that may touch it during the tick.
    Middle *middles; ///< For each quad.
    Box bounds;
    float cells_per_metre;
    unsigned bucket_mask;
    int *firsts; ///< For each bucket, its first entry or NONE.
    GridEntry *entries;
} Grid;

/// A point, or the middle of an edge, and the triangle of another layer that it may touch.
typedef struct Pair {
    Foot foot;
    Wide normal;         ///< Toward the side on which the point belongs.
    Wide offset;         ///< From the foot to the point, when the foot was found.
    const Node *ends[2]; ///< The same twice, for a point.
    const Node *corners[3];
    float height;    ///< Of the point along the normal, when the foot was found.
    float thickness; ///< The height that it is to keep.
    float firmness;  ///< It falls from 1 to 0 as the point passes the sheet's rim.
    bool is_through;
} Pair;

/// Springs on a unit of mass, as a cost of its straying from where it is headed.
typedef struct Load {
    Wide diagonal; ///< Of the stiffness. The spare is the sum of the springs' own stiffnesses.
    Wide mixed;    ///< Its xy, yz and zx.
    Wide slope;
} Load;

/// What a pair does in one substep.
typedef struct Push {
    Load load;
    const Pair *pair;
    float share; ///< Of the work of parting them, that falls to the point.
} Push;

/// A part's points against the triangles of one other part.
typedef struct Meeting {
    Wide offset; ///< From the other's anchor to this one's, as the substep starts.
    Wide drift;  ///< How much that changes in a substep.
    const ScrimCloth *cloth, *other;
    bool is_outer; ///< Whether `cloth` belongs outside `other`.
    bool is_near;
    float side; ///< 1 if the points belong where the other's normals point, or else -1.
    float lift; ///< Of the shell on which feet are found, along those normals.
    Pair *pairs;
    Push *pushes;
    int pair_count, push_count;
} Meeting;

struct Layer {
    Box bounds; ///< Of its points, and of where they are heading in the tick.
    Grid grid;
    Node *nodes;
    Around *around;
    Triangle *triangles;
    int triangle_count;
    float facing;      ///< 1 if its normals point outward at rest, or else -1.
    bool is_undecided; ///< Its shape does not say, so where the other layer lies may overrule that.
    ScrimVec3 rest_normal, rest_middle;

    SCRIM_ARRAY(Meeting) meetings; ///< Those past `meeting_count` only keep their memory.
    int meeting_count;
    int *pair_of; ///< For each node, its pair in the meeting being worked on, or NONE.
    Load *loads;  ///< For each node. They are zero between substeps.

    int substep_count, substep;
    bool is_near;   ///< Some other layer may meet it in this tick.
    bool is_paired; ///< Some pair has its points or its triangles.
    float most_radius;
};

// topology.c
Layer *scrim_layer_create(const ScrimCloth *cloth);
bool scrim_layer_reserve(ScrimCloth *cloth, int meeting_count);

// facing.c
void scrim_layer_find_facing(const ScrimCloth *cloth, Layer *layer);
/// The value for Meeting.side.
float scrim_meeting_side(const Meeting *meeting);

// nodes.c
/// `done` counts the tick's substeps so far.
void scrim_layer_read_nodes(const ScrimCloth *cloth, int done);
void scrim_layer_read_makeup(const ScrimCloth *cloth);
void scrim_layer_find_normals(const ScrimCloth *cloth);
/// Adds the loads to the points' pressure, and clears them.
void scrim_layer_hand_over(const ScrimCloth *cloth);

// meetings.c
/// Whether the boxes around the two parts come within reach in this tick.
bool scrim_meeting_is_close(const Meeting *meeting);

// grid.c
bool scrim_grid_create(Grid *grid, int quad_count);
/// `reach` is how far from a quad a point is to find it.
void scrim_grid_fill(Layer *layer, float reach);
/// A triangle of the quad that seems nearest, or NONE. It finds any that is within reach.
int scrim_grid_find(const Layer *layer, Wide point, float lift);
/// The last triangle that the line between two points passes through, or NONE.
int scrim_grid_cast(const Layer *layer, Wide from, Wide to);

// triangle.c
/// Walks from a triangle, over its neighbours, while they come nearer to the point.
Foot scrim_layer_walk(const Layer *layer, int triangle, Wide point, float lift);
/// How far along the line between two points it passes through the triangle, or else -1.
float scrim_triangle_pierce(Wide from, Wide to, Wide a, Wide b, Wide c);

// pairs.c
/// Finds the pair's foot by a walk from this triangle, and all that follows from the foot.
void scrim_pair_place(const Meeting *meeting, Pair *pair, int triangle);
Pair *scrim_pair_add(Meeting *meeting, int first, int last, int triangle);

// untangle.c
/// Finds which of the strand's points are through, and gives each of those a pair.
void scrim_meeting_search(Meeting *meeting, const Strand *strand, Track *tracks);

static inline Wide lifted(const Node *node, float lift) {
    return node->position + node->normal * lift;
}

/// From the pair's foot to its point after the substep, if all keep their velocities.
static inline Wide offset_ahead(const Meeting *meeting, const Pair *pair) {
    const Node *const *corners = pair->corners;
    return (pair->ends[0]->ahead + pair->ends[1]->ahead) * 0.5f + meeting->offset + meeting->drift -
           wide_blend(corners[0]->ahead, corners[1]->ahead, corners[2]->ahead, pair->foot.weights);
}

/// Whether links join this point and the one above it to the next strand.
static inline bool has_quad(const ScrimCloth *cloth, int strand, int row) {
    int next = row > 0 ? scrim_cloth_neighbour(cloth, strand, row, 1) : strand;
    return next != strand && scrim_cloth_neighbour(cloth, strand, row - 1, 1) == next;
}

/// Whether a side of that quad is torn.
static inline bool is_open(const ScrimCloth *cloth, int strand, int row) {
    return cloth->tear_count > 0 &&
           (is_torn(cloth, strand, row) ||
            is_torn(cloth, scrim_cloth_neighbour(cloth, strand, row, 1), row));
}

#endif
