// Pinned tips. A stiff spring draws each to its pin, as near as its strand can reach.
#include "kernels/surface.h"
#include "kernels/sweep.h"

/// As a multiple of the tip's mass over the substep squared.
static const float STIFFNESS = 1000;
/// A strand that is too short to go round a collider leaves its pin, once that takes this many
/// times the force at which a limit on all of its points would give way.
static const float YIELD_STRENGTH = 5;

static const Tip *tip_of(const Bundle *bundle) {
    return (const Tip *)bundle->tick->layout.tips + bundle->index;
}

Hold hold_tip(const Bundle *bundle, int row, int substep) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    Real mass = traits_at(&tick->layout, bundle->index, row)->tip_mass;
    if (!lanes_below(all(0), mass)) {
        return (Hold){0};
    }
    const Tip *tip = tip_of(bundle);
    Vector pin = pin_after(bundle, substep + 1).position;
    Vector way = subtract(
        lerp(tip->from, tip->to, all((float)(substep + 1) / (float)tick->substep_count)), pin);
    Vector target = add_scaled(pin, way, smaller(tip->reach / length(way), all(1)));
    Hold hold = {mass * STIFFNESS, subtract(target, point->position)};
    Real miss =
        length(subtract_scaled(hold.move, point->motion.velocity, all(tick->substep_seconds)));
    Real most = mass * ((float)row * YIELD_STRENGTH * yield_move(tick));
    hold.stiffness = scrim_lanes_select(is_yielding(bundle), smaller(hold.stiffness, most / miss),
                                        hold.stiffness);
    return hold;
}

static void excuse(const Bundle *bundle, Near *near, int count, Real remaining, Real radius) {
    const Tick *tick = bundle->tick;
    const Tip *tip = tip_of(bundle);
    const Solid *at_end = tick->solids + tick->substep_count * tick->solid_count;
    for (const Near *end = near + count; near < end; near++) {
        unsigned lanes =
            lanes_below(all(0), tip->length) &
            lanes_within(&at_end[near->solid], tip->to, minus(radius, remaining, all(CLIMB)));
        near->lanes &= (uint16_t)~lanes;
    }
}

void excuse_tips(const Bundle *bundle) {
    for (int row = 1; row < bundle->row_count; row++) {
        const Makeup *makeup = &bundle->points[row].makeup;
        Real remaining = tip_of(bundle)->length - makeup->arc;
        excuse(bundle, near_segments(bundle, row), bundle->rows[row].near_segment_count, remaining,
               makeup->radius);
        excuse(bundle, near_links(bundle, row), bundle->rows[row].near_link_count, remaining,
               makeup->radius);
    }
}
