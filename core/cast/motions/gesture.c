// From a gesture to a posture: the trunk and the arms by their angles, and the legs by their feet.
#include "generated.h"

/// In legs: people stand with their ankles this far behind their hips.
static const float ANKLES_BEHIND = 0.03f;

static ScrimQuat tilted(Tilt tilt, float heading) {
    return scrim_quat_from_euler((ScrimDouble3){tilt.pitch, tilt.yaw + heading, tilt.roll});
}

static void pose_trunk(const Gesture *gesture, ScrimQuat *turns) {
    ScrimQuat hips = tilted(gesture->hips, gesture->heading);
    ScrimQuat chest = tilted(gesture->chest, gesture->heading);
    ScrimQuat head = tilted(gesture->head, gesture->heading);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        turns[bone] = head;
    }
    turns[SCRIM_BONE_HIPS] = hips;
    turns[SCRIM_BONE_SPINE] = scrim_quat_slerp(hips, chest, 0.4f);
    turns[SCRIM_BONE_CHEST] = scrim_quat_slerp(hips, chest, 0.75f);
    turns[SCRIM_BONE_UPPER_CHEST] = chest;
    turns[SCRIM_BONE_NECK] = scrim_quat_slerp(chest, head, 0.45f);
}

static void pose_arm(const ArmGesture *arm, float clearance, ScrimSide side, Posture *posture) {
    float sign = side_sign(side);
    // The clearance matters less as the arm rises, and a rising arm lifts its shoulder.
    float spread = arm->spread + clearance * scrim_clamp(1 - arm->spread / 70, 0, 1);
    float shrug = arm->shrug + 0.16f * scrim_max(arm->spread - 25, 0) - 3;
    ScrimQuat chest = posture->turns[SCRIM_BONE_UPPER_CHEST];
    ScrimQuat *turns = &posture->turns[scrim_bone_on_side(SCRIM_BONE_SHOULDER, side)];
    turns[0] =
        turned(turned(chest, BODY_UP, -sign * 0.14f * arm->swing), BODY_FORWARD, sign * shrug);
    ScrimQuat hanging =
        turned(turned(chest, BODY_LEFT, -arm->swing), BODY_FORWARD, sign * (spread - 90));
    turns[1] = turned(hanging, BODY_LEFT, arm->twist);
    // Skin wrings at whichever joint takes the whole roll, so the two share it.
    turns[2] = turned(turned(turns[1], BODY_UP, -sign * arm->elbow), BODY_LEFT, arm->roll / 2);
    ScrimQuat rolled = turned(turns[2], BODY_LEFT, arm->roll / 2);
    turns[3] =
        turned(turned(rolled, BODY_FORWARD, -sign * arm->wrist), BODY_UP, sign * arm->waggle);
    scrim_posture_curl_fingers(posture, side, arm->curl);
}

typedef struct FootPlace {
    ScrimVec3 ankle;
    ScrimVec3 ball;    ///< On the floor, beneath where it would be if the foot were flat.
    ScrimQuat heading; ///< Without the pitch.
    ScrimQuat turn;
    float rise; ///< What the ankle needs on top, for the skin to meet the floor as the sole does.
} FootPlace;

static FootPlace place_foot(const FootGesture *foot, const Physique *physique, ScrimSide side) {
    float sign = side_sign(side), leg = physique->leg_length;
    ScrimVec3 standing = physique->t_pose.joints[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
    // However narrow the hips, the feet keep to their own sides.
    float inward = scrim_min(foot->inward * leg, 0.5f * fabsf(standing.x));
    ScrimQuat orbit = turned(SCRIM_QUAT_IDENTITY, BODY_UP, foot->orbit);
    ScrimVec3 flat = scrim_quat_rotate(
        orbit, scrim_vec3(standing.x - sign * inward, 0, (foot->forward - ANKLES_BEHIND) * leg));
    flat.y = -physique->soles[side].heel.y;

    FootPlace place = {.heading = turned(orbit, BODY_UP, sign * foot->toe_out)};
    place.turn = turned(place.heading, BODY_LEFT, foot->pitch);
    place.ball = scrim_vec3_add(flat, scrim_quat_rotate(place.heading, physique->soles[side].ball));
    place.ball.y = 0;
    ScrimVec3 pivot = foot->pitch > 0 ? physique->soles[side].ball : physique->soles[side].heel;
    place.ankle = scrim_vec3_add(flat, scrim_vec3_subtract(scrim_quat_rotate(place.heading, pivot),
                                                           scrim_quat_rotate(place.turn, pivot)));
    place.ankle.y += foot->lift * leg;
    return place;
}

/// The lesser of two, with the corner rounded over this width.
static float soft_min(float one, float other, float width) {
    float overlap = scrim_max(width - fabsf(one - other), 0);
    return scrim_min(one, other) - overlap * overlap / (4 * width);
}

/// Lowers the pelvis until this leg reaches its ankle. A knee that locked would snap.
static void keep_in_reach(Posture *posture, const Physique *physique, ScrimSide side,
                          ScrimVec3 ankle) {
    const ScrimVec3 *leg = &physique->t_pose.joints[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side)];
    float reach = 0.9993f * scrim_vec3_distance(leg[0], leg[2]);
    ScrimVec3 socket = scrim_quat_rotate(posture->turns[SCRIM_BONE_HIPS],
                                         scrim_vec3_subtract(leg[0], physique->pelvis));
    ScrimVec3 gap = scrim_vec3_subtract(scrim_vec3_add(posture->pelvis, socket), ankle);
    float rise = sqrtf(scrim_max(reach * reach - gap.x * gap.x - gap.z * gap.z, 0));
    posture->pelvis.y = soft_min(posture->pelvis.y, ankle.y + rise - socket.y, 0.008f * reach);
}

static ScrimVec3 risen_ankle(FootPlace place) {
    return scrim_vec3_add_scaled(place.ankle, BODY_UP, place.rise);
}

static void pose_leg(Posture *posture, const Physique *physique, ScrimSide side, FootPlace place) {
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    ScrimQuat between = scrim_quat_slerp(place.heading, posture->turns[SCRIM_BONE_HIPS], 0.35f);
    scrim_posture_reach_foot(posture, physique, side, risen_ankle(place),
                             scrim_quat_rotate(between, BODY_FORWARD));
    posture->turns[foot] = posture->turns[foot + 1] = place.turn;
    scrim_posture_spare_toes(posture, physique, side, place.ankle);
}

static void pose_legs(const Gesture *gesture, const Physique *physique, FootPlace *feet,
                      Posture *posture) {
    // Skin follows the shin too, so a first try has to show how deep it goes.
    for (ScrimSide side = 0; side < 2 && physique->treads[side].count > 0; side++) {
        pose_leg(posture, physique, side, feet[side]);
        feet[side].rise = gesture->feet[side].lift * physique->leg_length +
                          scrim_tread_depth(physique, side, posture) - feet[side].ankle.y;
    }
    for (ScrimSide side = 0; side < 2; side++) {
        keep_in_reach(posture, physique, side, risen_ankle(feet[side]));
    }
    for (ScrimSide side = 0; side < 2; side++) {
        pose_leg(posture, physique, side, feet[side]);
    }
}

ScrimTravel scrim_gesture_travel(const Gesture *gesture, const Physique *physique) {
    return (ScrimTravel){{0, 0, gesture->advance * physique->leg_length},
                         gesture->heading * (float)SCRIM_RADIANS_PER_DEGREE};
}

Posture scrim_gesture_posture(const Gesture *gesture, const Physique *physique) {
    Posture posture;
    pose_trunk(gesture, posture.turns);
    FootPlace feet[2] = {place_foot(&gesture->feet[0], physique, SCRIM_SIDE_LEFT),
                         place_foot(&gesture->feet[1], physique, SCRIM_SIDE_RIGHT)};
    ScrimVec3 ball = feet[SCRIM_SIDE_LEFT].ball;
    ScrimVec3 shift = scrim_quat_rotate(turned(SCRIM_QUAT_IDENTITY, BODY_UP, gesture->heading),
                                        scrim_vec3_scale(gesture->pelvis, physique->leg_length));
    posture.pelvis =
        scrim_vec3_add_scaled(scrim_vec3_add(physique->pelvis, shift), ball, gesture->poise);
    pose_legs(gesture, physique, feet, &posture);
    for (ScrimSide side = 0; side < 2; side++) {
        pose_arm(&gesture->arms[side], physique->arm_clearance, side, &posture);
    }
    ScrimQuat spin = turned(SCRIM_QUAT_IDENTITY, BODY_UP, gesture->spin);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        posture.turns[bone] = scrim_quat_multiply(spin, posture.turns[bone]);
    }
    ScrimVec3 lever = scrim_quat_rotate(spin, scrim_vec3_subtract(posture.pelvis, ball));
    posture.pelvis =
        scrim_vec3_add(scrim_vec3_add(ball, lever), scrim_gesture_travel(gesture, physique).offset);
    return posture;
}
