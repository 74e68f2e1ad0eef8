#include "support.h"

#include <scrim/frame.h>

TEST(the_frame_is_36_millimetres_wide_and_y_runs_down) {
    ScrimCamera camera = {.position = {0, 0, 5}, .rotation = SCRIM_QUAT_IDENTITY, .lens = 50};
    assert_vec3_near(scrim_camera_project(&camera, 2, (ScrimDouble3){0, 0, 0}),
                     scrim_vec3(0.5f, 0.5f, 5), 1e-6);
    assert_vec3_near(scrim_camera_project(&camera, 2, (ScrimDouble3){1.8, 0.9, 0}),
                     scrim_vec3(1, 0, 5), 1e-6);
}

TEST(a_turned_camera_is_exact_far_from_the_origin) {
    ScrimCamera camera = {.position = {1e7, 0, 0},
                          .rotation = scrim_quat_from_axis(scrim_vec3(0, 1, 0), SCRIM_PI / 2),
                          .lens = 18};
    assert_vec3_near(scrim_camera_project(&camera, 1, (ScrimDouble3){1e7 - 0.1, 0, -0.05}),
                     scrim_vec3(0.75f, 0.5f, 0.1f), 1e-5);
}

TEST(a_point_behind_or_beside_the_camera_has_a_finite_place) {
    ScrimCamera camera = {.rotation = SCRIM_QUAT_IDENTITY, .lens = 50};
    assert_near(scrim_camera_project(&camera, 1, (ScrimDouble3){0, 0, 2}).z, -2, 0);
    ScrimVec3 beside = scrim_camera_project(&camera, 1, (ScrimDouble3){1, 0, 0});
    assert_true(isfinite(beside.x) && isfinite(beside.y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_is_36_millimetres_wide_and_y_runs_down),
        cmocka_unit_test(a_turned_camera_is_exact_far_from_the_origin),
        cmocka_unit_test(a_point_behind_or_beside_the_camera_has_a_finite_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
