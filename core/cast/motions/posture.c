// What can be done with a posture, whichever rig is to take it.
#include "physique.h"

void scrim_posture_joints(const Posture *posture, const Physique *physique, ScrimVec3 *joints) {
    const ScrimVec3 *standing = physique->t_pose.joints;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        int parent = physique->parents[bone];
        ScrimVec3 lever =
            scrim_vec3_subtract(standing[bone], parent < 0 ? physique->pelvis : standing[parent]);
        ScrimQuat turn = posture->turns[parent < 0 ? SCRIM_BONE_HIPS : parent];
        joints[bone] = scrim_vec3_add(parent < 0 ? posture->pelvis : joints[parent],
                                      scrim_quat_rotate(turn, lever));
    }
}

/// The turn of a leg bone that runs down from `top` to `bottom` and bends about `hinge`.
static ScrimQuat leg_turn(ScrimVec3 top, ScrimVec3 bottom, ScrimVec3 hinge) {
    ScrimVec3 up = direction_between(bottom, top);
    return scrim_quat_facing(scrim_vec3_cross(hinge, up), up);
}

void scrim_posture_reach_foot(Posture *posture, const Physique *physique, ScrimSide side,
                              ScrimVec3 goal, ScrimVec3 knee_direction) {
    int thigh = scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side);
    const ScrimVec3 *leg = &physique->t_pose.joints[thigh];
    float upper = scrim_vec3_distance(leg[0], leg[1]), lower = scrim_vec3_distance(leg[1], leg[2]);
    ScrimVec3 socket = scrim_vec3_add(
        posture->pelvis, scrim_quat_rotate(posture->turns[SCRIM_BONE_HIPS],
                                           scrim_vec3_subtract(leg[0], physique->pelvis)));
    ScrimVec3 down = scrim_vec3_normalize(scrim_vec3_subtract(goal, socket), scrim_vec3(0, -1, 0));
    ScrimVec3 hinge = scrim_vec3_normalize(scrim_vec3_cross(knee_direction, down), BODY_LEFT);
    float reach = scrim_clamp(scrim_vec3_distance(goal, socket),
                              fabsf(upper - lower) + 0.01f * upper, upper + lower);
    // The knee lies where the spheres about the socket and the ankle meet.
    float ahead = (reach * reach + upper * upper - lower * lower) / (2 * reach);
    float aside = sqrtf(scrim_max(upper * upper - ahead * ahead, 0));
    ScrimVec3 knee = scrim_vec3_add_scaled(scrim_vec3_add_scaled(socket, down, ahead),
                                           scrim_vec3_cross(down, hinge), aside);
    posture->turns[thigh] = leg_turn(socket, knee, hinge);
    posture->turns[thigh + 1] = leg_turn(knee, scrim_vec3_add_scaled(socket, down, reach), hinge);
}

float scrim_sole_depth(Sole sole, ScrimQuat turn) {
    return -scrim_min(scrim_quat_rotate(turn, sole.heel).y,
                      scrim_quat_rotate(turn, sole.ball).y - sole.pad);
}

/// Radians below the level, and past a right angle once it is upside down.
static double dip_of(ScrimQuat turn) {
    return scrim_atan2(-scrim_quat_rotate(turn, BODY_FORWARD).y,
                       scrim_quat_rotate(turn, BODY_UP).y);
}

void scrim_posture_spare_toes(Posture *posture, const Physique *physique, ScrimSide side,
                              ScrimVec3 ankle) {
    ScrimQuat *turns = &posture->turns[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
    Sole sole = physique->soles[side];
    float room = (ankle.y + scrim_quat_rotate(turns[0], sole.ball).y - sole.pad) / sole.toe_length;
    // Toes bend only so far. Past that the foot is rolling onto its instep, as in kneeling.
    double most = fmin(2.2, 3 * (2.4 - dip_of(turns[0]))) * scrim_clamp(4 * (1 - room), 0, 1);
    double bend = fmin(dip_of(turns[1]) - scrim_asin(scrim_clamp(room, 0, 1)), most);
    if (bend > 0) {
        turns[1] = scrim_quat_multiply(turns[1], scrim_quat_from_axis(BODY_LEFT, -bend));
    }
}

void scrim_posture_curl_fingers(Posture *posture, ScrimSide side, float curl) {
    // Degrees at each joint of a relaxed hand, whose fingers curl more toward the little one.
    static const float BENDS[FINGER_COUNT][FINGER_BONES] = {
        {0, 9, 12}, {11, 19, 10}, {17, 25, 12}, {22, 28, 13}, {26, 28, 14}};
    // Past that they all close alike.
    static const float CLOSING[FINGER_BONES] = {22, 31, 17};
    static const float SPLAYS[FINGER_COUNT] = {0, 7, 0, -6, -14};
    float sign = side_sign(side), openness = scrim_clamp(1 - 0.6f * curl, 0, 1);
    ScrimQuat hand = posture->turns[scrim_bone_on_side(SCRIM_BONE_HAND, side)];
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        ScrimQuat turn = turned(hand, BODY_UP, -sign * SPLAYS[finger] * openness);
        ScrimVec3 hinge = {0, 0, -sign};
        if (finger == 0) {
            // The thumb comes in beside the index finger, and drops below the palm.
            float closeness = scrim_min(curl, 1.3f);
            turn = turned(turned(hand, BODY_LEFT, 12 + 22 * closeness), BODY_UP,
                          sign * 11 * closeness);
            hinge = scrim_vec3_normalize(scrim_vec3(0.3f, sign, -0.3f * sign), BODY_UP);
        }
        for (int joint = 0; joint < FINGER_BONES; joint++) {
            float closing = finger > 0 ? CLOSING[joint] : BENDS[0][joint];
            turn = turned(turn, hinge,
                          scrim_min(curl, 1) * BENDS[finger][joint] +
                              scrim_max(curl - 1, 0) * closing);
            posture->turns[finger_bone(side, finger, joint)] = turn;
        }
    }
}
