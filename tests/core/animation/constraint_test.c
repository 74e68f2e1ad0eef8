#include "joints.h"
#include "playing.h"

enum { ROOT, SOURCE, HOLDER, NODE, TRIALS = 100 };

static void make_rig(Joints *joints, uint64_t *seed) {
    joints_begin(joints, seed);
    joints_add(joints, -1, scrim_vec3(0, 1, 0), seed);
    joints_add(joints, ROOT, scrim_vec3(1, 1, 0), seed);
    joints_add(joints, ROOT, scrim_vec3(0, 2, 0), seed);
    joints_add(joints, HOLDER, scrim_vec3(0, 2, 1), seed);
}

static void constrain(Joints *joints, ScrimConstraintKind kind, ScrimVec3 axis, float weight) {
    ScrimConstraint constraint = {kind, NODE, SOURCE, axis, weight};
    joints->model.acting = &(ScrimActing){.constraint_count = 1, .constraints = &constraint};
    scrim_constraints_apply(&joints->pose);
    scrim_pose_finish(&joints->pose);
    joints->model.acting = NULL;
}

#define assert_same_turn(got, want) assert_near(fabsf(scrim_quat_dot(got, want)), 1, 1e-6)

TEST(a_roll_takes_a_share_of_the_twist_and_none_of_the_swing) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        make_rig(&joints, &seed);
        ScrimQuat rest = joints.locals[NODE].rotation;
        ScrimVec3 own = {0, 1, 0}, axis = scrim_quat_rotate(rest, own);
        float angle = random_between(&seed, -3, 3);
        ScrimQuat swing =
            scrim_quat_from_axis(scrim_vec3_perpendicular(axis), random_between(&seed, -2, 2));
        joints.locals[SOURCE].rotation =
            scrim_quat_multiply(scrim_quat_multiply(swing, scrim_quat_from_axis(axis, angle)),
                                joints.locals[SOURCE].rotation);
        constrain(&joints, SCRIM_CONSTRAINT_ROLL, own, 0.25f);
        assert_same_turn(joints.locals[NODE].rotation,
                         scrim_quat_multiply(rest, scrim_quat_from_axis(own, angle / 4)));
    }
}

TEST(a_rotation_copies_a_share_of_the_turn_about_each_nodes_own_axes) {
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        make_rig(&joints, &seed);
        ScrimQuat rest = joints.locals[NODE].rotation;
        ScrimVec3 axis = random_way(&seed);
        joints.locals[SOURCE].rotation =
            scrim_quat_multiply(joints.locals[SOURCE].rotation, scrim_quat_from_axis(axis, 2));
        joints.locals[NODE].rotation = random_turn(&seed, 3);
        constrain(&joints, SCRIM_CONSTRAINT_ROTATION, axis, 0.5f);
        assert_same_turn(joints.locals[NODE].rotation,
                         scrim_quat_multiply(rest, scrim_quat_from_axis(axis, 1)));
    }
}

TEST(an_aim_meets_its_source_by_the_least_turn) {
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        Joints joints;
        make_rig(&joints, &seed);
        ScrimQuat back = scrim_quat_inverse(joints.locals[NODE].rotation);
        joints.locals[SOURCE].position = scrim_vec3_scale(random_way(&seed), 3);
        joints.locals[HOLDER].rotation = random_turn(&seed, 3);
        constrain(&joints, SCRIM_CONSTRAINT_AIM, scrim_vec3(-1, 0, 0), 1);
        ScrimAffine node = joints.globals[NODE];
        assert_vec3_near(way_between(node.basis.x, (ScrimVec3){0}),
                         way_between(node.origin, joints.globals[SOURCE].origin), 1e-4);
        assert_near(scrim_quat_multiply(back, joints.locals[NODE].rotation).x, 0, 1e-5);
    }
}

TEST(a_files_constraints_follow_one_another_in_any_order) {
    document_begin();
    document_set("nodes", "[{'name': 'aimer'}, {'name': 'arm', 'children': [2]},"
                          " {'name': 'tip', 'translation': [1, 0, 0]}, {}, {'name': 'first'}]");
    document_set("nodes/0/extensions/VRMC_node_constraint/constraint/aim",
                 "{'source': 2, 'aimAxis': 'NegativeZ'}");
    document_set("nodes/1/extensions/VRMC_node_constraint/constraint/rotation", "{'source': 3}");
    document_set("nodes/3/extensions/VRMC_node_constraint/constraint/roll",
                 "{'source': 4, 'rollAxis': 'Z', 'weight': 0.5}");
    const ScrimModel *model = document_load();
    ScrimPose *pose = rest_pose(model);
    pose->locals[scrim_model_find_node(model, "first")].rotation =
        scrim_quat_from_axis(scrim_vec3(0, 0, 1), 2);
    scrim_constraints_apply(pose);
    scrim_pose_finish(pose);
    assert_vec3_near(pose->globals[scrim_model_find_node(model, "aimer")].basis.z,
                     scrim_vec3(-cosf(1), -sinf(1), 0), 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roll_takes_a_share_of_the_twist_and_none_of_the_swing),
        cmocka_unit_test(a_rotation_copies_a_share_of_the_turn_about_each_nodes_own_axes),
        cmocka_unit_test(an_aim_meets_its_source_by_the_least_turn),
        cmocka_unit_test(a_files_constraints_follow_one_another_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
