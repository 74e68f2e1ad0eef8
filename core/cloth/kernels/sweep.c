// One substep of a bundle's strands: guess, eliminate from tip to root, place from root to tip.
#include "kernels/sweep.h"
#include "kernels/drift.h"
#include "kernels/surface.h"

/// Radians by which a sweep may change a guess. Its linear model is no good beyond that.
static const float MOST_TURN = 0.5f;
/// Metres that the sweep may leave a point inside a solid before it is turned out.
static const float SLOP = 0.0005f;
/// Seconds after a strand's last contact for which its limits still give way.
static const float YIELDING_SECONDS = 0.2f;

size_t sweep_scratch_size(const Layout *layout) {
    return layout->row_count * (sizeof(Guess) + sizeof(Rule) + sizeof(Give) + sizeof(Load) +
                                sizeof(Answer) + sizeof(Vector));
}

SCRIM_INLINE Vector move_pin(const Bundle *bundle, int substep) {
    Pose pin = pin_after(bundle, substep + 1);
    bundle->points->motion.rotation = pin.rotation;
    bundle->points->drift = subtract(pin.position, bundle->points->position);
    return pin.position;
}

/// Turns each segment on at its damped spin. Here and below, `full` is a constant, so that plain
/// strands get code without the rest.
SCRIM_INLINE void make_guesses(const Bundle *bundle, int substep, Guess *guesses, bool full) {
    const Tick *tick = bundle->tick;
    Vector move = guesses[0].move = bundle->points[0].drift;
    for (int row = 1; row < bundle->row_count; row++) {
        Point *point = &bundle->points[row];
        Motion *motion = &point->motion;
        if (!tick->layout.linked) {
            if (full && is_tempered(tick)) {
                temper_velocity(tick, bundle->index, row);
            }
            find_drift(tick, substep, point);
            if (tick->has_lift) {
                add_lift(tick, substep, point, y_axis(motion->rotation));
            }
            if (full && tick->uses.guide) {
                relieve_drift(tick, guide_at(&tick->layout, bundle->index, row), point);
            }
        }
        if (full && tick->uses.tears) {
            loosen_drift(bundle, row);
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
        guesses[row].segment = z_axis(motion->rotation, full ? stretched(point, motion->strain)
                                                             : point->makeup.length);
        move = guesses[row].move =
            guess_move(bundle, row, move, guesses[row].segment, full ? bundle->rows[row].torn : 0);
    }
}

SCRIM_INLINE void screen_segments(const Bundle *bundle, bool full) {
    for (int row = 1; row < bundle->row_count; row++) {
        const Point *point = &bundle->points[row];
        Row *known = &bundle->rows[row];
        known->close_segments =
            known->near_segment_count > 0 &&
            screen_edge(bundle->solids, near_segments(bundle, row), known->near_segment_count,
                        (Edge){segment_start(point, full ? known->torn : 0), point->segment},
                        point[-1].drift, point->drift, point->makeup.radius);
    }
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

SCRIM_INLINE Real trace(Symmetric m) {
    return m.xx + m.yy + m.zz;
}

SCRIM_INLINE Real compliance_at(const Bundle *bundle, int row) {
    float seconds = bundle->tick->substep_seconds;
    return traits_at(&bundle->tick->layout, bundle->index, row)->compliance *
           (1 / (seconds * seconds));
}

/// Adds all that a plain strand's point is without.
static void add_traits(const Bundle *bundle, const Sweep *sweep, const Carrier *carrier, int row,
                       Cost *cost) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    const Guess *guess = &sweep->guesses[row];
    if (tick->uses.limits) {
        limit_point(bundle, row, carrier, guess, cost);
    }
    if (tick->layout.tips) {
        Hold hold = hold_tip(bundle, row, sweep->substep);
        cost->move = add_diagonal(cost->move, hold.stiffness);
        cost->move_slope =
            add_scaled(cost->move_slope, subtract(guess->move, hold.move), hold.stiffness);
    }
    if (tick->uses.leads) {
        Pull pull = lead_point(bundle, row, sweep->substep);
        cost->move = add_diagonal(cost->move, pull.stiffness);
        cost->move_slope =
            subtract(add_scaled(cost->move_slope, guess->move, pull.stiffness), pull.force);
    }
    if (bundle->rows[row].torn) {
        weigh_stubs(bundle, row, cost);
    }
    if (tick->uses.stretch) {
        eliminate_stretch(cost, z_axis(point->motion.rotation, all(1)), compliance_at(bundle, row),
                          point->makeup.length * point->motion.strain, &sweep->gives[row]);
    }
}

SCRIM_INLINE void add_contacts(const Bundle *bundle, int row, const Guess *guesses, Cost *cost) {
    const Point *point = &bundle->points[row];
    if (bundle->rows[row].close_segments) {
        Cost touched = *cost; // A copy, so that the call does not tie `cost` to memory.
        touch_segment(bundle, row, guesses, &touched);
        *cost = touched;
    }
    if (bundle->rows[row].touch_count > 0) {
        Cost touched = *cost;
        press_touches(bundle, row, guesses, &touched);
        *cost = touched;
    }
    if (bundle->rows[row].pressed) {
        cost->move = add_symmetric(cost->move, point->pressure.stiffness);
        cost->move_slope = add_applied(add(cost->move_slope, point->pressure.slope),
                                       unfold(point->pressure.stiffness), guesses[row].move);
    }
}

SCRIM_INLINE void sweep_to_root(const Bundle *bundle, const Sweep *sweep, bool full) {
    const Guess *guesses = sweep->guesses;
    Carrier carrier;
    if (full) {
        carrier =
            (Carrier){pin_after(bundle, sweep->substep), pin_after(bundle, sweep->substep + 1)};
    }
    Cost cost = {0};
    Real touching = all(0);
    Vector tension = zero_vector();
    for (int row = bundle->row_count - 1; row > 0; row--) {
        const Point *point = &bundle->points[row];
        const Guess *guess = &guesses[row];
        if (full && bundle->tick->layout.stems) {
            const Load *load = &sweep->loads[row];
            cost = add_costs(cost, &load->cost);
            tension = add(tension, load->tension);
            touching = touching + load->touching;
        }
        Real untouched = trace(cost.move);
        add_contacts(bundle, row, guesses, &cost);
        touching = touching + larger(trace(cost.move) - untouched, all(0));
        Real mass = point->makeup.mass, size = point->makeup.length;
        cost.move = add_diagonal(cost.move, mass);
        cost.move_slope = add_scaled(cost.move_slope, subtract(guess->move, point->drift), mass);

        // Tension resists a turn too. Without that, a strand zigzags under a heavy load.
        tension = add(tension, point->motion.impulse);
        Real taut = scrim_lanes_abs(dot(tension, guess->segment)) + 1e-30f;
        Real inertia = plus(taut, mass * SPIN_INERTIA, size * size);

        Symmetric joint = joint_stiffness(point, bundle->tick->isotropic);
        Vector torque = apply(unfold(joint), joint_bend(point));
        if (full) {
            if (bundle->tick->uses.guide) {
                guide_segment(bundle, row, sweep->substep, joint, &torque, &cost);
            }
            add_traits(bundle, sweep, &carrier, row, &cost);
            if (bundle->tick->uses.angle_limit) {
                limit_joint(bundle, row, &joint, &torque);
            }
        }
        eliminate(&cost, guess->segment, joint, torque, inertia, &sweep->rules[row]);
        if (full && bundle->rows[row].torn) {
            Load load = {cost, tension, touching};
            sweep->leaps[row] = cut_load(bundle, row, &load);
            cost = load.cost, tension = load.tension, touching = load.touching;
        }
    }
    if (full) {
        sweep->loads[0] = (Load){cost, tension, touching};
    }
}

/// A turn that is not finite becomes none. Points are placed by rotations alone, so this keeps
/// every position finite whatever went before.
SCRIM_INLINE Vector limit_turn(Vector turn) {
    Real squared = dot(turn, turn);
    ScrimMask small = scrim_lanes_less(squared, all(MOST_TURN * MOST_TURN));
    if (scrim_mask_to_bits(small) == ALL_LANES) {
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
            // Where it was deep already, all at once would fling it away.
            Real before = radius - nearest_to_point(&bundle->solids[near->solid],
                                                    bundle->points[row].position)
                                       .distance;
            Real excused = larger(before - push_out(bundle->tick), all(0));
            Real depth = only_in(lanes, larger(radius - nearest.distance - excused, all(0)));
            *way = add_scaled(*way, nearest.normal, depth);
            position = add_scaled(position, nearest.normal, depth);
            inside = true;
        }
    }
    return inside;
}

SCRIM_INLINE Real find_strain(const Point *point, const Give *give, Vector segment, Vector shift,
                              Vector turn) {
    Vector move = add_cross(shift, turn, segment);
    Real shrinkage = plus_dot(plus_dot(give->bias, give->by_move, move), give->by_turn, turn);
    Real strain = point->motion.strain - shrinkage / (point->makeup.length + TINY);
    return between(strain, all(LEAST_STRAIN), all(MOST_STRAIN));
}

static void move_lanes(Point *point, unsigned lanes, Edge edge, const Motion *motion) {
    ScrimMask mask = scrim_mask_from_bits(lanes);
    const Motion *old = &point->motion;
    point->position = choose(mask, add(edge.start, edge.span), point->position);
    point->segment = choose(mask, edge.span, point->segment);
    point->motion = (Motion){.rotation = choose_rotation(mask, motion->rotation, old->rotation),
                             .velocity = choose(mask, motion->velocity, old->velocity),
                             .spin = choose(mask, motion->spin, old->spin),
                             .impulse = choose(mask, motion->impulse, old->impulse),
                             .strain = scrim_lanes_select(mask, motion->strain, old->strain)};
}

/// Starts a row's torn segments from where their points do best.
SCRIM_INLINE void leap(const Bundle *bundle, const Sweep *sweep, int row, Vector *start,
                       Vector *shift) {
    ScrimMask torn = scrim_mask_from_bits(bundle->rows[row].torn);
    Vector move = add(sweep->guesses[row].move, sweep->leaps[row]);
    *start = choose(torn, add(bundle->points[row].position, move), *start);
    *shift = choose(torn, sweep->leaps[row], *shift);
}

/// The strand bears the pull of pins and leads too, and would flail if its tension left that out.
SCRIM_INLINE Vector add_pulls(const Bundle *bundle, int row, int substep, Vector move,
                              Vector impulse) {
    if (bundle->tick->layout.tips) {
        Hold hold = hold_tip(bundle, row, substep);
        impulse = add_scaled(impulse, subtract(move, hold.move), hold.stiffness);
    }
    if (bundle->tick->uses.leads) {
        Pull pull = lead_point(bundle, row, substep);
        impulse = subtract(add_scaled(impulse, move, pull.stiffness), pull.force);
    }
    return impulse;
}

/// Each point goes exactly one length from the last, so no error shows as stretch. Each rule sees
/// where the last point really went, so later segments make up for the error of the linear model.
SCRIM_INLINE void sweep_to_tip(const Bundle *bundle, const Sweep *sweep, unsigned lanes,
                               bool full) {
    const Guess *guesses = sweep->guesses;
    Real rate = all(1 / bundle->tick->substep_seconds);
    Vector shift = full ? sweep->answers->shift : zero_vector();
    Vector turn = full ? sweep->answers->turn : zero_vector();
    for (int row = 1; row < bundle->row_count; row++) {
        Point *point = &bundle->points[row];
        const Rule *rule = &sweep->rules[row];
        Real size = point->makeup.length, strain = all(0);
        Vector start = point[-1].position;
        if (full && bundle->rows[row].torn) {
            leap(bundle, sweep, row, &start, &shift);
        }
        turn = add_applied(subtract(zero_vector(), rule->bias), transpose(rule->follow), turn);
        turn = subtract_applied(turn, transpose(rule->lever), shift);
        turn = limit_turn(solve_upper(rule->lower, turn));
        if (full && bundle->tick->uses.stretch) {
            strain = find_strain(point, &sweep->gives[row], guesses[row].segment, shift, turn);
            size = stretched(point, strain);
        }
        Rotation rotation = apply_turn(point->motion.rotation, turn);
        Vector segment = z_axis(rotation, size), way;
        if (find_way_out(bundle, row, add(start, segment), &way)) {
            turn =
                add(turn, limit_turn(scale(cross(segment, way), 1.0f / length_squared(segment))));
            rotation = apply_turn(point->motion.rotation, turn);
            segment = z_axis(rotation, size);
        }
        shift = add(shift, subtract(segment, guesses[row].segment));
        Vector move = add(guesses[row].move, shift);
        Motion motion = {.rotation = rotation,
                         .velocity = scale(move, rate),
                         .spin = add_scaled(point->motion.spin, turn, rate),
                         .impulse = scale(subtract(move, point->drift), point->makeup.mass),
                         .strain = strain};
        if (!full) {
            point->position = add(start, segment);
            point->segment = segment;
            point->motion = motion;
            continue;
        }
        motion.impulse = add_pulls(bundle, row, sweep->substep, move, motion.impulse);
        move_lanes(point, lanes, (Edge){start, segment}, &motion);
        Answer *answer = &sweep->answers[row];
        ScrimMask mask = scrim_mask_from_bits(lanes);
        *answer = (Answer){choose(mask, shift, answer->shift), choose(mask, turn, answer->turn)};
    }
}

void begin_sweep(const Bundle *bundle, const Sweep *sweep) {
    move_pin(bundle, sweep->substep);
    make_guesses(bundle, sweep->substep, sweep->guesses, true);
}

void sweep_inwards(const Bundle *bundle, const Sweep *sweep) {
    screen_segments(bundle, true);
    sweep_to_root(bundle, sweep, true);
}

void sweep_outwards(const Bundle *bundle, const Sweep *sweep, unsigned lanes) {
    const Tick *tick = bundle->tick;
    Real *yielding = &bundle->points->motion.yielding;
    Real left = larger(*yielding - tick->substep_seconds, all(0));
    if (!(tick->disabled & SCRIM_CLOTH_YIELDING)) {
        left = larger(left,
                      only_in(lanes_below(all(0), sweep->loads->touching), all(YIELDING_SECONDS)));
    }
    left = tick->uses.leads ? all(YIELDING_SECONDS) : left;
    *yielding = scrim_lanes_select(scrim_mask_from_bits(lanes), left, *yielding);
    sweep_to_tip(bundle, sweep, lanes, true);
}

void sweep_bundle(const Bundle *bundle, int substep, void *scratch) {
    const Sweep sweep = sweep_in(scratch, bundle->row_count, substep);
    if (bundle->tick->uses.any) {
        begin_sweep(bundle, &sweep);
        sweep_inwards(bundle, &sweep);
        bundle->points->position = pin_after(bundle, substep + 1).position;
        *sweep.answers = (Answer){0};
        sweep_outwards(bundle, &sweep, ALL_LANES);
        return;
    }
    Vector pin = move_pin(bundle, substep);
    make_guesses(bundle, substep, sweep.guesses, false);
    screen_segments(bundle, false);
    sweep_to_root(bundle, &sweep, false);
    bundle->points->position = pin;
    sweep_to_tip(bundle, &sweep, ALL_LANES, false);
}
