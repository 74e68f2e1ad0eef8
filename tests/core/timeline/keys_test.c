#include "written.h"

#include <scrim/timeline.h>

static const ScrimProperty NUMBER = {.type = SCRIM_PROPERTY_NUMBER, .low = -100, .high = 100};
static const ScrimProperty ROTATION = {.type = SCRIM_PROPERTY_ROTATION, .low = -999, .high = 999};
static const ScrimProperty POINT = {.type = SCRIM_PROPERTY_POINT, .low = -100, .high = 100};

static ScrimArena arena;
static ScrimError error;

static ScrimValue sample(const ScrimProperty *property, const char *list, double seconds) {
    ScrimKeys keys;
    require(scrim_keys_read(property, written("scrim.keys({ %s })", list), NULL, &arena, &keys,
                            &error));
    return scrim_keys_sample(property, keys, seconds);
}

static double number_at(const char *list, double seconds) {
    return sample(&NUMBER, list, seconds).numbers[0];
}

/// From -180 to 180 degrees.
static double yaw_at(const char *list, double seconds) {
    ScrimValue value = sample(&ROTATION, list, seconds);
    ScrimVec3 ahead = scrim_quat_rotate(scrim_value_rotation(&value), scrim_vec3(0, 0, 1));
    return atan2f(ahead.x, ahead.z) / SCRIM_RADIANS_PER_DEGREE;
}

TEST(an_ease_shapes_the_way_into_its_key_and_the_ends_hold) {
    const char *list = "{ 1, 0, 'step' }, { 2, 4 }, { 4, 8, 'in_quad' }, { 5, 1, 'step' }";
    const double cases[][2] = {{0, 0}, {1, 0},    {1.25, 1}, {2, 4},
                               {3, 5}, {4.99, 8}, {5, 1},    {9, 1}};
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_near(number_at(list, cases[index][0]), cases[index][1], 0);
    }
    assert_near(number_at("{ 3, 7 }", 0), 7, 0);
}

TEST(two_keys_at_one_time_are_a_jump) {
    const char *list = "{ 0, 0 }, { 1, 2 }, { 1, 10 }, { 2, 20 }";
    assert_near(number_at(list, 0.5), 1, 0);
    assert_near(number_at(list, 1), 10, 0);
    assert_near(number_at(list, 1.5), 15, 0);
}

TEST(a_summed_time_falls_on_its_tick) {
    const char *list = "{ 0, 0 }, { 0.30000000000000004, 1, 'step' }";
    assert_near(number_at(list, scrim_seconds_from_ticks(18)), 1, 0);
}

TEST(an_overshoot_stays_in_range) {
    assert_at_least(number_at("{ 0, 0 }, { 1, 50, 'out_back' }", 0.6), 54);
    assert_near(number_at("{ 0, 0 }, { 1, 100, 'out_back' }", 0.6), 100, 0);
}

TEST(a_spline_through_even_keys_of_a_parabola_is_the_parabola) {
    const char *list = "{ 0, 0 }, { 2, 4, 'spline' }, { 4, 16, 'spline' }, { 6, 36, 'spline' }";
    for (int step = 0; step <= 8; step++) {
        double time = 2 + step / 4.0;
        assert_near(number_at(list, time), time * time, 1e-12);
    }
}

TEST(a_spline_keeps_its_speed_through_uneven_keys) {
    const char *list = "{ 0, 0 }, { 0.5, 9, 'spline' }, { 3, -6, 'spline' }";
    assert_near((9 - number_at(list, 0.5 - 1e-6)) / 1e-6, -2, 1e-3);
    assert_near((number_at(list, 0.5 + 1e-6) - 9) / 1e-6, -2, 1e-3);
}

TEST(a_spline_does_not_swerve_for_a_jump_beside_it) {
    assert_near(number_at("{ 0, 0 }, { 1, 1, 'spline' }, { 2, 90, 'step' }", 0.7), 0.7, 1e-12);
    assert_near(number_at("{ 0, 90 }, { 0, 0 }, { 1, 1, 'spline' }", 0.7), 0.7, 1e-12);
}

TEST(euler_keys_spin_as_far_as_they_say) {
    const char *list = "{ 0, { 0, 0, 0 } }, { 8, { 0, 720, 0 } }";
    assert_near(yaw_at(list, 1), 90, 1e-4);
    assert_near(yaw_at(list, 7), -90, 1e-4);
}

TEST(quaternion_keys_go_the_short_way_at_an_even_speed) {
    const char *list = "{ 0, scrim.quat(0, 0, 0, 1) }, { 4, { 0, 240, 0 } }";
    assert_near(yaw_at(list, 1), -30, 1e-4);
    const char *spline = "{ 0, scrim.quat(0, 0, 0, 1) }, { 4, { 0, 240, 0 }, 'spline' }";
    assert_near(yaw_at(spline, 2), -60, 1e-4);
}

TEST(a_point_keeps_its_name_while_its_offset_moves) {
    ScrimValue value = sample(&POINT, "{ 0, 'mira' }, { 2, { 'mira', { 0, 4, 0 } } }", 0.5);
    assert_string_equal(value.text, "mira");
    assert_near(value.numbers[1], 1, 0);
}

TEST(a_faulty_list_is_refused_by_the_check_and_by_the_reader) {
    const char *const cases[][2] = {
        {"5", "keys must be a list"},
        {"{}", "keys must be a list"},
        {"scrim.keys({})", "keys must be a list"},
        {"scrim.keys({ { 0, 1 }, ease = 'smooth' })", "keys must be a list"},
        {"{ 0, 1 }", "key 1 must be { time, value }"},
        {"{ { 0, 1 }, { 1 } }", "key 2 must be { time, value }"},
        {"{ { -1, 1 } }", "key 1 has a time that must be from 0 to 86400 s"},
        {"{ { nan, 1 } }", "key 1 has a time"},
        {"{ { 2, 1 }, { 1, 1 } }", "key 2 is at 1 s, before the key ahead of it at 2 s"},
        {"{ { 0, 0 }, { 1, 1, 'out_qaud' } }", "did you mean \"out_quad\"?"},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        const ScrimData *list = written("%s", cases[index][0]);
        ScrimKeys keys;
        assert_false(scrim_keys_check(list, &error));
        assert_contains(error.message, cases[index][1]);
        assert_false(scrim_keys_read(&NUMBER, list, NULL, &arena, &keys, &error));
        assert_contains(error.message, cases[index][1]);
    }
}

TEST(a_faulty_value_names_its_key) {
    ScrimKeys keys;
    const ScrimData *list = written("{ { 0, 1 }, { 1, 101 } }");
    assert_true(scrim_keys_check(list, &error));
    assert_false(scrim_keys_read(&NUMBER, list, NULL, &arena, &keys, &error));
    assert_string_equal(error.message, "at key 2 must be from -100 to 100, not 101");
    list = written("{ { 0, 'mira' }, { 1, 'ren' } }");
    assert_false(scrim_keys_read(&POINT, list, NULL, &arena, &keys, &error));
    assert_contains(error.message, "at key 2 names another thing");
}

TEST(a_jump_between_two_ticks_falls_on_the_nearer) {
    const char *lists[] = {"{ 0, 0 }, { 1.02, 1, 'step' }", "{ 0, 0 }, { 1.02, 0 }, { 1.02, 1 }",
                           "{ 0, 0 }, { 1.01, 1, 'step' }"};
    for (int index = 0; index < SCRIM_COUNT(lists); index++) {
        assert_near(number_at(lists[index], scrim_seconds_from_ticks(60)), 0, 0);
        assert_near(number_at(lists[index], scrim_seconds_from_ticks(61)), 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ease_shapes_the_way_into_its_key_and_the_ends_hold),
        cmocka_unit_test(two_keys_at_one_time_are_a_jump),
        cmocka_unit_test(a_summed_time_falls_on_its_tick),
        cmocka_unit_test(an_overshoot_stays_in_range),
        cmocka_unit_test(a_spline_through_even_keys_of_a_parabola_is_the_parabola),
        cmocka_unit_test(a_spline_keeps_its_speed_through_uneven_keys),
        cmocka_unit_test(a_spline_does_not_swerve_for_a_jump_beside_it),
        cmocka_unit_test(euler_keys_spin_as_far_as_they_say),
        cmocka_unit_test(quaternion_keys_go_the_short_way_at_an_even_speed),
        cmocka_unit_test(a_point_keeps_its_name_while_its_offset_moves),
        cmocka_unit_test(a_faulty_list_is_refused_by_the_check_and_by_the_reader),
        cmocka_unit_test(a_faulty_value_names_its_key),
        cmocka_unit_test(a_jump_between_two_ticks_falls_on_the_nearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
