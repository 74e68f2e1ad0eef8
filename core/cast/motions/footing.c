// Keeping feet where they land on a body of other proportions.
//
// Turns alone would do if the target were the source to scale. It is not, so the pelvis shifts
// slowly toward where the feet need it, and each leg makes up what is left, by a few degrees.
#include "retarget.h"

/// The most that a leg may swing, and its knee bend, away from the source's; in radians.
static const float MOST_SWING = 0.09f, MOST_BEND = 0.12f;
/// In legs: a sole this far beneath the floor is meant to be on it.
static const float FLOOR_TOLERANCE = 0.08f;

typedef struct Foothold {
    ScrimVec3 ankle;
    float height; ///< Of the lowest of its skin.
} Foothold;

/// A long foot on a short leg would lever the whole body up, so near the floor it rolls less. This
/// gives the turn that takes some of the roll back.
static ScrimQuat ease_roll(ScrimQuat turn, float height, float source_length, float target_length) {
    ScrimVec3 up = scrim_quat_rotate(turn, BODY_UP);
    float fit = 1.2f * source_length / scrim_max(target_length, 1e-3f), excess = 1 - fit * fit;
    float share =
        excess * scrim_clamp(1.5f - height / 0.15f, 0, 1) * scrim_clamp(1 + 1.5f * up.y, 0, 1);
    return excess > 0
               ? scrim_quat_slerp(SCRIM_QUAT_IDENTITY, scrim_quat_between(up, BODY_UP), share)
               : SCRIM_QUAT_IDENTITY;
}

/// In legs.
static float height_above_floor(const Physique *source, float metres) {
    float height = metres / source->leg_length;
    return height - scrim_clamp(height, -FLOOR_TOLERANCE, 0);
}

/// It may also flatten the foot in the posture, and bend the toes.
static Foothold find_foothold(const Sample *sample, const Physique *source, const Physique *target,
                              ScrimSide side, Posture *posture) {
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    ScrimQuat *turns = &posture->turns[foot];
    Sole from = source->soles[side], to = target->soles[side];
    float growth = target->leg_length / source->leg_length;
    float level = sample->ankles[side].y;
    float height = height_above_floor(source, level - scrim_sole_depth(from, turns[0]));
    ScrimVec3 ball = scrim_vec3_add(sample->ankles[side], scrim_quat_rotate(turns[0], from.ball));

    ScrimQuat eased = ease_roll(turns[0], height, from.ball.z / source->leg_length,
                                to.ball.z / target->leg_length);
    turns[0] = scrim_quat_multiply(eased, turns[0]);
    turns[1] = scrim_quat_multiply(eased, turns[1]);
    // What sets the two feet apart in the T pose turns with the foot, so it is still when that is.
    ScrimVec3 apart =
        scrim_vec3_add_scaled(target->t_pose.joints[foot],
                              scrim_vec3_add(source->t_pose.joints[foot], from.ball), -growth);
    ScrimVec3 ankle = scrim_vec3_add_scaled(scrim_quat_rotate(turns[0], apart), ball, growth);
    ankle.y = height * target->leg_length + scrim_sole_depth(to, turns[0]);
    scrim_posture_spare_toes(posture, target, side, ankle);
    // The soles have shown how the foot rolls. Its height goes by the skin.
    height = height_above_floor(source, level - scrim_tread_depth(source, side, &sample->posture));
    ankle.y = height * target->leg_length + scrim_tread_depth(target, side, posture);
    return (Foothold){ankle, height * target->leg_length};
}

/// Nearly the number itself while that is small, and never past the limit.
static float soften(float number, float limit) {
    float share = number / limit;
    return number / sqrtf(sqrtf(1 + share * share * share * share));
}

/// Moves the ankle toward its goal. `leg` holds the socket, the knee and the ankle. Gives where the
/// ankle ends.
static ScrimVec3 nudge_leg(ScrimQuat *turns, const ScrimVec3 *leg, ScrimVec3 goal) {
    ScrimVec3 hinge = scrim_quat_rotate(turns[0], BODY_LEFT);
    ScrimVec3 shin = scrim_vec3_subtract(leg[2], leg[1]);
    // Bending a straight knee hardly shortens the leg, so the step is damped (Levenberg).
    float slope = scrim_vec3_dot(scrim_vec3_cross(hinge, shin), direction_between(leg[0], leg[2]));
    float damping = 0.08f * scrim_vec3_length(shin);
    float wanted = scrim_vec3_distance(goal, leg[0]) - scrim_vec3_distance(leg[2], leg[0]);
    float radians = wanted * slope / (slope * slope + damping * damping);
    ScrimQuat bend = scrim_quat_from_axis(hinge, soften(radians, MOST_BEND));
    ScrimVec3 ankle = scrim_vec3_add(leg[1], scrim_quat_rotate(bend, shin));

    ScrimVec3 axis =
        scrim_vec3_cross(direction_between(leg[0], ankle), direction_between(leg[0], goal));
    ScrimQuat swing = scrim_quat_from_axis(scrim_vec3_normalize(axis, hinge),
                                           soften(scrim_vec3_length(axis), MOST_SWING));
    turns[0] = scrim_quat_multiply(swing, turns[0]);
    turns[1] = scrim_quat_multiply(swing, scrim_quat_multiply(bend, turns[1]));
    return scrim_vec3_add(leg[0], scrim_quat_rotate(swing, scrim_vec3_subtract(ankle, leg[0])));
}

/// A sample on the target, before its pelvis shifts or its legs give.
typedef struct Fitting {
    Posture posture;
    ScrimVec3 joints[BONE_COUNT];
    Foothold holds[2];
    ScrimVec3 misses[2]; ///< From each ankle to its hold.
    float right_share;   ///< Of the weight.
} Fitting;

/// Large for a foot on the floor. A huge shoe may brush the floor as it swings, so it also counts
/// against a foot that the target holds it further up than the other.
static float support_of(const Fitting *fitting, ScrimSide side, float leg_length) {
    float hover = scrim_max(fitting->misses[!side].y - fitting->misses[side].y, 0);
    float distance = 0.04f + (scrim_max(fitting->holds[side].height, 0) + hover) / leg_length;
    return 1 / (distance * distance);
}

static Fitting start_fitting(const Sample *sample, const Physique *source, const Physique *target) {
    Fitting fitting = {.posture = sample->posture};
    Posture *posture = &fitting.posture;
    Foothold *holds = fitting.holds;
    posture->pelvis = scrim_vec3_scale(posture->pelvis, target->leg_length / source->leg_length);
    for (ScrimSide side = 0; side < 2; side++) {
        holds[side] = find_foothold(sample, source, target, side, posture);
    }
    scrim_posture_joints(posture, target, fitting.joints);
    for (ScrimSide side = 0; side < 2; side++) {
        fitting.misses[side] = scrim_vec3_subtract(
            holds[side].ankle, fitting.joints[scrim_bone_on_side(SCRIM_BONE_FOOT, side)]);
    }
    float left = support_of(&fitting, SCRIM_SIDE_LEFT, target->leg_length);
    float right = support_of(&fitting, SCRIM_SIDE_RIGHT, target->leg_length);
    fitting.right_share = right / (left + right);
    return fitting;
}

/// Shifts the pelvis and nudges the legs. Gives the lift that is then called for.
static Lift shift_pelvis(Fitting *fitting, const Physique *target, ScrimVec3 shift) {
    Posture *posture = &fitting->posture;
    float lacks[2], least = -INFINITY;
    for (ScrimSide side = 0; side < 2; side++) {
        int thigh = scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side);
        // A leg that strained for a place that it cannot reach would get its height wrong too.
        ScrimVec3 miss = scrim_vec3_subtract(fitting->misses[side], shift);
        miss.x = soften(miss.x, MOST_SWING * target->leg_length);
        miss.z = soften(miss.z, MOST_SWING * target->leg_length);
        const ScrimVec3 *leg = &fitting->joints[thigh];
        ScrimVec3 ankle = nudge_leg(&posture->turns[thigh], leg, scrim_vec3_add(leg[2], miss));
        float height = ankle.y + shift.y - scrim_tread_depth(target, side, posture);
        lacks[side] = fitting->holds[side].height - height;
        least = scrim_max(least, scrim_min(fitting->holds[side].height, 0) - height);
    }
    posture->pelvis = scrim_vec3_add(posture->pelvis, shift);
    return (Lift){scrim_max(scrim_lerp(lacks[0], lacks[1], fitting->right_share), least), least};
}

ScrimVec3 scrim_sample_miss(const Sample *sample, const Physique *source, const Physique *target) {
    Fitting fitting = start_fitting(sample, source, target);
    return scrim_vec3_lerp(fitting.misses[0], fitting.misses[1], fitting.right_share);
}

Lift scrim_sample_lift(const Sample *sample, const Physique *source, const Physique *target,
                       ScrimVec3 shift) {
    Fitting fitting = start_fitting(sample, source, target);
    return shift_pelvis(&fitting, target, shift);
}

Posture scrim_sample_fit(const Sample *sample, const Physique *source, const Physique *target,
                         Bearing bearing) {
    Fitting fitting = start_fitting(sample, source, target);
    Lift lift = shift_pelvis(&fitting, target, bearing.shift);
    // The bearing allows for the floor at its knots, but a foot may dip between them.
    bearing.carry.y = scrim_max(bearing.carry.y, lift.least);
    fitting.posture.pelvis = scrim_vec3_add(fitting.posture.pelvis, bearing.carry);
    return fitting.posture;
}
