#include "joints.h"

enum { BODY, UPPER, TWIST, LOWER, END, TRIALS = 300 };

static const float UPPER_LENGTH = 0.3f, LOWER_LENGTH = 0.25f;
static const ScrimVec3 ROOT = {0.2f, 1.4f, 0};

/// A straight left arm held out, or a straight leg, with a twist bone in its upper half.
static ScrimLimb make_limb(Joints *joints, bool is_leg, uint64_t *seed) {
    ScrimVec3 along = is_leg ? scrim_vec3(0, -1, 0) : scrim_vec3(1, 0, 0);
    float distances[] = {0, UPPER_LENGTH / 2, UPPER_LENGTH, UPPER_LENGTH + LOWER_LENGTH};
    joints_begin(joints, seed);
    joints_add(joints, -1, scrim_vec3(0, 1, 0), seed);
    for (int node = UPPER; node <= END; node++) {
        joints_add(joints, node - 1, scrim_vec3_add_scaled(ROOT, along, distances[node - 1]), seed);
    }
    return (ScrimLimb){.upper = UPPER, .lower = LOWER, .end = END, .is_leg = is_leg};
}

static void scramble(Joints *joints, uint64_t *seed) {
    for (int node = BODY; node <= END; node++) {
        if (node != TWIST) {
            joints->locals[node].rotation = random_turn(seed, 3);
        }
    }
    scrim_pose_finish(&joints->pose);
}

static ScrimVec3 at(const Joints *joints, int node) {
    return joints->globals[node].origin;
}

TEST(the_end_meets_the_point_or_comes_as_near_as_it_can) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, trial % 2, &seed);
        scramble(&joints, &seed);
        ScrimVec3 root = at(&joints, UPPER), way = random_way(&seed);
        float distance = random_between(&seed, 0.01f, 0.8f);
        ScrimReach reach = {.point = scrim_vec3_add_scaled(root, way, distance)};
        ScrimBend bend = scrim_limb_reach(&limb, &joints.pose, &reach);
        ScrimVec3 foreseen = scrim_bend_global(&bend, &joints.pose, END).origin;
        joints_bend(&joints, bend);
        distance = scrim_clamp(distance, UPPER_LENGTH - LOWER_LENGTH, UPPER_LENGTH + LOWER_LENGTH);
        assert_vec3_near(at(&joints, END), scrim_vec3_add_scaled(root, way, distance), 2e-5);
        assert_vec3_near(at(&joints, END), foreseen, 1e-5);
    }
}

TEST(no_other_place_for_the_joint_is_nearer_to_the_pole) {
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, trial % 2, &seed);
        scramble(&joints, &seed);
        ScrimVec3 root = at(&joints, UPPER), way = random_way(&seed);
        ScrimReach reach = {.point = scrim_vec3_add_scaled(root, way, 0.4f),
                            .has_pole = true,
                            .pole = scrim_vec3_add(root, random_way(&seed))};
        joints_bend(&joints, scrim_limb_reach(&limb, &joints.pose, &reach));
        ScrimVec3 bone = scrim_vec3_subtract(at(&joints, LOWER), root);
        float distance = scrim_vec3_distance(at(&joints, LOWER), reach.pole);
        for (int step = 1; step < 36; step++) {
            ScrimQuat swivel = scrim_quat_from_axis(way, step * SCRIM_PI / 18);
            ScrimVec3 other = scrim_vec3_add(root, scrim_quat_rotate(swivel, bone));
            assert_at_least(scrim_vec3_distance(other, reach.pole), distance - 1e-5);
        }
    }
}

TEST(a_straight_limb_folds_only_as_its_joint_can) {
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, trial % 2, &seed);
        ScrimReach reach = {.point = scrim_vec3_add_scaled(ROOT, random_way(&seed), 0.35f),
                            .has_pole = trial % 3 == 0};
        reach.pole = random_way(&seed);
        joints_bend(&joints, scrim_limb_reach(&limb, &joints.pose, &reach));
        ScrimVec3 hinge = limb.is_leg ? scrim_vec3(1, 0, 0) : scrim_vec3(0, 1, 0);
        ScrimVec3 front = carried(&joints, UPPER, scrim_vec3(0, 0, limb.is_leg ? -1 : 1));
        assert_vec3_near(carried(&joints, LOWER, hinge), carried(&joints, UPPER, hinge), 1e-4);
        assert_at_least(scrim_vec3_dot(way_between(at(&joints, LOWER), at(&joints, END)), front),
                        0.9);
    }
}

TEST(with_no_pole_an_elbow_hangs_and_a_knee_points_ahead) {
    uint64_t seed = 4;
    Joints joints;
    ScrimLimb arm = make_limb(&joints, false, &seed);
    ScrimReach reach = {.point = scrim_vec3_add(ROOT, scrim_vec3(0, 0, 0.35f))};
    joints_bend(&joints, scrim_limb_reach(&arm, &joints.pose, &reach));
    assert_at_most(at(&joints, LOWER).y, ROOT.y - 0.15);
    assert_at_least(at(&joints, LOWER).x, ROOT.x + 0.02);
    ScrimLimb leg = make_limb(&joints, true, &seed);
    reach.point = scrim_vec3_add(ROOT, scrim_vec3(0, -0.3f, 0));
    joints_bend(&joints, scrim_limb_reach(&leg, &joints.pose, &reach));
    assert_near(at(&joints, LOWER).x, ROOT.x, 1e-4);
    assert_at_least(at(&joints, LOWER).z, 0.2);
    // The foot is still flat.
    assert_vec3_near(carried(&joints, END, scrim_vec3(0, 1, 1)), scrim_vec3(0, 1, 1), 1e-4);
}

TEST(reaching_for_where_a_bent_limb_already_is_changes_nothing) {
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, trial % 2, &seed);
        scramble(&joints, &seed);
        float span = scrim_vec3_distance(at(&joints, UPPER), at(&joints, END));
        ScrimBend bend =
            scrim_limb_reach(&limb, &joints.pose, &(ScrimReach){.point = at(&joints, END)});
        for (int joint = 0; span < 0.52f && joint < bend.count; joint++) {
            ScrimQuat was = joints.locals[bend.nodes[joint]].rotation;
            assert_near(fabsf(scrim_quat_dot(bend.rotations[joint], was)), 1, 1e-5);
        }
    }
}

TEST(the_end_takes_a_given_rotation_and_stays_on_its_point) {
    uint64_t seed = 6;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, trial % 2, &seed);
        ScrimReach reach = {.point = scrim_vec3_add_scaled(ROOT, random_way(&seed), 0.4f),
                            .has_rotation = true};
        reach.rotation = random_turn(&seed, 3);
        joints_bend(&joints, scrim_limb_reach(&limb, &joints.pose, &reach));
        ScrimQuat got = scrim_basis_rotation(joints.globals[END].basis);
        assert_near(fabsf(scrim_quat_dot(got, reach.rotation)), 1, 1e-5);
        assert_vec3_near(at(&joints, END), reach.point, 2e-5);
    }
}

TEST(the_elbow_never_jumps_as_its_point_wanders_in_front_of_the_body) {
    uint64_t seed = 7;
    Joints joints;
    ScrimLimb limb = make_limb(&joints, false, &seed);
    ScrimVec3 before = {0};
    for (int step = 0; step < 4000; step++) {
        double time = step * 0.005;
        ScrimVec3 way = scrim_quat_rotate(
            scrim_quat_from_euler((ScrimDouble3){85 * sin(1.3 * time), 30 + 80 * sin(time), 0}),
            scrim_vec3(0, 0, (float)(0.38 + 0.13 * sin(0.7 * time))));
        joints_reset(&joints);
        ScrimReach reach = {.point = scrim_vec3_add(ROOT, way)};
        joints_bend(&joints, scrim_limb_reach(&limb, &joints.pose, &reach));
        assert_at_most(step > 0 ? scrim_vec3_distance(at(&joints, LOWER), before) : 0, 0.015);
        before = at(&joints, LOWER);
    }
}

TEST(a_point_on_the_root_or_a_bone_of_no_length_gives_finite_rotations) {
    uint64_t seed = 8;
    for (int flat = 0; flat < 2; flat++) {
        Joints joints;
        ScrimLimb limb = make_limb(&joints, false, &seed);
        joints.locals[UPPER].scale = flat ? (ScrimVec3){0} : scrim_vec3(1, 1, 1);
        scrim_pose_finish(&joints.pose);
        ScrimReach reach = {.point = at(&joints, UPPER), .has_pole = true, .pole = ROOT};
        ScrimBend bend = scrim_limb_reach(&limb, &joints.pose, &reach);
        for (int joint = 0; joint < bend.count; joint++) {
            assert_near(scrim_quat_dot(bend.rotations[joint], bend.rotations[joint]), 1, 1e-5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_end_meets_the_point_or_comes_as_near_as_it_can),
        cmocka_unit_test(no_other_place_for_the_joint_is_nearer_to_the_pole),
        cmocka_unit_test(a_straight_limb_folds_only_as_its_joint_can),
        cmocka_unit_test(with_no_pole_an_elbow_hangs_and_a_knee_points_ahead),
        cmocka_unit_test(reaching_for_where_a_bent_limb_already_is_changes_nothing),
        cmocka_unit_test(the_end_takes_a_given_rotation_and_stays_on_its_point),
        cmocka_unit_test(the_elbow_never_jumps_as_its_point_wanders_in_front_of_the_body),
        cmocka_unit_test(a_point_on_the_root_or_a_bone_of_no_length_gives_finite_rotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
