#include "bend.h"

static int find_joint(const ScrimBend *bend, int node) {
    int joint = bend->count - 1;
    while (joint >= 0 && bend->nodes[joint] != node) {
        joint--;
    }
    return joint;
}

ScrimAffine scrim_bend_global(const ScrimBend *bend, const ScrimPose *pose, int node) {
    // Parents come first, so the bend moves nothing before its earliest node.
    int earliest = pose->model->node_count;
    for (int joint = 0; joint < bend->count; joint++) {
        earliest = bend->nodes[joint] < earliest ? bend->nodes[joint] : earliest;
    }
    ScrimAffine below = SCRIM_AFFINE_IDENTITY;
    for (; node >= earliest; node = pose->model->nodes[node].parent) {
        ScrimTransform local = pose->locals[node];
        int joint = find_joint(bend, node);
        local.rotation = joint < 0 ? local.rotation : bend->rotations[joint];
        below = scrim_affine_multiply(scrim_affine_from_transform(local), below);
    }
    return scrim_affine_multiply(node < 0 ? pose->model->root : pose->globals[node], below);
}

void scrim_bend_blend(ScrimBend *bend, const ScrimBend *to, const ScrimPose *pose, float share) {
    for (int joint = 0; joint < to->count; joint++) {
        int node = to->nodes[joint];
        ScrimQuat from = bend->count > 0 ? bend->rotations[joint] : pose->locals[node].rotation;
        bend->nodes[joint] = node;
        bend->rotations[joint] = scrim_quat_slerp(from, to->rotations[joint], share);
    }
    bend->count = to->count;
    bend->glance = (ScrimVec2){scrim_lerp(bend->glance.x, to->glance.x, share),
                               scrim_lerp(bend->glance.y, to->glance.y, share)};
    bend->glance_share = scrim_lerp(bend->glance_share, to->glance_share, share);
}

static void apply_glance(const ScrimBend *bend, ScrimPose *pose) {
    static const char *const names[] = {"look_left", "look_right", "look_down", "look_up"};
    float weights[] = {bend->glance.x, -bend->glance.x, bend->glance.y, -bend->glance.y};
    for (int way = 0; way < SCRIM_COUNT(names); way++) {
        scrim_pose_express(pose, names[way], scrim_max(weights[way], 0) / bend->glance_share,
                           bend->glance_share);
    }
}

void scrim_bend_apply(const ScrimBend *bend, ScrimPose *pose) {
    for (int joint = 0; joint < bend->count; joint++) {
        pose->locals[bend->nodes[joint]].rotation = bend->rotations[joint];
    }
    if (bend->glance_share > 0) {
        apply_glance(bend, pose);
    }
}

bool scrim_node_descends(const ScrimModel *model, int node, int ancestor) {
    while (node > ancestor) {
        node = model->nodes[node].parent;
    }
    return node == ancestor;
}

ScrimAffine scrim_node_rest(const ScrimModel *model, int node) {
    ScrimAffine below = SCRIM_AFFINE_IDENTITY;
    for (; node >= 0; node = model->nodes[node].parent) {
        below = scrim_affine_multiply(scrim_affine_from_transform(model->nodes[node].rest), below);
    }
    return scrim_affine_multiply(model->root, below);
}

ScrimQuat scrim_turn_within(ScrimBasis space, ScrimQuat turn) {
    ScrimVec3 axis = {turn.x, turn.y, turn.z};
    ScrimVec3 within = scrim_basis_apply(scrim_basis_inverse(space), axis);
    // In a mirror a turn goes the other way about its axis.
    float sine = scrim_vec3_length(axis) * (scrim_basis_determinant(space) < 0 ? -1.0f : 1.0f);
    within = scrim_vec3_scale(scrim_vec3_normalize(within, (ScrimVec3){0}), sine);
    return scrim_quat_normalize((ScrimQuat){within.x, within.y, within.z, turn.w});
}

ScrimQuat scrim_bend_turned(const ScrimBend *bend, const ScrimPose *pose, int node) {
    ScrimQuat now = scrim_basis_rotation(scrim_bend_global(bend, pose, node).basis);
    ScrimQuat rest = scrim_basis_rotation(scrim_node_rest(pose->model, node).basis);
    return scrim_quat_multiply(now, scrim_quat_inverse(rest));
}

void scrim_bend_turn(ScrimBend *bend, const ScrimPose *pose, int node, ScrimQuat turn) {
    ScrimBasis parent = scrim_bend_global(bend, pose, pose->model->nodes[node].parent).basis;
    bend->nodes[bend->count] = node;
    bend->rotations[bend->count++] = scrim_quat_normalize(
        scrim_quat_multiply(scrim_turn_within(parent, turn), pose->locals[node].rotation));
}
