#include "document.h"

static const ScrimVec3 FRONT = {0, 0, 1};

static const ScrimMesh *load_mesh(void) {
    return document_load()->pieces[0].mesh;
}

/// Gives each of the file's vertices a normal toward +Z, so that triangles may share them.
static void set_flat_points(const float *points, size_t size) {
    float normals[30] = {0};
    for (int number = 2; number < SCRIM_COUNT(normals); number += 3) {
        normals[number] = 1;
    }
    document_link(ATTRIBUTES "POSITION", document_accessor("VEC3", FLOAT, points, size));
    document_link(ATTRIBUTES "NORMAL", document_accessor("VEC3", FLOAT, normals, size));
}

static void set_indices(const uint8_t *indices, size_t size) {
    document_link(PRIMITIVE "indices", document_accessor("SCALAR", UINT8, indices, size));
}

static void expect_indices(const uint32_t *want, size_t size) {
    const ScrimMesh *mesh = load_mesh();
    assert_int_equal(mesh->index_count, size / sizeof *want);
    assert_memory_equal(mesh->indices, want, size);
}

static void add_normal_map(void) {
    document_link("materials/0/normalTexture/index",
                  document_texture(AS_PNG, 1, 1, (uint8_t[]){128, 128, 255, 255}));
    document_link(PRIMITIVE "material", 0);
}

static void expect_tangent(const ScrimMesh *mesh, int corner, ScrimVec3 direction, float sign) {
    ScrimVec4 tangent = mesh->tangents[mesh->indices[corner]];
    assert_vec3_near(scrim_vec3(tangent.x, tangent.y, tangent.z), direction, 1e-5);
    assert_near(tangent.w, sign, 0);
}

TEST(strips_and_fans_become_triangles_that_keep_their_winding) {
    document_begin_triangle();
    set_flat_points(VALUES(float, [14] = 0));
    document_link(PRIMITIVE "mode", 5);
    expect_indices(VALUES(uint32_t, 0, 1, 2, 1, 3, 2, 2, 3, 4));
    document_link(PRIMITIVE "mode", 6);
    expect_indices(VALUES(uint32_t, 1, 2, 0, 2, 3, 0, 3, 4, 0));
    set_indices(VALUES(uint8_t, 3, 2, 1, 0));
    expect_indices(VALUES(uint32_t, 2, 1, 3, 1, 0, 3));
}

TEST(points_and_lines_are_skipped_with_a_warning) {
    for (int mode = 0; mode < 4; mode++) {
        document_begin_triangle();
        document_link(PRIMITIVE "mode", mode);
        document_set("meshes/0/primitives/1", "{'attributes': {'POSITION': 0}}");
        assert_int_equal(document_load()->piece_count, 1);
        assert_contains(document_warnings(), "model.glb: meshes[0].primitives[0]: its ");
        assert_contains(document_warnings(),
                        mode == 0 ? "points are skipped" : "lines are skipped");
    }
}

TEST(a_primitive_keeps_only_the_vertices_that_it_uses) {
    document_begin_triangle();
    set_flat_points(VALUES(float, 9, 9, 9, 1, 0, 0, 2, 0, 0, 9, 9, 9, 3, 1, 0));
    set_indices(VALUES(uint8_t, 4, 1, 2));
    expect_indices(VALUES(uint32_t, 2, 0, 1));
    const ScrimMesh *mesh = load_mesh();
    assert_int_equal(mesh->vertex_count, 3);
    assert_vec3_near(mesh->bounds.low, scrim_vec3(1, 0, 0), 0);
    assert_vec3_near(mesh->bounds.high, scrim_vec3(3, 1, 0), 0);
}

TEST(missing_normals_are_flat_and_make_the_files_tangents_void) {
    document_begin_triangle();
    document_link(ATTRIBUTES "POSITION", FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1));
    document_link(ATTRIBUTES "TANGENT", FLOATS("VEC4", [15] = 1));
    set_indices(VALUES(uint8_t, 0, 1, 2, 0, 2, 3));
    const ScrimMesh *mesh = load_mesh();
    for (int corner = 0; corner < 6; corner++) {
        assert_vec3_near(mesh->normals[mesh->indices[corner]],
                         corner < 3 ? FRONT : scrim_vec3(1, 0, 0), 1e-6);
    }
    assert_null(mesh->tangents);
}

TEST(flat_normals_follow_a_morph) {
    document_begin_triangle();
    document_link(PRIMITIVE "targets/0/POSITION", FLOATS("VEC3", [7] = -1, -1));
    const ScrimMesh *mesh = load_mesh();
    assert_vec3_near(scrim_vec3_add(mesh->normals[1], mesh->morphs[0].normals[1]),
                     scrim_vec3(0, 1, 0), 1e-6);
}

TEST(made_tangents_point_right_and_up_in_the_picture) {
    document_begin_triangle();
    add_normal_map();
    document_link(ATTRIBUTES "TEXCOORD_0", FLOATS("VEC2", 0, 1, 1, 1, 0, 0));
    expect_tangent(load_mesh(), 0, scrim_vec3(1, 0, 0), 1);

    document_link(ATTRIBUTES "TEXCOORD_1", FLOATS("VEC2", 0, 0, 0, 1, 1, 0));
    document_link("materials/0/normalTexture/texCoord", 1);
    expect_tangent(load_mesh(), 1, scrim_vec3(0, 1, 0), 1);

    document_set("materials/0/normalTexture/extensions/KHR_texture_transform/scale", "[-1, 1]");
    expect_tangent(load_mesh(), 2, scrim_vec3(0, -1, 0), -1);
}

TEST(a_mirrored_texture_gets_a_tangent_on_each_side_of_its_seam) {
    document_begin_triangle();
    add_normal_map();
    set_flat_points(VALUES(float, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0));
    document_link(ATTRIBUTES "TEXCOORD_0", FLOATS("VEC2", 0, 1, 1, 1, 0, 0, 1, 1));
    set_indices(VALUES(uint8_t, 0, 1, 2, 0, 2, 3));
    const ScrimMesh *mesh = load_mesh();
    for (int corner = 0; corner < 6; corner++) {
        float side = corner < 3 ? 1 : -1;
        expect_tangent(mesh, corner, scrim_vec3(side, 0, 0), side);
    }
}

TEST(a_normal_map_has_tangents_even_without_coordinates) {
    document_begin_triangle();
    add_normal_map();
    assert_near(load_mesh()->tangents[0].z, 0, 1e-6);
}

TEST(the_files_own_tangents_and_their_morphs_are_kept) {
    document_begin_triangle();
    add_normal_map();
    set_flat_points(VALUES(float, [8] = 0));
    document_link(ATTRIBUTES "TANGENT", FLOATS("VEC4", 0, 2, 0, -1, [11] = 1));
    document_link(PRIMITIVE "targets/0/TANGENT", FLOATS("VEC3", 1, [8] = 0));
    document_link(PRIMITIVE "targets/0/NORMAL", FLOATS("VEC3", [8] = 2));
    document_link(PRIMITIVE "targets/0/POSITION", FLOATS("VEC3", [8] = 0));
    const ScrimMesh *mesh = load_mesh();
    expect_tangent(mesh, 0, scrim_vec3(0, 1, 0), -1);
    assert_near(mesh->morphs[0].tangents[0].x, 1, 0);
    assert_near(mesh->morphs[0].normals[2].z, 2, 0);
    assert_null(mesh->morphs[0].positions);
}

TEST(colours_have_alpha_whether_or_not_the_file_gives_it) {
    document_begin_triangle();
    assert_null(load_mesh()->colors);
    document_link(ATTRIBUTES "COLOR_0", FLOATS("VEC3", [6] = 0.25f, 0.5f, 0.75f));
    assert_memory_equal(&load_mesh()->colors[2], ((float[]){0.25f, 0.5f, 0.75f, 1}), 16);
    document_link(ATTRIBUTES "COLOR_0", document_accessor("VEC4", UINT8 | NORMALIZED,
                                                          VALUES(uint8_t, [8] = 255, 0, 0, 51)));
    assert_memory_equal(&load_mesh()->colors[2], ((float[]){1, 0, 0, 0.2f}), 16);
}

static int add_joints(uint16_t first) {
    return document_accessor("VEC4", UINT16,
                             VALUES(uint16_t, first, first + 1, first + 2, first + 3, [11] = 999));
}

TEST(the_eight_heaviest_joints_are_kept_in_order) {
    document_begin_triangle();
    document_link(ATTRIBUTES "JOINTS_0", add_joints(300));
    document_link(ATTRIBUTES "JOINTS_1", add_joints(304));
    document_link(ATTRIBUTES "JOINTS_2", add_joints(308));
    document_link(ATTRIBUTES "WEIGHTS_0", FLOATS("VEC4", 3, 0.5f, 8, 1, [11] = 0));
    document_link(ATTRIBUTES "WEIGHTS_1", FLOATS("VEC4", 5, 2, 0, 7, [11] = 0));
    document_link(ATTRIBUTES "WEIGHTS_2", FLOATS("VEC4", 0.1f, 6, 4, 0.2f, [11] = 0));
    const ScrimInfluences *influences = load_mesh()->influences;
    assert_memory_equal(influences[0].joints,
                        ((uint16_t[]){302, 307, 309, 304, 310, 300, 305, 303}), 16);
    for (int place = 0; place < SCRIM_MAX_INFLUENCES; place++) {
        assert_near(influences[0].weights[place], (8 - place) / 36.0, 1e-7);
        assert_int_equal(influences[2].joints[place], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_and_fans_become_triangles_that_keep_their_winding),
        cmocka_unit_test(points_and_lines_are_skipped_with_a_warning),
        cmocka_unit_test(a_primitive_keeps_only_the_vertices_that_it_uses),
        cmocka_unit_test(missing_normals_are_flat_and_make_the_files_tangents_void),
        cmocka_unit_test(flat_normals_follow_a_morph),
        cmocka_unit_test(made_tangents_point_right_and_up_in_the_picture),
        cmocka_unit_test(a_mirrored_texture_gets_a_tangent_on_each_side_of_its_seam),
        cmocka_unit_test(a_normal_map_has_tangents_even_without_coordinates),
        cmocka_unit_test(the_files_own_tangents_and_their_morphs_are_kept),
        cmocka_unit_test(colours_have_alpha_whether_or_not_the_file_gives_it),
        cmocka_unit_test(the_eight_heaviest_joints_are_kept_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
