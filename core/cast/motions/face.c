#include "face.h"

#include <scrim/animation/acting.h>

bool scrim_face_is_animated(const ScrimModel *source) {
    const ScrimActing *acting = source->acting;
    return acting && (acting->expression_node_count > 0 || acting->gaze_node >= 0);
}

const FaceTracks *scrim_face_bind(const ScrimModel *source, int index, const ScrimHumanoid *target,
                                  ScrimArena *arena) {
    ScrimError out_of_memory;
    FaceTracks face = {
        .motion = scrim_motion_bind(source, index, source, arena, &out_of_memory),
        .pose = scrim_pose_create(source, arena),
        .head = target->nodes[SCRIM_BONE_HEAD],
        .eyes = {target->nodes[SCRIM_BONE_EYE],
                 target->nodes[scrim_bone_on_side(SCRIM_BONE_EYE, SCRIM_SIDE_RIGHT)]}};
    return face.motion && face.pose ? scrim_arena_copy(arena, &face, 1, sizeof face) : NULL;
}

void scrim_face_apply(const FaceTracks *face, ScrimPlaying playing, ScrimPose *pose) {
    if (playing.mask && (face->head < 0 || !playing.mask[face->head])) {
        return;
    }
    const ScrimActing *acting = face->pose->model->acting;
    const ScrimTransform *locals = face->pose->locals;
    scrim_motion_apply(face->motion, playing.seconds, 1, face->pose);
    for (int index = 0; index < acting->expression_node_count; index++) {
        ScrimExpressionNode expression = acting->expression_nodes[index];
        if (scrim_motion_drives(face->motion, expression.node)) {
            float weight = scrim_clamp(locals[expression.node].position.x, 0, 1);
            scrim_pose_express(pose, expression.name, weight, playing.weight);
        }
    }
    if (acting->gaze_node >= 0 && scrim_motion_drives(face->motion, acting->gaze_node)) {
        ScrimVec3 way = scrim_quat_rotate(locals[acting->gaze_node].rotation, scrim_vec3(0, 0, 1));
        scrim_pose_gaze(pose, face->eyes, way, playing.weight);
    }
}
