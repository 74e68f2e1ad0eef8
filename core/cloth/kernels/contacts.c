// Contacts, as costs for the sweep. Each is a plane that is found where the substep starts and that
// moves with its solid, so that nothing passes through however fast it goes.
#include "kernels/surface.h"

/// The stiffness of a contact, as a multiple of the point's mass over the substep squared.
static const float SEGMENT_STIFFNESS = 100;
/// A link's two ends are solved apart, and rattle if they are held as hard.
static const float LINK_STIFFNESS = 50;
/// The share of a touching link's rocking that is lost in a substep.
static const float ROCK_DAMPING = 0.1f;
/// The pin cannot give way, so the first segment collides only from this far along it.
static const float FIRST_SEGMENT_FROM = 0.25f;

typedef struct Contact {
    Vector normal;
    Vector carry; ///< How far the surface moves in the substep.
    Real at, gap;
} Contact;

SCRIM_INLINE Vector surface_move(const Solid *solid, Edge edge, const Nearest *nearest) {
    Vector move = spread(solid->move), change = spread(solid->extent_change);
    Vector normal = nearest->normal, turn = spread(solid->turn);
    if (solid->kind == SCRIM_SHAPE_CAPSULE) {
        move =
            add_scaled(add_scaled(move, change, nearest->along), normal, all(solid->radius_change));
        return add_cross(move, spread(scrim_vec3_scale(solid->turn, solid->radius)), normal);
    }
    if (solid->kind == SCRIM_SHAPE_BOX) {
        Vector local = apply(box_axes(solid), normal);
        Vector facing = {scrim_lanes_abs(local.x), scrim_lanes_abs(local.y),
                         scrim_lanes_abs(local.z)};
        move = add_scaled(move, normal, dot(facing, change));
    }
    Vector touching = add_scaled(edge.start, edge.span, nearest->at);
    return add_cross(move, turn, subtract(touching, spread(solid->origin)));
}

SCRIM_INLINE Contact make_contact(const Tick *tick, const Solid *solid, Edge edge, Nearest nearest,
                                  Real radius) {
    Real deepest = all(-push_out(tick));
    return (Contact){nearest.normal, surface_move(solid, edge, &nearest), nearest.at,
                     larger(nearest.distance - radius, deepest)};
}

SCRIM_INLINE Real gap_after(const Contact *contact, Vector move) {
    return plus_dot(contact->gap, contact->normal, subtract(move, contact->carry));
}

/// A contact acts if it is about to overlap, or still does: one that bears a load stays on. The
/// drift alone cannot say, since it leaves out the strand's own pull: a spring that went by it
/// would glue a stiff strand to whatever it had once touched from above.
SCRIM_INLINE unsigned lanes_touching(const Contact *contact, Real free_gap, Real coasting_gap) {
    return lanes_below(smaller(contact->gap, larger(free_gap, coasting_gap)), all(0));
}

/// Coulomb friction is a spring along the surface whose force, at the last substep's slip, is the
/// friction times the load. This gives its stiffness for a unit of mass.
SCRIM_INLINE Real grip(const Tick *tick, const Contact *contact, const Point *point,
                       Vector velocity, Real depth) {
    Vector slip = subtract_scaled(contact->carry, velocity, all(tick->substep_seconds));
    slip = subtract_scaled(slip, contact->normal, dot(slip, contact->normal));
    Real force = point->makeup.friction * larger(depth, all(0));
    return smaller(force / length(slip), all(SEGMENT_STIFFNESS));
}

/// Adds a spring that closes `gap` along the normal, and one that undoes `slip` along the surface.
SCRIM_INLINE void add_springs(Symmetric *stiffness, Vector *slope, Vector normal, Real hardness,
                              Real gap, Real friction, Vector slip) {
    *stiffness = add_square(add_diagonal(*stiffness, friction), normal, hardness - friction);
    Real push = minus(hardness * gap, friction, dot(slip, normal));
    *slope = add_scaled(add_scaled(*slope, slip, friction), normal, push);
}

/// The sweep moves the contact's place on the segment by d - (1 - at) t x segment, so its cost is
/// exact.
SCRIM_INLINE void press_segment(const Tick *tick, const Contact *contact, unsigned lanes,
                                Real firmness, const Point *point, const Guess *guess, Cost *cost) {
    Real free_gap = gap_after(contact, lerp(point[-1].drift, point->drift, contact->at));
    Real gap = gap_after(contact, lerp(guess[-1].move, guess->move, contact->at));
    lanes &= lanes_touching(contact, free_gap, gap);
    if (!lanes) {
        return;
    }
    Real mass = only_in(lanes, point->makeup.mass), hardness = mass * firmness * SEGMENT_STIFFNESS;
    add_springs(&cost->move, &cost->move_slope, contact->normal, hardness, gap,
                mass * grip(tick, contact, point, point->motion.velocity, -free_gap * contact->at),
                subtract(guess->move, contact->carry));
    Vector arm = scale(cross(guess->segment, contact->normal), contact->at - 1.0f);
    Vector torque = scale(arm, hardness);
    cost->mixed = add_outer(cost->mixed, contact->normal, torque);
    cost->turn = fold(add_outer(unfold(cost->turn), torque, arm));
    cost->turn_slope = add_scaled(cost->turn_slope, torque, gap);
}

/// A segment may lie flat on a face, so its end always has a contact of its own. A box's rims
/// add two more.
static void touch_flat_solid(const Bundle *bundle, int row, const Solid *solid, unsigned lanes,
                             const Real *least_at, const Real *radius, const Guess *guess,
                             Cost *cost) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    Edge edge = segment_of(bundle, row);
    Nearest nearest = nearest_to_point(solid, point->position);
    Contact contact = make_contact(tick, solid, edge, nearest, *radius);
    press_segment(tick, &contact, lanes, all(1), point, guess, cost);
    for (int side = -1; solid->kind == SCRIM_SHAPE_BOX && side <= 1; side += 2) {
        unsigned crossing = lanes;
        nearest = nearest_to_box(solid, edge, *least_at, side, &crossing);
        if (crossing) {
            contact = make_contact(tick, solid, edge, nearest, *radius);
            press_segment(tick, &contact, crossing, all(1), point, guess, cost);
        }
    }
}

void touch_segment(const Bundle *bundle, int row, const Guess *guesses, Cost *cost) {
    const Point *point = &bundle->points[row];
    const Near *near = near_segments(bundle, row);
    for (int left = bundle->rows[row].near_segment_count; left > 0; left--, near++) {
        if (!near->close) {
            continue;
        }
        const Solid *solid = &bundle->solids[near->solid];
        Real pin_depth = bundle->pin_depths[near->solid];
        Real radius = point->makeup.radius - allowed_depth(pin_depth, point->makeup.arc);
        ScrimMask starts_inside = scrim_lanes_less(point[-1].makeup.arc * CLIMB, pin_depth);
        Real least_at =
            scrim_lanes_select(starts_inside, all(1), all(row == 1 ? FIRST_SEGMENT_FROM : 0));
        if (bundle->rows[row].torn) {
            least_at = larger(least_at, only_in(bundle->rows[row].torn, all(1)));
        }
        if (solid->kind == SCRIM_SHAPE_CAPSULE) {
            Edge edge = segment_of(bundle, row);
            Nearest nearest = nearest_to_capsule(solid, edge, least_at);
            Contact contact = make_contact(bundle->tick, solid, edge, nearest, radius);
            press_segment(bundle->tick, &contact, near->close, all(1), point, &guesses[row], cost);
        } else {
            Real flat_at = least_at, flat_radius = radius;
            touch_flat_solid(bundle, row, solid, near->close, &flat_at, &flat_radius, &guesses[row],
                             cost);
        }
    }
}

void press_touches(const Bundle *bundle, int row, const Guess *guesses, Cost *cost) {
    const Touch *touch = touches_at(bundle, row);
    for (int left = bundle->rows[row].touch_count; left > 0; left--, touch++) {
        Contact contact = {touch->normal, touch->carry, touch->at, touch->gap};
        press_segment(bundle->tick, &contact, lanes_below(all(0), touch->firmness), touch->firmness,
                      &bundle->points[row], &guesses[row], cost);
    }
}

typedef struct LinkPress {
    Real mass;
    Real coasting_gap; ///< What is left if both ends keep their velocities.
    Real clearing; ///< Times an end's part, its share of the least move that clears the contact.
} LinkPress;

/// Each end is held to a move that clears the contact, and otherwise goes on as it was. To go by
/// its drift would multiply the forces in that by the contact's stiffness, and set the link
/// rocking.
SCRIM_INLINE void press_link_end(const Contact *contact, const LinkPress *press, Real part,
                                 Vector coast, Real grip, PointCost *cost) {
    Real rocking = gap_after(contact, coast) - press->coasting_gap;
    Real gap = plus(press->clearing * part, rocking, all(ROCK_DAMPING));
    Real mass = press->mass * part;
    add_springs(&cost->stiffness, &cost->slope, contact->normal, mass * part * LINK_STIFFNESS,
                minus_dot(gap, contact->normal, coast), mass * grip,
                subtract(zero_vector(), contact->carry));
}

/// A row's links, and the costs that contacts have put on their ends so far.
typedef struct LinkTouch {
    Edge edge;
    Vector far_drift, far_velocity;
    const Point *point;
    PointCost *near_end, *far_end;
    bool touched;
} LinkTouch;

SCRIM_INLINE void press_link(const Tick *tick, const Contact *contact, unsigned lanes, float share,
                             LinkTouch *link) {
    const Point *point = link->point;
    Real far_part = contact->at, near_part = 1.0f - far_part;
    Real free_gap = gap_after(contact, lerp(point->drift, link->far_drift, far_part));
    Real seconds = all(tick->substep_seconds);
    Vector near_coast = scale(point->motion.velocity, seconds),
           far_coast = scale(link->far_velocity, seconds);
    Real gap = gap_after(contact, lerp(near_coast, far_coast, far_part));
    lanes &= lanes_touching(contact, free_gap, gap);
    if (!lanes) {
        return;
    }
    if (!link->touched) {
        *link->near_end = *link->far_end = (PointCost){0};
        link->touched = true;
    }
    LinkPress press = {only_in(lanes, point->makeup.link_mass * (2 * share)), gap,
                       gap / plus(near_part * near_part, far_part, far_part)};
    press_link_end(contact, &press, near_part, near_coast,
                   grip(tick, contact, point, point->motion.velocity, -free_gap), link->near_end);
    press_link_end(contact, &press, far_part, far_coast,
                   grip(tick, contact, point, link->far_velocity, -free_gap), link->far_end);
}

/// A plane is passed over, since the link's ends meet it first.
bool touch_link(const Bundle *bundle, int row, PointCost *near_end, PointCost *far_end) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    LinkTouch link = {.point = point,
                      .edge = link_of(bundle, point),
                      .far_drift = from_next_point(&tick->layout, bundle->index, &point->drift),
                      .far_velocity =
                          from_next_point(&tick->layout, bundle->index, &point->motion.velocity),
                      .near_end = near_end,
                      .far_end = far_end};
    const Near *near = near_links(bundle, row);
    for (int left = bundle->rows[row].near_link_count; left > 0; left--, near++) {
        if (!near->close) {
            continue;
        }
        const Solid *solid = &bundle->solids[near->solid];
        Real radius = point->makeup.radius -
                      allowed_depth(bundle->link_depths[near->solid], point->makeup.arc);
        if (solid->kind == SCRIM_SHAPE_CAPSULE) {
            Nearest nearest = nearest_to_capsule(solid, link.edge, all(0));
            Contact contact = make_contact(tick, solid, link.edge, nearest, radius);
            press_link(tick, &contact, near->close, 1, &link);
        }
        for (int side = -1; solid->kind == SCRIM_SHAPE_BOX && side <= 1; side += 2) {
            unsigned lanes = near->close;
            Nearest nearest = nearest_to_box(solid, link.edge, all(0), side, &lanes);
            Contact contact = make_contact(tick, solid, link.edge, nearest, radius);
            press_link(tick, &contact, lanes, 0.5f, &link);
        }
    }
    for (int slot = 0; slot < bundle->rows[row].link_touch_count; slot++) {
        const Touch *touch = link_touches_at(bundle, row) + slot;
        Contact contact = {touch->normal, touch->carry, touch->at, touch->gap};
        press_link(tick, &contact, lanes_below(all(0), touch->firmness), 0.5f, &link);
    }
    return link.touched;
}
