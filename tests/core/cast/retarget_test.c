#include "mannequin.h"

#include <string.h>

enum { BONE_COUNT = SCRIM_HUMANOID_BONE_COUNT, WALK_KEYS = 67 };

static const MannequinStyle RIGS[] = {
    {.axes_seed = 1},
    {.arm_drop = 50, .elbow_bend = 20, .leg_splay = 10, .axes_seed = 2, .unit = 100},
    {.arm_drop = 88, .elbow_bend = 70, .has_twist_bones = true},
    {.arm_drop = 40, .has_loose_limbs = true, .axes_seed = 3},
    {.yaw = 180, .axes_seed = 4},
    {.yaw = 90, .is_z_up = true, .arm_drop = 30},
};

static ScrimPerformer marked(MannequinStyle style) {
    style.has_markers = true;
    return mannequin_make(style);
}

/// Every joint bent at random, high enough that no foot comes near the floor.
static ScrimPose *contort(const ScrimPerformer *rig, uint64_t *seed) {
    ScrimPose *pose = mannequin_pose(rig, NULL, 0);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        if (rig->humanoid.nodes[bone] >= 0) {
            ScrimQuat *rotation = &pose->locals[rig->humanoid.nodes[bone]].rotation;
            ScrimDouble3 degrees = {random_between(seed, -70, 70), random_between(seed, -70, 70),
                                    random_between(seed, -70, 70)};
            *rotation = scrim_quat_multiply(*rotation, scrim_quat_from_euler(degrees));
        }
    }
    pose->locals[0].position = scrim_quat_rotate(pose->locals[0].rotation, scrim_vec3(2, 1, -3));
    scrim_pose_finish(pose);
    return pose;
}

/// As it would be if the rig faced +Z with Y up.
static ScrimVec3 upright(const ScrimPose *pose, int node) {
    return scrim_quat_rotate(scrim_quat_inverse(pose->model->nodes[0].rest.rotation),
                             pose->globals[node].origin);
}

TEST(one_body_takes_the_same_pose_however_it_is_rigged) {
    uint64_t seed = 7;
    for (int from = 0; from < SCRIM_COUNT(RIGS); from++) {
        MannequinStyle style = RIGS[from];
        style.has_loose_limbs = false;
        ScrimPerformer source = marked(style);
        ScrimPose *wanted = contort(&source, &seed);
        source = mannequin_record(source, (ScrimPose *[]){wanted, wanted}, 2, 1);
        for (int to = 0; to < SCRIM_COUNT(RIGS); to++) {
            ScrimPerformer target = marked(RIGS[to]);
            const ScrimPose *got = mannequin_pose(&target, mannequin_bind(&source, &target), 0);
            for (int bone = 0; bone < BONE_COUNT; bone++) {
                if (source.humanoid.nodes[bone] >= 0) {
                    assert_vec3_near(upright(got, mannequin_marker(&target, bone)),
                                     upright(wanted, mannequin_marker(&source, bone)), 2e-4);
                }
            }
        }
    }
}

TEST(a_back_of_fewer_bones_still_turns_the_chest_and_the_head_all_the_way) {
    uint64_t seed = 11;
    ScrimPerformer source = mannequin_make((MannequinStyle){0}), target = source;
    ScrimPose *wanted = contort(&source, &seed);
    source = mannequin_record(source, (ScrimPose *[]){wanted, wanted}, 2, 1);
    int *nodes = target.humanoid.nodes, chest = nodes[SCRIM_BONE_UPPER_CHEST];
    nodes[SCRIM_BONE_UPPER_CHEST] = nodes[SCRIM_BONE_NECK] = -1;
    const ScrimPose *got = mannequin_pose(&target, mannequin_bind(&source, &target), 0);
    assert_vec3_near(got->globals[chest].basis.z, wanted->globals[chest].basis.z, 1e-4);
    int head = nodes[SCRIM_BONE_HEAD];
    assert_vec3_near(got->globals[head].basis.z, wanted->globals[head].basis.z, 1e-4);
}

static ScrimPerformer record_walk(void) {
    ScrimPerformer walker = mannequin_make((MannequinStyle){0});
    const ScrimPerformance *walk = mannequin_generate(&walker, "walk");
    ScrimPose *poses[WALK_KEYS];
    for (int key = 0; key < WALK_KEYS; key++) {
        poses[key] = mannequin_pose(&walker, walk, key / 60.0);
    }
    return mannequin_record(walker, poses, WALK_KEYS, 1.1f);
}

/// The left foot of the walk is flat on the floor from the 8th tick to the 17th.
static void check_footing(const ScrimPerformer *source, MannequinStyle style, float tolerance) {
    ScrimPerformer target = mannequin_make(style);
    const ScrimPerformance *walk = mannequin_bind(source, &target);
    ScrimVec3 planted =
        mannequin_joint(&target, mannequin_pose(&target, walk, 8 / 60.0), SCRIM_BONE_FOOT);
    assert_near(planted.y, 0.08, tolerance);
    for (int tick = 0; tick < WALK_KEYS; tick++) {
        const ScrimPose *pose = mannequin_pose(&target, walk, tick / 60.0);
        assert_at_least(mannequin_joint(&target, pose, SCRIM_BONE_FOOT).y, 0.07);
        if (tick >= 8 && tick <= 17) {
            assert_vec3_near(mannequin_joint(&target, pose, SCRIM_BONE_FOOT), planted, tolerance);
        }
    }
    float stride =
        scrim_performance_travel(walk, 1.1).offset.z - scrim_performance_travel(walk, 0).offset.z;
    assert_near(stride, 1.44 * (style.thigh + style.shin), 1e-3);
}

TEST(feet_neither_slide_nor_sink_on_other_legs_and_the_stride_grows_with_them) {
    ScrimPerformer source = record_walk();
    check_footing(&source, (MannequinStyle){.thigh = 0.6f, .shin = 0.42f}, 0.002f);
    check_footing(&source, (MannequinStyle){.thigh = 0.3f, .shin = 0.5f, .unit = 100}, 0.002f);
    check_footing(&source, (MannequinStyle){.thigh = 0.23f, .shin = 0.15f, .hip_width = 0.34f},
                  0.01f);
}

/// The same walk, from a file that rests in another way.
static ScrimPerformer with_rest(ScrimPerformer rig, ScrimNode *nodes) {
    static ScrimModel model;
    model = *rig.model;
    model.nodes = memcpy(nodes, model.nodes, (size_t)model.node_count * sizeof *nodes);
    return (ScrimPerformer){&model, rig.humanoid};
}

TEST(the_floor_is_found_for_a_skeleton_that_rests_in_the_air_or_on_its_back) {
    ScrimNode nodes[80];
    ScrimPerformer source = with_rest(record_walk(), nodes);
    nodes[1].rest.position.y = 0;
    check_footing(&source, (MannequinStyle){.thigh = 0.5f, .shin = 0.5f}, 0.012f);
    nodes[0].rest.rotation = scrim_quat_from_euler((ScrimDouble3){90, 0, 0});
    check_footing(&source, (MannequinStyle){.thigh = 0.5f, .shin = 0.5f}, 0.012f);
}

TEST(a_rest_pose_that_is_no_pose_gives_way_to_a_frame) {
    ScrimNode nodes[80];
    ScrimPerformer sound = record_walk(), source = with_rest(sound, nodes);
    for (ScrimSide side = 0; side < 2; side++) {
        int thigh = source.humanoid.nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, side)];
        nodes[thigh].rest.rotation = scrim_quat_from_euler((ScrimDouble3){180, 0, 0});
    }
    ScrimPerformer target = mannequin_make((MannequinStyle){.arm_drop = 45});
    const ScrimPose *got = mannequin_pose(&target, mannequin_bind(&source, &target), 0.5);
    const ScrimPose *wanted = mannequin_pose(&target, mannequin_bind(&sound, &target), 0.5);
    for (int bone = SCRIM_BONE_UPPER_LEG; bone <= SCRIM_BONE_HAND; bone++) {
        assert_vec3_near(mannequin_joint(&target, got, bone),
                         mannequin_joint(&target, wanted, bone), 0.08);
    }
}

TEST(a_target_that_rests_in_a_leap_is_measured_as_its_skin_was_bound) {
    ScrimPerformer source = record_walk(), sound = mannequin_make(RIGS[1]);
    ScrimNode nodes[80];
    ScrimPerformer leaping = with_rest(sound, nodes);
    uint64_t seed = 5;
    const ScrimPose *bound = mannequin_pose(&sound, NULL, 0), *leap = contort(&sound, &seed);
    int joints[80];
    ScrimAffine inverses[80];
    for (int node = 0; node < sound.model->node_count; node++) {
        nodes[node].rest = leap->locals[node];
        joints[node] = node;
        inverses[node] = scrim_affine_inverse(bound->globals[node]);
    }
    ScrimModel model = *leaping.model;
    model.skins = &(ScrimSkin){model.node_count, joints, inverses};
    model.skin_count = 1;
    leaping.model = &model;
    const ScrimPose *got = mannequin_pose(&leaping, mannequin_bind(&source, &leaping), 0.5);
    const ScrimPose *wanted = mannequin_pose(&sound, mannequin_bind(&source, &sound), 0.5);
    for (int node = 1; node < model.node_count; node++) {
        assert_vec3_near(got->globals[node].origin, wanted->globals[node].origin, 1e-4);
    }
}

TEST(a_joint_that_hangs_from_no_bone_of_a_loose_rig_goes_with_the_nearest) {
    ScrimNode nodes[80];
    ScrimPerformer source = record_walk(), loose = with_rest(mannequin_make(RIGS[3]), nodes);
    ScrimModel model = *loose.model;
    int breast = model.node_count++;
    nodes[breast] =
        (ScrimNode){.name = "", .rest = {{0.02f, 1.29f, 0.1f}, SCRIM_QUAT_IDENTITY, {1, 1, 1}}};
    model.skins = &(ScrimSkin){1, &breast, &SCRIM_AFFINE_IDENTITY};
    model.skin_count = 1;
    loose.model = &model;
    const ScrimPose *rest = mannequin_pose(&loose, NULL, 0);
    const ScrimPose *pose = mannequin_pose(&loose, mannequin_bind(&source, &loose), 0.5);
    int chest = loose.humanoid.nodes[SCRIM_BONE_UPPER_CHEST];
    ScrimAffine move =
        scrim_affine_multiply(pose->globals[chest], scrim_affine_inverse(rest->globals[chest]));
    assert_vec3_near(pose->globals[breast].origin,
                     scrim_affine_apply(move, rest->globals[breast].origin), 1e-5);
    assert_vec3_near(pose->globals[breast].basis.z, move.basis.z, 1e-5);
}

TEST(a_beast_is_refused) {
    ScrimPerformer source = record_walk();
    ScrimPerformer beast = mannequin_make((MannequinStyle){.is_on_all_fours = true});
    ScrimArena arena = {0};
    ScrimError error;
    assert_null(scrim_performance_bind(&source, 0, &beast, &arena, &error));
    assert_contains(error.message, "do not stand upright on two legs");
    scrim_arena_free(&arena);
}

static bool bind_once(void *context, ScrimError *error) {
    const ScrimPerformer *rigs = context;
    ScrimArena arena = {0};
    bool is_bound = scrim_performance_bind(&rigs[0], 0, &rigs[1], &arena, error) &&
                    scrim_performance_generate(0, &rigs[1], &arena, error);
    scrim_arena_free(&arena);
    return is_bound;
}

TEST(running_out_of_memory_is_an_error) {
    fail_each_allocation(bind_once, (ScrimPerformer[]){record_walk(), mannequin_make(RIGS[2])});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_body_takes_the_same_pose_however_it_is_rigged),
        cmocka_unit_test(a_back_of_fewer_bones_still_turns_the_chest_and_the_head_all_the_way),
        cmocka_unit_test(feet_neither_slide_nor_sink_on_other_legs_and_the_stride_grows_with_them),
        cmocka_unit_test(the_floor_is_found_for_a_skeleton_that_rests_in_the_air_or_on_its_back),
        cmocka_unit_test(a_rest_pose_that_is_no_pose_gives_way_to_a_frame),
        cmocka_unit_test(a_target_that_rests_in_a_leap_is_measured_as_its_skin_was_bound),
        cmocka_unit_test(a_joint_that_hangs_from_no_bone_of_a_loose_rig_goes_with_the_nearest),
        cmocka_unit_test(a_beast_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
