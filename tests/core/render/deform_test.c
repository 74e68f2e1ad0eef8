// Skinning and morphs on the device, against the same mesh deformed here.
#include "rig.h"

enum { JOINTS = 12, MORPHS = 3 };

static uint64_t seed = 11;

static ScrimVec3 random_vector(float size) {
    float x = random_between(&seed, -size, size), y = random_between(&seed, -size, size);
    return scrim_vec3(x, y, random_between(&seed, -size, size));
}

static ScrimMesh *copy_mesh(const ScrimMesh *mesh) {
    require(mesh);
    ScrimMesh *copy = scrim_arena_copy(&rig.arena, mesh, 1, sizeof *mesh);
    require(copy);
    copy->id = scrim_unique_id();
    return copy;
}

static ScrimVec3 *new_vectors(int count) {
    ScrimVec3 *vectors = SCRIM_NEW(&rig.arena, ScrimVec3, count);
    require(vectors);
    return vectors;
}

/// Every vertex has eight joints, with weights that vary smoothly and all matter.
static void add_skin(ScrimMesh *mesh) {
    ScrimInfluences *all = SCRIM_NEW(&rig.arena, ScrimInfluences, mesh->vertex_count);
    require(all);
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            all[vertex].joints[slot] = (5 * slot + 3) % JOINTS;
            all[vertex].weights[slot] =
                0.125f + (3.5f - slot) * 0.015f * (1 + mesh->positions[vertex].y);
        }
    }
    mesh->influences = all;
}

static void add_morphs(ScrimMesh *mesh) {
    ScrimMorph *morphs = SCRIM_NEW(&rig.arena, ScrimMorph, MORPHS);
    require(morphs);
    for (int morph = 0; morph < MORPHS; morph++) {
        ScrimVec3 *moves = new_vectors(mesh->vertex_count), push = random_vector(0.5f);
        for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
            moves[vertex] = scrim_vec3_scale(push, sinf((morph + 1) * mesh->positions[vertex].x));
            morphs[morph].reach = scrim_bounds_include(morphs[morph].reach, moves[vertex]);
        }
        morphs[morph].positions = moves;
        morphs[morph].normals = morph == 0 ? moves : NULL;
    }
    mesh->morphs = morphs;
    mesh->morph_count = MORPHS;
}

static void pose(ScrimDraw *draw, ScrimVec3 scale, ScrimVec3 shift) {
    draw->first_joint = rig.frame.joints.count;
    draw->joint_count = draw->mesh->influences ? JOINTS : 0;
    for (int joint = 0; joint < JOINTS; joint++) {
        ScrimQuat turn = scrim_quat_from_axis(unit(random_vector(1)), 0.8);
        ScrimAffine affine = {scrim_basis_make(turn, scale),
                              scrim_vec3_add(shift, random_vector(0.5f))};
        require(SCRIM_PUSH(rig.frame.joints, affine));
    }
    draw->first_weight = rig.frame.weights.count;
    for (int morph = 0; morph < MORPHS; morph++) {
        float weight = morph == 1 ? 0 : random_between(&seed, 0.5f, 1) * (1 - morph);
        require(SCRIM_PUSH(rig.frame.weights, weight));
    }
}

static ScrimAffine blended_joints(const ScrimDraw *draw, int vertex) {
    ScrimAffine sum = {0};
    const ScrimInfluences *influences = &draw->mesh->influences[vertex];
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
        ScrimAffine joint = rig.frame.joints.items[draw->first_joint + influences->joints[slot]];
        float weight = influences->weights[slot];
        sum.basis.x = scrim_vec3_add_scaled(sum.basis.x, joint.basis.x, weight);
        sum.basis.y = scrim_vec3_add_scaled(sum.basis.y, joint.basis.y, weight);
        sum.basis.z = scrim_vec3_add_scaled(sum.basis.z, joint.basis.z, weight);
        sum.origin = scrim_vec3_add_scaled(sum.origin, joint.origin, weight);
    }
    return sum;
}

/// Swaps the draw's mesh for a rigid one of the same shape.
static void freeze(ScrimDraw *draw) {
    const ScrimMesh *mesh = draw->mesh;
    ScrimMesh *rigid = copy_mesh(mesh);
    ScrimVec3 *positions = new_vectors(mesh->vertex_count);
    ScrimVec3 *normals = new_vectors(mesh->vertex_count);
    rigid->bounds = scrim_bounds_empty();
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        ScrimVec3 position = mesh->positions[vertex], normal = mesh->normals[vertex];
        for (int index = 0; index < mesh->morph_count; index++) {
            const ScrimMorph *morph = &mesh->morphs[index];
            float weight = rig.frame.weights.items[draw->first_weight + index];
            position = scrim_vec3_add_scaled(position, morph->positions[vertex], weight);
            normal = scrim_vec3_add_scaled(normal, morph->normals ? morph->normals[vertex] : ORIGIN,
                                           weight);
        }
        ScrimAffine skin = mesh->influences ? blended_joints(draw, vertex) : SCRIM_AFFINE_IDENTITY;
        ScrimBasis inverse = scrim_basis_inverse(skin.basis);
        positions[vertex] = scrim_affine_apply(skin, position);
        normals[vertex] =
            scrim_vec3(scrim_vec3_dot(inverse.x, normal), scrim_vec3_dot(inverse.y, normal),
                       scrim_vec3_dot(inverse.z, normal));
        rigid->bounds = scrim_bounds_include(rigid->bounds, positions[vertex]);
    }
    rigid->positions = positions;
    rigid->normals = normals;
    rigid->influences = NULL;
    rigid->morph_count = draw->joint_count = 0;
    draw->mesh = rigid;
}

/// Two poses of one mesh. The second is placed out of sight, and only its joints bring it back.
static void check_against_rigid(const ScrimMesh *mesh) {
    rig.options.view = SCRIM_VIEW_NORMAL;
    look(scrim_vec3(0, 0, 7), ORIGIN);
    float away = mesh->influences ? 50 : 0;
    ScrimDraw *first = add_mesh(mesh, scrim_vec3(-1.2f, 0, 0), WHITE);
    ScrimDraw *second = add_mesh(mesh, scrim_vec3(1.2f + away, 0, 0), WHITE);
    pose(first, scrim_vec3(1, 1.5f, 0.7f), ORIGIN);
    pose(second, WHITE, scrim_vec3(-away, 0, 0));
    render();
    assert_int_equal(rig.stats.instances, 2);
    ScrimPicture deformed = keep_picture();
    freeze(first);
    freeze(second);
    render();
    assert_at_most(mean_difference(deformed), 5e-5);
}

TEST(skinning_uses_all_eight_weights) {
    ScrimMesh *mesh = copy_mesh(scrim_mesh_sphere(&rig.arena));
    add_skin(mesh);
    check_against_rigid(mesh);
}

TEST(morphs_add_up_by_their_weights) {
    ScrimMesh *mesh = copy_mesh(scrim_mesh_sphere(&rig.arena));
    add_morphs(mesh);
    check_against_rigid(mesh);
}

TEST(morphs_come_before_skinning) {
    ScrimMesh *mesh = copy_mesh(scrim_mesh_sphere(&rig.arena));
    add_skin(mesh);
    add_morphs(mesh);
    check_against_rigid(mesh);
}

TEST(a_morph_can_bring_a_mesh_into_view_and_cast_its_shadow) {
    static const ScrimVec3 MOVES[] = {{25, 0, 0}, {25, 0, 0}, {25, 0, 0}, {25, 0, 0}};
    ScrimMesh *mesh = card_mesh();
    mesh->morphs = &(ScrimMorph){.positions = MOVES, .reach = {ORIGIN, MOVES[0]}};
    mesh->morph_count = 1;
    require(SCRIM_PUSH(rig.frame.weights, -2));
    add_mesh(mesh, scrim_vec3(50, 1, -1), WHITE);
    add_ground();
    add_sun(scrim_vec3(0, -1, 1));
    look(scrim_vec3(0, 4, 2), ORIGIN);
    render();
    assert_int_equal(rig.stats.instances, 2);
    assert_near(seen_at(ORIGIN).x, 0, 0);
}

TEST(mirrored_joints_give_the_picture_of_a_mirrored_node) {
    rig.options.view = SCRIM_VIEW_NORMAL;
    ScrimMesh *mesh = card_mesh();
    add_skin(mesh);
    ScrimDraw *draw = add_mesh(mesh, ORIGIN, scrim_vec3(-1, 1, 1));
    draw->place.basis = scrim_basis_multiply(
        scrim_basis_make(scrim_quat_from_axis(unit(WHITE), 0.5), WHITE), draw->place.basis);
    draw->material.textures[SCRIM_TEXTURE_NORMAL] =
        make_texture(1, 1, (const uint8_t[]){204, 170, 255, 255});
    render();
    ScrimPicture by_node = keep_picture();
    for (int joint = 0; joint < JOINTS; joint++) {
        require(SCRIM_PUSH(rig.frame.joints, (ScrimAffine){draw->place.basis, ORIGIN}));
    }
    draw->joint_count = JOINTS;
    draw->place.basis = SCRIM_BASIS_IDENTITY;
    render();
    assert_at_least(seen_at(ORIGIN).z, 0.7);
    assert_at_most(mean_difference(by_node), 5e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(skinning_uses_all_eight_weights),
        RIG_TEST(morphs_add_up_by_their_weights),
        RIG_TEST(morphs_come_before_skinning),
        RIG_TEST(a_morph_can_bring_a_mesh_into_view_and_cast_its_shadow),
        RIG_TEST(mirrored_joints_give_the_picture_of_a_mirrored_node),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
