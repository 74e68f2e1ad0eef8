// Grips and guides. Each draws points to goals with a damped spring, whose force is bounded. So a
// point that is far from its goal glides there, one that is on it stays on it, and a collider wins.
#include "kernels/surface.h"
#include "kernels/sweep.h"

/// The most that a spring's angular frequency times the substep may be, squared.
static const float MOST_RATE = 4;
/// Metres, at a scale of 1. A segment's turn glides as the end of an arm of this length would.
static const float TURN_ARM = 0.2f;

static const Grip *grip_at(const Bundle *bundle, int row) {
    return (const Grip *)bundle->tick->layout.grips +
           (size_t)bundle->index * bundle->tick->layout.row_count + row;
}

static Real share_after(const Tick *tick, int substeps) {
    return all((float)substeps / (float)tick->substep_count);
}

/// A spring and its damper as one spring, which is relaxed once the goal's own move and this share
/// of the miss are made.
typedef struct Servo {
    Real stiffness, share;
} Servo;

/// With its rate held to sqrt(a / miss), a critically damped spring closes in at sqrt(a miss) / 2.
/// That slows down evenly, and arrives at rest.
SCRIM_INLINE Servo make_servo(const Tick *tick, const Lead *lead, Real miss) {
    float squared = tick->substep_seconds * tick->substep_seconds;
    Real rate = smaller(lead->rate * squared, all(MOST_RATE));
    Real glide = scrim_lanes_sqrt(smaller(rate, lead->haste * squared / miss));
    Real spring = smaller(lead->mass * rate, lead->force * squared / miss);
    Real share = (glide + TINY) / (plus(glide, lead->weight, all(2)) + TINY);
    return (Servo){spring / share, share};
}

SCRIM_INLINE void add_lead(const Tick *tick, const Lead *lead, const Point *point, int substep,
                           Pull *pull) {
    if (!lanes_below(all(0), lead->mass)) {
        return;
    }
    Vector miss = subtract(lerp(lead->from, lead->to, share_after(tick, substep)), point->position);
    Servo servo = make_servo(tick, lead, length(miss));
    Vector move =
        add_scaled(scale(subtract(lead->to, lead->from), share_after(tick, 1)), miss, servo.share);
    pull->stiffness = pull->stiffness + servo.stiffness;
    pull->force = add_scaled(pull->force, move, servo.stiffness);
}

Pull lead_point(const Bundle *bundle, int row, int substep) {
    const Tick *tick = bundle->tick;
    Pull pull = {0};
    if (tick->uses.guide) {
        add_lead(tick, &guide_at(&tick->layout, bundle->index, row)->lead, &bundle->points[row],
                 substep, &pull);
    }
    if (tick->uses.grips) {
        add_lead(tick, &grip_at(bundle, row)->lead, &bundle->points[row], substep, &pull);
    }
    return pull;
}

/// Places alone would leave a segment free to spin about itself.
void guide_segment(const Bundle *bundle, int row, int substep, Symmetric joint, Vector *torque,
                   Cost *cost) {
    const Tick *tick = bundle->tick;
    const Point *point = &bundle->points[row];
    const Guide *guide = guide_at(&tick->layout, bundle->index, row);
    Rotation now = point->motion.rotation;
    *torque =
        apply(unfold(joint), turn_between(compose(point[-1].motion.rotation, guide->bend), now));

    Real share = share_after(tick, substep + 1);
    Vector guessed = turn_between(
        mix_rotations(scale_rotation(guide->from, 1.0f - share), guide->to, share), now);
    Vector miss =
        add_scaled(subtract_scaled(guessed, point->motion.spin, all(tick->substep_seconds)),
                   turn_between(guide->from, guide->to), share_after(tick, 1));
    Servo servo = make_servo(tick, &guide->lead, length(miss) * (TURN_ARM * tick->scale));
    Real stiffness = servo.stiffness * SPIN_INERTIA * point->makeup.length * point->makeup.length;
    cost->turn = add_diagonal(cost->turn, stiffness);
    cost->turn_slope =
        add_scaled(cost->turn_slope, subtract_scaled(guessed, miss, 1.0f - servo.share), stiffness);
}

static void excuse(const Tick *tick, Near *near, int count, const Grip *grip, Real radius) {
    const Solid *at_end = tick->solids + tick->substep_count * tick->solid_count;
    for (const Near *end = near + count; near < end; near++) {
        if (at_end[near->solid].kind == SCRIM_SHAPE_CAPSULE) {
            unsigned lanes = lanes_below(grip->remoteness, all(FAR_FROM_GRIPS)) &
                             lanes_within(&at_end[near->solid], grip->nearest,
                                          minus(radius, grip->remoteness, all(CLIMB)));
            near->lanes &= (uint16_t)~lanes;
        }
    }
}

void excuse_grips(const Bundle *bundle) {
    for (int row = 1; row < bundle->row_count; row++) {
        Real radius = bundle->points[row].makeup.radius;
        excuse(bundle->tick, near_segments(bundle, row), bundle->rows[row].near_segment_count,
               grip_at(bundle, row), radius);
        excuse(bundle->tick, near_links(bundle, row), bundle->rows[row].near_link_count,
               grip_at(bundle, row), radius);
    }
}
