// Putting a rig into a posture.
#include "physique.h"

static int bone_of(const Physique *physique, int node) {
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (physique->nodes[bone] == node) {
            return bone;
        }
    }
    return -1;
}

static ScrimAffine parent_at_rest(const ScrimPose *rest, int node) {
    int parent = rest->model->nodes[node].parent;
    return parent < 0 ? rest->model->root : rest->globals[parent];
}

/// Takes a place at rest to the T pose, in body space, as this bone carries it; or -1 for none.
static ScrimAffine to_t_pose(const Physique *physique, const ScrimPose *rest, ScrimAffine global,
                             int anchor) {
    const ScrimVec3 whole = {1, 1, 1};
    ScrimTransform from = {physique->origin, physique->facing, whole};
    ScrimTransform to = SCRIM_TRANSFORM_IDENTITY;
    if (anchor >= 0) {
        ScrimAffine resting = rest->globals[physique->nodes[anchor]];
        from = (ScrimTransform){resting.origin, scrim_basis_rotation(resting.basis), whole};
        to = (ScrimTransform){physique->t_pose.joints[anchor], physique->t_pose.rotations[anchor],
                              whole};
    }
    ScrimAffine move = scrim_affine_multiply(
        scrim_affine_from_transform(to), scrim_affine_inverse(scrim_affine_from_transform(from)));
    return scrim_affine_multiply(move, global);
}

/// The bone whose joint is nearest to a node at rest, if any is near; or -1.
static int nearest_bone(const Physique *physique, const ScrimPose *rest, int node) {
    float least = 0.3f * physique->leg_length;
    int nearest = -1;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        float distance = physique->nodes[bone] < 0
                             ? INFINITY
                             : scrim_vec3_distance(rest->globals[node].origin,
                                                   rest->globals[physique->nodes[bone]].origin);
        nearest = distance < least ? bone : nearest;
        least = scrim_min(least, distance);
    }
    return nearest;
}

/// In Rigify, constraints carry the bones of the pelvis, the chest and the face, and a file has
/// none of those. Left behind, these joints would tear the skin.
static bool find_followers(Puppet *puppet, const ScrimPose *rest, ScrimArena *arena) {
    const Physique *physique = &puppet->physique;
    const ScrimModel *model = physique->model;
    bool *is_joint = SCRIM_NEW(arena, bool, model->node_count);
    bool *is_carried = SCRIM_NEW(arena, bool, model->node_count);
    puppet->followers = SCRIM_NEW(arena, Follower, model->node_count);
    if (!is_joint || !is_carried || !puppet->followers) {
        return false;
    }
    for (const ScrimSkin *skin = model->skins; skin < model->skins + model->skin_count; skin++) {
        for (int joint = 0; joint < skin->joint_count; joint++) {
            is_joint[skin->joints[joint]] = true;
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        is_carried[node] = bone_of(physique, node) >= 0 || (parent >= 0 && is_carried[parent]);
        bool is_left = is_joint[node] && !is_carried[node] && !puppet->is_driven[node];
        int bone = is_left ? nearest_bone(physique, rest, node) : -1;
        if (bone >= 0) {
            is_carried[node] = puppet->is_driven[node] = true;
            puppet->followers[puppet->follower_count++] = (Follower){
                node, bone, to_t_pose(physique, rest, rest->globals[node], bone),
                scrim_affine_inverse(to_t_pose(physique, rest, parent_at_rest(rest, node), -1))};
        }
    }
    return true;
}

bool scrim_puppet_string(Puppet *puppet, const ScrimPose *rest, ScrimArena *arena) {
    const Physique *physique = &puppet->physique;
    const ScrimNode *nodes = physique->model->nodes;
    puppet->is_driven = SCRIM_NEW(arena, bool, physique->model->node_count);
    for (int bone = 0; puppet->is_driven && bone < BONE_COUNT; bone++) {
        int node = physique->nodes[bone], anchor = -1;
        for (int above = node; above >= 0; above = nodes[above].parent) {
            puppet->is_driven[above] = true;
            anchor = anchor < 0 && above != node ? bone_of(physique, above) : anchor;
        }
        if (node >= 0) {
            ScrimAffine parent = to_t_pose(physique, rest, parent_at_rest(rest, node), anchor);
            puppet->anchors[bone] = anchor;
            puppet->to_parents[bone] = scrim_affine_inverse(parent);
            puppet->parent_rotations[bone] = scrim_basis_rotation(parent.basis);
        }
    }
    bool hangs_loose = puppet->anchors[SCRIM_BONE_UPPER_LEG] < 0;
    return puppet->is_driven && (!hangs_loose || find_followers(puppet, rest, arena));
}

static ScrimTransform place_bone(const Puppet *puppet, const Posture *posture,
                                 const ScrimVec3 *joints, int bone) {
    const Physique *physique = &puppet->physique;
    ScrimTransform local = physique->model->nodes[physique->nodes[bone]].rest;
    int anchor = puppet->anchors[bone];
    ScrimQuat undo = anchor < 0 ? SCRIM_QUAT_IDENTITY : scrim_quat_inverse(posture->turns[anchor]);
    ScrimQuat turned = scrim_quat_multiply(scrim_quat_multiply(undo, posture->turns[bone]),
                                           physique->t_pose.rotations[bone]);
    local.rotation = scrim_quat_normalize(
        scrim_quat_multiply(scrim_quat_inverse(puppet->parent_rotations[bone]), turned));
    // Its place must be set if the rig does not hang it where the body does. Biped hangs legs from
    // the spine, and Rigify from nothing at all.
    if (anchor < 0) {
        local.position = scrim_affine_apply(puppet->to_parents[bone], joints[bone]);
    } else if (anchor != physique->parents[bone]) {
        ScrimVec3 lever =
            scrim_quat_rotate(undo, scrim_vec3_subtract(joints[bone], joints[anchor]));
        local.position = scrim_affine_apply(puppet->to_parents[bone],
                                            scrim_vec3_add(physique->t_pose.joints[anchor], lever));
    }
    return local;
}

static ScrimTransform place_follower(const Follower *follower, const Physique *physique,
                                     const Posture *posture, const ScrimVec3 *joints) {
    ScrimQuat turn = posture->turns[follower->bone];
    ScrimAffine move = {
        scrim_basis_make(turn, scrim_vec3(1, 1, 1)),
        scrim_vec3_subtract(joints[follower->bone],
                            scrim_quat_rotate(turn, physique->t_pose.joints[follower->bone]))};
    return scrim_transform_from_affine(
        scrim_affine_multiply(follower->to_parent, scrim_affine_multiply(move, follower->t_pose)));
}

void scrim_puppet_pose(const Puppet *puppet, const Posture *posture, float weight, const bool *mask,
                       ScrimPose *pose) {
    const Physique *physique = &puppet->physique;
    // However few bones a back has, its top must carry the shoulders to where they belong.
    Posture fitted = *posture;
    int top = physique->parents[SCRIM_BONE_NECK];
    if (top != SCRIM_BONE_HIPS) {
        fitted.turns[top] = posture->turns[SCRIM_BONE_UPPER_CHEST];
    }
    ScrimVec3 joints[BONE_COUNT];
    scrim_posture_joints(&fitted, physique, joints);
    for (int node = 0, next = 0; node < physique->model->node_count; node++) {
        bool follows = next < puppet->follower_count && puppet->followers[next].node == node;
        const Follower *follower = follows ? &puppet->followers[next++] : NULL;
        if (!puppet->is_driven[node] ||
            (mask && !mask[follower ? physique->nodes[follower->bone] : node])) {
            continue;
        }
        int bone = bone_of(physique, node);
        ScrimTransform local = follower   ? place_follower(follower, physique, &fitted, joints)
                               : bone < 0 ? physique->model->nodes[node].rest
                                          : place_bone(puppet, &fitted, joints, bone);
        pose->locals[node] =
            weight >= 1 ? local : scrim_transform_blend(pose->locals[node], local, weight);
    }
}
