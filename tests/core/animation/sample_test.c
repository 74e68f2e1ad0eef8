#include "playing.h"

static const ScrimModel *animate(const char *path, const char *interpolation, int times,
                                 int values) {
    document_channel(0, path, interpolation, times, values);
    return document_load();
}

static double degrees_about_z(ScrimQuat rotation) {
    assert_near(scrim_quat_dot(rotation, rotation), 1, 1e-6);
    ScrimVec3 x_axis = scrim_quat_rotate(rotation, scrim_vec3(1, 0, 0));
    return atan2((double)x_axis.y, (double)x_axis.x) / SCRIM_RADIANS_PER_DEGREE;
}

TEST(linear_keys_agree_with_a_search_from_the_start) {
    enum { KEYS = 37 };
    uint64_t seed = 5;
    float times[KEYS], values[KEYS][3] = {{0}};
    for (int key = 0; key < KEYS; key++) {
        times[key] = key + random_between(&seed, 1, 1.9f);
        values[key][1] = random_between(&seed, -5, 5);
    }
    document_begin_triangle();
    int input = document_accessor("SCALAR", FLOAT, times, sizeof times);
    const ScrimModel *model = animate("translation", "LINEAR", input,
                                      document_accessor("VEC3", FLOAT, values, sizeof values));
    for (int trial = 0; trial < 500; trial++) {
        float time = random_between(&seed, -2, KEYS + 4), want = values[0][1];
        for (int key = 1; key < KEYS; key++) {
            float share =
                scrim_clamp((time - times[key - 1]) / (times[key] - times[key - 1]), 0, 1);
            want += share * (values[key][1] - values[key - 1][1]);
        }
        assert_near(pose_at(model, time)->globals[0].origin.y, want, 1e-4);
    }
}

TEST(a_step_falls_on_the_tick_of_its_key) {
    document_begin_triangle();
    int times = FLOATS("SCALAR", 0, 0.1f, 0.2f);
    const ScrimModel *model =
        animate("scale", "STEP", times, FLOATS("VEC3", 2, 1, 1, 3, 1, 1, 4, 1, 1));
    for (int tick = 0; tick < 18; tick++) {
        int want = 2 + tick / 6;
        assert_near(pose_at(model, tick / 60.0)->locals[0].scale.x, want, 0);
    }
}

TEST(two_keys_at_one_time_make_a_jump) {
    document_begin_triangle();
    int times = FLOATS("SCALAR", 0, 1, 1, 2);
    const ScrimModel *model =
        animate("translation", "LINEAR", times, FLOATS("VEC3", [3] = 1, [6] = 5, [9] = 6, 0, 0));
    assert_near(pose_at(model, 0.75)->locals[0].position.x, 0.75, 1e-6);
    assert_near(pose_at(model, 1)->locals[0].position.x, 5, 0);
}

/// A Hermite spline with true slopes is exact for a cubic: here t^3, with keys at 1, 3 and 4.
TEST(cubic_keys_reproduce_a_cubic) {
    document_begin_triangle();
    document_set(PRIMITIVE "targets", "[{}, {}]");
    int times = FLOATS("SCALAR", 1, 3, 4);
    int values = FLOATS("SCALAR", 99, 99, 7, 1, 0, 3, 0, 27, 7, 27, 0, 27, 0, 48, 7, 64, 99, 99);
    const ScrimModel *model = animate("weights", "CUBICSPLINE", times, values);
    for (int step = 0; step <= 50; step++) {
        const ScrimPose *pose = pose_at(model, step / 10.0);
        assert_near(pose->weights[0], 7, 1e-6);
        assert_near(pose->weights[1], pow(scrim_clamp(step / 10.0f, 1, 4), 3), 1e-4);
    }
}

TEST(equal_cubic_keys_still_move_by_their_tangents) {
    document_begin_triangle();
    int times = FLOATS("SCALAR", 0, 1);
    const ScrimModel *model =
        animate("translation", "CUBICSPLINE", times,
                FLOATS("VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 1, [17] = 0));
    assert_near(pose_at(model, 0.5)->locals[0].position.x, 1.25, 1e-6);
}

TEST(rotations_turn_evenly_and_the_short_way) {
    document_begin_triangle();
    int times = FLOATS("SCALAR", 0, 1);
    // The second key is 120 degrees, stored with the opposite sign.
    const ScrimModel *model =
        animate("rotation", "LINEAR", times, FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f));
    for (int step = 0; step <= 10; step++) {
        assert_near(degrees_about_z(pose_at(model, step / 10.0)->locals[0].rotation), 12 * step,
                    1e-3);
    }
}

TEST(cubic_rotations_come_out_at_length_one) {
    document_begin_triangle();
    int times = FLOATS("SCALAR", 0, 1);
    const ScrimModel *model =
        animate("rotation", "CUBICSPLINE", times, FLOATS("VEC4", [7] = 1, [18] = 1, [23] = 0));
    assert_near(degrees_about_z(pose_at(model, 0.5)->locals[0].rotation), 90, 1e-3);
}

TEST(a_weight_fades_from_what_lies_beneath_and_leaves_the_rest_alone) {
    document_begin_triangle();
    document_set(PRIMITIVE "targets", "[{}]");
    int time = FLOATS("SCALAR", 0);
    document_channel(0, "translation", "LINEAR", time, FLOATS("VEC3", 10, 0, 0));
    document_channel(0, "weights", "LINEAR", time, FLOATS("SCALAR", 1));
    const ScrimModel *model = animate("rotation", "LINEAR", time, FLOATS("VEC4", 0, 0, 1, 1));
    for (int quarter = 0; quarter <= 4; quarter++) {
        ScrimPose *pose = rest_pose(model);
        pose->locals[0].position.x = 2;
        pose->locals[0].rotation =
            scrim_quat_from_axis(scrim_vec3(0, 0, 1), 10 * SCRIM_RADIANS_PER_DEGREE);
        pose->locals[0].scale.y = 3;
        pose->weights[0] = -1;
        play(model, 0, quarter / 4.0f, pose);
        assert_near(pose->locals[0].position.x, 2 + 2 * quarter, 1e-6);
        assert_near(degrees_about_z(pose->locals[0].rotation), 10 + 20 * quarter, 1e-3);
        assert_near(pose->weights[0], -1 + quarter / 2.0, 1e-6);
        assert_near(pose->locals[0].scale.y, 3, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_agree_with_a_search_from_the_start),
        cmocka_unit_test(a_step_falls_on_the_tick_of_its_key),
        cmocka_unit_test(two_keys_at_one_time_make_a_jump),
        cmocka_unit_test(cubic_keys_reproduce_a_cubic),
        cmocka_unit_test(equal_cubic_keys_still_move_by_their_tangents),
        cmocka_unit_test(rotations_turn_evenly_and_the_short_way),
        cmocka_unit_test(cubic_rotations_come_out_at_length_one),
        cmocka_unit_test(a_weight_fades_from_what_lies_beneath_and_leaves_the_rest_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
