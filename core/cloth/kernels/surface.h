/// Where points and edges come nearest to a solid.
#ifndef SCRIM_CLOTH_SURFACE_H
#define SCRIM_CLOTH_SURFACE_H

#include "kernels/kernels.h"

/// How steeply a strand must climb out of a solid that holds its pin.
#define CLIMB 0.7f
/// An edge counts as lying on a box where it nears or leaves it less steeply than this.
#define RIM_SLOPE 0.1f

typedef struct Edge {
    Vector start, span;
} Edge;

typedef struct Nearest {
    Vector normal;
    Real distance; ///< From the surface; negative inside.
    Real at;       ///< From 0 at the edge's start to 1 at its end.
    Real along;    ///< The same on a capsule's axis.
} Nearest;

/// One that is torn is only its end.
SCRIM_INLINE Edge segment_of(const Bundle *bundle, int row) {
    return (Edge){segment_start(bundle->points + row, bundle->rows[row].torn),
                  bundle->points[row].segment};
}

SCRIM_INLINE Edge link_of(const Bundle *bundle, const Point *point) {
    Vector next = from_next_point(&bundle->tick->layout, bundle->index, &point->position);
    return (Edge){point->position, subtract(next, point->position)};
}

/// How much of an overlap a substep undoes: it goes at 1 m/s, or less in slow motion.
SCRIM_INLINE float push_out(const Tick *tick) {
    return tick->scale * tick->substep_seconds * tick->brevity;
}

/// How deep a point may stay in a solid. It could not obey a contact that asked it to be farther
/// from its pin than the strand is long, and would shake as it tried.
SCRIM_INLINE Real allowed_depth(Real pin_depth, Real arc) {
    return larger(minus(pin_depth, arc, all(CLIMB)), all(0));
}

SCRIM_INLINE Real share_of_axis(const Solid *capsule, Real projection) {
    return between(projection * capsule->inverse_extent_squared, all(0), all(1));
}

SCRIM_INLINE Vector from_axis(const Solid *capsule, Vector point) {
    Vector offset = subtract(point, spread(capsule->origin)), axis = spread(capsule->extent);
    return subtract_scaled(offset, axis, share_of_axis(capsule, dot(offset, axis)));
}

SCRIM_INLINE Matrix box_axes(const Solid *box) {
    return (Matrix){spread(box->axes.x), spread(box->axes.y), spread(box->axes.z)};
}

/// Both the point and the normal are in the box's own space.
SCRIM_INLINE Nearest nearest_in_box_space(const Solid *box, Vector point) {
    Vector sign = {sign_of(point.x), sign_of(point.y), sign_of(point.z)};
    Vector beyond = subtract(multiply(point, sign), spread(box->extent));
    Real most = larger(beyond.x, larger(beyond.y, beyond.z));
    Vector outside = {larger(beyond.x, all(0)), larger(beyond.y, all(0)), larger(beyond.z, all(0))};
    Vector face = {scrim_lanes_select(scrim_lanes_less(beyond.x, most), all(0), all(1)),
                   scrim_lanes_select(scrim_lanes_less(beyond.y, most), all(0), all(1)),
                   scrim_lanes_select(scrim_lanes_less(beyond.z, most), all(0), all(1))};
    ScrimMask inside = scrim_lanes_less(most, all(1e-9f));
    Vector way = choose(inside, face, outside);
    Real size = length(way);
    return (Nearest){.normal = scale(multiply(way, sign), 1.0f / size),
                     .distance = scrim_lanes_select(inside, most, size) - box->radius};
}

SCRIM_INLINE Nearest nearest_to_point(const Solid *solid, Vector point) {
    Vector offset = subtract(point, spread(solid->origin)), extent = spread(solid->extent);
    Nearest nearest = {.at = all(1)};
    if (solid->kind == SCRIM_SHAPE_CAPSULE) {
        Vector apart = from_axis(solid, point);
        Real size = length(apart);
        nearest.normal = scale(apart, 1.0f / size);
        nearest.distance = size - solid->radius;
    } else if (solid->kind == SOLID_HOLLOW) {
        Vector apart = from_axis(solid, point);
        Real size = length(apart);
        nearest.normal = scale(apart, -1.0f / size);
        nearest.distance = -size - solid->radius;
    } else if (solid->kind == SCRIM_SHAPE_BOX) {
        Nearest local = nearest_in_box_space(solid, apply(box_axes(solid), offset));
        nearest.normal = apply(transpose(box_axes(solid)), local.normal);
        nearest.distance = local.distance;
    } else {
        nearest.normal = extent;
        nearest.distance = dot(offset, extent) - solid->radius;
    }
    return nearest;
}

/// The lanes in which the point is less than `range` from the solid.
SCRIM_INLINE unsigned lanes_within(const Solid *solid, Vector point, Real range) {
    if (solid->kind == SCRIM_SHAPE_CAPSULE) {
        Vector apart = from_axis(solid, point);
        Real reach = range + solid->radius;
        return lanes_below(dot(apart, apart), reach * scrim_lanes_abs(reach));
    }
    return lanes_below(nearest_to_point(solid, point).distance, range);
}

/// A quick test, which spares most edges the search for their nearest point. The lanes in which an
/// end is, or drifts, behind the capsule's tangent plane that faces the edge's middle.
SCRIM_INLINE unsigned lanes_closing(const Solid *capsule, Edge edge, Vector start_drift,
                                    Vector end_drift, Real radius) {
    Vector offset = subtract(add_scaled(edge.start, edge.span, all(0.5f)), spread(capsule->origin));
    Real along = share_of_axis(capsule, dot(offset, spread(capsule->extent)));
    Vector apart = subtract_scaled(offset, spread(capsule->extent), along);
    Vector carry = add_scaled(spread(capsule->move), spread(capsule->extent_change), along);
    // Heights over the axis come out times the length of `apart`, which saves a square root.
    Real squared = length_squared(apart);
    Real drop = minus_dot(smaller(dot(apart, start_drift), dot(apart, end_drift)), apart, carry);
    Real height = minus(squared, scrim_lanes_abs(dot(apart, edge.span)), all(0.5f));
    height = height + smaller(drop, all(0));
    Real reach = radius + capsule->most_radius;
    return lanes_below(height * scrim_lanes_abs(height), reach * reach * squared);
}

/// Marks which of these solids are close to the edge, and says whether any is.
SCRIM_INLINE bool screen_edge(const Solid *solids, Near *near, int count, Edge edge,
                              Vector start_drift, Vector end_drift, Real radius) {
    unsigned any = 0;
    for (const Near *end = near + count; near < end; near++) {
        const Solid *solid = &solids[near->solid];
        unsigned lanes = near->lanes;
        if (solid->kind == SCRIM_SHAPE_CAPSULE) {
            lanes &= lanes_closing(solid, edge, start_drift, end_drift, radius);
        }
        near->close = (uint16_t)lanes;
        any |= lanes;
    }
    return any != 0;
}

/// Only the part of the edge from `least_at` to its end counts.
SCRIM_INLINE Nearest nearest_to_capsule(const Solid *capsule, Edge edge, Real least_at) {
    Vector offset = subtract(edge.start, spread(capsule->origin)), axis = spread(capsule->extent);
    Real span_span = length_squared(edge.span), span_axis = dot(edge.span, axis);
    Real span_offset = dot(edge.span, offset), axis_offset = dot(axis, offset);
    // The nearest points of the two lines, then each in turn clamped to its ends.
    Real slope = span_axis * capsule->inverse_extent_squared;
    Real across = larger(minus(span_span, slope, span_axis), span_span * 1e-6f);
    Real at = between(plus(-span_offset, slope, axis_offset) / across, least_at, all(1));
    Real along = share_of_axis(capsule, plus(axis_offset, at, span_axis));
    at = between(plus(-span_offset, along, span_axis) * (1.0f / span_span), least_at, all(1));
    Vector apart = subtract_scaled(add_scaled(offset, edge.span, at), axis, along);
    Real size = length(apart);
    return (Nearest){scale(apart, 1.0f / size), size - capsule->radius, at, along};
}

/// An edge that lies across a face rests on two rims, and would rock if it met only the nearer.
/// So this finds where the edge comes down to the box (`side` is -1), or where it leaves (1).
/// It clears from `lanes` those in which that is an end of the edge.
static inline Nearest nearest_to_box(const Solid *box, Edge edge, Real least_at, int side,
                                     unsigned *lanes) {
    Vector start = apply(box_axes(box), subtract(edge.start, spread(box->origin)));
    Vector span = apply(box_axes(box), edge.span);
    Real low = least_at, high = all(1), level = length(span) * ((float)side * RIM_SLOPE);
    Vector low_normal = nearest_in_box_space(box, add_scaled(start, span, low)).normal;
    Vector high_normal = nearest_in_box_space(box, add(start, span)).normal;
    *lanes &= lanes_below(dot(low_normal, span), level);
    *lanes &= lanes_below(level, dot(high_normal, span));
    // The distance is convex along the edge, so its slope passes the level once.
    for (int halving = 0; halving < 7 && *lanes; halving++) {
        Real middle = (low + high) * 0.5f;
        Vector normal = nearest_in_box_space(box, add_scaled(start, span, middle)).normal;
        ScrimMask falling = scrim_lanes_less(dot(normal, span), level);
        low = scrim_lanes_select(falling, middle, low);
        high = scrim_lanes_select(falling, high, middle);
        low_normal = choose(falling, normal, low_normal);
        high_normal = choose(falling, high_normal, normal);
    }
    Real fall = level - dot(low_normal, span), rise = dot(high_normal, span) - level;
    Real share = between(fall / (fall + rise), all(0), all(1)), at = plus(low, high - low, share);
    Vector normal = apply(transpose(box_axes(box)), lerp(low_normal, high_normal, share));
    Real size = length(normal);
    // Opposite normals cancel: the edge runs right through, and has no nearest way out.
    *lanes &= lanes_below(all(0.1f), size);
    return (Nearest){.normal = scale(normal, 1.0f / size),
                     .distance = nearest_in_box_space(box, add_scaled(start, span, at)).distance,
                     .at = at};
}

#endif
