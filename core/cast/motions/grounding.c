#include "grounding.h"

bool scrim_grounding_make(const ScrimPerformer *performer, ScrimArena *arena,
                          const Grounding **grounding) {
    const ScrimModel *model = performer->model;
    ScrimError missing;
    *grounding = NULL;
    if (model->piece_count == 0 || !scrim_humanoid_check(&performer->humanoid, model, &missing)) {
        return true;
    }
    Grounding *made = SCRIM_NEW(arena, Grounding, 1);
    ScrimPose *rest = scrim_pose_create(model, arena);
    if (!made || !rest) {
        return false;
    }
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        bool is_leg = limb < FIRST_ARM;
        int end = scrim_bone_on_side(is_leg ? SCRIM_BONE_FOOT : SCRIM_BONE_HAND, limb % 2);
        const int *nodes = &performer->humanoid.nodes[end - 2];
        made->limbs[limb] = (ScrimLimb){.upper = nodes[0],
                                        .lower = nodes[1],
                                        .end = nodes[2],
                                        .is_leg = is_leg,
                                        .is_right = limb % 2};
        if (scrim_node_descends(model, nodes[1], nodes[0]) &&
            scrim_node_descends(model, nodes[2], nodes[1])) {
            scrim_extremity_find(performer, rest, end, &made->ends[limb]);
        }
    }
    made->pose = rest;
    *grounding = made;
    return true;
}

void scrim_grounding_measure(const Grounding *grounding, ScrimPose *pose, float *heights) {
    scrim_pose_finish(pose);
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        heights[limb] = scrim_extremity_height(&grounding->ends[limb], pose);
    }
}

static void raise_limb(const ScrimLimb *limb, float rise, ScrimPose *pose) {
    ScrimAffine end = pose->globals[limb->end];
    ScrimReach reach = {.point = scrim_vec3_add(end.origin, scrim_vec3(0, rise, 0)),
                        .has_rotation = true,
                        .rotation = scrim_basis_rotation(end.basis)};
    ScrimBend whole = scrim_limb_reach(limb, pose, &reach), bend = {0};
    // A straight limb gives way all at once, so the first of the rise is eased in.
    float easing = 0.03f * scrim_vec3_distance(pose->globals[limb->lower].origin, end.origin);
    scrim_bend_blend(&bend, &whole, pose, rise < easing ? rise / easing : 1);
    scrim_bend_apply(&bend, pose);
}

void scrim_grounding_raise(const Grounding *grounding, const float *floors, const bool *mask,
                           ScrimPose *pose) {
    scrim_pose_finish(pose);
    for (int index = 0; index < LIMB_COUNT; index++) {
        const ScrimLimb *limb = &grounding->limbs[index];
        if (floors[index] == -INFINITY || (mask && !mask[limb->upper])) {
            continue;
        }
        float rise = floors[index] - scrim_extremity_height(&grounding->ends[index], pose);
        if (rise > 0) {
            raise_limb(limb, rise, pose);
        }
    }
}
