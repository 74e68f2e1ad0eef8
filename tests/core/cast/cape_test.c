#include "wearer.h"

static Wearer dress(DummyStyle style) {
    Wearer wearer = wearer_dress(style, &SCRIM_CAPE);
    wearer.fabric = "silk";
    return wearer;
}

TEST(a_cape_hangs_from_the_shoulders_down_the_back_at_any_size_and_stance) {
    const DummyStyle styles[] = {{.size = 1},
                                 {.size = 0.05f, .arm_drop = 45, .yaw = 180},
                                 {.size = 30, .armature_scale = 0.01f}};
    for (int style = 0; style < SCRIM_COUNT(styles); style++) {
        Wearer wearer = dress(styles[style]);
        float size = styles[style].size;
        float back = styles[style].yaw ? 1 : -1;
        for (int strand = 0; strand < wearer.strands; strand++) {
            ScrimVec3 pin = wearer_rest_point(&wearer, strand, 0);
            ScrimVec3 hem = wearer_rest_point(&wearer, strand, wearer.points - 1);
            assert_near(pin.y / size, 1.42, 0.03);
            assert_at_most(dummy_skin_distance(wearer.dummy, pin) / size, 0.02);
            assert_vec3_near(wearer_moved_pin(&wearer, strand), pin, 0.02 * size);
            assert_near(hem.y / size, 0.3, 0.15);
            assert_at_least(back * hem.z / size, 0.1);
            for (int i = 1; i < wearer.points; i++) {
                ScrimVec3 point = wearer_rest_point(&wearer, strand, i);
                assert_at_least(dummy_body_distance(wearer.dummy, wearer.body, point), 0);
            }
        }
        // Its corners come over the shoulders, and its hem is flared.
        assert_near(fabsf(wearer_rest_point(&wearer, 0, 0).x) / size, 0.23, 0.02);
        assert_at_most(back * wearer_rest_point(&wearer, 0, 0).z / size, 0.07);
        assert_at_least(wearer_width(&wearer, wearer.points - 1) / wearer_width(&wearer, 0), 3);
        wearer_destroy(&wearer);
    }
}

TEST(pins_follow_a_shrug) {
    Wearer wearer = dress((DummyStyle){.armature_scale = 0.01f});
    int right = wearer.strands - 1;
    ScrimVec3 left_before = wearer_moved_pin(&wearer, 0);
    ScrimVec3 right_before = wearer_moved_pin(&wearer, right);
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 0, 1), 25);
    assert_near(wearer_moved_pin(&wearer, 0).y - left_before.y, 0.085, 0.01);
    assert_vec3_near(wearer_moved_pin(&wearer, right), right_before, 1e-5);
    dummy_turn(wearer.dummy, "spine", scrim_vec3(1, 0, 0), 40);
    for (int strand = 0; strand < wearer.strands; strand++) {
        assert_at_most(dummy_skin_distance(wearer.dummy, wearer_moved_pin(&wearer, strand)), 0.03);
    }
    wearer_destroy(&wearer);
}

static float deepest_pin(const Wearer *wearer) {
    float deepest = 0;
    for (int strand = 0; strand < wearer->strands; strand++) {
        deepest = scrim_max(deepest, -dummy_body_distance(wearer->dummy, wearer->body,
                                                          wearer_moved_pin(wearer, strand)));
    }
    return deepest;
}

TEST(pins_stay_out_of_the_capsules_as_the_shoulders_move) {
    Wearer wearer = dress((DummyStyle){.plate = true});
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 1, 0), -30);
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 1, 0), 70);
    dummy_turn(wearer.dummy, "neck", scrim_vec3(1, 0, 0), -75);
    assert_at_most(deepest_pin(&wearer), 0.006);
    ScrimGarment unpadded = *wearer.garment;
    unpadded.padding = NULL;
    wearer.garment = &unpadded;
    assert_at_least(deepest_pin(&wearer), 0.012);
    wearer_destroy(&wearer);
}

TEST(all_the_pins_share_the_stretch_of_the_seam) {
    Wearer wearer = dress((DummyStyle){0});
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 1, 0), -30);
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 0, 1), -80);
    for (int strand = 1; strand < wearer.strands; strand++) {
        float rest = scrim_vec3_distance(wearer_rest_point(&wearer, strand - 1, 0),
                                         wearer_rest_point(&wearer, strand, 0));
        float now = scrim_vec3_distance(wearer_moved_pin(&wearer, strand - 1),
                                        wearer_moved_pin(&wearer, strand));
        assert_at_most(now / rest, 1.5);
    }
    wearer_destroy(&wearer);
}

TEST(no_pin_jumps_as_the_head_is_thrown_back_over_the_seam) {
    Wearer wearer = dress((DummyStyle){0});
    dummy_turn(wearer.dummy, "head", scrim_vec3(1, 0, 0), -60);
    for (int degree = 0; degree < 110; degree++) {
        ScrimVec3 before = wearer_moved_pin(&wearer, wearer.strands / 2 + 1);
        dummy_turn(wearer.dummy, "neck", scrim_vec3(1, 0, 0), -1);
        assert_vec3_near(wearer_moved_pin(&wearer, wearer.strands / 2 + 1), before, 0.025);
    }
    wearer_destroy(&wearer);
}

TEST(a_crouching_body_gets_a_cape_and_one_on_all_fours_does_not) {
    dummy_destroy(dress((DummyStyle){.leg_lift = 40}).dummy);
    ScrimError error;
    Dummy *dummy = dummy_create((DummyStyle){.leg_lift = 85});
    Wearer wearer = {
        .dummy = dummy,
        .pattern = &SCRIM_CAPE,
        .body = scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error)};
    require(wearer.body);
    assert_false(wearer_cut(&wearer, (ScrimMeasures){0}, &error));
    assert_contains(error.message, "dummy.glb does not stand upright");
    dummy_destroy(dummy);
}

TEST(a_cape_has_the_measures_asked_for_or_says_what_it_can_have) {
    Wearer wearer = dress((DummyStyle){0});
    ScrimError error;
    const ScrimMeasures asked[] = {
        {.length = 0.5, .width = 0.9}, {.length = 1.4, .width = 3}, {.length = 1, .width = 0.6}};
    for (int i = 0; i < SCRIM_COUNT(asked); i++) {
        require(wearer_cut(&wearer, asked[i], &error));
        assert_near(wearer_length(&wearer, wearer.strands / 2), asked[i].length, 1e-3);
        assert_near(wearer_width(&wearer, wearer.points - 1) / asked[i].width, 1, 0.02);
    }
    assert_false(wearer_cut(&wearer, (ScrimMeasures){.length = 1, .width = 40}, &error));
    assert_contains(error.message, "a cape 1 m long can have a width from 0.");
    assert_contains(error.message, "not 40");
    assert_false(wearer_cut(&wearer, (ScrimMeasures){.length = 0.001, .width = 0.001}, &error));
    assert_contains(error.message, "too short to be given a width");
    wearer_destroy(&wearer);
}

TEST(a_cape_that_is_blown_against_a_moving_body_stays_behind_it) {
    Wearer wearer = dress((DummyStyle){0});
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 0, 1), -75);
    dummy_turn(wearer.dummy, "right_upper_arm", scrim_vec3(0, 0, 1), 75);
    wearer.wind.velocity.z = 2;
    for (int tick = 0; tick < 60; tick++) {
        dummy_turn(wearer.dummy, "left_upper_leg", scrim_vec3(1, 0, 0), tick < 30 ? 1 : -1);
        wearer_step(&wearer);
        assert_at_most(scrim_cloth_measure(wearer.cloth).penetration, 0.005);
    }
    float nearest = INFINITY;
    for (int i = 4; i < wearer.points; i++) {
        ScrimVec3 point =
            scrim_vec3_from_double3(scrim_cloth_point(wearer.cloth, wearer.strands / 2, i));
        assert_at_most(point.z, point.y > 0.9f ? -0.08 : 1);
        nearest = scrim_min(nearest, dummy_skin_distance(wearer.dummy, point));
    }
    assert_at_most(nearest, 0.025);
    wearer_destroy(&wearer);
}

/// Takes a hand round the cape's edge to behind it, and then swiftly forward. Gives how far forward
/// the cape comes.
static float reach_after_a_hook(Wearer *wearer) {
    const ScrimVec3 moves[] = {{0, -0.5f, -0.6f}, {-0.6f, 0, 0}, {0, 0, 1.3f}, {0, 0, 0}};
    ScrimPose *pose = wearer->dummy->pose;
    ScrimVec3 *hand = &pose->locals[wearer->dummy->humanoid.nodes[SCRIM_BONE_HAND]].position;
    float foremost = -INFINITY;
    for (int tick = 0; tick < 15 * SCRIM_COUNT(moves); tick++) {
        *hand = scrim_vec3_add_scaled(*hand, moves[tick / 15], 1.0f / 15);
        scrim_pose_finish(pose);
        wearer_step(wearer);
        for (int i = 0; i < wearer->strands * wearer->points; i++) {
            foremost =
                scrim_max(foremost, wearer_point(wearer, i / wearer->points, i % wearer->points).z);
        }
    }
    return foremost;
}

TEST(an_arm_that_swings_forward_from_behind_the_cape_does_not_throw_it) {
    Wearer wearer = dress((DummyStyle){0});
    assert_at_most(reach_after_a_hook(&wearer), 0.1);
    wearer_destroy(&wearer);
    wearer = dress((DummyStyle){0});
    ScrimGarment hooked = *wearer.garment;
    hooked.body = wearer.body;
    wearer.garment = &hooked;
    assert_at_least(reach_after_a_hook(&wearer), 0.2);
    wearer_destroy(&wearer);
}

TEST(a_cape_on_a_still_body_comes_to_rest) {
    Wearer wearer = dress((DummyStyle){.arm_drop = 70});
    for (int tick = 0; tick < 240; tick++) {
        wearer_step(&wearer);
    }
    assert_at_most(scrim_cloth_measure(wearer.cloth).speed, 0.03);
    wearer_destroy(&wearer);
}

TEST(running_out_of_memory_is_an_error) {
    Wearer wearer = dress((DummyStyle){0});
    wearer.dummy->model.piece_count = 4; // As far as the neck, so that there is a yoke.
    fail_each_allocation(wearer_cut_once, &wearer);
    wearer_destroy(&wearer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cape_hangs_from_the_shoulders_down_the_back_at_any_size_and_stance),
        cmocka_unit_test(pins_follow_a_shrug),
        cmocka_unit_test(pins_stay_out_of_the_capsules_as_the_shoulders_move),
        cmocka_unit_test(all_the_pins_share_the_stretch_of_the_seam),
        cmocka_unit_test(no_pin_jumps_as_the_head_is_thrown_back_over_the_seam),
        cmocka_unit_test(a_crouching_body_gets_a_cape_and_one_on_all_fours_does_not),
        cmocka_unit_test(a_cape_has_the_measures_asked_for_or_says_what_it_can_have),
        cmocka_unit_test(a_cape_that_is_blown_against_a_moving_body_stays_behind_it),
        cmocka_unit_test(an_arm_that_swings_forward_from_behind_the_cape_does_not_throw_it),
        cmocka_unit_test(a_cape_on_a_still_body_comes_to_rest),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
