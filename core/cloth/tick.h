/// One tick's work, as the kernels get it. Nothing here depends on the number of lanes.
///
/// A tick is solved in a frame that has the world's axes and travels with the middle of the pins.
/// Its numbers are therefore small wherever the cloth is, and however fast it goes.
#ifndef SCRIM_CLOTH_TICK_H
#define SCRIM_CLOTH_TICK_H

#include "air.h"

#define TICK_SECONDS (1.0f / SCRIM_TICKS_PER_SECOND)
/// The shares of its length by which a segment with a finite `stretch` can shrink and grow.
#define LEAST_STRAIN (-0.5f)
#define MOST_STRAIN 3.0f
#define FAR_FROM_GRIPS 1e9f

/// The kind of a capsule that keeps points in. Its radius is negative, so that adding to it narrows
/// the room, as for any other solid.
#define SOLID_HOLLOW SCRIM_SHAPE_MESH

/// A collider at the start of a substep, and how it changes by the end. A sphere is a capsule.
typedef struct Solid {
    ScrimShapeKind kind;
    float radius, radius_change;
    float most_radius;      ///< During the substep.
    ScrimVec3 origin, move; ///< A capsule's first end, a box's centre, or a point of a plane.
    /// From a capsule's first end to its second, half a box's size, or a plane's normal.
    ScrimVec3 extent, extent_change;
    float inverse_extent_squared;
    ScrimVec3 turn;
    ScrimBasis axes; ///< Of a box.
} Solid;

/// A solid that may touch these lanes during the tick.
typedef struct Near {
    uint16_t solid, lanes;
    uint16_t close; ///< Those of the lanes that it may touch in this substep.
} Near;

/// What is known of the points of one index in one bundle.
typedef struct Row {
    uint16_t near_segment_count, near_link_count;
    bool close_segments; ///< Whether any solid is close to its segments in this substep.
    bool pressed;        ///< Whether Point.pressure holds anything in this substep.
    uint8_t touch_count; ///< How many of its slots for touches are in use, in any lane.
    uint8_t link_touch_count;
    /// The lanes whose segment is torn. It has no length, and its point does not follow the last.
    uint16_t torn;
    uint16_t open; ///< The lanes whose segment is torn, or that of the next strand.
} Row;

enum { TOUCHES_PER_POINT = 4, TOUCHES_PER_LINK = 2 };

/// Where a strand grows from.
typedef struct Stem {
    int strand, row; ///< The strand is -1 for one that is pinned. Otherwise it is an earlier one.
    int generation;  ///< How many stems lie between it and its pin.
} Stem;

/// Where the lanes are. Rows run bundle after bundle, each from its pins to its tips.
typedef struct Layout {
    int strand_count, bundle_count, row_count;
    int *bundle_rows; ///< The points in each bundle's longest strand.
    float *points;    ///< A Point for each row.
    float *pins;      ///< A Pin for each bundle.
    Row *rows;
    bool linked;

    float *traits; ///< Traits for each row. They are up to date only if the tick needs them.
    float *tips;   ///< NULL if none is pinned, or else a Tip for each bundle.
    Stem *stems;   ///< NULL if there are no branches, or else one for each strand.
    int last_generation;
    float *braces;         ///< NULL until a sheet is to tear, and then Braces for each row.
    float *guides, *grips; ///< NULL until needed, and then a Guide and a Grip for each row.

    int solid_capacity;
    Near *near;        ///< For each row, that many for its segments and then for its links.
    float *pin_depths; ///< For each bundle, how deep its pins and then their links are in each.

    float *touches;      ///< NULL, or TOUCHES_PER_POINT of Touch for each row.
    float *link_touches; ///< The same, with TOUCHES_PER_LINK.

    char *scratch; ///< For each task.
    size_t scratch_size;
} Layout;

/// Which of the Traits are in use.
typedef struct Uses {
    bool numbness, stretch, max_speed, angle_limit, max_distance, backstop;
    bool limits; ///< Any of the last three.
    bool tears;
    bool guide, grips, leads; ///< Only a Tick has these. The last is either of the others.
    bool any;                 ///< Any of them, or a pinned tip.
} Uses;

typedef struct Tick {
    Layout layout;
    int task_count;
    int substep_count;
    int substep; ///< The one being solved, in phases that solve only one.
    float seconds, substep_seconds;
    /// A substep over the usual one, but at most 1. Links and contacts give as its square. Were a
    /// short substep to take up all the slack that longer ones have left, it would fling the cloth.
    float brevity;
    float scale; ///< Of the cloth's place. Tolerances follow it.
    bool isotropic, has_drag, has_lift;
    Uses uses;
    float relief; ///< The share of gravity, the air and its limits that a guided point is spared.
    unsigned disabled; ///< As in the input.

    ScrimVec3 gravity;
    ScrimVec3 jolt;        ///< How much the frame's velocity changes as the tick starts.
    ScrimVec3 parent_spin; ///< Radians a second.
    ScrimVec3 spin_jolt;   ///< How much that changes as the tick starts.
    ScrimVec3 frame_velocity;
    Air air_from, air_to;

    int solid_count;
    const Solid *solids; ///< For the start of each substep, and then for the end of the last.
    const Solid *swept;  ///< Each at mid-tick, with a radius that covers its travel.
} Tick;

/// Each phase is a job whose context is a Tick, and whose index is a task.
typedef struct Kernels {
    ScrimIsa isa;
    int lane_count;
    size_t (*scratch_size)(const Layout *layout);
    ScrimJob *lay;     ///< Finds each point's position from the pins and the rotations.
    ScrimJob *solve;   ///< The whole tick, for strands that have no links.
    ScrimJob *prepare; ///< With links: this once, then the next two for each substep.
    ScrimJob *link;
    ScrimJob *sweep;
    void (*free_limbs)(const Tick *tick); ///< With links: once, after `prepare`.
    /// The greatest speed of a point relative to its place. It is infinite if the state is not
    /// finite.
    float (*top_speed)(const Tick *tick);
} Kernels;

extern const Kernels scrim_cloth_kernels_scalar, scrim_cloth_kernels_avx2;

#endif
