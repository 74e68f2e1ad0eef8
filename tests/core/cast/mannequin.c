#include "mannequin.h"

#include <string.h>

enum { MAX_NODES = 160, BONE_COUNT = SCRIM_HUMANOID_BONE_COUNT };

static ScrimArena arena;

typedef struct Builder {
    MannequinStyle style;
    ScrimVec3 t_pose[BONE_COUNT];
    ScrimAffine bends[BONE_COUNT]; ///< From the T pose to the rest pose.
    ScrimAffine globals[MAX_NODES];
    ScrimNode *nodes;
    int count;
    ScrimHumanoid humanoid;
} Builder;

static ScrimQuat about(float x, float y, float z, float degrees) {
    return scrim_quat_from_axis(scrim_vec3(x, y, z), degrees * SCRIM_RADIANS_PER_DEGREE);
}

static ScrimAffine turn_at(ScrimVec3 pivot, ScrimQuat turn) {
    return (ScrimAffine){scrim_basis_make(turn, scrim_vec3(1, 1, 1)),
                         scrim_vec3_subtract(pivot, scrim_quat_rotate(turn, pivot))};
}

static bool is_built(int bone) {
    return scrim_bone_parent(bone) != SCRIM_BONE_HEAD;
}

static void lay_out(Builder *builder) {
    MannequinStyle style = builder->style;
    float knee = 0.08f + (style.shin ? style.shin : 0.42f);
    float top = knee + (style.thigh ? style.thigh : 0.42f);
    float x = style.hip_width ? style.hip_width / 2 : 0.09f, arm = top + 0.48f;
    ScrimVec3 *at = builder->t_pose;
    const ScrimVec3 trunk[] = {{0, top + 0.05f, 0}, {0, top + 0.14f, 0},      {0, top + 0.26f, 0},
                               {0, top + 0.38f, 0}, {0, top + 0.54f, -0.01f}, {0, top + 0.63f, 0}};
    const ScrimVec3 side[] = {{x, top, 0},     {x, knee, 0},    {x, 0.08f, 0},   {x, 0.02f, 0.13f},
                              {0.03f, arm, 0}, {0.17f, arm, 0}, {0.45f, arm, 0}, {0.7f, arm, 0}};
    memcpy(at, trunk, sizeof trunk);
    memcpy(at + SCRIM_BONE_UPPER_LEG, side, sizeof side);
    for (int joint = 0; joint < 3; joint++) {
        at[SCRIM_BONE_FINGERS + joint] =
            scrim_vec3(0.72f + 0.02f * joint, arm, 0.03f + 0.02f * joint);
        for (int finger = 1; finger < 5; finger++) {
            at[SCRIM_BONE_FINGERS + 3 * finger + joint] =
                scrim_vec3(0.79f + 0.03f * joint, arm, 0.04f - 0.02f * finger);
        }
    }
    for (int bone = SCRIM_BONE_EYE; bone < SCRIM_BONE_FIRST_RIGHT; bone++) {
        at[scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT)] =
            scrim_vec3_multiply(at[bone], scrim_vec3(-1, 1, 1));
    }
}

static ScrimQuat rest_turn(MannequinStyle style, int bone) {
    float sign = bone >= SCRIM_BONE_FIRST_RIGHT ? -1 : 1;
    switch (sign > 0 ? bone : bone - SCRIM_BONE_FIRST_RIGHT + SCRIM_BONE_EYE) {
    case SCRIM_BONE_SPINE:
        return about(1, 0, 0, style.is_on_all_fours ? 90 : 0);
    case SCRIM_BONE_UPPER_ARM:
        return style.is_on_all_fours ? about(0, 1, 0, -sign * 90)
                                     : about(0, 0, 1, -sign * style.arm_drop);
    case SCRIM_BONE_LOWER_ARM:
        return about(0, 1, 0, -sign * style.elbow_bend);
    case SCRIM_BONE_UPPER_LEG:
        return about(0, 0, 1, sign * style.leg_splay);
    case SCRIM_BONE_FOOT:
        return about(0, 0, 1, -sign * style.leg_splay);
    default:
        return SCRIM_QUAT_IDENTITY;
    }
}

static void bend(Builder *builder) {
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        int parent = scrim_bone_parent(bone);
        builder->bends[bone] =
            scrim_affine_multiply(parent < 0 ? SCRIM_AFFINE_IDENTITY : builder->bends[parent],
                                  turn_at(builder->t_pose[bone], rest_turn(builder->style, bone)));
    }
    float risen = builder->bends[SCRIM_BONE_FOOT].origin.y;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        builder->bends[bone].origin.y -= risen;
    }
}

/// Adds a node at a point of the T pose, which moves to the rest pose with this bone.
static int add_node(Builder *builder, int parent, int bone, ScrimVec3 point) {
    uint64_t *seed = &builder->style.axes_seed;
    ScrimQuat axes = SCRIM_QUAT_IDENTITY;
    for (int axis = 0; *seed && axis < 3; axis++) {
        axes = scrim_quat_multiply(
            axes, about(axis == 0, axis == 1, axis == 2, random_between(seed, 0, 360)));
    }
    ScrimAffine global = {scrim_basis_make(axes, builder->nodes[0].rest.scale),
                          scrim_affine_apply(builder->bends[bone], point)};
    ScrimTransform local = scrim_transform_from_affine(
        scrim_affine_multiply(scrim_affine_inverse(builder->globals[parent]), global));
    builder->globals[builder->count] = global;
    builder->nodes[builder->count] = (ScrimNode){.name = "", .parent = parent, .rest = local};
    return builder->count++;
}

static bool is_loose(const Builder *builder, int bone) {
    int parent = scrim_bone_parent(bone);
    return builder->style.has_loose_limbs && bone > SCRIM_BONE_EYE &&
           (parent == SCRIM_BONE_HIPS || parent == SCRIM_BONE_UPPER_CHEST);
}

static int carrier_of(const Builder *builder, int bone) {
    int parent = scrim_bone_parent(bone);
    bool starts_limb = bone > SCRIM_BONE_EYE && parent < SCRIM_BONE_NECK;
    return builder->style.is_hung_as_biped && starts_limb ? parent + 1 : parent;
}

static void add_bone(Builder *builder, int parent, int bone) {
    ScrimVec3 at = builder->t_pose[bone];
    int node = builder->humanoid.nodes[bone] = add_node(builder, parent, bone, at);
    if (builder->style.has_markers) {
        add_node(builder, node, bone, scrim_vec3_add(at, scrim_vec3(0.04f, 0.05f, 0.06f)));
    }
    for (int link = 1, above = node; builder->style.has_tail && bone == SCRIM_BONE_HIPS && link < 6;
         link++) {
        above = add_node(builder, above, bone,
                         scrim_vec3_add_scaled(at, scrim_vec3(0, -0.19f, -0.1f), (float)link));
    }
    for (int child = bone + 1; child < BONE_COUNT; child++) {
        if (carrier_of(builder, child) == bone && is_built(child) && !is_loose(builder, child)) {
            bool twists = builder->style.has_twist_bones &&
                          scrim_vec3_distance(at, builder->t_pose[child]) > 0.2f;
            bool is_in_palm = builder->style.has_palm_bones && child > bone + 1 &&
                              (bone == SCRIM_BONE_HAND ||
                               bone == scrim_bone_on_side(SCRIM_BONE_HAND, SCRIM_SIDE_RIGHT));
            ScrimVec3 midway =
                scrim_vec3_lerp(at, builder->t_pose[child], is_in_palm ? 0.7f : 0.5f);
            add_bone(builder, twists || is_in_palm ? add_node(builder, node, bone, midway) : node,
                     child);
        }
    }
}

ScrimPerformer mannequin_make(MannequinStyle style) {
    Builder builder = {
        .style = style, .nodes = SCRIM_NEW(&arena, ScrimNode, MAX_NODES), .count = 1};
    ScrimModel *model = SCRIM_NEW(&arena, ScrimModel, 1);
    require(builder.nodes && model);
    memset(builder.humanoid.nodes, -1, sizeof builder.humanoid.nodes);
    float size = style.unit ? 1 / style.unit : 1;
    builder.nodes[0] = (ScrimNode){
        .name = "", .parent = -1, .rest = {{0, 0, 0}, SCRIM_QUAT_IDENTITY, {size, size, size}}};
    builder.globals[0] = scrim_affine_from_transform(builder.nodes[0].rest);
    lay_out(&builder);
    bend(&builder);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (bone == SCRIM_BONE_HIPS || is_loose(&builder, bone)) {
            add_bone(&builder, 0, bone);
        }
    }
    builder.nodes[0].rest.rotation =
        scrim_quat_multiply(about(1, 0, 0, style.is_z_up ? 90 : 0), about(0, 1, 0, style.yaw));
    *model = (ScrimModel){.path = "mannequin",
                          .root = SCRIM_AFFINE_IDENTITY,
                          .node_count = builder.count,
                          .nodes = builder.nodes};
    return (ScrimPerformer){model, builder.humanoid};
}

int mannequin_marker(const ScrimPerformer *rig, int bone) {
    return rig->humanoid.nodes[bone] + 1;
}

ScrimPerformer mannequin_record(ScrimPerformer rig, ScrimPose *const *poses, int count,
                                float seconds) {
    ScrimModel *model = scrim_arena_copy(&arena, rig.model, 1, sizeof *model);
    ScrimAnimation *animation = SCRIM_NEW(&arena, ScrimAnimation, 1);
    ScrimChannel *channels = SCRIM_NEW(&arena, ScrimChannel, 2 * MAX_NODES);
    float *times = SCRIM_NEW(&arena, float, count);
    require(model && animation && channels && times);
    *animation = (ScrimAnimation){"take", seconds, 2 * model->node_count, channels};
    for (int node = 0; node < model->node_count; node++) {
        ScrimVec3 *positions = SCRIM_NEW(&arena, ScrimVec3, count);
        ScrimQuat *rotations = SCRIM_NEW(&arena, ScrimQuat, count);
        require(positions && rotations);
        for (int key = 0; key < count; key++) {
            times[key] = seconds * (float)key / (float)(count - 1);
            positions[key] = poses[key]->locals[node].position;
            rotations[key] = poses[key]->locals[node].rotation;
        }
        *channels++ =
            (ScrimChannel){node,  SCRIM_CHANNEL_POSITION, SCRIM_INTERPOLATION_LINEAR, count, 3,
                           times, (float *)positions};
        *channels++ =
            (ScrimChannel){node,  SCRIM_CHANNEL_ROTATION, SCRIM_INTERPOLATION_LINEAR, count, 4,
                           times, (float *)rotations};
    }
    model->animations = animation;
    model->animation_count = 1;
    return (ScrimPerformer){model, rig.humanoid};
}

ScrimPose *mannequin_pose(const ScrimPerformer *rig, const ScrimPerformance *performance,
                          double seconds) {
    ScrimPose *pose = scrim_pose_create(rig->model, &arena);
    require(pose);
    if (performance) {
        // Taken out and put back, the travel is there even for a gait, which is made on the spot.
        scrim_performance_apply(performance, (ScrimPlaying){seconds, 1, NULL, true}, pose);
        ScrimTravel travel = scrim_performance_travel(performance, seconds);
        ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 1, 0), travel.radians);
        ScrimTransform *root = &pose->locals[0];
        root->position = scrim_vec3_add(scrim_quat_rotate(turn, root->position), travel.offset);
        root->rotation = scrim_quat_multiply(turn, root->rotation);
        scrim_pose_finish(pose);
    }
    return pose;
}

const ScrimPerformance *mannequin_bind(const ScrimPerformer *source, const ScrimPerformer *target) {
    ScrimError error;
    const ScrimPerformance *performance = scrim_performance_bind(source, 0, target, &arena, &error);
    if (!performance) {
        fail_msg("%s", error.message);
    }
    return performance;
}

const ScrimPerformance *mannequin_generate(const ScrimPerformer *rig, const char *name) {
    ScrimError error;
    int index = scrim_names_find(SCRIM_GENERATED_MOTIONS, name);
    require(index >= 0);
    const ScrimPerformance *performance = scrim_performance_generate(index, rig, &arena, &error);
    require(performance);
    return performance;
}
