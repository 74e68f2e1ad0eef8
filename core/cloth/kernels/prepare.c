// The work on a bundle that is done once a tick.
#include "kernels/current.h"

/// Metres that a point may stray in a tick from the way it was going.
static const float STRAY = 0.01f;

/// Lists the solids that the edge may meet, if its end keeps roughly to its velocity.
SCRIM_INLINE uint16_t find_near(const Tick *tick, Edge edge, Vector half_travel, Real margin,
                                unsigned lanes, Near *near) {
    Vector centre = add(add_scaled(edge.start, edge.span, all(0.5f)), half_travel);
    Real range = plus(margin, length(edge.span), all(0.5f));
    uint16_t count = 0;
    for (int solid = 0; solid < tick->solid_count; solid++) {
        unsigned within = lanes & lanes_within(&tick->swept[solid], centre, range);
        near[count] = (Near){(uint16_t)solid, (uint16_t)within, 0};
        count += within != 0;
    }
    return count;
}

static void cull_row(const Bundle *bundle, int row, const Real *stray) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    Vector half_travel = scale(point->motion.velocity, all(tick->seconds / 2));
    Real margin = length(half_travel) + point->makeup.radius + *stray;
    bundle->rows[row].near_segment_count =
        find_near(tick, segment_of(bundle, row), half_travel, margin,
                  lanes_below(all(0), point->makeup.mass), near_segments(bundle, row));
    if (tick->layout.linked) {
        bundle->rows[row].near_link_count =
            find_near(tick, link_of(bundle, point), half_travel, margin,
                      lanes_below(all(0), point->makeup.link_mass), near_links(bundle, row));
    }
}

static void find_pin_depths(const Bundle *bundle, const Pin *pin) {
    const Tick *tick = bundle->tick;
    const Solid *at_end = tick->solids + tick->substep_count * tick->solid_count;
    Real radius = bundle->points[0].makeup.radius;
    for (int solid = 0; solid < tick->solid_count; solid++) {
        bundle->pin_depths[solid] =
            radius - nearest_to_point(&at_end[solid], pin->to.position).distance;
        if (tick->layout.linked) {
            const Solid *at_start = &tick->solids[solid];
            Edge link = link_of(bundle, bundle->points);
            unsigned lanes = ~0u;
            Nearest nearest = at_start->kind == SCRIM_SHAPE_BOX
                                  ? nearest_to_box(at_start, link, all(0), 0, &lanes)
                                  : nearest_to_capsule(at_start, link, all(0));
            bundle->link_depths[solid] =
                larger(bundle->pin_depths[solid], only_in(lanes, radius - nearest.distance));
        }
    }
}

/// Gives a point the share of its place's motion that it is not to feel, and the air too.
static void numb(const Tick *tick, const Traits *traits, Point *point) {
    Motion *motion = &point->motion;
    Vector jolt = add_cross(spread(tick->jolt), spread(tick->spin_jolt), point->position);
    motion->velocity = add_scaled(motion->velocity, jolt, traits->numbness);
    motion->spin = add_scaled(motion->spin, spread(tick->spin_jolt), traits->numbness);
    if (tick->has_drag || tick->has_lift) {
        point->air = add_scaled(point->air, spread(tick->frame_velocity), traits->numbness);
        // The point's velocity turns through the tick, so the air's must too.
        Vector spin = spread(tick->parent_spin), carried = cross(spin, point->position);
        point->air = add_scaled(point->air, carried, traits->numbness);
        point->air_change =
            add_scaled(point->air_change, cross(spin, carried), traits->numbness * tick->seconds);
    }
}

void prepare_bundle(const Bundle *bundle) {
    const Tick *tick = bundle->tick;
    Pin *pin = (Pin *)tick->layout.pins + bundle->index;
    if (!tick->layout.stems) {
        pin->from = (Pose){bundle->points[0].position, bundle->points[0].motion.rotation};
    }
    find_pin_depths(bundle, pin);
    Real stray = length(subtract(pin->to.position, pin->from.position)) + STRAY * tick->scale;
    for (int row = 1; row < bundle->row_count; row++) {
        Point *point = &bundle->points[row];
        point->motion.velocity = subtract(point->motion.velocity, spread(tick->jolt));
        if (tick->has_drag || tick->has_lift) {
            point->air = sample_air(&tick->air_from, &point->position);
            point->air_change = subtract(sample_air(&tick->air_to, &point->position), point->air);
        }
        if (tick->uses.numbness) {
            numb(tick, traits_at(&tick->layout, bundle->index, row), point);
        }
        cull_row(bundle, row, &stray);
    }
    if (tick->layout.tips) {
        excuse_tips(bundle);
    }
}
