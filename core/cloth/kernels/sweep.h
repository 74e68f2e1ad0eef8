/// The stages of a sweep, for the kernels that take part in it.
///
/// Plain strands take a short way through. Traits, branches, leads and tears take the full one.
#ifndef SCRIM_CLOTH_SWEEP_H
#define SCRIM_CLOTH_SWEEP_H

#include "kernels/eliminate.h"

#define begin_sweep SCRIM_KERNEL(scrim_cloth_begin_sweep)
#define sweep_inwards SCRIM_KERNEL(scrim_cloth_sweep_inwards)
#define sweep_outwards SCRIM_KERNEL(scrim_cloth_sweep_outwards)
#define limit_point SCRIM_KERNEL(scrim_cloth_limit_point)
#define limit_joint SCRIM_KERNEL(scrim_cloth_limit_joint)
#define lead_point SCRIM_KERNEL(scrim_cloth_lead_point)
#define guide_segment SCRIM_KERNEL(scrim_cloth_guide_segment)
#define loosen_drift SCRIM_KERNEL(scrim_cloth_loosen_drift)
#define weigh_stubs SCRIM_KERNEL(scrim_cloth_weigh_stubs)
#define cut_load SCRIM_KERNEL(scrim_cloth_cut_load)
#define hold_tip SCRIM_KERNEL(scrim_cloth_hold_tip)

/// Of a segment about every axis, in its mass times its length squared.
#define SPIN_INERTIA 0.25f

/// What branches pass to the point that they grow from.
typedef struct Load {
    Cost cost;
    Vector tension;
    Real touching; ///< Above zero if they meet a collider.
} Load;

/// What a point passes back to its branches: how it departed from the guess.
typedef struct Answer {
    Vector shift, turn;
} Answer;

/// One bundle's scratch. Each array has an item for each row.
typedef struct Sweep {
    Guess *guesses;
    Rule *rules;
    Give *gives;
    Load *loads;     ///< The first is what the strands themselves pass to their stems.
    Answer *answers; ///< The first is what they get back.
    Vector *leaps;   ///< Where a segment is torn, how its point departs from the guess.
    int substep;
} Sweep;

SCRIM_INLINE Sweep sweep_in(void *scratch, int row_count, int substep) {
    Sweep sweep = {.guesses = scratch, .substep = substep};
    sweep.rules = (Rule *)(sweep.guesses + row_count);
    sweep.gives = (Give *)(sweep.rules + row_count);
    sweep.loads = (Load *)(sweep.gives + row_count);
    sweep.answers = (Answer *)(sweep.loads + row_count);
    sweep.leaps = (Vector *)(sweep.answers + row_count);
    return sweep;
}

/// Moves the clamps, and makes the guesses. The first points stay where they were.
void begin_sweep(const Bundle *bundle, const Sweep *sweep);
/// Finds the rules and the first load. It changes nothing else, and so can be run again.
void sweep_inwards(const Bundle *bundle, const Sweep *sweep);
/// Moves the points of these lanes, once their first points have moved.
void sweep_outwards(const Bundle *bundle, const Sweep *sweep, unsigned lanes);

/// The rest poses' frames at both ends of a substep.
typedef struct Carrier {
    Pose before, after;
} Carrier;

/// Adds the limits on the place of a row's points.
void limit_point(const Bundle *bundle, int row, const Carrier *carrier, const Guess *guess,
                 Cost *cost);
/// Adds the limit on the joints at the start of a row's segments.
void limit_joint(const Bundle *bundle, int row, Symmetric *stiffness, Vector *torque);

/// The spring that holds a row's pinned tips: its stiffness, and the move that would relax it.
typedef struct Hold {
    Real stiffness;
    Vector move;
} Hold;

/// Before the row has moved.
Hold hold_tip(const Bundle *bundle, int row, int substep);

/// The springs of a row's leads, which give `force` less `stiffness` times the point's move.
typedef struct Pull {
    Real stiffness;
    Vector force;
} Pull;

/// Before the row has moved.
Pull lead_point(const Bundle *bundle, int row, int substep);
/// Turns a row's segments toward the guide's, and bends their joints toward its shape.
void guide_segment(const Bundle *bundle, int row, int substep, Symmetric joint, Vector *torque,
                   Cost *cost);

/// Takes its place's motion out of the drift of a row's points that are adrift.
void loosen_drift(const Bundle *bundle, int row);
/// Before a row is eliminated, gives its torn segments something to spin.
void weigh_stubs(const Bundle *bundle, int row, Cost *cost);
/// After that, takes the torn lanes out of the load, and gives the shift that is best for each.
Vector cut_load(const Bundle *bundle, int row, Load *load);

/// The guessed move of a row's points, from that of the row before. One that is torn from it
/// coasts.
SCRIM_INLINE Vector guess_move(const Bundle *bundle, int row, Vector before, Vector segment,
                               unsigned torn) {
    const Point *point = &bundle->points[row];
    Vector move = add(before, subtract(segment, point->segment));
    return torn ? choose(scrim_mask_from_bits(torn),
                         scale(point->motion.velocity, all(bundle->tick->substep_seconds)), move)
                : move;
}

SCRIM_INLINE ScrimMask is_yielding(const Bundle *bundle) {
    return scrim_lanes_less(all(0), bundle->points->motion.yielding);
}

/// The acceleration that a yielding limit still holds against, times the substep squared: twice
/// gravity, and 10 m/s^2 more.
SCRIM_INLINE float yield_move(const Tick *tick) {
    return (2 * scrim_vec3_length(tick->gravity) + 10 * tick->scale) * tick->substep_seconds *
           tick->substep_seconds;
}

/// After this many substeps.
SCRIM_INLINE Pose pin_after(const Bundle *bundle, int substeps) {
    const Pin *pin = (const Pin *)bundle->tick->layout.pins + bundle->index;
    Real share = all((float)substeps / (float)bundle->tick->substep_count), factor;
    Rotation mixed =
        mix_rotations(scale_rotation(pin->from.rotation, 1.0f - share), pin->to.rotation, share);
    return (Pose){lerp(pin->from.position, pin->to.position, share), normalize(mixed, &factor)};
}

/// Its length is the chord of the angle.
SCRIM_INLINE Vector turn_between(Rotation rest, Rotation now) {
    Vector rest_axis = axis_part(rest), now_axis = axis_part(now);
    Vector half =
        add_cross(subtract_scaled(scale(now_axis, rest.w), rest_axis, now.w), rest_axis, now_axis);
    ScrimMask opposed = scrim_lanes_less(rotation_dot(rest, now), all(0));
    return scale(half, scrim_lanes_select(opposed, all(-2), all(2)));
}

/// The turn that takes the joint at the segment's start from rest to where it is.
SCRIM_INLINE Vector joint_bend(const Point *point) {
    return turn_between(compose(point[-1].motion.rotation, point->makeup.bend),
                        point->motion.rotation);
}

#endif
