// One substep of a bundle's strands: guess, eliminate from tip to root, place from root to tip.
#include "kernels/drift.h"
#include "kernels/surface.h"

/// Of a segment about every axis, in its mass times its length squared.
static const float SPIN_INERTIA = 0.25f;
/// Radians by which a sweep may change a guess. Its linear model is no good beyond that.
static const float MOST_TURN = 0.5f;
/// Metres that the sweep may leave a point inside a solid before it is turned out.
static const float SLOP = 0.0005f;

/// The unit lower triangle of a symmetric matrix's L D L' factors.
typedef struct Lower {
    Real yx, zx, zy;
} Lower;

/// A segment's best turn, given the turn s of the segment before and the move p of its start:
/// L' t = follow' s - lever' p - bias.
typedef struct Rule {
    Matrix follow, lever;
    Vector bias;
    Lower lower;
} Rule;

size_t sweep_scratch_size(const Layout *layout) {
    return layout->row_count * (sizeof(Guess) + sizeof(Rule));
}

SCRIM_INLINE Rotation normalize(Rotation q, Real *factor) {
    *factor = 1.0f / scrim_lanes_sqrt(rotation_dot(q, q));
    return scale_rotation(q, *factor);
}

SCRIM_INLINE Vector move_pin(const Bundle *bundle, int substep) {
    const Tick *tick = bundle->tick;
    const Pin *pin = (const Pin *)tick->layout.pins + bundle->index;
    Real share = all((float)(substep + 1) / (float)tick->substep_count), factor;
    Point *point = bundle->points;
    point->motion.rotation = normalize(
        mix_rotations(scale_rotation(pin->from.rotation, 1.0f - share), pin->to.rotation, share),
        &factor);
    Vector position = lerp(pin->from.position, pin->to.position, share);
    point->drift = subtract(position, point->position);
    return position;
}

/// Turns each segment on at its damped spin.
SCRIM_INLINE void make_guesses(const Bundle *bundle, int substep, Guess *guesses) {
    const Tick *tick = bundle->tick;
    Vector move = guesses[0].move = bundle->points[0].drift;
    for (int row = 1; row < bundle->row_count; row++) {
        Point *point = &bundle->points[row];
        Motion *motion = &point->motion;
        if (!tick->layout.linked) {
            find_drift(tick, substep, point);
            if (tick->has_lift) {
                add_lift(tick, substep, point, y_axis(motion->rotation));
            }
        }
        Vector spin = add_scaled(scale(motion->spin, point->makeup.keep), spread(tick->parent_spin),
                                 point->makeup.damping);
        Vector half_turn = scale(spin, all(tick->substep_seconds / 2));
        Vector axis = axis_part(motion->rotation);
        Rotation turned = make_rotation(
            add_cross(add_scaled(axis, half_turn, motion->rotation.w), half_turn, axis),
            minus_dot(motion->rotation.w, half_turn, axis));
        Real factor;
        motion->rotation = normalize(turned, &factor);
        motion->spin = scale(spin, factor); // What it really turned by, which is bounded.
        guesses[row].segment = z_axis(motion->rotation, point->makeup.length);
        move = guesses[row].move = add(move, subtract(guesses[row].segment, point->segment));
    }
}

SCRIM_INLINE void screen_segments(const Bundle *bundle) {
    for (int row = 1; row < bundle->row_count; row++) {
        const Point *point = &bundle->points[row];
        Row *known = &bundle->rows[row];
        known->close_segments =
            known->near_segment_count > 0 &&
            screen_edge(bundle->solids, near_segments(bundle, row), known->near_segment_count,
                        (Edge){point[-1].position, point->segment}, point[-1].drift, point->drift,
                        point->makeup.radius);
    }
}

/// The turn that takes the joint at the segment's start from rest to where it is.
SCRIM_INLINE Vector joint_bend(const Point *point) {
    Rotation rest = compose(point[-1].motion.rotation, point->makeup.bend);
    Rotation now = point->motion.rotation;
    Vector rest_axis = axis_part(rest), now_axis = axis_part(now);
    Vector half =
        add_cross(subtract_scaled(scale(now_axis, rest.w), rest_axis, now.w), rest_axis, now_axis);
    ScrimMask opposed = scrim_lanes_less(rotation_dot(rest, now), all(0));
    return scale(half, scrim_lanes_select(opposed, all(-2), all(2)));
}

/// About the axes halfway between the joint's two segments.
SCRIM_INLINE Symmetric joint_stiffness(const Point *point, bool isotropic) {
    Vector k = point->makeup.stiffness;
    Symmetric even = {k.x, all(0), all(0), k.x, all(0), k.x};
    if (isotropic) {
        return even;
    }
    Rotation halfway = mix_rotations(point[-1].motion.rotation, point->motion.rotation, all(1));
    Real size = rotation_dot(halfway, halfway), unit = 1.0f / (size * size);
    return add_square(add_square(even, y_axis(halfway), (k.y - k.x) * unit),
                      z_axis(halfway, all(1)), (k.z - k.x) * unit);
}

/// No true pivot is below `least`, so holding them there only undoes rounding.
SCRIM_INLINE Lower factorise(Symmetric m, Real least, Vector *inverse_pivots) {
    Lower lower;
    inverse_pivots->x = 1.0f / larger(m.xx, least);
    lower.yx = m.xy * inverse_pivots->x;
    lower.zx = m.xz * inverse_pivots->x;
    inverse_pivots->y = 1.0f / larger(minus(m.yy, lower.yx, m.xy), least);
    Real yz = minus(m.yz, lower.yx, m.xz);
    lower.zy = yz * inverse_pivots->y;
    inverse_pivots->z = 1.0f / larger(minus(minus(m.zz, lower.zx, m.xz), lower.zy, yz), least);
    return lower;
}

SCRIM_INLINE Vector solve_lower(Lower lower, Vector v) {
    Real y = minus(v.y, lower.yx, v.x);
    return (Vector){v.x, y, minus(minus(v.z, lower.zx, v.x), lower.zy, y)};
}

SCRIM_INLINE Vector solve_upper(Lower lower, Vector v) {
    Real y = minus(v.y, lower.zy, v.z);
    return (Vector){minus(minus(v.x, lower.zx, v.z), lower.yx, y), y, v.z};
}

SCRIM_INLINE Matrix solve_rows(Lower lower, Matrix m) {
    return (Matrix){solve_lower(lower, m.x), solve_lower(lower, m.y), solve_lower(lower, m.z)};
}

SCRIM_INLINE Matrix multiply_rows(Matrix m, Vector factors) {
    return (Matrix){multiply(m.x, factors), multiply(m.y, factors), multiply(m.z, factors)};
}

/// Adds segment x row to each row of `base`.
SCRIM_INLINE Matrix add_crossed_rows(Matrix base, Vector segment, Matrix m) {
    return (Matrix){add_cross(base.x, segment, m.x), add_cross(base.y, segment, m.y),
                    add_cross(base.z, segment, m.z)};
}

/// a b'
SCRIM_INLINE Matrix row_products(Matrix a, Matrix b) {
    return (Matrix){apply(b, a.x), apply(b, a.y), apply(b, a.z)};
}

/// Solves for the segment's turn, which leaves a cost on the point and the segment before it.
SCRIM_INLINE void eliminate(Cost *cost, Vector segment, Symmetric joint, Vector torque,
                            Real inertia, Rule *rule) {
    Matrix move = unfold(cost->move);
    Matrix coupling = add_crossed_rows(cost->mixed, segment, move);
    Matrix swing = unfold(add_diagonal(cost->turn, inertia));
    swing = add_crossed_rows(swing, segment, transpose(cost->mixed));
    swing =
        unfold(fold(transpose(add_crossed_rows(transpose(swing), segment, transpose(coupling)))));

    Vector inverse_pivots;
    Lower lower = factorise(add_symmetric(fold(swing), joint), inertia, &inverse_pivots);
    Vector slope = add_cross(add(cost->turn_slope, torque), segment, cost->move_slope);
    slope = solve_lower(lower, slope);
    rule->lower = lower;
    rule->bias = multiply(slope, inverse_pivots);

    Matrix follow = rule->follow = multiply_rows(solve_rows(lower, unfold(joint)), inverse_pivots);
    cost->turn = fold(row_products(follow, solve_rows(lower, swing)));
    cost->turn_slope = subtract(apply(follow, slope), torque);

    coupling = solve_rows(lower, coupling);
    cost->mixed = row_products(coupling, follow);
    Matrix lever = rule->lever = multiply_rows(coupling, inverse_pivots);
    cost->move = fold((Matrix){subtract_applied(move.x, coupling, lever.x),
                               subtract_applied(move.y, coupling, lever.y),
                               subtract_applied(move.z, coupling, lever.z)});
    cost->move_slope = subtract_applied(cost->move_slope, lever, slope);
}

SCRIM_INLINE void sweep_to_root(const Bundle *bundle, const Guess *guesses, Rule *rules) {
    Cost cost = {0};
    Vector tension = zero_vector();
    for (int row = bundle->row_count - 1; row > 0; row--) {
        const Point *point = &bundle->points[row];
        const Guess *guess = &guesses[row];
        if (bundle->rows[row].close_segments) {
            Cost touched = cost; // A copy, so that the call does not tie `cost` to memory.
            touch_segment(bundle, row, guesses, &touched);
            cost = touched;
        }
        if (bundle->rows[row].touch_count > 0) {
            Cost touched = cost;
            press_touches(bundle, row, guesses, &touched);
            cost = touched;
        }
        if (bundle->rows[row].pressed) {
            cost.move = add_symmetric(cost.move, point->pressure.stiffness);
            cost.move_slope = add_applied(add(cost.move_slope, point->pressure.slope),
                                          unfold(point->pressure.stiffness), guess->move);
        }
        Real mass = point->makeup.mass, size = point->makeup.length;
        cost.move = add_diagonal(cost.move, mass);
        cost.move_slope = add_scaled(cost.move_slope, subtract(guess->move, point->drift), mass);

        // Tension resists a turn too. Without that, a strand zigzags under a heavy load.
        tension = add(tension, point->motion.impulse);
        Real taut = scrim_lanes_abs(dot(tension, guess->segment)) + 1e-30f;
        Real inertia = plus(taut, mass * SPIN_INERTIA, size * size);

        Symmetric joint = joint_stiffness(point, bundle->tick->isotropic);
        eliminate(&cost, guess->segment, joint, apply(unfold(joint), joint_bend(point)), inertia,
                  &rules[row]);
    }
}

/// A turn that is not finite becomes none. Points are placed by rotations alone, so this keeps
/// every position finite whatever went before.
SCRIM_INLINE Vector limit_turn(Vector turn) {
    Real squared = dot(turn, turn);
    ScrimMask small = scrim_lanes_less(squared, all(MOST_TURN * MOST_TURN));
    if (scrim_mask_to_bits(small) == (1u << SCRIM_LANE_COUNT) - 1) {
        return turn;
    }
    Vector limited = scale(turn, MOST_TURN / scrim_lanes_sqrt(squared));
    return choose(small, turn,
                  choose(scrim_lanes_less(squared, all(1e30f)), limited, zero_vector()));
}

/// By Cayley's transform, which gives a unit quaternion with no square root.
SCRIM_INLINE Rotation apply_turn(Rotation rotation, Vector turn) {
    Real quarter_squared = dot(turn, turn) * 0.25f;
    Rotation step = make_rotation(turn, minus(all(2), quarter_squared, all(0.5f)));
    return scale_rotation(compose(step, rotation), 1.0f / plus(all(2), quarter_squared, all(0.5f)));
}

/// Finds the move that takes a point out of solids that the sweep has swung it into.
SCRIM_INLINE bool find_way_out(const Bundle *bundle, int row, Vector position, Vector *way) {
    const Makeup *makeup = &bundle->points[row].makeup;
    const Near *near = near_segments(bundle, row);
    Real slop_radius = makeup->radius - SLOP * bundle->tick->scale;
    bool inside = false;
    *way = zero_vector();
    for (int left = bundle->rows[row].near_segment_count; left > 0; left--, near++) {
        const Solid *solid = &bundle->solids_after[near->solid];
        Real radius = slop_radius - allowed_depth(bundle->pin_depths[near->solid], makeup->arc);
        unsigned lanes = near->lanes & lanes_within(solid, position, radius);
        if (lanes) {
            Nearest nearest = nearest_to_point(solid, position);
            Real depth = only_in(lanes, radius - nearest.distance);
            *way = add_scaled(*way, nearest.normal, depth);
            position = add_scaled(position, nearest.normal, depth);
            inside = true;
        }
    }
    return inside;
}

/// Each point goes exactly one length from the last, so nothing stretches. Each rule sees where the
/// last point really went, so later segments make up for the error of the linear model.
SCRIM_INLINE void sweep_to_tip(const Bundle *bundle, const Guess *guesses, const Rule *rules) {
    Real rate = all(1 / bundle->tick->substep_seconds);
    Vector shift = zero_vector(), turn = zero_vector();
    for (int row = 1; row < bundle->row_count; row++) {
        Point *point = &bundle->points[row];
        const Rule *rule = &rules[row];
        Real size = point->makeup.length;
        turn = add_applied(subtract(zero_vector(), rule->bias), transpose(rule->follow), turn);
        turn = subtract_applied(turn, transpose(rule->lever), shift);
        turn = limit_turn(solve_upper(rule->lower, turn));
        Rotation rotation = apply_turn(point->motion.rotation, turn);
        Vector segment = z_axis(rotation, size), way;
        if (find_way_out(bundle, row, add(point[-1].position, segment), &way)) {
            turn =
                add(turn, limit_turn(scale(cross(segment, way), 1.0f / length_squared(segment))));
            rotation = apply_turn(point->motion.rotation, turn);
            segment = z_axis(rotation, size);
        }
        shift = add(shift, subtract(segment, guesses[row].segment));
        Vector move = add(guesses[row].move, shift);
        point->position = add(point[-1].position, segment);
        point->segment = segment;
        point->motion =
            (Motion){.rotation = rotation,
                     .velocity = scale(move, rate),
                     .spin = add_scaled(point->motion.spin, turn, rate),
                     .impulse = scale(subtract(move, point->drift), point->makeup.mass)};
    }
}

void sweep_bundle(const Bundle *bundle, int substep, void *scratch) {
    Guess *guesses = scratch;
    Rule *rules = (Rule *)(guesses + bundle->row_count);
    Vector pin = move_pin(bundle, substep);
    make_guesses(bundle, substep, guesses);
    screen_segments(bundle);
    sweep_to_root(bundle, guesses, rules);
    bundle->points[0].position = pin;
    sweep_to_tip(bundle, guesses, rules);
}
