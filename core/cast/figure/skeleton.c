/// The figure's nodes and skin.
#include "assembly.h"

#include <scrim/cast/humanoid.h>
#include <scrim/model/acting.h>

/// There is no jaw: morphs open the mouth.
enum { JOINT_COUNT = FIGURE_BONE_COUNT - 1 };

static const char *const HELPER_NAMES[2 * HELPER_COUNT] = {
    "left_shoulder_helper",  "left_elbow_helper",  "left_wrist_helper",  "left_knee_helper",
    "right_shoulder_helper", "right_elbow_helper", "right_wrist_helper", "right_knee_helper"};

/// The humanoid bone that a helper follows, and shares its place and parent with. Any other is its
/// own.
static int leader_of(int bone) {
    static const ScrimBone LEADERS[HELPER_COUNT] = {SCRIM_BONE_UPPER_ARM, SCRIM_BONE_LOWER_ARM,
                                                    SCRIM_BONE_HAND, SCRIM_BONE_LOWER_LEG};
    int helper = bone - FIRST_HELPER;
    return helper < 0
               ? bone
               : scrim_bone_on_side(LEADERS[helper % HELPER_COUNT],
                                    helper < HELPER_COUNT ? SCRIM_SIDE_LEFT : SCRIM_SIDE_RIGHT);
}

static int parent_of(int bone) {
    return scrim_bone_parent(leader_of(bone));
}

static ScrimVec3 joint_position(const Assembly *assembly, int bone) {
    bone = leader_of(bone);
    int twin = scrim_bone_on_left(bone);
    ScrimVec3 point = twin == SCRIM_BONE_EYE ? scrim_vec3_add(HEAD_ORIGIN, EYE_CENTRE)
                                             : assembly->anatomy->joints[twin];
    point.x = twin == bone ? point.x : -point.x;
    return scrim_vec3_scale(point, assembly->scale);
}

/// Adds a bone and all below it, depth first.
static void add_bone(Assembly *assembly, int bone) {
    int parent = parent_of(bone), index = assembly->model->node_count++;
    ScrimNode *node = &assembly->nodes[index];
    const char *name =
        bone < FIRST_HELPER ? SCRIM_HUMANOID_BONE_NAMES[bone] : HELPER_NAMES[bone - FIRST_HELPER];
    *node = (ScrimNode){name, -1, SCRIM_TRANSFORM_IDENTITY, 0, 0};
    node->rest.position = joint_position(assembly, bone);
    if (parent >= 0) {
        node->parent = HOLDER_COUNT + assembly->joints[parent];
        node->rest.position =
            scrim_vec3_subtract(node->rest.position, joint_position(assembly, parent));
    }
    assembly->joints[bone] = index - HOLDER_COUNT;
    for (int child = bone + 1; child < FIGURE_BONE_COUNT; child++) {
        if (child != SCRIM_BONE_JAW && parent_of(child) == bone) {
            add_bone(assembly, child);
        }
    }
}

static bool constrain_helpers(Assembly *assembly) {
    ScrimActing *acting = SCRIM_NEW(&assembly->model->arena, ScrimActing, 1);
    ScrimConstraint *constraints =
        SCRIM_NEW(&assembly->model->arena, ScrimConstraint, 2 * HELPER_COUNT);
    if (!acting || !constraints) {
        return false;
    }
    for (int helper = 0; helper < 2 * HELPER_COUNT; helper++) {
        int bone = FIRST_HELPER + helper, leader = leader_of(bone);
        ScrimVec3 limb = scrim_vec3_subtract(joint_position(assembly, leader),
                                             joint_position(assembly, parent_of(leader)));
        // A forearm twists with the hand, but does not bend with it.
        constraints[helper] = (ScrimConstraint){.kind = helper % HELPER_COUNT == HELPER_WRIST
                                                            ? SCRIM_CONSTRAINT_ROLL
                                                            : SCRIM_CONSTRAINT_ROTATION,
                                                .node = HOLDER_COUNT + assembly->joints[bone],
                                                .source = HOLDER_COUNT + assembly->joints[leader],
                                                .axis = scrim_vec3_normalize(limb, limb),
                                                .weight = 0.5f};
    }
    *acting = (ScrimActing){
        .constraint_count = 2 * HELPER_COUNT, .constraints = constraints, .gaze_node = -1};
    assembly->model->acting = acting;
    return true;
}

bool scrim_assembly_rig(Assembly *assembly) {
    static const char *const HOLDER_NAMES[] = {"body", "face", "eyes", "hair"};
    ScrimModel *model = assembly->model;
    ScrimArena *arena = &model->arena;
    model->nodes = assembly->nodes = SCRIM_NEW(arena, ScrimNode, HOLDER_COUNT + JOINT_COUNT);
    model->pieces = assembly->pieces = SCRIM_NEW(arena, ScrimPiece, MAX_PIECES);
    ScrimSkin *skin = SCRIM_NEW(arena, ScrimSkin, 1);
    int *joints = SCRIM_NEW(arena, int, JOINT_COUNT);
    ScrimAffine *inverse_binds = SCRIM_NEW(arena, ScrimAffine, JOINT_COUNT);
    ScrimDeclaredBone *declared = SCRIM_NEW(arena, ScrimDeclaredBone, JOINT_COUNT);
    if (!model->nodes || !model->pieces || !skin || !joints || !inverse_binds || !declared) {
        return false;
    }
    for (; model->node_count < HOLDER_COUNT; model->node_count++) {
        assembly->nodes[model->node_count] =
            (ScrimNode){HOLDER_NAMES[model->node_count], -1, SCRIM_TRANSFORM_IDENTITY, 0, 0};
    }
    add_bone(assembly, SCRIM_BONE_HIPS);
    for (int bone = 0; bone < FIGURE_BONE_COUNT; bone++) {
        if (bone != SCRIM_BONE_JAW) {
            int joint = assembly->joints[bone];
            joints[joint] = HOLDER_COUNT + joint;
            inverse_binds[joint] = (ScrimAffine){
                SCRIM_BASIS_IDENTITY, scrim_vec3_scale(joint_position(assembly, bone), -1)};
        }
        if (bone != SCRIM_BONE_JAW && bone < FIRST_HELPER) {
            declared[model->declared_bone_count++] = (ScrimDeclaredBone){
                SCRIM_HUMANOID_BONE_NAMES[bone], HOLDER_COUNT + assembly->joints[bone]};
        }
    }
    *skin = (ScrimSkin){JOINT_COUNT, joints, inverse_binds};
    model->skins = skin;
    model->skin_count = 1;
    model->declared_bones = declared;
    return constrain_helpers(assembly);
}
