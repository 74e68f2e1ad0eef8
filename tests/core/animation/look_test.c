#include "joints.h"

enum { CHEST, NECK, HEAD, LEFT_EYE, RIGHT_EYE, TRIALS = 200 };

static const ScrimHead PARTS = {NECK, HEAD, {LEFT_EYE, RIGHT_EYE}};
static const ScrimVec3 AHEAD = {0, 0, 1}, EYE_LINE = {0, 1.65f, 0.08f};

static void make_head(Joints *joints, uint64_t *seed) {
    joints_begin(joints, seed);
    joints_add(joints, -1, scrim_vec3(0, 1.3f, 0), seed);
    joints_add(joints, CHEST, scrim_vec3(0, 1.48f, -0.02f), seed);
    joints_add(joints, NECK, scrim_vec3(0, 1.57f, 0), seed);
    joints_add(joints, HEAD, scrim_vec3_add(EYE_LINE, scrim_vec3(0.03f, 0, 0)), seed);
    joints_add(joints, HEAD, scrim_vec3_add(EYE_LINE, scrim_vec3(-0.03f, 0, 0)), seed);
}

/// Degrees to the left and down.
static ScrimVec3 heading(double yaw, double pitch) {
    return scrim_quat_rotate(scrim_quat_from_euler((ScrimDouble3){pitch, yaw, 0}), AHEAD);
}

/// At what lies so far off that it is the same way from every joint.
static void look_along(Joints *joints, double yaw, double pitch, float head, float eyes) {
    ScrimLook look = {scrim_vec3_scale(heading(yaw, pitch), 1e5f), head, eyes,
                      60 * SCRIM_RADIANS_PER_DEGREE, 40 * SCRIM_RADIANS_PER_DEGREE};
    joints_reset(joints);
    joints_bend(joints, scrim_head_look(&PARTS, &joints->pose, &look));
}

#define assert_faces(joints, node, yaw, pitch)                                                     \
    assert_vec3_near(carried(joints, node, AHEAD), heading(yaw, pitch), 2e-4)

TEST(the_face_and_each_eye_point_at_the_point_whatever_the_pose) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        make_head(&joints, &seed);
        for (int node = CHEST; node <= RIGHT_EYE; node++) {
            joints.locals[node].rotation = scrim_quat_multiply(
                random_turn(&seed, node == CHEST ? 3 : 0.4f), joints.locals[node].rotation);
        }
        scrim_pose_finish(&joints.pose);
        double yaw = random_between(&seed, -60, 60), pitch = random_between(&seed, -35, 35);
        ScrimVec3 way = carried(&joints, CHEST, heading(yaw, pitch));
        ScrimLook look = {scrim_vec3_add(joints.globals[HEAD].origin, way), 1, 1, 1.5f, 1.2f};
        joints_bend(&joints, scrim_head_look(&PARTS, &joints.pose, &look));
        ScrimVec3 left = joints.globals[LEFT_EYE].origin, right = joints.globals[RIGHT_EYE].origin;
        assert_vec3_near(carried(&joints, HEAD, AHEAD),
                         way_between(scrim_vec3_lerp(left, right, 0.5f), look.point), 1e-3);
        assert_vec3_near(carried(&joints, LEFT_EYE, AHEAD), way_between(left, look.point), 1e-4);
        assert_vec3_near(carried(&joints, RIGHT_EYE, AHEAD), way_between(right, look.point), 1e-4);
    }
}

TEST(the_head_takes_its_share_and_the_eyes_theirs_of_the_rest) {
    uint64_t seed = 2;
    Joints joints;
    make_head(&joints, &seed);
    look_along(&joints, 40, 0, 0.5f, 1);
    assert_faces(&joints, NECK, 8, 0);
    assert_faces(&joints, HEAD, 20, 0);
    assert_faces(&joints, LEFT_EYE, 40, 0);
    look_along(&joints, 40, 0, 0.5f, 0.25f);
    assert_faces(&joints, RIGHT_EYE, 25, 0);
    look_along(&joints, -10, 15, 0, 1);
    assert_faces(&joints, HEAD, 0, 0);
    assert_faces(&joints, RIGHT_EYE, -10, 15);
}

TEST(the_head_and_the_eyes_stop_at_their_limits) {
    uint64_t seed = 3;
    Joints joints;
    make_head(&joints, &seed);
    look_along(&joints, -120, 0, 1, 1);
    assert_faces(&joints, HEAD, -60, 0);
    assert_faces(&joints, LEFT_EYE, -90, 0);
    look_along(&joints, 0, -80, 1, 1);
    assert_faces(&joints, HEAD, 0, -40);
    assert_faces(&joints, LEFT_EYE, 0, -60);
}

TEST(the_head_keeps_its_tilt) {
    uint64_t seed = 4;
    Joints joints;
    make_head(&joints, &seed);
    ScrimQuat tilt = scrim_turn_within(joints.rest[NECK].basis, scrim_quat_from_axis(AHEAD, 0.3));
    joints.locals[HEAD].rotation = scrim_quat_multiply(tilt, joints.locals[HEAD].rotation);
    scrim_pose_finish(&joints.pose);
    ScrimLook look = {scrim_vec3_scale(heading(50, 0), 1e5f), 1, 1, 1, 1};
    joints_bend(&joints, scrim_head_look(&PARTS, &joints.pose, &look));
    assert_faces(&joints, HEAD, 50, 0);
    assert_near(carried(&joints, HEAD, scrim_vec3(1, 0, 0)).y, sin(0.3), 1e-4);
}

TEST(nothing_flips_as_the_point_passes_behind_or_overhead) {
    uint64_t seed = 5;
    Joints joints;
    make_head(&joints, &seed);
    for (int is_overhead = 0; is_overhead < 2; is_overhead++) {
        ScrimVec3 before = AHEAD;
        for (int step = 0; step <= 720; step++) {
            ScrimQuat orbit = scrim_quat_from_axis(is_overhead ? scrim_vec3(0.9998f, 0.02f, 0)
                                                               : scrim_vec3(0, 1, 0),
                                                   step * SCRIM_PI / 360);
            ScrimLook look = {scrim_vec3_add_scaled(EYE_LINE, scrim_quat_rotate(orbit, AHEAD), 5),
                              1, 1, 1.2f, 0.8f};
            joints_reset(&joints);
            joints_bend(&joints, scrim_head_look(&PARTS, &joints.pose, &look));
            assert_vec3_near(carried(&joints, LEFT_EYE, AHEAD), before, 0.08);
            before = carried(&joints, LEFT_EYE, AHEAD);
        }
    }
}

TEST(a_vrms_eyes_turn_by_its_range_maps_from_its_own_viewpoint) {
    uint64_t seed = 6;
    Joints joints;
    make_head(&joints, &seed);
    ScrimEyes eyes = {.inner = {90, 9}, .outer = {60, 12}, .down = {45, 15}, .up = {0, 4}};
    joints.model.acting = &(ScrimActing){.eyes = &eyes};
    look_along(&joints, 30, 15, 0, 1);
    assert_faces(&joints, LEFT_EYE, 6, 5);
    assert_faces(&joints, RIGHT_EYE, 3, 5);
    look_along(&joints, -80, -1, 0, 1);
    assert_faces(&joints, LEFT_EYE, -8, -4);
    assert_faces(&joints, RIGHT_EYE, -12, -4);

    ScrimVec3 viewpoint = {0, 2, 0.5f};
    eyes.has_offset = true;
    eyes.offset = scrim_affine_apply(scrim_affine_inverse(joints.rest[HEAD]), viewpoint);
    joints_reset(&joints);
    ScrimLook look = {scrim_vec3_add(viewpoint, heading(30, 15)), 0, 1, 1, 1};
    joints_bend(&joints, scrim_head_look(&PARTS, &joints.pose, &look));
    assert_faces(&joints, LEFT_EYE, 6, 5);

    joints_reset(&joints);
    scrim_pose_gaze(&joints.pose, PARTS.eyes, heading(30, 15), 1);
    scrim_pose_finish(&joints.pose);
    assert_faces(&joints, RIGHT_EYE, 3, 5);
}

TEST(eyes_that_are_expressions_replace_those_weights_and_turn_no_bone) {
    uint64_t seed = 7;
    Joints joints;
    make_head(&joints, &seed);
    ScrimEyes eyes = {.use_expressions = true,
                      .inner = {1, 9},
                      .outer = {60, 1},
                      .down = {9, 9},
                      .up = {40, 0.5f}};
    ScrimExpression looks[] = {{.name = "look_left", .file_name = ""},
                               {.name = "look_right", .file_name = ""},
                               {.name = "look_up", .file_name = ""}};
    float weights[] = {1, 0, 0};
    joints.model.acting =
        &(ScrimActing){.eyes = &eyes, .expression_count = 3, .expressions = looks};
    joints.pose.expressions = weights;
    ScrimLook look = {scrim_vec3_scale(heading(-45, -20), 1e5f), 0, 1, 1, 1};
    ScrimBend whole = scrim_head_look(&PARTS, &joints.pose, &look), half = {0};
    scrim_bend_blend(&half, &whole, &joints.pose, 0.5f);
    joints_bend(&joints, half);
    assert_near(weights[0], 0.5, 1e-4);
    assert_near(weights[1], 0.375, 1e-4);
    assert_near(weights[2], 0.125, 1e-4);
    assert_faces(&joints, LEFT_EYE, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_face_and_each_eye_point_at_the_point_whatever_the_pose),
        cmocka_unit_test(the_head_takes_its_share_and_the_eyes_theirs_of_the_rest),
        cmocka_unit_test(the_head_and_the_eyes_stop_at_their_limits),
        cmocka_unit_test(the_head_keeps_its_tilt),
        cmocka_unit_test(nothing_flips_as_the_point_passes_behind_or_overhead),
        cmocka_unit_test(a_vrms_eyes_turn_by_its_range_maps_from_its_own_viewpoint),
        cmocka_unit_test(eyes_that_are_expressions_replace_those_weights_and_turn_no_bone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
