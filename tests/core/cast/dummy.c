#include "dummy.h"

enum { SIDES = 24, RINGS = 21, MAX_NODES = 32, MAX_PIECES = 32 };

/// A bone, and the rounded block of flesh that it moves. Those off the middle are mirrored.
typedef struct Limb {
    const char *name, *parent;
    ScrimVec3 joint, centre, half_size;
} Limb;

static const Limb LIMBS[] = {
    {"Hips", NULL, {0, 0.95f, 0}, {0, 0.95f, -0.01f}, {0.17f, 0.12f, 0.115f}},
    {"Spine", "Hips", {0, 1.05f, 0}, {0, 1.12f, 0}, {0.135f, 0.12f, 0.09f}},
    {"Spine1", "Spine", {0, 1.2f, 0}, {0, 1.3f, 0}, {0.155f, 0.14f, 0.11f}},
    {"Neck", "Spine1", {0, 1.45f, 0}, {0, 1.47f, 0}, {0.05f, 0.08f, 0.05f}},
    {"Head", "Neck", {0, 1.53f, 0}, {0, 1.61f, 0.02f}, {0.08f, 0.09f, 0.09f}},
    {"Shoulder", "Spine1", {0.03f, 1.4f, 0}, {0.12f, 1.4f, 0}, {0.09f, 0.05f, 0.055f}},
    {"Arm", "Shoulder", {0.18f, 1.39f, 0}, {0.31f, 1.39f, 0}, {0.17f, 0.045f, 0.045f}},
    {"ForeArm", "Arm", {0.45f, 1.39f, 0}, {0.57f, 1.39f, 0}, {0.15f, 0.035f, 0.035f}},
    {"Hand", "ForeArm", {0.7f, 1.39f, 0}, {0.77f, 1.39f, 0}, {0.08f, 0.02f, 0.04f}},
    {"UpLeg", "Hips", {0.09f, 0.9f, 0}, {0.09f, 0.7f, 0}, {0.075f, 0.25f, 0.08f}},
    {"Leg", "UpLeg", {0.09f, 0.5f, 0}, {0.09f, 0.29f, 0}, {0.05f, 0.24f, 0.055f}},
    {"Foot", "Leg", {0.09f, 0.08f, 0}, {0.09f, 0.04f, 0.05f}, {0.04f, 0.04f, 0.12f}},
};

typedef struct Builder {
    ScrimModel *model;
    ScrimNode *nodes;
    ScrimPiece *pieces;
    ScrimAffine *inverse_binds;
    float units; ///< Of the armature, in a metre of the table.
} Builder;

static void *keep(Builder *builder, size_t count, size_t size) {
    void *block = scrim_arena_allocate(&builder->model->arena, count, size);
    require(block);
    return block;
}

/// Between an ellipsoid and a cylinder along its longest axis, so that no capsule fits it exactly.
static ScrimVec3 block_point(ScrimVec3 half_size, int ring, int side) {
    float along = -cosf((float)SCRIM_PI * (float)ring / (RINGS - 1));
    float girth = sqrtf(scrim_max(1 - along * along * along * along, 0));
    float angle = 2 * (float)SCRIM_PI * (float)side / SIDES;
    ScrimVec3 unit = {girth * cosf(angle), along, girth * sinf(angle)};
    if (half_size.x > 1.7f * half_size.y) {
        unit = scrim_vec3(unit.y, unit.z, unit.x);
    }
    return scrim_vec3_multiply(unit, half_size);
}

static void add_block(Builder *builder, int node, bool skinned, ScrimVec3 centre,
                      ScrimVec3 half_size) {
    ScrimVec3 *positions = keep(builder, RINGS * SIDES, sizeof *positions);
    ScrimInfluences *influences = keep(builder, RINGS * SIDES, sizeof *influences);
    uint32_t *indices = keep(builder, 6 * RINGS * SIDES, sizeof *indices);
    ScrimMesh *mesh = keep(builder, 1, sizeof *mesh);
    *mesh = (ScrimMesh){.vertex_count = RINGS * SIDES,
                        .indices = indices,
                        .positions = positions,
                        .influences = skinned ? influences : NULL};
    for (int i = 0; i < RINGS * SIDES; i++) {
        positions[i] = scrim_vec3_add(centre, block_point(half_size, i / SIDES, i % SIDES));
        positions[i] = scrim_vec3_scale(positions[i], builder->units);
        influences[i] = (ScrimInfluences){{(uint16_t)node}, {1}};
        int next = i - i % SIDES + (i + 1) % SIDES;
        const int quad[] = {i, i + SIDES, next, next, i + SIDES, next + SIDES};
        for (int corner = 0; corner < 6 && i / SIDES < RINGS - 1; corner++) {
            indices[mesh->index_count++] = (uint32_t)quad[corner];
        }
    }
    builder->pieces[builder->model->piece_count++] =
        (ScrimPiece){.node = skinned ? 0 : node, .skin = skinned ? 0 : -1, .mesh = mesh};
}

static int find_node(Builder *builder, const char *side, const char *name) {
    const char *sided = scrim_arena_format(&builder->model->arena, "%s%s", side, name);
    int node = scrim_model_find_node(builder->model, sided);
    return node >= 0 ? node : scrim_model_find_node(builder->model, name);
}

static void add_limb(Builder *builder, const Limb *limb, const char *side, float mirror) {
    int parent = limb->parent ? find_node(builder, side, limb->parent) : 0;
    int node = builder->model->node_count++;
    ScrimVec3 flip = {mirror, 1, 1};
    ScrimVec3 joint = scrim_vec3_scale(scrim_vec3_multiply(limb->joint, flip), builder->units);
    builder->inverse_binds[node] = (ScrimAffine){SCRIM_BASIS_IDENTITY, scrim_vec3_scale(joint, -1)};
    builder->nodes[node] =
        (ScrimNode){.name = scrim_arena_format(&builder->model->arena, "%s%s", side, limb->name),
                    .parent = parent,
                    .rest = SCRIM_TRANSFORM_IDENTITY};
    builder->nodes[node].rest.position =
        scrim_vec3_add(joint, builder->inverse_binds[parent].origin);
    add_block(builder, node, true, scrim_vec3_multiply(limb->centre, flip), limb->half_size);
}

static Limb proportioned(Limb limb, DummyStyle style) {
    const float hips = 0.9f;
    float build = style.build ? style.build : 1;
    ScrimVec3 scale = {build, style.legs && limb.joint.y <= hips ? style.legs : 1, build};
    limb.joint = scrim_vec3_multiply(limb.joint, scale);
    limb.centre = scrim_vec3_multiply(limb.centre, scale);
    limb.half_size = scrim_vec3_multiply(limb.half_size, scale);
    limb.joint.y += hips * (1 - scale.y);
    limb.centre.y += hips * (1 - scale.y);
    return limb;
}

static void add_extras(Builder *builder, DummyStyle style) {
    ScrimVec3 forward = {0, 0, 1};
    double drop = style.arm_drop * SCRIM_RADIANS_PER_DEGREE;
    builder->nodes[find_node(builder, "Left", "Arm")].rest.rotation =
        scrim_quat_from_axis(forward, -drop);
    builder->nodes[find_node(builder, "Right", "Arm")].rest.rotation =
        scrim_quat_from_axis(forward, drop);
    ScrimQuat lift =
        scrim_quat_from_axis(scrim_vec3(-1, 0, 0), style.leg_lift * SCRIM_RADIANS_PER_DEGREE);
    builder->nodes[find_node(builder, "Left", "UpLeg")].rest.rotation = lift;
    builder->nodes[find_node(builder, "Right", "UpLeg")].rest.rotation = lift;
    if (style.pouch) {
        add_block(builder, find_node(builder, "", "Hips"), false, scrim_vec3(0.1f, 0, -0.14f),
                  scrim_vec3(0.05f, 0.06f, 0.05f));
    }
    if (style.plate) {
        add_block(builder, find_node(builder, "Left", "Arm"), false, scrim_vec3(0.01f, 0.062f, 0),
                  scrim_vec3(0.06f, 0.008f, 0.05f));
    }
    if (style.boxy) {
        add_block(builder, find_node(builder, "", "Spine1"), false, scrim_vec3(0, 0.2f, 0),
                  scrim_vec3(0.17f, 0.35f, 0.11f));
        // It takes the place of the neck's block.
        builder->pieces[find_node(builder, "", "Neck") - 1] =
            builder->pieces[--builder->model->piece_count];
    }
    if (style.sword) {
        add_block(builder, find_node(builder, "Right", "Hand"), false, scrim_vec3(-0.07f, 0, 0.4f),
                  scrim_vec3(0.02f, 0.04f, 0.5f));
    }
}

Dummy *dummy_create(DummyStyle style) {
    Dummy *dummy = scrim_allocate(1, sizeof *dummy);
    require(dummy);
    float armature = style.armature_scale ? style.armature_scale : 1;
    Builder builder = {.model = &dummy->model, .units = (style.size ? style.size : 1) / armature};
    builder.nodes = keep(&builder, MAX_NODES, sizeof(ScrimNode));
    builder.pieces = keep(&builder, MAX_PIECES, sizeof(ScrimPiece));
    builder.inverse_binds = keep(&builder, MAX_NODES, sizeof(ScrimAffine));
    ScrimSkin *skin = keep(&builder, 1, sizeof *skin);
    int *joints = keep(&builder, MAX_NODES, sizeof *joints);
    dummy->model = (ScrimModel){.arena = dummy->model.arena,
                                .path = "dummy.glb",
                                .root = SCRIM_AFFINE_IDENTITY,
                                .node_count = 1,
                                .skin_count = 1,
                                .nodes = builder.nodes,
                                .pieces = builder.pieces,
                                .skins = skin};
    ScrimTransform root = {.rotation = scrim_quat_from_euler((ScrimDouble3){0, style.yaw, 0}),
                           .scale = {armature, armature, armature}};
    builder.nodes[0] = (ScrimNode){.name = "Armature", .parent = -1, .rest = root};
    builder.inverse_binds[0] = SCRIM_AFFINE_IDENTITY;
    for (int i = 0; i < SCRIM_COUNT(LIMBS); i++) {
        Limb limb = proportioned(LIMBS[i], style);
        add_limb(&builder, &limb, LIMBS[i].joint.x > 0 ? "Left" : "", 1);
        if (LIMBS[i].joint.x > 0) {
            add_limb(&builder, &limb, "Right", -1);
        }
    }
    add_extras(&builder, style);
    for (int i = 0; i < MAX_NODES; i++) {
        joints[i] = i;
    }
    *skin = (ScrimSkin){dummy->model.node_count, joints, builder.inverse_binds};
    dummy->humanoid = scrim_humanoid_map(&dummy->model);
    dummy->pose = scrim_pose_create(&dummy->model, &dummy->model.arena);
    require(dummy->pose);
    return dummy;
}

void dummy_destroy(Dummy *dummy) {
    scrim_arena_free(&dummy->model.arena);
    scrim_free(dummy);
}

void dummy_turn(Dummy *dummy, const char *bone, ScrimVec3 axis, float degrees) {
    int index = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, bone);
    require(index >= 0);
    ScrimQuat *rotation = &dummy->pose->locals[dummy->humanoid.nodes[index]].rotation;
    *rotation = scrim_quat_multiply(scrim_quat_from_axis(axis, degrees * SCRIM_RADIANS_PER_DEGREE),
                                    *rotation);
    scrim_pose_finish(dummy->pose);
}

ScrimShape dummy_capsule(const Dummy *dummy, const ScrimBodyCapsule *capsule) {
    ScrimAffine place = dummy->pose->globals[capsule->node];
    return (ScrimShape){.kind = SCRIM_SHAPE_CAPSULE,
                        .radius = capsule->shape.radius * scrim_vec3_length(place.basis.x),
                        .from = scrim_affine_apply(place, capsule->shape.from),
                        .to = scrim_affine_apply(place, capsule->shape.to)};
}

float dummy_body_distance(const Dummy *dummy, const ScrimBody *body, ScrimVec3 point) {
    float nearest = INFINITY;
    for (int i = 0; i < body->capsule_count; i++) {
        ScrimShape shape = dummy_capsule(dummy, &body->capsules[i]);
        nearest = scrim_min(nearest, scrim_shape_distance(&shape, point));
    }
    return nearest;
}

float dummy_skin_distance(const Dummy *dummy, ScrimVec3 point) {
    float nearest = INFINITY;
    for (int piece = 0; piece < dummy->model.piece_count; piece++) {
        for (int i = 0; i < RINGS * SIDES; i++) {
            ScrimVec3 vertex = scrim_pose_vertex(dummy->pose, &dummy->model.pieces[piece], i);
            nearest = scrim_min(nearest, scrim_vec3_distance(vertex, point));
        }
    }
    return nearest;
}
