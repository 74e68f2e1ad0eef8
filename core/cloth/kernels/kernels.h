/// What the kernel files share. docs/solver.md derives the method and names its terms.
///
/// A lane's result must not depend on which strands share its vector. So a branch on several lanes
/// may skip only work that would change none of them.
#ifndef SCRIM_CLOTH_KERNELS_H
#define SCRIM_CLOTH_KERNELS_H

#include "kernels/algebra.h"
#include "tick.h"

#define prepare_bundle SCRIM_KERNEL(scrim_cloth_prepare_bundle)
#define link_row SCRIM_KERNEL(scrim_cloth_link_row)
#define link_scratch_size SCRIM_KERNEL(scrim_cloth_link_scratch_size)
#define sweep_bundle SCRIM_KERNEL(scrim_cloth_sweep_bundle)
#define sweep_scratch_size SCRIM_KERNEL(scrim_cloth_sweep_scratch_size)
#define touch_segment SCRIM_KERNEL(scrim_cloth_touch_segment)
#define press_touches SCRIM_KERNEL(scrim_cloth_press_touches)
#define touch_link SCRIM_KERNEL(scrim_cloth_touch_link)
#define sweep_branches SCRIM_KERNEL(scrim_cloth_sweep_branches)
#define lay_branches SCRIM_KERNEL(scrim_cloth_lay_branches)
#define temper_velocity SCRIM_KERNEL(scrim_cloth_temper_velocity)
#define unthread SCRIM_KERNEL(scrim_cloth_unthread)
#define brace_row SCRIM_KERNEL(scrim_cloth_brace_row)
#define excuse_grips SCRIM_KERNEL(scrim_cloth_excuse_grips)
#define excuse_tips SCRIM_KERNEL(scrim_cloth_excuse_tips)

/// A bundle during one substep.
typedef struct Bundle {
    const Tick *tick;
    int index, row_count;
    Point *points;
    Row *rows;
    Near *near;
    Real *pin_depths, *link_depths;
    const Solid *solids, *solids_after;
} Bundle;

/// What it costs everything from a point outwards if the point moves by d more than was guessed,
/// and its segment turns by t more: d' move d / 2 + d' mixed t + t' turn t / 2 + the two slopes.
typedef struct Cost {
    Symmetric move;
    Matrix mixed;
    Symmetric turn;
    Vector move_slope, turn_slope;
} Cost;

/// Where a point would go if every segment went on turning as it was.
typedef struct Guess {
    Vector segment, move;
} Guess;

/// Lets the bundle feel the frame's jolt, samples the air, and finds the solids near each row.
void prepare_bundle(const Bundle *bundle);

/// Finds the drift of one row of a sheet, and the pressure on it.
void link_row(const Tick *tick, int row, void *scratch);
size_t link_scratch_size(const Layout *layout);

/// Adds the pull of the diagonals of a sheet that is torn to a row's drift.
void brace_row(const Tick *tick, int row);

/// Moves a bundle through one substep.
void sweep_bundle(const Bundle *bundle, int substep, void *scratch);
size_t sweep_scratch_size(const Layout *layout);

/// Moves every bundle of a cloth that has stems. Each needs sweep_scratch_size of the scratch.
void sweep_branches(const Tick *tick, int substep, void *scratch);
/// Lays each branch from its stem, once the pinned strands are laid.
void lay_branches(const Tick *tick);

/// Before its drift is found, applies `numbness` and `max_speed` to a row's velocity.
void temper_velocity(const Tick *tick, int bundle, int row);

/// Lets a strand through a solid that holds its pinned tip, for as far as it needs to climb out.
void excuse_tips(const Bundle *bundle);

/// The same for the solids around its grips.
void excuse_grips(const Bundle *bundle);

/// Once every bundle of a sheet is prepared, lets it off the limbs that are through it.
void unthread(const Tick *tick);

/// Adds the contacts of the segments that end in this row. `guesses` has one for each row.
void touch_segment(const Bundle *bundle, int row, const Guess *guesses, Cost *cost);

/// The same for the row's touches.
void press_touches(const Bundle *bundle, int row, const Guess *guesses, Cost *cost);

/// Gives the costs that contacts put on this end and the far end of each link, and says whether
/// there are any. If not, it writes nothing.
bool touch_link(const Bundle *bundle, int row, PointCost *near_end, PointCost *far_end);

SCRIM_INLINE Point *point_at(const Layout *layout, int bundle, int row) {
    return (Point *)layout->points + (size_t)bundle * layout->row_count + row;
}

SCRIM_INLINE const Traits *traits_at(const Layout *layout, int bundle, int row) {
    return (const Traits *)layout->traits + (size_t)bundle * layout->row_count + row;
}

SCRIM_INLINE const Guide *guide_at(const Layout *layout, int bundle, int row) {
    return (const Guide *)layout->guides + (size_t)bundle * layout->row_count + row;
}

SCRIM_INLINE bool is_tempered(const Tick *tick) {
    return tick->uses.numbness || tick->uses.max_speed;
}

/// The length of the segment that ends at the point.
SCRIM_INLINE Real stretched(const Point *point, Real strain) {
    return plus(point->makeup.length, point->makeup.length, strain);
}

SCRIM_INLINE Vector segment_start(const Point *point, unsigned torn) {
    return torn ? choose(scrim_mask_from_bits(torn), point->position, point[-1].position)
                : point[-1].position;
}

/// Finds the bundle's positions from its first points and its rotations.
SCRIM_INLINE void lay_bundle(const Tick *tick, int index) {
    Point *points = point_at(&tick->layout, index, 0);
    const Row *rows = tick->layout.rows + (size_t)index * tick->layout.row_count;
    for (Point *point = points + 1; point < points + tick->layout.bundle_rows[index]; point++) {
        if (!tick->uses.stretch) {
            point->motion.strain = all(0);
        }
        point->segment = z_axis(point->motion.rotation, stretched(point, point->motion.strain));
        point->position = add(segment_start(point, rows[point - points].torn), point->segment);
    }
}

SCRIM_INLINE Bundle bundle_at(const Tick *tick, int index, int substep) {
    const Layout *layout = &tick->layout;
    size_t first_row = (size_t)index * layout->row_count;
    Real *depths = (Real *)layout->pin_depths + (size_t)index * 2 * tick->solid_count;
    return (Bundle){.tick = tick,
                    .index = index,
                    .row_count = layout->bundle_rows[index],
                    .points = point_at(layout, index, 0),
                    .rows = layout->rows + first_row,
                    .near = layout->near + first_row * 2 * tick->solid_count,
                    .pin_depths = depths,
                    .link_depths = depths + tick->solid_count,
                    .solids = tick->solids + substep * tick->solid_count,
                    .solids_after = tick->solids + (substep + 1) * tick->solid_count};
}

SCRIM_INLINE const Touch *touches_at(const Bundle *bundle, int row) {
    const Layout *layout = &bundle->tick->layout;
    return (const Touch *)layout->touches +
           ((size_t)bundle->index * layout->row_count + row) * TOUCHES_PER_POINT;
}

SCRIM_INLINE const Touch *link_touches_at(const Bundle *bundle, int row) {
    const Layout *layout = &bundle->tick->layout;
    return (const Touch *)layout->link_touches +
           ((size_t)bundle->index * layout->row_count + row) * TOUCHES_PER_LINK;
}

SCRIM_INLINE Near *near_segments(const Bundle *bundle, int row) {
    return bundle->near + (size_t)row * 2 * bundle->tick->solid_count;
}

SCRIM_INLINE Near *near_links(const Bundle *bundle, int row) {
    return near_segments(bundle, row) + bundle->tick->solid_count;
}

/// For each lane, the next strand's value; the first strand follows the last. `own` is this
/// bundle's value, and each bundle's lies `stride` bytes after the one before.
SCRIM_INLINE Real from_next(const Layout *layout, int bundle, const Real *own, size_t stride) {
    if (bundle + 1 < layout->bundle_count) {
        return scrim_lanes_next(*own, *(const Real *)((const char *)own + stride));
    }
    Real first = all(scrim_lanes_get((const Real *)((const char *)own - bundle * stride), 0));
    unsigned last_lane = 1u << (unsigned)(layout->strand_count - 1) % SCRIM_LANE_COUNT;
    return scrim_lanes_select(scrim_mask_from_bits(last_lane), first,
                              scrim_lanes_next(*own, first));
}

/// The same for the strand before.
SCRIM_INLINE Real from_previous(const Layout *layout, int bundle, const Real *own, size_t stride) {
    if (bundle > 0) {
        return scrim_lanes_previous(*(const Real *)((const char *)own - stride), *own);
    }
    const Real *last = (const Real *)((const char *)own + (layout->bundle_count - 1) * stride);
    int last_lane = (int)((unsigned)(layout->strand_count - 1) % SCRIM_LANE_COUNT);
    return scrim_lanes_previous(all(scrim_lanes_get(last, last_lane)), *own);
}

/// `own` is a field of a Point.
SCRIM_INLINE Vector from_next_point(const Layout *layout, int bundle, const Vector *own) {
    size_t stride = layout->row_count * sizeof(Point);
    return (Vector){from_next(layout, bundle, &own->x, stride),
                    from_next(layout, bundle, &own->y, stride),
                    from_next(layout, bundle, &own->z, stride)};
}

SCRIM_INLINE Vector vector_from_previous(const Layout *layout, int bundle, const Vector *own,
                                         size_t stride) {
    return (Vector){from_previous(layout, bundle, &own->x, stride),
                    from_previous(layout, bundle, &own->y, stride),
                    from_previous(layout, bundle, &own->z, stride)};
}

#endif
