// Reading postures from an animation.
#include "retarget.h"

static bool turns_node(const ScrimAnimation *animation, int node) {
    for (int index = 0; index < animation->channel_count; index++) {
        const ScrimChannel *channel = &animation->channels[index];
        if (channel->node == node && channel->path == SCRIM_CHANNEL_ROTATION) {
            return true;
        }
    }
    return false;
}

/// A finger of one bone is a marker on a glove, and shows nothing of the hand's shape.
static void find_moving_fingers(Recording *recording, const ScrimAnimation *animation) {
    for (ScrimSide side = 0; side < 2; side++) {
        for (int finger = 0; finger < FINGER_COUNT; finger++) {
            const int *nodes = &recording->physique.nodes[finger_bone(side, finger, 0)];
            recording->moves_finger[side][finger] =
                nodes[0] >= 0 && nodes[1] >= 0 &&
                (turns_node(animation, nodes[0]) || turns_node(animation, nodes[1]));
        }
    }
}

/// Some rigs roll the wrist at one node and bend it at the next, which then shows the whole turn.
static void follow_wrist(Physique *physique, const ScrimPose *rest, ScrimSide side) {
    const ScrimModel *model = physique->model;
    int hand = scrim_bone_on_side(SCRIM_BONE_HAND, side), wrist = physique->nodes[hand];
    int palm = wrist + 1;
    if (palm + 1 >= model->node_count || model->nodes[palm].parent != wrist ||
        model->nodes[palm + 1].parent != palm) {
        return;
    }
    bool has_fingers_beside = false;
    for (int finger = 1; finger < FINGER_COUNT; finger++) {
        int above = physique->nodes[finger_bone(side, finger, 0)];
        has_fingers_beside |= above == palm;
        while (above > palm) {
            above = model->nodes[above].parent;
        }
        has_fingers_beside |= above == wrist;
    }
    const ScrimVec3 *joints = physique->t_pose.joints;
    float gap = scrim_vec3_distance(rest->globals[palm].origin, rest->globals[wrist].origin);
    if (!has_fingers_beside && palm != physique->nodes[finger_bone(side, 0, 0)] &&
        gap < 0.3f * scrim_vec3_distance(joints[hand], joints[hand - 1])) {
        physique->nodes[hand] = palm;
        physique->t_pose.rotations[hand] =
            scrim_quat_multiply(physique->t_pose.rotations[hand], model->nodes[palm].rest.rotation);
    }
}

bool scrim_recording_study(const ScrimPerformer *source, int index, ScrimArena *arena,
                           Recording *recording, ScrimError *error) {
    const ScrimAnimation *animation = &source->model->animations[index];
    *recording =
        (Recording){.motion = scrim_motion_bind(source->model, index, source->model, arena, error),
                    .duration = animation->duration,
                    .pose = scrim_pose_create(source->model, arena)};
    if (!recording->motion || !recording->pose) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!scrim_physique_measure(source, recording->pose, recording->motion, recording->duration,
                                &recording->physique, error)) {
        return false;
    }
    follow_wrist(&recording->physique, recording->pose, SCRIM_SIDE_LEFT);
    follow_wrist(&recording->physique, recording->pose, SCRIM_SIDE_RIGHT);
    find_moving_fingers(recording, animation);
    if (!recording->physique.knows_floor) {
        scrim_recording_find_floor(recording);
    }
    return true;
}

/// A finger that is not recorded does as the last before it that is, or else relaxes.
static void fill_fingers(const Recording *recording, ScrimSide side, Posture *posture) {
    const bool *moves = recording->moves_finger[side];
    Posture relaxed = *posture;
    scrim_posture_curl_fingers(&relaxed, side, 1);
    for (int finger = 0, leader = -1; finger < FINGER_COUNT; finger++) {
        leader = finger > 0 && moves[finger] ? finger : leader;
        for (int joint = 0; !moves[finger] && joint < FINGER_BONES; joint++) {
            int bone = finger_bone(side, finger, joint);
            posture->turns[bone] =
                leader < 0 ? relaxed.turns[bone] : posture->turns[finger_bone(side, leader, joint)];
        }
    }
}

Sample scrim_recording_sample(const Recording *recording, double seconds) {
    const Physique *physique = &recording->physique;
    scrim_motion_apply(recording->motion, seconds, 1, recording->pose);
    scrim_pose_finish(recording->pose);
    ScrimQuat back = scrim_quat_inverse(physique->facing);
    Sample sample;
    ScrimQuat *turns = sample.posture.turns;
    ScrimVec3 joints[BONE_COUNT] = {0};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (physique->nodes[bone] < 0) {
            turns[bone] = turns[scrim_bone_parent(bone)];
            continue;
        }
        ScrimAffine global = recording->pose->globals[physique->nodes[bone]];
        joints[bone] =
            scrim_quat_rotate(back, scrim_vec3_subtract(global.origin, physique->origin));
        turns[bone] =
            scrim_quat_multiply(scrim_quat_multiply(back, scrim_basis_rotation(global.basis)),
                                scrim_quat_inverse(physique->t_pose.rotations[bone]));
    }
    if (physique->nodes[SCRIM_BONE_NECK] < 0) {
        turns[SCRIM_BONE_NECK] =
            scrim_quat_slerp(turns[SCRIM_BONE_NECK], turns[SCRIM_BONE_HEAD], 0.5f);
    }
    for (ScrimSide side = 0; side < 2; side++) {
        sample.ankles[side] = joints[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
        sample.wrists[side] = joints[scrim_bone_on_side(SCRIM_BONE_HAND, side)];
        fill_fingers(recording, side, &sample.posture);
    }
    sample.posture.pelvis = middle_of(joints, SCRIM_BONE_UPPER_LEG);
    return sample;
}
