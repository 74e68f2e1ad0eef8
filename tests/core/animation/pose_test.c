#include "playing.h"

TEST(globals_chain_from_the_models_root) {
    document_begin();
    document_set("nodes", "[{'translation': [1, 0, 0]}, {'children': [0], 'translation': [0, 0, 5],"
                          " 'rotation': [0, 0, 1, 1], 'scale': [-2, 1, 1]}]");
    const ScrimPose *pose = rest_pose(document_load());
    assert_vec3_near(pose->globals[1].origin, scrim_vec3(0, -2, 5), 1e-6);
    assert_near(scrim_basis_determinant(pose->globals[1].basis), -2, 1e-5);
    document_set("extensions/VRM", "{}");
    assert_vec3_near(rest_pose(document_load())->globals[1].origin, scrim_vec3(0, -2, -5), 1e-6);
}

TEST(a_reset_undoes_an_animation) {
    document_begin_everything();
    const ScrimModel *model = document_load();
    ScrimPose *pose = pose_at(model, 1);
    assert_true(pose->weights[0] == 1 && pose->locals[1].position.x == 1);
    scrim_pose_reset(pose);
    assert_true(pose->weights[0] == 0.25f && pose->locals[1].position.x == 0);
}

TEST(a_vertex_is_morphed_and_then_follows_its_joints_and_not_its_node) {
    document_begin_everything();
    document_set("nodes/0/translation", "[0, 100, 0]");
    const ScrimModel *model = document_load();
    ScrimPose *pose = rest_pose(model);
    pose->weights[0] = 0.5f;
    pose->locals[1].rotation = scrim_quat_from_axis(scrim_vec3(0, 1, 0), SCRIM_PI / 2);
    pose->locals[2].position.y = 3;
    scrim_pose_finish(pose);
    const ScrimVec3 want[] = {{0, 1, 0}, {0, 2, -1}, {0.5f, 1, 0}};
    for (int vertex = 0; vertex < 3; vertex++) {
        assert_vec3_near(scrim_pose_vertex(pose, &model->pieces[0], vertex), want[vertex], 1e-6);
    }
    assert_vec3_near(scrim_pose_vertex(pose, &model->pieces[1], 2), scrim_vec3(0, 101, 0.5f), 1e-6);

    ScrimAffine matrices[2];
    scrim_pose_skin(pose, &model->skins[0], matrices);
    assert_vec3_near(scrim_affine_apply(matrices[1], scrim_vec3(1, 0, 0)), want[1], 1e-6);
    pose->locals[2].scale.y = 2;
    scrim_pose_finish(pose);
    scrim_pose_skin(pose, &model->skins[0], matrices);
    assert_vec3_near(matrices[1].origin, scrim_vec3(0, 1, 0), 1e-6);
}

TEST(all_eight_joints_move_a_vertex) {
    document_begin_triangle();
    document_link("nodes/0/skin", 0);
    for (int joint = 0; joint < 8; joint++) {
        document_add("skins/0/joints", "%d",
                     document_add("nodes", "{'translation': [0, 0, %d]}", 8 << joint));
    }
    int weights = FLOATS("VEC4", 1, 1, 1, 1, [11] = 0);
    document_link(ATTRIBUTES "WEIGHTS_0", weights);
    document_link(ATTRIBUTES "WEIGHTS_1", weights);
    document_link(ATTRIBUTES "JOINTS_0",
                  document_accessor("VEC4", UINT8, VALUES(uint8_t, 0, 1, 2, 3, [11] = 0)));
    document_link(ATTRIBUTES "JOINTS_1",
                  document_accessor("VEC4", UINT8, VALUES(uint8_t, 4, 5, 6, 7, [11] = 0)));
    const ScrimModel *model = document_load();
    assert_near(scrim_pose_vertex(rest_pose(model), &model->pieces[0], 0).z, 255, 0);
}

TEST(bounds_are_tight_along_any_axes) {
    document_begin_triangle();
    document_set("nodes/1", "{'mesh': 0, 'translation': [0, 0, -3]}");
    ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 0, 1), SCRIM_PI / 4);
    ScrimBounds bounds =
        scrim_pose_bounds(rest_pose(document_load()), scrim_basis_make(turn, scrim_vec3(1, 1, 1)));
    float reach = sqrtf(0.5f);
    assert_vec3_near(bounds.low, scrim_vec3(-reach, 0, -3), 1e-6);
    assert_vec3_near(bounds.high, scrim_vec3(reach, reach, 0), 1e-6);
    document_begin();
    assert_true(
        scrim_bounds_is_empty(scrim_pose_bounds(rest_pose(document_load()), SCRIM_BASIS_IDENTITY)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globals_chain_from_the_models_root),
        cmocka_unit_test(a_reset_undoes_an_animation),
        cmocka_unit_test(a_vertex_is_morphed_and_then_follows_its_joints_and_not_its_node),
        cmocka_unit_test(all_eight_joints_move_a_vertex),
        cmocka_unit_test(bounds_are_tight_along_any_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
