// Numbness and the limits. One on place or bend is a one-sided spring in the sweep, as a contact
// is. While its strand meets a collider or is led, its force is capped, so that those win.
#include "kernels/sweep.h"

/// As a multiple of the point's mass over the substep squared.
static const float POINT_STIFFNESS = 30;
/// As a multiple of the joint's leverage times its segment's length, over the substep squared.
static const float JOINT_STIFFNESS = 4;
/// Metres a second, and radians a second, at which a limit that has been passed is regained.
static const float RETURN_SPEED = 1, RETURN_SPIN = 6;

/// How far a turn by twice `half_turn` moves the end of `arm`, by Cayley's transform.
SCRIM_INLINE Vector swing(Vector half_turn, Vector arm) {
    Vector across = cross(half_turn, arm);
    return scale(add_cross(across, half_turn, across),
                 2.0f / plus_dot(all(1), half_turn, half_turn));
}

void temper_velocity(const Tick *tick, int bundle, int row) {
    const Traits *traits = traits_at(&tick->layout, bundle, row);
    Point *point = point_at(&tick->layout, bundle, row);
    Vector *velocity = &point->motion.velocity, spin = spread(tick->parent_spin);
    if (tick->uses.numbness) {
        // It coasts in a straight line as seen from a frame that has its share of the spin.
        Real seconds = all(tick->substep_seconds);
        Vector half_turn = scale(spin, traits->numbness * (tick->substep_seconds / 2));
        Vector last_move = scale(*velocity, seconds);
        Vector own = subtract(last_move, swing(half_turn, subtract(point->position, last_move)));
        *velocity = scale(add(own, swing(half_turn, add(point->position, own))), 1.0f / seconds);
    }
    if (tick->uses.max_speed) {
        // The limit is on what it will have once gravity has acted.
        Vector own = add_scaled(add_cross(*velocity, point->position, spin), spread(tick->gravity),
                                all(tick->substep_seconds));
        Real excess = larger(1.0f - traits->max_speed / length(own), all(0));
        *velocity = subtract_scaled(*velocity, own, excess);
        point->motion.spin = lerp(point->motion.spin, spin, excess);
    }
}

/// How far past a limit something is: as the substep starts, and if the guess comes true.
typedef struct Excess {
    Real now, guessed;
    unsigned lanes; ///< Those in which the limit acts.
} Excess;

typedef struct Spring {
    Real stiffness, force;
} Spring;

/// `weight` turns an acceleration into a force, and `regain` is how much one substep may undo.
SCRIM_INLINE Spring make_spring(const Bundle *bundle, Excess excess, Real stiffness, Real weight,
                                float regain) {
    float most = yield_move(bundle->tick) * (1 - bundle->tick->relief);
    ScrimMask yields = is_yielding(bundle);
    Real soft =
        smaller(stiffness, weight * most / larger(larger(excess.now, excess.guessed), all(TINY)));
    stiffness = only_in(excess.lanes, scrim_lanes_select(yields, soft, stiffness));
    Real excused = scrim_lanes_select(yields, all(0), larger(excess.now - regain, all(0)));
    return (Spring){stiffness, stiffness * (excess.guessed - excused)};
}

/// `curvature` is that of the limit's surface, which resists a move along it too.
SCRIM_INLINE void press_point(const Bundle *bundle, const Point *point, Vector normal,
                              Excess excess, Real curvature, Cost *cost) {
    const Tick *tick = bundle->tick;
    Real mass = point->makeup.mass;
    Spring spring = make_spring(bundle, excess, mass * POINT_STIFFNESS, mass,
                                RETURN_SPEED * tick->scale * tick->substep_seconds);
    Real across = between(spring.force * curvature, all(0), spring.stiffness);
    cost->move = add_square(add_diagonal(cost->move, across), normal, spring.stiffness - across);
    cost->move_slope = add_scaled(cost->move_slope, normal, spring.force);
}

/// A limit acts if it is about to be passed, or still is: one that bears a load stays on.
SCRIM_INLINE Excess make_excess(Real now, Real guessed, Real drifted) {
    return (Excess){now, guessed, lanes_below(all(0), larger(now, drifted))};
}

void limit_point(const Bundle *bundle, int row, const Carrier *carrier, const Guess *guess,
                 Cost *cost) {
    const Uses *uses = &bundle->tick->uses;
    const Point *point = &bundle->points[row];
    const Traits *traits = traits_at(&bundle->tick->layout, bundle->index, row);
    if (!uses->max_distance && !uses->backstop) {
        return;
    }
    // Each of these is from the rest pose.
    Vector now = subtract(subtract(point->position, carrier->before.position),
                          rotate(carrier->before.rotation, traits->rest_offset));
    Vector unmoved = subtract(subtract(point->position, carrier->after.position),
                              rotate(carrier->after.rotation, traits->rest_offset));
    Vector guessed = add(unmoved, guess->move), drifted = add(unmoved, point->drift);
    if (uses->max_distance) {
        Real most = traits->max_distance, distance = length(guessed), inverse = 1.0f / distance;
        press_point(bundle, point, scale(guessed, inverse),
                    make_excess(length(now) - most, distance - most, length(drifted) - most),
                    inverse, cost);
    }
    if (uses->backstop) {
        Vector back = scale(traits->outward, all(-1));
        Vector normal = rotate(carrier->after.rotation, back);
        Real least = -traits->backstop;
        press_point(bundle, point, normal,
                    make_excess(plus_dot(least, rotate(carrier->before.rotation, back), now),
                                plus_dot(least, normal, guessed), plus_dot(least, normal, drifted)),
                    all(0), cost);
    }
}

void limit_joint(const Bundle *bundle, int row, Symmetric *stiffness, Vector *torque) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    const Traits *traits = traits_at(&tick->layout, bundle->index, row);
    // Twist is not limited, so the bend is what takes the rest direction to the segment's.
    Vector rest = z_axis(compose(point[-1].motion.rotation, point->makeup.bend), all(1));
    Vector along = z_axis(point->motion.rotation, all(1));
    Vector bend = cross(rest, along);
    Vector axis = scale(bend, 1.0f / length(bend));
    Real chord = length(subtract(along, rest)), guessed = chord - traits->angle_limit;
    Vector spin = subtract(point->motion.spin, point[-1].motion.spin);
    Real now = minus(guessed, dot(spin, axis), all(tick->substep_seconds));
    Spring spring = make_spring(bundle, make_excess(now, guessed, guessed),
                                traits->leverage * point->makeup.length * JOINT_STIFFNESS,
                                traits->leverage, RETURN_SPIN * tick->substep_seconds);
    Real across = between(spring.force / chord, all(0), spring.stiffness);
    *stiffness =
        add_square(add_square(*stiffness, axis, spring.stiffness), cross(axis, along), across);
    *torque = add_scaled(*torque, axis, spring.force);
}
