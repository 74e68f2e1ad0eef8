/// The pose in which a body is measured for clothes. Some files rest in the midst of a stride, and
/// what was cut level on their tilted hips would hang crooked once they stood up.
#include "motions/physique.h"

#include <scrim/animation/acting.h>
#include <scrim/cast/rig.h>

/// Gives a node this rotation in the model's space.
static void turn_node(ScrimPose *pose, int node, ScrimQuat rotation) {
    int parent = pose->model->nodes[node].parent;
    ScrimBasis space = parent < 0 ? pose->model->root.basis : pose->globals[parent].basis;
    ScrimQuat change = scrim_quat_multiply(
        rotation, scrim_quat_inverse(scrim_basis_rotation(pose->globals[node].basis)));
    ScrimQuat *local = &pose->locals[node].rotation;
    *local = scrim_quat_multiply(scrim_turn_within(space, change), *local);
    scrim_pose_finish(pose);
}

/// If motions do not start from this body's rest pose, takes the T pose that they do start from.
static bool take_t_pose(ScrimPose *pose, const ScrimHumanoid *humanoid) {
    Stance stance;
    StanceOrigin origin;
    Physique physique;
    ScrimError unused;
    ScrimPerformer performer = {.model = pose->model, .humanoid = *humanoid};
    if (!scrim_humanoid_check(humanoid, pose->model, &unused) ||
        !scrim_stance_find(humanoid->nodes, pose, NULL, 0, &stance, &origin) ||
        origin == STANCE_AT_REST ||
        !scrim_physique_measure(&performer, pose, NULL, 0, &physique, &unused)) {
        return false;
    }
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (humanoid->nodes[bone] >= 0) {
            turn_node(pose, humanoid->nodes[bone],
                      scrim_quat_multiply(physique.facing, physique.t_pose.rotations[bone]));
        }
    }
    return true;
}

/// Turns a bone of the leg to point straight down, unless it nearly does. Says whether it did.
static bool hang_bone(ScrimPose *pose, const int *nodes, int bone, ScrimVec3 down) {
    const float nearly = 0.97f; // The cosine of 14 degrees.
    int node = nodes[bone], next = nodes[bone + 1];
    if (node < 0 || next < 0) {
        return false;
    }
    ScrimVec3 along = scrim_vec3_normalize(
        scrim_vec3_subtract(pose->globals[next].origin, pose->globals[node].origin), down);
    if (scrim_vec3_dot(along, down) > nearly) {
        return false;
    }
    turn_node(pose, node,
              scrim_quat_multiply(scrim_quat_between(along, down),
                                  scrim_basis_rotation(pose->globals[node].basis)));
    return true;
}

/// An animal's legs both lie across the line of its spine, and belong there.
static bool is_on_all_fours(const ScrimPose *pose, const int *nodes, ScrimVec3 down) {
    for (ScrimSide side = 0; side < 2; side++) {
        const int *leg = &nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side)];
        int end = leg[2] >= 0 ? leg[2] : leg[1];
        if (leg[0] < 0 || end < 0 ||
            scrim_vec3_dot(
                direction_between(pose->globals[leg[0]].origin, pose->globals[end].origin), down) >
                0.44f) {
            return false;
        }
    }
    return true;
}

bool scrim_pose_stand(ScrimPose *pose, const ScrimHumanoid *humanoid) {
    const int *nodes = humanoid->nodes;
    if (take_t_pose(pose, humanoid)) {
        return true;
    }
    if (nodes[SCRIM_BONE_HIPS] < 0 || nodes[SCRIM_BONE_HEAD] < 0) {
        return false;
    }
    ScrimVec3 down =
        scrim_nearest_axis(scrim_vec3_subtract(pose->globals[nodes[SCRIM_BONE_HIPS]].origin,
                                               pose->globals[nodes[SCRIM_BONE_HEAD]].origin));
    if (is_on_all_fours(pose, nodes, down)) {
        return false;
    }
    bool has_turned = false;
    for (int i = 0; i < 4; i++) {
        int bone = scrim_bone_on_side(SCRIM_BONE_UPPER_LEG + i % 2, (ScrimSide)(i / 2));
        has_turned |= hang_bone(pose, nodes, bone, down);
    }
    return has_turned;
}
