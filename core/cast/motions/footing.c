// Keeping feet where they land on a body of other proportions.
//
// Turns alone would do if the target were the source to scale. It is not, so first the pelvis moves
// to put the supporting foot right, and then each leg makes up what is left, by a few degrees.
#include "retarget.h"

/// The most that a leg may swing, and its knee bend, away from the source's; in radians.
static const float MOST_SWING = 0.09f, MOST_BEND = 0.12f;
/// In legs: a sole this far beneath the floor is meant to be on it.
static const float FLOOR_TOLERANCE = 0.05f;

typedef struct Foothold {
    ScrimVec3 ankle;
    float support; ///< Large for a foot on the floor.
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

/// It may also flatten the foot in the posture.
static Foothold find_foothold(const Sample *sample, const Physique *source, const Physique *target,
                              ScrimSide side, Posture *posture) {
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    ScrimQuat *turns = &posture->turns[foot];
    Sole from = source->soles[side], to = target->soles[side];
    float growth = target->leg_length / source->leg_length;
    float height = (sample->ankles[side].y - scrim_sole_depth(from, turns[0])) / source->leg_length;
    height -= scrim_clamp(height, -FLOOR_TOLERANCE, 0);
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
    float distance = 0.04f + scrim_max(height, 0);
    return (Foothold){ankle, 1 / (distance * distance)};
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

Posture scrim_sample_fit(const Sample *sample, const Physique *source, const Physique *target) {
    Posture posture = sample->posture;
    posture.pelvis = scrim_vec3_scale(posture.pelvis, target->leg_length / source->leg_length);
    Foothold holds[2] = {find_foothold(sample, source, target, SCRIM_SIDE_LEFT, &posture),
                         find_foothold(sample, source, target, SCRIM_SIDE_RIGHT, &posture)};
    float right_share = holds[1].support / (holds[0].support + holds[1].support);
    ScrimVec3 joints[BONE_COUNT], misses[2], ankles[2];
    scrim_posture_joints(&posture, target, joints);
    for (ScrimSide side = 0; side < 2; side++) {
        misses[side] = scrim_vec3_subtract(holds[side].ankle,
                                           joints[scrim_bone_on_side(SCRIM_BONE_FOOT, side)]);
    }
    ScrimVec3 shift = scrim_vec3_lerp(misses[0], misses[1], right_share);
    float sunk = 0;
    for (ScrimSide side = 0; side < 2; side++) {
        int thigh = scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side);
        ScrimVec3 goal = scrim_vec3_subtract(holds[side].ankle, shift);
        ankles[side] =
            scrim_vec3_add(nudge_leg(&posture.turns[thigh], &joints[thigh], goal), shift);
        float depth = scrim_sole_depth(target->soles[side], posture.turns[thigh + 2]);
        sunk = scrim_max(sunk, scrim_min(holds[side].ankle.y, depth) - ankles[side].y);
    }
    // A leg that cannot make up its error must not push its foot through the floor.
    posture.pelvis = scrim_vec3_add_scaled(scrim_vec3_add(posture.pelvis, shift), BODY_UP, sunk);
    for (ScrimSide side = 0; side < 2; side++) {
        scrim_posture_spare_toes(&posture, target, side,
                                 scrim_vec3_add_scaled(ankles[side], BODY_UP, sunk));
    }
    return posture;
}
