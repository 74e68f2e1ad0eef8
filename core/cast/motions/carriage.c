// How the pelvis of a body of other proportions must move from the source's, through a whole take.
//
// What any one moment asks for jumps as the weight passes from foot to foot. So it is worked out
// for every moment beforehand, and smoothed.
#include "retarget.h"

enum { KNOTS_PER_SECOND = 60, MOST_SPANS = 1 << 14 };

/// Seconds to either side. A shift is smoothed over a whole stride, since the legs can make up for
/// it. A lift has to follow each step.
static const double SHIFT_SECONDS = 0.6, LIFT_SECONDS = 0.09, CLEARANCE_SECONDS = 0.06;

typedef struct Plan {
    const Recording *recording;
    const Physique *target;
    int spans; ///< There is one more knot.
    bool is_cycle;
} Plan;

static Sample sample_at(const Plan *plan, int knot) {
    return scrim_recording_sample(plan->recording, plan->recording->duration * knot / plan->spans);
}

/// A take whose legs end as they start may be looped, so its ends are smoothed into each other.
static bool ends_as_it_starts(const Plan *plan) {
    Sample first = sample_at(plan, 0), last = sample_at(plan, plan->spans);
    for (ScrimSide side = 0; side < 2; side++) {
        for (int left = SCRIM_BONE_UPPER_LEG; left <= SCRIM_BONE_FOOT; left++) {
            int bone = scrim_bone_on_side(left, side);
            if (fabsf(scrim_quat_dot(first.posture.turns[bone], last.posture.turns[bone])) <
                0.98f) {
                return false;
            }
        }
    }
    return true;
}

static int radius_of(const Plan *plan, double seconds) {
    double duration = fmax(plan->recording->duration, 1.0 / KNOTS_PER_SECOND);
    return (int)(seconds * plan->spans / duration);
}

/// Past an end, a cycle goes round and any other take turns back.
static int knot_within(const Plan *plan, int knot) {
    int period = plan->is_cycle ? plan->spans : 2 * plan->spans;
    knot = (knot % period + period) % period;
    return knot > plan->spans ? period - knot : knot;
}

/// The mean about a knot, under a quartic bell.
static float blurred(const Plan *plan, const float *values, int knot, double seconds) {
    int radius = radius_of(plan, seconds);
    float sum = 0, total = 0;
    for (int step = -radius; step <= radius; step++) {
        float share = (float)step / (float)(radius + 1), root = 1 - share * share;
        sum += root * root * values[knot_within(plan, knot + step)];
        total += root * root;
    }
    return sum / total;
}

static float highest(const Plan *plan, const float *values, int knot, double seconds) {
    int radius = radius_of(plan, seconds);
    float most = -INFINITY;
    for (int step = -radius; step <= radius; step++) {
        most = scrim_max(most, values[knot_within(plan, knot + step)]);
    }
    return most;
}

/// `rows` is working space, as it is below.
static void plan_shifts(const Plan *plan, float *const rows[3], Bearing *knots) {
    for (int knot = 0; knot <= plan->spans; knot++) {
        Sample sample = sample_at(plan, knot);
        ScrimVec3 miss = scrim_sample_miss(&sample, &plan->recording->physique, plan->target);
        rows[0][knot] = miss.x;
        rows[1][knot] = miss.y;
        rows[2][knot] = miss.z;
    }
    for (int knot = 0; knot <= plan->spans; knot++) {
        knots[knot].shift = scrim_vec3(blurred(plan, rows[0], knot, SHIFT_SECONDS),
                                       blurred(plan, rows[1], knot, SHIFT_SECONDS),
                                       blurred(plan, rows[2], knot, SHIFT_SECONDS));
    }
}

static void plan_lifts(const Plan *plan, float *const rows[3], Bearing *knots) {
    float *wanted = rows[0], *lacking = rows[1], *widened = rows[2];
    for (int knot = 0; knot <= plan->spans; knot++) {
        Sample sample = sample_at(plan, knot);
        Lift lift =
            scrim_sample_lift(&sample, &plan->recording->physique, plan->target, knots[knot].shift);
        wanted[knot] = lift.wanted;
        lacking[knot] = lift.least;
    }
    for (int knot = 0; knot <= plan->spans; knot++) {
        knots[knot].carry.y = blurred(plan, wanted, knot, LIFT_SECONDS);
        lacking[knot] = scrim_max(lacking[knot] - knots[knot].carry.y, 0);
    }
    // Each peak is widened as far as it is then blurred, so the blur takes nothing off it.
    for (int knot = 0; knot <= plan->spans; knot++) {
        widened[knot] = highest(plan, lacking, knot, CLEARANCE_SECONDS);
    }
    for (int knot = 0; knot <= plan->spans; knot++) {
        knots[knot].carry.y += blurred(plan, widened, knot, CLEARANCE_SECONDS);
    }
}

/// Moves the whole take along the floor, so that on average its hips are where the source's are.
static void centre(const Plan *plan, Bearing *knots) {
    ScrimVec3 sum = {0, 0, 0};
    for (int knot = 0; knot < plan->spans; knot++) {
        sum = scrim_vec3_add(sum, knots[knot].shift);
    }
    for (int knot = 0; knot <= plan->spans; knot++) {
        knots[knot].carry.x = -sum.x / (float)plan->spans;
        knots[knot].carry.z = -sum.z / (float)plan->spans;
    }
}

bool scrim_carriage_plan(const Recording *recording, const Physique *target, ScrimArena *arena,
                         Carriage *carriage) {
    double spans = fmin(fmax(round(recording->duration * KNOTS_PER_SECOND), 1), MOST_SPANS);
    Plan plan = {recording, target, (int)spans, false};
    plan.is_cycle = ends_as_it_starts(&plan);
    size_t count = (size_t)plan.spans + 1;
    Bearing *knots = SCRIM_NEW(arena, Bearing, count);
    float *space = scrim_allocate(3 * count, sizeof *space);
    if (knots && space) {
        float *const rows[] = {space, space + count, space + 2 * count};
        plan_shifts(&plan, rows, knots);
        plan_lifts(&plan, rows, knots);
        centre(&plan, knots);
        *carriage = (Carriage){knots, plan.spans, recording->duration};
    }
    bool is_made = knots && space;
    scrim_free(space);
    return is_made;
}

Bearing scrim_carriage_at(const Carriage *carriage, double seconds) {
    double share = carriage->duration > 0 ? fmin(fmax(seconds / carriage->duration, 0), 1) : 0;
    int knot = (int)fmin(share * carriage->spans, carriage->spans - 1);
    float past = (float)(share * carriage->spans - knot);
    Bearing from = carriage->knots[knot], to = carriage->knots[knot + 1];
    return (Bearing){scrim_vec3_lerp(from.shift, to.shift, past),
                     scrim_vec3_lerp(from.carry, to.carry, past)};
}
