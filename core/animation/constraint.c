// Node constraints, by the formulas of VRMC_node_constraint 1.0.
#include <scrim/animation/acting.h>

/// From the locals, since the constraints before this one have left the globals stale.
static ScrimAffine global_of(const ScrimPose *pose, int node) {
    ScrimAffine below = SCRIM_AFFINE_IDENTITY;
    for (; node >= 0; node = pose->model->nodes[node].parent) {
        below = scrim_affine_multiply(scrim_affine_from_transform(pose->locals[node]), below);
    }
    return below;
}

/// Of the source's turn in its parent's space, the twist about the node's own axis.
static ScrimQuat rolled(const ScrimConstraint *constraint, const ScrimPose *pose, ScrimQuat rest) {
    ScrimQuat source_rest = pose->model->nodes[constraint->source].rest.rotation;
    ScrimQuat turn = scrim_quat_multiply(pose->locals[constraint->source].rotation,
                                         scrim_quat_inverse(source_rest));
    ScrimVec3 axis = scrim_quat_rotate(rest, constraint->axis);
    ScrimVec3 part =
        scrim_vec3_scale(axis, scrim_vec3_dot(scrim_vec3(turn.x, turn.y, turn.z), axis));
    ScrimQuat twist = scrim_quat_normalize((ScrimQuat){part.x, part.y, part.z, turn.w});
    return scrim_quat_multiply(twist, rest);
}

/// In the parent's space, where the axis meets its mark even under an uneven scale.
static ScrimQuat aimed(const ScrimConstraint *constraint, const ScrimPose *pose, ScrimQuat rest) {
    ScrimAffine parent = global_of(pose, pose->model->nodes[constraint->node].parent);
    ScrimVec3 mark = scrim_affine_apply(scrim_affine_inverse(parent),
                                        global_of(pose, constraint->source).origin);
    ScrimVec3 from = scrim_quat_rotate(rest, constraint->axis);
    ScrimVec3 to = scrim_vec3_subtract(mark, pose->locals[constraint->node].position);
    return scrim_quat_multiply(scrim_quat_between(from, scrim_vec3_normalize(to, from)), rest);
}

static ScrimQuat copied(const ScrimConstraint *constraint, const ScrimPose *pose, ScrimQuat rest) {
    ScrimQuat source_rest = pose->model->nodes[constraint->source].rest.rotation;
    return scrim_quat_multiply(rest,
                               scrim_quat_multiply(scrim_quat_inverse(source_rest),
                                                   pose->locals[constraint->source].rotation));
}

void scrim_constraints_apply(ScrimPose *pose) {
    const ScrimActing *acting = pose->model->acting;
    for (int index = 0; acting && index < acting->constraint_count; index++) {
        const ScrimConstraint *constraint = &acting->constraints[index];
        ScrimQuat rest = pose->model->nodes[constraint->node].rest.rotation;
        ScrimQuat whole = constraint->kind == SCRIM_CONSTRAINT_ROLL ? rolled(constraint, pose, rest)
                          : constraint->kind == SCRIM_CONSTRAINT_AIM
                              ? aimed(constraint, pose, rest)
                              : copied(constraint, pose, rest);
        pose->locals[constraint->node].rotation = scrim_quat_slerp(rest, whole, constraint->weight);
    }
}
