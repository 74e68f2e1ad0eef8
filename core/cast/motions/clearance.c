// How close to a body its arms can hang.
#include "generated.h"

/// In arms: half the thickness of a sleeve, and a little air.
static const float ARM_ROOM = 0.095f;

/// The slope from the shoulder past a point of the T pose, if the lower arm would meet that point.
static float slope_past(const Physique *physique, ScrimVec3 point) {
    const ScrimVec3 *arm = &physique->t_pose.joints[SCRIM_BONE_UPPER_ARM];
    float length = scrim_vec3_distance(arm[0], arm[2]), drop = arm[0].y - point.y;
    bool is_beside = drop > 0.5f * length && drop < 1.25f * length;
    return is_beside ? (fabsf(point.x) + ARM_ROOM * length - arm[0].x) / drop : 0;
}

/// The bone of the trunk, or the thigh, that has this node; or -1.
static int trunk_bone_of(const Physique *physique, int node) {
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (physique->nodes[bone] == node) {
            return bone == SCRIM_BONE_HIPS || bone == SCRIM_BONE_SPINE ||
                           bone == SCRIM_BONE_CHEST || bone == SCRIM_BONE_UPPER_CHEST ||
                           bone == SCRIM_BONE_UPPER_LEG
                       ? bone
                       : -1;
        }
    }
    return -1;
}

static float slope_past_piece(const Physique *physique, const ScrimPose *rest,
                              const ScrimPiece *piece) {
    const ScrimSkin *skin = &physique->model->skins[piece->skin];
    float slope = 0;
    for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
        int joint = piece->mesh->influences[vertex].joints[0], node = skin->joints[joint];
        int bone = trunk_bone_of(physique, node);
        if (bone >= 0) {
            ScrimVec3 local =
                scrim_affine_apply(skin->inverse_binds[joint], piece->mesh->positions[vertex]);
            ScrimVec3 lever = scrim_quat_rotate(
                physique->t_pose.rotations[bone],
                scrim_vec3_multiply(local, scrim_basis_scale(rest->globals[node].basis)));
            ScrimVec3 point = scrim_vec3_add(physique->t_pose.joints[bone], lever);
            slope = scrim_max(slope, slope_past(physique, point));
        }
    }
    return slope;
}

float scrim_physique_arm_clearance(const Physique *physique, const ScrimPose *rest) {
    // A rig with no skin is taken to have a thigh of the usual girth.
    ScrimVec3 hip = physique->t_pose.joints[SCRIM_BONE_UPPER_LEG];
    float slope =
        slope_past(physique, scrim_vec3_add_scaled(hip, BODY_LEFT, 0.08f * physique->leg_length));
    for (int index = 0; index < physique->model->piece_count; index++) {
        const ScrimPiece *piece = &physique->model->pieces[index];
        if (piece->skin >= 0 && piece->mesh->influences) {
            slope = scrim_max(slope, slope_past_piece(physique, rest, piece));
        }
    }
    return scrim_clamp((float)(scrim_atan2(slope, 1) / SCRIM_RADIANS_PER_DEGREE), 4, 50);
}
