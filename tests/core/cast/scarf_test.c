#include "wearer.h"

static ScrimVec3 tip_of_tail(const Wearer *wearer, int tail) {
    return wearer_point(wearer, wearer->strands * (1 + 2 * tail) / 4, wearer->points - 1);
}

TEST(the_wrap_goes_round_the_neck_of_any_body) {
    const DummyStyle styles[] = {{.size = 1, .build = 1},
                                 {.size = 0.05f, .build = 0.7f, .arm_drop = 60, .yaw = 180},
                                 {.size = 30, .build = 1.5f, .armature_scale = 0.01f}};
    for (int i = 0; i < SCRIM_COUNT(styles); i++) {
        Wearer wearer = wearer_dress(styles[i], &SCRIM_SCARF);
        ScrimVec3 *vertices = wearer_trim(&wearer);
        float neck = 0.05f * styles[i].build;
        ScrimBounds bounds = scrim_bounds_empty();
        for (int vertex = 0; vertex < wearer.garment->trim->vertex_count; vertex++) {
            ScrimVec3 point = scrim_vec3_scale(vertices[vertex], 1 / styles[i].size);
            bounds = scrim_bounds_include(bounds, point);
            assert_at_least(sqrtf(point.x * point.x + point.z * point.z), 0.6 * neck);
        }
        assert_near(scrim_bounds_centre(bounds).y, 1.46, 0.04);
        const float reaches[] = {bounds.high.x, -bounds.low.x, bounds.high.z, -bounds.low.z};
        for (int side = 0; side < 4; side++) {
            assert_near(reaches[side], neck + 0.055, 0.035);
        }
        scrim_free(vertices);
        wearer_destroy(&wearer);
    }
}

TEST(the_tails_start_inside_the_wrap_as_the_body_moves) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    dummy_turn(wearer.dummy, "neck", scrim_vec3(0, 1, 0), 40);
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 0, 1), 20);
    ScrimVec3 *vertices = wearer_trim(&wearer);
    for (int strand = 0; strand < wearer.strands; strand++) {
        ScrimVec3 pin = wearer_moved_pin(&wearer, strand);
        ScrimBounds near = scrim_bounds_empty();
        for (int i = 0; i < wearer.garment->trim->vertex_count; i++) {
            if (scrim_vec3_distance(vertices[i], pin) < 0.03f) {
                near = scrim_bounds_include(near, vertices[i]);
            }
        }
        assert_vec3_near(scrim_bounds_centre(near), pin, 0.012);
    }
    scrim_free(vertices);
    wearer_destroy(&wearer);
}

TEST(one_tail_hangs_in_front_and_one_behind_and_both_fly_in_a_wind) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    for (int tick = 0; tick < 60; tick++) {
        wearer_step(&wearer);
    }
    assert_at_most(scrim_cloth_measure(wearer.cloth).speed, 0.01);
    assert_at_most(scrim_cloth_measure(wearer.cloth).link_stretch, 0.1);
    const ScrimVec3 hanging[] = {tip_of_tail(&wearer, 0), tip_of_tail(&wearer, 1)};
    assert_at_least(hanging[0].z, 0.09);
    assert_at_most(hanging[1].z, -0.09);
    assert_at_least(hanging[0].y, hanging[1].y + 0.1);
    wearer.wind.velocity.x = -5;
    for (int tick = 0; tick < 90; tick++) {
        wearer_step(&wearer);
    }
    for (int tail = 0; tail < 2; tail++) {
        assert_at_most(tip_of_tail(&wearer, tail).x, -0.2);
        assert_at_least(tip_of_tail(&wearer, tail).y, hanging[tail].y + 0.1);
    }
    wearer_destroy(&wearer);
}

TEST(a_scarf_has_the_measures_asked_for) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    ScrimError error;
    require(wearer_cut(&wearer, (ScrimMeasures){.length = 1.2, .width = 0.2}, &error));
    int first = wearer.strands / 2, last = wearer.points - 1;
    assert_true(wearer.garment->shape.slits[first - 1]);
    assert_near(wearer_length(&wearer, first + 2), 1.2, 0.01);
    assert_near(wearer_rest_point(&wearer, first, last).x -
                    wearer_rest_point(&wearer, wearer.strands - 1, last).x,
                0.2, 1e-3);
    wearer_destroy(&wearer);
}

TEST(a_body_with_no_skin_at_its_neck_is_refused) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    wearer.dummy->model.piece_count = 2;
    ScrimError error;
    assert_false(wearer_cut(&wearer, (ScrimMeasures){0}, &error));
    assert_contains(error.message, "dummy.glb has no neck for a scarf");
    wearer_destroy(&wearer);
}

TEST(running_out_of_memory_is_an_error) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    wearer.dummy->model.piece_count = 4;
    fail_each_allocation(wearer_cut_once, &wearer);
    wearer_destroy(&wearer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wrap_goes_round_the_neck_of_any_body),
        cmocka_unit_test(the_tails_start_inside_the_wrap_as_the_body_moves),
        cmocka_unit_test(one_tail_hangs_in_front_and_one_behind_and_both_fly_in_a_wind),
        cmocka_unit_test(a_scarf_has_the_measures_asked_for),
        cmocka_unit_test(a_body_with_no_skin_at_its_neck_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
