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

/// Where the parent of a bone's node is in the T pose, in body space.
static ScrimAffine place_parent(const Physique *physique, const ScrimPose *rest, int node,
                                int anchor) {
    const ScrimVec3 whole = {1, 1, 1};
    int parent = physique->model->nodes[node].parent;
    ScrimAffine global = parent < 0 ? physique->model->root : rest->globals[parent];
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
            ScrimAffine parent = place_parent(physique, rest, node, anchor);
            puppet->anchors[bone] = anchor;
            puppet->to_parents[bone] = scrim_affine_inverse(parent);
            puppet->parent_rotations[bone] = scrim_basis_rotation(parent.basis);
        }
    }
    return puppet->is_driven != NULL;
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
    for (int node = 0; node < physique->model->node_count; node++) {
        if (puppet->is_driven[node] && (!mask || mask[node])) {
            int bone = bone_of(physique, node);
            ScrimTransform local = bone < 0 ? physique->model->nodes[node].rest
                                            : place_bone(puppet, &fitted, joints, bone);
            pose->locals[node] =
                weight >= 1 ? local : scrim_transform_blend(pose->locals[node], local, weight);
        }
    }
}
