// Measuring a rig: which way it stands, and how each bone must turn to reach the T pose.
#include "physique.h"

#include <string.h>

/// Of a leg's length, where the file does not show it.
static const float USUAL_ANKLE_HEIGHT = 0.09f, USUAL_BALL_REACH = 0.16f, USUAL_TIP_REACH = 0.21f;

ScrimVec3 scrim_nearest_axis(ScrimVec3 direction) {
    float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
    if (y >= x && y >= z) {
        return scrim_vec3(0, copysignf(1, direction.y), 0);
    }
    return x >= z ? scrim_vec3(copysignf(1, direction.x), 0, 0)
                  : scrim_vec3(0, 0, copysignf(1, direction.z));
}

static bool has(const Physique *physique, int bone) {
    return physique->nodes[bone] >= 0;
}

/// Turns a bone, and all that it carries, about its joint.
static void turn_limb(Stance *stance, int top, ScrimQuat turn) {
    ScrimVec3 pivot = stance->joints[top];
    for (int bone = top; bone < BONE_COUNT; bone++) {
        if (scrim_bone_descends(bone, top)) {
            ScrimVec3 lever = scrim_vec3_subtract(stance->joints[bone], pivot);
            stance->joints[bone] = scrim_vec3_add(pivot, scrim_quat_rotate(turn, lever));
            stance->rotations[bone] = scrim_quat_multiply(turn, stance->rotations[bone]);
        }
    }
}

static void point_limb(Stance *stance, int bone, ScrimVec3 tip, ScrimVec3 direction) {
    ScrimVec3 now = scrim_vec3_normalize(scrim_vec3_subtract(tip, stance->joints[bone]), direction);
    turn_limb(stance, bone, scrim_quat_between(now, direction));
}

/// Rolls a bone about `axis` until `sign` leans toward `wanted`, unless the two are nearer than
/// `least` radians: small leanings are the rigger's taste, and say nothing of the roll.
static void roll_limb(Stance *stance, int bone, ScrimVec3 axis, ScrimVec3 sign, ScrimVec3 wanted,
                      double least) {
    double radians = scrim_atan2(scrim_vec3_dot(scrim_vec3_cross(sign, wanted), axis),
                                 scrim_vec3_dot(sign, wanted));
    if (fabs(radians) > least) {
        turn_limb(stance, bone, scrim_quat_from_axis(axis, radians));
    }
}

/// Lays two bones along `direction`. A clear bend between them shows which way their hinge lies.
static void straighten(Stance *stance, int top, ScrimVec3 direction, ScrimVec3 bends_toward) {
    point_limb(stance, top, stance->joints[top + 1], direction);
    ScrimVec3 lower = direction_between(stance->joints[top + 1], stance->joints[top + 2]);
    if (scrim_vec3_dot(lower, direction) < 0.85f) {
        roll_limb(stance, top, direction, lower, bends_toward, 0.5);
    }
    point_limb(stance, top + 1, stance->joints[top + 2], direction);
}

static void straighten_hand(Physique *physique, ScrimSide side) {
    Stance *stance = &physique->t_pose;
    ScrimVec3 outward = scrim_vec3_scale(BODY_LEFT, side_sign(side));
    int hand = scrim_bone_on_side(SCRIM_BONE_HAND, side);
    int index = finger_bone(side, 1, 0), middle = finger_bone(side, 2, 0);
    int little = finger_bone(side, 4, 0);
    if (has(physique, middle)) {
        point_limb(stance, hand, stance->joints[middle], outward);
    }
    if (has(physique, index) && has(physique, little)) {
        ScrimVec3 knuckles = direction_between(stance->joints[little], stance->joints[index]);
        roll_limb(stance, hand - 1, outward, knuckles, BODY_FORWARD, 0.35);
    }
    ScrimVec3 thumbward = scrim_vec3_scale(scrim_vec3_add(outward, BODY_FORWARD), sqrtf(0.5f));
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        for (int joint = 0; joint + 1 < FINGER_BONES; joint++) {
            int bone = finger_bone(side, finger, joint);
            if (has(physique, bone) && has(physique, bone + 1)) {
                point_limb(stance, bone, stance->joints[bone + 1], finger ? outward : thumbward);
            }
        }
    }
}

static void straighten_side(Physique *physique, ScrimSide side) {
    Stance *stance = &physique->t_pose;
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    ScrimQuat flat = stance->rotations[foot];
    straighten(stance, scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side), scrim_vec3(0, -1, 0),
               scrim_vec3(0, 0, -1));
    // A foot that stands on the floor is flat already, however far apart the legs are.
    if (physique->knows_floor) {
        turn_limb(stance, foot,
                  scrim_quat_multiply(flat, scrim_quat_inverse(stance->rotations[foot])));
    }
    straighten(stance, scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side),
               scrim_vec3_scale(BODY_LEFT, side_sign(side)), BODY_FORWARD);
    straighten_hand(physique, side);
}

/// The turn that takes body space to a stance's own.
static ScrimQuat facing_of(const Stance *stance) {
    ScrimVec3 up = scrim_nearest_axis(direction_between(middle_of(stance->joints, SCRIM_BONE_FOOT),
                                                        stance->joints[SCRIM_BONE_HEAD]));
    ScrimVec3 left = direction_between(middle_of(stance->joints, SCRIM_BONE_UPPER_LEG),
                                       stance->joints[SCRIM_BONE_UPPER_LEG]);
    ScrimVec3 forward = scrim_vec3_normalize(scrim_vec3_cross(left, up), BODY_FORWARD);
    ScrimVec3 axis = scrim_nearest_axis(forward);
    return scrim_quat_facing(scrim_vec3_dot(axis, forward) > 0.98f ? axis : forward, up);
}

static float leg_length_of(const ScrimVec3 *joints) {
    float sum = 0;
    for (ScrimSide side = 0; side < 2; side++) {
        const ScrimVec3 *leg = &joints[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side)];
        sum += scrim_vec3_distance(leg[0], leg[1]) + scrim_vec3_distance(leg[1], leg[2]);
    }
    return sum / 2;
}

static Sole sole_of(const Physique *physique, ScrimSide side, float ankle_height) {
    const ScrimVec3 *joints = physique->t_pose.joints;
    const Tread *tread = &physique->treads[side];
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    // A shoe with no toes to bend rolls over its very tip.
    float usual = physique->model->piece_count > 0 ? USUAL_TIP_REACH : USUAL_BALL_REACH;
    float length = tread->count > 0 ? tread->front : usual * physique->leg_length;
    ScrimVec3 ball = has(physique, foot + 1) ? scrim_vec3_subtract(joints[foot + 1], joints[foot])
                                             : scrim_vec3_scale(BODY_FORWARD, length);
    bool is_padded = has(physique, foot + 1) && (physique->knows_floor || tread->count > 0);
    float pad = is_padded ? scrim_clamp(ball.y + ankle_height, 0, ankle_height) : 0;
    ball.y = pad - ankle_height;
    ScrimVec3 heel = {0, -ankle_height, tread->count > 0 ? tread->back : -0.35f * ball.z};
    float toes = tread->count > 0 ? tread->front - ball.z : 0.7f * ball.z;
    return (Sole){heel, ball, pad, scrim_max(toes, 0.01f * physique->leg_length)};
}

/// Stands the T pose over the origin, with its soles this far beneath its ankles.
static void shoe(Physique *physique, float ankle_height) {
    ScrimVec3 *joints = physique->t_pose.joints;
    ScrimVec3 shift = scrim_vec3_scale(middle_of(joints, SCRIM_BONE_UPPER_LEG), -1);
    shift.y = ankle_height - middle_of(joints, SCRIM_BONE_FOOT).y;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        joints[bone] = scrim_vec3_add(joints[bone], shift);
    }
    physique->pelvis = middle_of(joints, SCRIM_BONE_UPPER_LEG);
    physique->soles[0] = sole_of(physique, SCRIM_SIDE_LEFT, ankle_height);
    physique->soles[1] = sole_of(physique, SCRIM_SIDE_RIGHT, ankle_height);
}

/// Gives the height of the ankles: by the skin if that can be trusted, or else the guess.
static float measure_treads(const ScrimPerformer *performer, const ScrimPose *rest, float guess,
                            Physique *physique) {
    Tread *treads = physique->treads;
    scrim_tread_measure(performer, rest, SCRIM_SIDE_LEFT, physique);
    scrim_tread_measure(performer, rest, SCRIM_SIDE_RIGHT, physique);
    float depth = (treads[0].depth + treads[1].depth) / 2;
    // Skin that ends well off a known floor is not what the model stands on.
    bool is_off = physique->knows_floor && fabsf(depth - guess) > 0.06f * physique->leg_length;
    if (is_off || treads[0].depth == 0 || treads[1].depth == 0) {
        treads[0].count = treads[1].count = 0;
        return guess;
    }
    return depth;
}

/// Turns the stance into body space, and sizes it as the model is at rest: a skin's space may have
/// any unit.
static void enter_body_space(Physique *physique, const ScrimPose *rest, StanceOrigin origin) {
    Stance *stance = &physique->t_pose;
    ScrimVec3 resting[BONE_COUNT] = {0};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (has(physique, bone)) {
            resting[bone] = rest->globals[physique->nodes[bone]].origin;
        }
    }
    float length = leg_length_of(stance->joints);
    physique->leg_length = origin == STANCE_AS_BOUND ? leg_length_of(resting) : length;
    ScrimQuat facing = facing_of(stance), back = scrim_quat_inverse(facing);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        stance->joints[bone] = scrim_vec3_scale(scrim_quat_rotate(back, stance->joints[bone]),
                                                physique->leg_length / length);
        stance->rotations[bone] = scrim_quat_multiply(back, stance->rotations[bone]);
    }
    // Only a rest pose says which way the file faces. A frame still says which way is up.
    ScrimQuat upright = scrim_quat_between(BODY_UP, scrim_quat_rotate(facing, BODY_UP));
    physique->facing = origin == STANCE_AT_REST     ? facing
                       : origin == STANCE_IN_MOTION ? upright
                                                    : SCRIM_QUAT_IDENTITY;
}

bool scrim_physique_measure(const ScrimPerformer *performer, ScrimPose *pose,
                            const ScrimMotion *motion, double duration, Physique *physique,
                            ScrimError *error) {
    if (!scrim_humanoid_check(&performer->humanoid, performer->model, error)) {
        return false;
    }
    *physique = (Physique){.model = performer->model};
    memcpy(physique->nodes, performer->humanoid.nodes, sizeof physique->nodes);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        int parent = scrim_bone_parent(bone);
        physique->parents[bone] =
            parent < 0 || has(physique, parent) ? parent : physique->parents[parent];
    }
    StanceOrigin origin;
    if (!scrim_stance_find(physique->nodes, pose, motion, duration, &physique->t_pose, &origin)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "%s is no humanoid, since its bones do not stand upright on two legs",
                          performer->model->path);
    }
    enter_body_space(physique, pose, origin);
    float leg = physique->leg_length;
    float standing = middle_of(physique->t_pose.joints, SCRIM_BONE_FOOT).y;
    // A BVH file's skeleton may chance to be at the right height, but its frames know better.
    bool is_capture = motion && scrim_path_has_extension(performer->model->path, ".bvh");
    physique->knows_floor =
        origin != STANCE_IN_MOTION && !is_capture && standing >= 0 && standing < 0.6f * leg;
    ScrimVec3 beneath = middle_of(physique->t_pose.joints, SCRIM_BONE_UPPER_LEG);
    straighten_side(physique, SCRIM_SIDE_LEFT);
    straighten_side(physique, SCRIM_SIDE_RIGHT);
    float guess = physique->knows_floor ? standing : USUAL_ANKLE_HEIGHT * leg;
    float ankle_height = measure_treads(performer, pose, guess, physique);
    if (origin == STANCE_AT_REST) {
        beneath.y = physique->knows_floor ? 0 : standing - ankle_height;
        physique->origin = scrim_quat_rotate(physique->facing, beneath);
    }
    shoe(physique, ankle_height);
    return true;
}
