// Frees a limb that has been forced through a sheet. The cell around it would hold it like a ring
// on a finger. So the cloth from that cell to the hem is let through the limb, while the cloth
// nearer the pins still slides over it and draws the rest after.
//
// It is worked out afresh on each tick. Until the substeps start, Near.close marks the lanes to
// free.
#include "kernels/surface.h"

/// How many capsules beyond the one that is through count as the same limb.
enum { MOST_JOINTS = 3 };

/// The lanes in which the capsule's axis passes through the cell that ends at the row's link.
static unsigned lanes_pierced(const Bundle *bundle, const Solid *capsule, int row, unsigned lanes,
                              Vector *crossing) {
    const Point *point = &bundle->points[row];
    Vector origin = spread(capsule->origin), axis = spread(capsule->extent);
    Edge top = link_of(bundle, point - 1), bottom = link_of(bundle, point);
    Vector a = subtract(top.start, origin), d = subtract(bottom.start, origin);
    // Each of these says on which side of an edge the axis passes.
    Vector turned_a = cross(axis, a), turned_d = cross(axis, d);
    Real over = dot(turned_a, top.span), under = dot(turned_d, bottom.span);
    Vector b = add(a, top.span), c = add(d, bottom.span);
    Real left = dot(turned_d, a), right = dot(cross(axis, b), c), diagonal = dot(turned_a, c);
    unsigned ab = lanes_below(over, all(0)), bc = lanes_below(right, all(0));
    unsigned ac = lanes_below(diagonal, all(0)), dc = lanes_below(under, all(0));
    unsigned da = lanes_below(left, all(0));
    lanes &= (~(ab ^ bc) & (ab ^ ac)) | (~(ac ^ da) & (ac ^ dc));
    if (!lanes) {
        return 0;
    }
    Vector normal = cross(subtract(c, a), subtract(d, b));
    Real along = dot(normal, add(add(a, b), add(c, d))) / (dot(normal, axis) * 4.0f);
    *crossing = add_scaled(origin, axis, along);
    return lanes & lanes_below(all(0), along) & lanes_below(along, all(1));
}

static void mark(Near *near, int count, int solid, unsigned lanes) {
    for (const Near *end = near + count; near < end; near++) {
        near->close |= near->solid == solid ? lanes : 0;
    }
}

/// Where a limb goes through.
typedef struct Hole {
    ScrimVec3 centre;
    float radius;
    int row;
} Hole;

static void mark_below(const Tick *tick, const Hole *hole, int solid) {
    for (int index = 0; index < tick->layout.bundle_count; index++) {
        Bundle bundle = bundle_at(tick, index, 0);
        if (hole->row >= bundle.row_count) {
            continue;
        }
        const Point *point = &bundle.points[hole->row];
        unsigned lanes =
            lanes_below(length(subtract(point->position, spread(hole->centre))), all(hole->radius));
        for (int row = hole->row; lanes && row < bundle.row_count; row++) {
            mark(near_segments(&bundle, row), bundle.rows[row].near_segment_count, solid, lanes);
            mark(near_links(&bundle, row), bundle.rows[row].near_link_count, solid, lanes);
        }
    }
}

/// The capsule's end that is nearer to the pins, or else the other.
static ScrimVec3 end_of(const Solid *capsule, bool nearer) {
    ScrimVec3 first = capsule->origin, second = scrim_vec3_add(first, capsule->extent);
    return (scrim_vec3_dot(first, first) < scrim_vec3_dot(second, second)) == nearer ? first
                                                                                     : second;
}

/// The capsule that starts where this one ends, or -1.
static int next_joint(const Tick *tick, int solid) {
    const Solid *own = &tick->solids[solid];
    for (int index = 0; index < tick->solid_count; index++) {
        const Solid *other = &tick->solids[index];
        if (index != solid && other->kind == SCRIM_SHAPE_CAPSULE &&
            scrim_vec3_distance(end_of(own, false), end_of(other, true)) < own->radius) {
            return index;
        }
    }
    return -1;
}

static void open_hole(const Bundle *bundle, int row, int lane, const Vector *crossing, int solid) {
    const Point *point = &bundle->points[row];
    Real cell = length(link_of(bundle, point).span) + length(point->segment);
    Hole hole = {{scrim_lanes_get(&crossing->x, lane), scrim_lanes_get(&crossing->y, lane),
                  scrim_lanes_get(&crossing->z, lane)},
                 2 * bundle->solids[solid].radius + scrim_lanes_get(&cell, lane),
                 row};
    for (int joint = 0; solid >= 0 && joint <= MOST_JOINTS; joint++) {
        mark_below(bundle->tick, &hole, solid);
        solid = next_joint(bundle->tick, solid);
    }
}

static bool find_holes(const Bundle *bundle, int row) {
    bool found = false;
    const Near *near = near_links(bundle, row);
    for (int left = bundle->rows[row].near_link_count; left > 0; left--, near++) {
        const Solid *solid = &bundle->solids[near->solid];
        if (solid->kind != SCRIM_SHAPE_CAPSULE || solid->inverse_extent_squared == 0) {
            continue; // It is no limb.
        }
        // A solid that holds the pins is meant to be where it is.
        unsigned lanes = near->lanes & lanes_below(bundle->link_depths[near->solid],
                                                   bundle->points[row - 1].makeup.arc * CLIMB);
        Vector crossing;
        lanes =
            lanes_pierced(bundle, solid, row, lanes & ~(unsigned)bundle->rows[row].open, &crossing);
        for (int lane = 0; lanes >> lane; lane++) {
            if (lanes >> lane & 1) {
                open_hole(bundle, row, lane, &crossing, near->solid);
                found = true;
            }
        }
    }
    return found;
}

static void free_marked(Near *near, int count) {
    for (const Near *end = near + count; near < end; near++) {
        near->lanes &= (uint16_t)~near->close;
    }
}

void unthread(const Tick *tick) {
    bool found = false;
    for (int index = 0; index < tick->layout.bundle_count; index++) {
        Bundle bundle = bundle_at(tick, index, 0);
        for (int row = 2; row < bundle.row_count; row++) {
            found |= find_holes(&bundle, row);
        }
    }
    for (int index = 0; found && index < tick->layout.bundle_count; index++) {
        Bundle bundle = bundle_at(tick, index, 0);
        for (int row = 2; row < bundle.row_count; row++) {
            free_marked(near_segments(&bundle, row), bundle.rows[row].near_segment_count);
            free_marked(near_links(&bundle, row), bundle.rows[row].near_link_count);
        }
    }
}
