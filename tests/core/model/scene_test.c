#include "document.h"

TEST(nodes_are_listed_depth_first_and_references_follow_them) {
    document_begin_triangle();
    document_set("nodes", "[{'name': 'hand', 'mesh': 0}, {'name': 'leg'},"
                          " {'name': 'arm', 'children': [0]}, {'children': [2, 1]}]");
    document_set("skins/0/joints", "[1, 0]");
    document_channel(2, "scale", "STEP", FLOATS("SCALAR", 0), FLOATS("VEC3", 1, 1, 1));
    const ScrimModel *model = document_load();
    const char *names[] = {"", "arm", "hand", "leg"};
    const int parents[] = {-1, 0, 1, 0};
    for (int node = 0; node < 4; node++) {
        assert_int_equal(scrim_model_find_node(model, names[node]), node);
        assert_int_equal(model->nodes[node].parent, parents[node]);
    }
    assert_int_equal(scrim_model_find_node(model, "tail"), -1);
    assert_int_equal(model->pieces[0].node, 2);
    assert_memory_equal(model->skins[0].joints, ((int[]){3, 2}), 2 * sizeof(int));
    assert_memory_equal(&model->skins[0].inverse_binds[1], &SCRIM_AFFINE_IDENTITY,
                        sizeof(ScrimAffine));
    assert_int_equal(model->animations[0].channels[0].node, 1);
}

TEST(any_matrix_of_a_turn_and_a_scale_survives_mirrored_or_not) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 50; trial++) {
        ScrimVec3 angles = {0}, scale = {0};
        angles.x = random_between(&seed, -180, 180);
        angles.y = random_between(&seed, -180, 180);
        scale.x = random_between(&seed, -3, 3);
        scale.y = random_between(&seed, -3, 3);
        scale.z = random_between(&seed, -3, 3);
        ScrimBasis want =
            scrim_basis_make(scrim_quat_from_euler((ScrimDouble3){angles.x, angles.y, 30}), scale);
        document_begin();
        document_set("nodes/0/matrix", "[%f, %f, %f, 0, %f, %f, %f, 0, %f, %f, %f, 0, 4, 5, 6, 1]",
                     want.x.x, want.x.y, want.x.z, want.y.x, want.y.y, want.y.z, want.z.x, want.z.y,
                     want.z.z);
        ScrimAffine got = scrim_affine_from_transform(document_load()->nodes[0].rest);
        assert_vec3_near(got.basis.x, want.x, 1e-3);
        assert_vec3_near(got.basis.y, want.y, 1e-3);
        assert_vec3_near(got.basis.z, want.z, 1e-3);
        assert_vec3_near(got.origin, scrim_vec3(4, 5, 6), 0);
        assert_string_equal(document_warnings(), "");
    }
    document_set("nodes/0/matrix", "[1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]");
    document_load();
    assert_contains(document_warnings(), "nodes[0].matrix: has a shear");
}

TEST(only_the_default_scene_is_drawn) {
    document_begin_triangle();
    document_set("nodes", "[{'mesh': 0}, {'children': [2]}, {'mesh': 0}]");
    const ScrimModel *model = document_load();
    assert_int_equal(model->piece_count, 2);
    assert_ptr_equal(model->pieces[0].mesh, model->pieces[1].mesh);
    document_set("scenes", "[{'nodes': [0]}, {'nodes': [1]}]");
    for (int scene = 0; scene < 2; scene++) {
        document_set("scene", scene == 0 ? "null" : "1");
        model = document_load();
        assert_true(model->node_count == 3 && model->piece_count == 1);
        assert_int_equal(model->pieces[0].node, 2 * scene);
    }
}

TEST(a_piece_is_skinned_only_if_it_has_both_a_skin_and_weights) {
    document_begin_everything();
    const ScrimModel *model = document_load();
    assert_true(model->pieces[0].skin == 0 && model->pieces[1].skin == -1);
    assert_vec3_near(model->skins[0].inverse_binds[1].origin, scrim_vec3(0, -1, 0), 0);
    document_set("nodes/0/skin", "null");
    assert_int_equal(document_load()->pieces[0].skin, -1);
}

TEST(each_node_has_its_own_morph_weights) {
    document_begin_triangle();
    document_set(PRIMITIVE "targets", "[{'POSITION': 0}, {}]");
    document_set("meshes/0/primitives/1", "{'attributes': {'POSITION': 0}}");
    document_set("meshes/0/weights", "[0.25, 0.5]");
    document_set("meshes/0/extras/targetNames", "['smile']");
    document_set("nodes/1", "{'mesh': 0, 'weights': [1, 2]}");
    const ScrimModel *model = document_load();
    assert_true(model->weight_count == 4 && model->nodes[1].first_weight == 2);
    assert_memory_equal(model->rest_weights, ((float[]){0.25f, 0.5f, 1, 2}), 16);
    assert_string_equal(model->weight_names[2], "smile");
    assert_string_equal(model->weight_names[3], "");
}

TEST(punctual_lights_sit_on_their_nodes) {
    document_begin();
    document_set("extensions/KHR_lights_punctual/lights",
                 "[{'type': 'directional'}, {'type': 'point', 'range': 7}, {'type': 'spot',"
                 " 'color': [1, 0.5, 0], 'intensity': 40, 'spot': {'innerConeAngle': 0.25}}]");
    for (int light = 2; light >= 0; light--) {
        document_add("nodes", "{'extensions': {'KHR_lights_punctual': {'light': %d}}}", light);
    }
    const ScrimModel *model = document_load();
    const ScrimModelLight want[] = {
        {0, SCRIM_LIGHT_SPOT, {1, 0.5f, 0}, 40, 0, 0.25f, (float)(SCRIM_PI / 4)},
        {1, SCRIM_LIGHT_POINT, {1, 1, 1}, 1, 7, 0, (float)(SCRIM_PI / 4)},
        {2, SCRIM_LIGHT_SUN, {1, 1, 1}, 1, 0, 0, (float)(SCRIM_PI / 4)}};
    assert_int_equal(model->light_count, 3);
    assert_memory_equal(model->lights, want, sizeof want);
}

TEST(an_animation_lasts_to_its_last_key_and_skips_what_moves_nothing) {
    document_begin_triangle();
    int points = FLOATS("VEC3", [5] = 1), early = FLOATS("SCALAR", 1, 1);
    document_channel(0, "scale", "LINEAR", FLOATS("SCALAR", 2, 3), points);
    document_channel(0, "translation", "LINEAR", early, points);
    document_channel(0, "scale", "LINEAR", early, points);
    document_channel(0, "weights", "LINEAR", early, early);
    document_add("animations/0/channels", "{'sampler': 0, 'target': {'path': 'pointer'}}");
    document_set("animations/0/name", "'Wave'");
    const ScrimAnimation *animation = &document_load()->animations[0];
    assert_string_equal(animation->name, "Wave");
    assert_near(animation->duration, 3, 0);
    assert_int_equal(animation->channel_count, 2);
    assert_contains(document_warnings(), "channels[2]: has the target of an earlier channel");
}

static void expect_bone(const ScrimModel *model, int row, const char *name, const char *node) {
    require(row < model->declared_bone_count);
    assert_string_equal(model->declared_bones[row].name, name);
    assert_string_equal(model->nodes[model->declared_bones[row].node].name, node);
}

TEST(an_old_vrm_is_turned_round_and_its_thumbs_renamed) {
    document_begin_triangle();
    document_set("nodes", "[{'name': 'a', 'mesh': 0, 'skin': -1}, {'name': 'b', 'children': [0]}]");
    document_set(PRIMITIVE "targets", "[{'POSITION': 0, 'NORMAL': -1}]");
    document_set(PRIMITIVE "extras/targetNames", "['Joy']");
    document_set("extensions/VRM/humanoid/humanBones",
                 "[{'bone': 'leftUpperArm', 'node': 1}, {'bone': 'jaw', 'node': -1},"
                 " {'bone': 'rightThumbIntermediate', 'node': 0}]");
    const ScrimModel *model = document_load();
    assert_vec3_near(scrim_affine_apply(model->root, scrim_vec3(1, 2, 3)), scrim_vec3(-1, 2, -3),
                     0);
    expect_bone(model, 0, "left_upper_arm", "b");
    expect_bone(model, 1, "right_thumb_proximal", "a");
    assert_string_equal(model->weight_names[0], "Joy");
}

TEST(a_new_vrm_already_faces_forward) {
    const char *tables[] = {"extensions/VRMC_vrm/humanoid/humanBones",
                            "extensions/VRMC_vrm_animation/humanoid/humanBones"};
    for (int table = 0; table < SCRIM_COUNT(tables); table++) {
        document_begin();
        document_set("nodes", "[{'name': 'a'}, {'name': 'b', 'children': [0]}]");
        document_set(tables[table], "{'leftThumbProximal': {'node': 0}}");
        document_set("extensionsRequired", "['VRMC_springBone']");
        const ScrimModel *model = document_load();
        assert_memory_equal(&model->root, &SCRIM_AFFINE_IDENTITY, sizeof(ScrimAffine));
        expect_bone(model, 0, "left_thumb_proximal", "a");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_listed_depth_first_and_references_follow_them),
        cmocka_unit_test(any_matrix_of_a_turn_and_a_scale_survives_mirrored_or_not),
        cmocka_unit_test(only_the_default_scene_is_drawn),
        cmocka_unit_test(a_piece_is_skinned_only_if_it_has_both_a_skin_and_weights),
        cmocka_unit_test(each_node_has_its_own_morph_weights),
        cmocka_unit_test(punctual_lights_sit_on_their_nodes),
        cmocka_unit_test(an_animation_lasts_to_its_last_key_and_skips_what_moves_nothing),
        cmocka_unit_test(an_old_vrm_is_turned_round_and_its_thumbs_renamed),
        cmocka_unit_test(a_new_vrm_already_faces_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
