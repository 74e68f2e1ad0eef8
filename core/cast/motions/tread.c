// A foot's real sole: its outermost skin, as any posture moves it.
#include "physique.h"

#include <scrim/animation/acting.h>

/// Adds the share of a point that follows one node, which at rest has it at `resting`.
static void add_influence(const Physique *physique, const ScrimPose *rest, int foot, int node,
                          ScrimVec3 resting, float weight, TreadPoint *point) {
    int part = 2;
    while (part > 0 &&
           (physique->nodes[foot - 1 + part] < 0 ||
            !scrim_node_descends(rest->model, node, physique->nodes[foot - 1 + part]))) {
        part--;
    }
    int bone = foot - 1 + part;
    const ScrimVec3 *joints = physique->t_pose.joints;
    ScrimAffine global = rest->globals[physique->nodes[bone]];
    ScrimQuat to_t_pose = scrim_quat_multiply(
        physique->t_pose.rotations[bone], scrim_quat_inverse(scrim_basis_rotation(global.basis)));
    ScrimVec3 lever = scrim_quat_rotate(to_t_pose, scrim_vec3_subtract(resting, global.origin));
    point->levers[part] = scrim_vec3_add_scaled(point->levers[part], lever, weight);
    // The way from the ankle to the knee turns with the shin, and that to the toes with the foot.
    ScrimVec3 *carrier = &point->levers[part == 0 ? 0 : 1];
    *carrier =
        scrim_vec3_add_scaled(*carrier, scrim_vec3_subtract(joints[bone], joints[foot]), weight);
}

static TreadPoint tread_point(const Physique *physique, const ScrimPose *rest, int foot,
                              SkinPoint from) {
    TreadPoint point = {0};
    const ScrimPiece *piece = from.piece;
    ScrimVec3 position = piece->mesh->positions[from.vertex];
    if (piece->skin < 0) {
        add_influence(physique, rest, foot, piece->node,
                      scrim_affine_apply(rest->globals[piece->node], position), 1, &point);
        return point;
    }
    const ScrimSkin *skin = &rest->model->skins[piece->skin];
    const ScrimInfluences *influences = &piece->mesh->influences[from.vertex];
    for (int place = 0; place < SCRIM_MAX_INFLUENCES && influences->weights[place] > 0; place++) {
        int joint = influences->joints[place], node = skin->joints[joint];
        ScrimVec3 resting = scrim_affine_apply(
            rest->globals[node], scrim_affine_apply(skin->inverse_binds[joint], position));
        add_influence(physique, rest, foot, node, resting, influences->weights[place], &point);
    }
    return point;
}

static ScrimVec3 standing_place(const TreadPoint *point) {
    return scrim_vec3_add(scrim_vec3_add(point->levers[0], point->levers[1]), point->levers[2]);
}

void scrim_tread_measure(const ScrimPerformer *performer, const ScrimPose *rest, ScrimSide side,
                         Physique *physique) {
    int foot = scrim_bone_on_side(SCRIM_BONE_FOOT, side);
    Extremity skin;
    scrim_extremity_find(performer, rest, foot, &skin);
    Tread *tread = &physique->treads[side];
    *tread = (Tread){.count = skin.count};
    for (int index = 0; index < skin.count; index++) {
        tread->points[index] = tread_point(physique, rest, foot, skin.points[index]);
        tread->depth = scrim_max(tread->depth, -standing_place(&tread->points[index]).y);
    }
    for (int index = 0; index < skin.count; index++) {
        ScrimVec3 place = standing_place(&tread->points[index]);
        tread->front = scrim_max(tread->front, place.z);
        tread->back =
            place.y < -0.85f * tread->depth ? scrim_min(tread->back, place.z) : tread->back;
    }
}

float scrim_tread_depth(const Physique *physique, ScrimSide side, const Posture *posture) {
    const ScrimQuat *turns = &posture->turns[scrim_bone_on_side(SCRIM_BONE_LOWER_LEG, side)];
    const Tread *tread = &physique->treads[side];
    if (tread->count == 0) {
        return scrim_sole_depth(physique->soles[side], turns[1]);
    }
    ScrimVec3 ups[3];
    for (int part = 0; part < 3; part++) {
        ups[part] = scrim_quat_rotate(scrim_quat_inverse(turns[part]), BODY_UP);
    }
    float lowest = INFINITY;
    for (const TreadPoint *point = tread->points; point < tread->points + tread->count; point++) {
        lowest = scrim_min(lowest, scrim_vec3_dot(point->levers[0], ups[0]) +
                                       scrim_vec3_dot(point->levers[1], ups[1]) +
                                       scrim_vec3_dot(point->levers[2], ups[2]));
    }
    return -lowest;
}
