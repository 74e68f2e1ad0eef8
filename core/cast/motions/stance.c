// Finding a pose in which a rig stands plainly. Most files rest in one. Some are saved in the midst
// of a jump, and some BVH files lay every bone along one axis.
#include "physique.h"

enum { FRAMES_TRIED = 60 };

/// A stance with less slouch than this is not worth bettering.
static const float PLAIN_ENOUGH = 0.15f;

static ScrimVec3 along(const Stance *stance, int from, int to, ScrimSide side) {
    return direction_between(stance->joints[scrim_bone_on_side(from, side)],
                             stance->joints[scrim_bone_on_side(to, side)]);
}

static ScrimVec3 across(const Stance *stance, int bone) {
    return direction_between(stance->joints[scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT)],
                             stance->joints[bone]);
}

/// 0 for a straight and symmetric stance, and infinity for what is not upright on two legs.
static float slouch_of(const Stance *stance) {
    static const int SEGMENTS[] = {SCRIM_BONE_UPPER_LEG, SCRIM_BONE_LOWER_LEG, SCRIM_BONE_UPPER_ARM,
                                   SCRIM_BONE_LOWER_ARM};
    ScrimVec3 up = direction_between(middle_of(stance->joints, SCRIM_BONE_UPPER_LEG),
                                     stance->joints[SCRIM_BONE_HEAD]);
    ScrimVec3 left = across(stance, SCRIM_BONE_UPPER_LEG);
    float squareness = scrim_vec3_dot(left, across(stance, SCRIM_BONE_UPPER_ARM));
    float slouch = 1 - squareness;
    for (ScrimSide side = 0; side < 2; side++) {
        float straightness =
            scrim_vec3_dot(up, along(stance, SCRIM_BONE_FOOT, SCRIM_BONE_UPPER_LEG, side));
        if (!(straightness > 0.6f && squareness > 0.5f)) {
            return INFINITY;
        }
        slouch +=
            1 - scrim_vec3_dot(along(stance, SCRIM_BONE_UPPER_LEG, SCRIM_BONE_LOWER_LEG, side),
                               along(stance, SCRIM_BONE_LOWER_LEG, SCRIM_BONE_FOOT, side));
    }
    for (int index = 0; index < SCRIM_COUNT(SEGMENTS); index++) {
        ScrimVec3 one = along(stance, SEGMENTS[index], SEGMENTS[index] + 1, SCRIM_SIDE_LEFT);
        ScrimVec3 mirrored = scrim_vec3_add_scaled(one, left, -2 * scrim_vec3_dot(one, left));
        ScrimVec3 other = along(stance, SEGMENTS[index], SEGMENTS[index] + 1, SCRIM_SIDE_RIGHT);
        slouch += scrim_vec3_distance(mirrored, other) / 2;
    }
    return slouch;
}

static Stance stance_of(const int *nodes, const ScrimAffine *globals) {
    Stance stance;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        ScrimAffine global = nodes[bone] < 0 ? SCRIM_AFFINE_IDENTITY : globals[nodes[bone]];
        stance.joints[bone] = global.origin;
        stance.rotations[bone] = scrim_basis_rotation(global.basis);
    }
    return stance;
}

/// Writes the pose in which the largest skin was bound over the globals, in that skin's own space.
static bool take_bind_pose(const int *nodes, ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    const ScrimSkin *skin = model->skins;
    for (int index = 1; index < model->skin_count; index++) {
        skin = model->skins[index].joint_count > skin->joint_count ? &model->skins[index] : skin;
    }
    bool holds_hips = false;
    for (int node = 0; model->skin_count > 0 && node < model->node_count; node++) {
        int joint = 0, parent = model->nodes[node].parent;
        while (joint < skin->joint_count && skin->joints[joint] != node) {
            joint++;
        }
        if (joint < skin->joint_count) {
            pose->globals[node] = scrim_affine_inverse(skin->inverse_binds[joint]);
            holds_hips |= node == nodes[SCRIM_BONE_HIPS];
        } else if (parent >= 0) {
            pose->globals[node] = scrim_affine_multiply(
                pose->globals[parent], scrim_affine_from_transform(model->nodes[node].rest));
        }
    }
    return holds_hips;
}

typedef struct Search {
    const int *nodes;
    float slouch;
    Stance *stance;
    StanceOrigin *origin;
} Search;

static void consider(Search *search, const ScrimPose *pose, StanceOrigin origin) {
    Stance stance = stance_of(search->nodes, pose->globals);
    // What a file rests in is the likelier to be meant, so another kind must be clearly better.
    float margin = origin == *search->origin ? 0 : PLAIN_ENOUGH, slouch = slouch_of(&stance);
    if (slouch + margin < search->slouch) {
        search->slouch = slouch;
        *search->stance = stance;
        *search->origin = origin;
    }
}

bool scrim_stance_find(const int *nodes, ScrimPose *pose, const ScrimMotion *motion,
                       double duration, Stance *stance, StanceOrigin *origin) {
    Search search = {nodes, INFINITY, stance, origin};
    *origin = STANCE_AT_REST;
    scrim_pose_reset(pose);
    scrim_pose_finish(pose);
    consider(&search, pose, STANCE_AT_REST);
    if (search.slouch > PLAIN_ENOUGH && take_bind_pose(nodes, pose)) {
        consider(&search, pose, STANCE_AS_BOUND);
    }
    bool tries_frames = motion && search.slouch > 3 * PLAIN_ENOUGH;
    for (int frame = 0; tries_frames && frame < FRAMES_TRIED; frame++) {
        scrim_motion_apply(motion, duration * frame / FRAMES_TRIED, 1, pose);
        scrim_pose_finish(pose);
        consider(&search, pose, STANCE_IN_MOTION);
    }
    scrim_pose_reset(pose);
    scrim_pose_finish(pose);
    return isfinite(search.slouch);
}
