#include "dummy.h"
#include "mannequin.h"

static const MannequinStyle BODIES[] = {
    {.arm_drop = 45, .axes_seed = 1},
    {.thigh = 0.28f, .shin = 0.24f, .hip_width = 0.24f, .unit = 100},
};

/// The points of the mannequin's sole that lie beneath the joint of its toes, and behind its ankle.
typedef struct Foot {
    ScrimVec3 ball, heel;
} Foot;

static Foot foot_of(const ScrimPerformer *rig, const ScrimPose *rest, const ScrimPose *pose,
                    ScrimSide side) {
    int node = rig->humanoid.nodes[scrim_bone_on_side(SCRIM_BONE_FOOT, side)];
    ScrimAffine move =
        scrim_affine_multiply(pose->globals[node], scrim_affine_inverse(rest->globals[node]));
    float x = rest->globals[node].origin.x;
    return (Foot){scrim_vec3_add(scrim_affine_apply(move, scrim_vec3(x, 0.02f, 0.13f)),
                                 scrim_vec3(0, -0.02f, 0)),
                  scrim_affine_apply(move, scrim_vec3(x, 0, -0.045f))};
}

static float lowest_of(Foot foot) {
    return scrim_min(foot.ball.y, foot.heel.y);
}

/// Gives the number of ticks with both feet off the floor.
static int check_feet(const ScrimPerformer *rig, const char *name) {
    const ScrimPerformance *performance = mannequin_generate(rig, name);
    const ScrimPose *rest = mannequin_pose(rig, NULL, 0),
                    *before = mannequin_pose(rig, performance, 0);
    int airborne = 0;
    for (int tick = 1; tick <= 60 * scrim_performance_duration(performance); tick++) {
        const ScrimPose *pose = mannequin_pose(rig, performance, tick / 60.0);
        float lowest = INFINITY;
        for (ScrimSide side = 0; side < 2; side++) {
            Foot old = foot_of(rig, rest, before, side), now = foot_of(rig, rest, pose, side);
            assert_at_least(lowest_of(now), -0.0005);
            lowest = scrim_min(lowest, lowest_of(now));
            if (old.ball.y < 0.0003f && now.ball.y < 0.0003f) {
                assert_vec3_near(now.ball, old.ball, 0.001);
            }
            if (old.heel.y < 0.0003f && now.heel.y < 0.0003f) {
                assert_vec3_near(now.heel, old.heel, 0.001);
            }
        }
        airborne += lowest > 0.0005f;
        before = pose;
    }
    return airborne;
}

TEST(what_touches_the_floor_stays_put_and_only_a_runner_leaves_it) {
    for (int body = 0; body < SCRIM_COUNT(BODIES); body++) {
        ScrimPerformer rig = mannequin_make(BODIES[body]);
        for (const char *const *name = SCRIM_GENERATED_MOTIONS; *name; name++) {
            bool runs =
                name == SCRIM_GENERATED_MOTIONS + scrim_names_find(SCRIM_GENERATED_MOTIONS, "run");
            assert_int_equal(check_feet(&rig, *name) > 0, runs);
        }
    }
}

static void pose_in_place(const ScrimPerformance *performance, double seconds, ScrimPose *pose) {
    double duration = scrim_performance_duration(performance);
    scrim_performance_apply(
        performance, (ScrimPlaying){fmod(seconds + duration, duration), 1, NULL, true}, pose);
    scrim_pose_finish(pose);
}

TEST(nothing_jerks_even_where_a_loop_joins) {
    ScrimPerformer rig = mannequin_make(BODIES[0]);
    ScrimPose *poses[] = {mannequin_pose(&rig, NULL, 0), mannequin_pose(&rig, NULL, 0),
                          mannequin_pose(&rig, NULL, 0)};
    for (const char *const *name = SCRIM_GENERATED_MOTIONS; *name; name++) {
        const ScrimPerformance *performance = mannequin_generate(&rig, *name);
        double step = scrim_performance_duration(performance) / 400;
        for (int index = -2; index < 400; index++) {
            ScrimPose *now = poses[(index + 3) % 3], *last = poses[(index + 5) % 3],
                      *first = poses[(index + 4) % 3];
            pose_in_place(performance, index * step, now);
            for (int node = 0; index >= 0 && node < rig.model->node_count; node++) {
                ScrimVec3 midway =
                    scrim_vec3_lerp(first->globals[node].origin, now->globals[node].origin, 0.5f);
                assert_vec3_near(last->globals[node].origin, midway, 0.0025);
            }
        }
    }
}

TEST(motions_on_the_spot_start_in_one_pose) {
    static const char *const NAMES[] = {"turn", "twirl", "wave", "bow"};
    ScrimPerformer rig = mannequin_make(BODIES[0]);
    const ScrimPose *idle = mannequin_pose(&rig, mannequin_generate(&rig, "idle"), 0);
    for (int index = 0; index < SCRIM_COUNT(NAMES); index++) {
        const ScrimPose *pose = mannequin_pose(&rig, mannequin_generate(&rig, NAMES[index]), 0);
        for (int node = 0; node < rig.model->node_count; node++) {
            assert_vec3_near(pose->globals[node].origin, idle->globals[node].origin, 1e-5);
        }
    }
}

static ScrimVec3 joint_at(const char *name, double seconds, int bone, ScrimSide side) {
    ScrimPerformer rig = mannequin_make(BODIES[0]);
    return mannequin_joint(&rig, mannequin_pose(&rig, mannequin_generate(&rig, name), seconds),
                           scrim_bone_on_side(bone, side));
}

static ScrimVec3 leftward_at(const char *name, double seconds, int bone) {
    return scrim_vec3_subtract(joint_at(name, seconds, bone, SCRIM_SIDE_LEFT),
                               joint_at(name, seconds, bone, SCRIM_SIDE_RIGHT));
}

TEST(each_does_what_it_is_called) {
    // As the left foot lands, the left hip is ahead with it, and the left shoulder and hand behind.
    assert_at_least(leftward_at("walk", 0, SCRIM_BONE_FOOT).z, 0.45);
    assert_at_least(leftward_at("walk", 0, SCRIM_BONE_UPPER_LEG).z, 0.01);
    assert_at_most(leftward_at("walk", 0, SCRIM_BONE_UPPER_ARM).z, -0.02);
    assert_at_most(leftward_at("walk", 0, SCRIM_BONE_HAND).z, -0.25);
    assert_at_least(joint_at("run", 0.7, SCRIM_BONE_HIPS, SCRIM_SIDE_NONE).z, 2);
    assert_at_most(leftward_at("turn", 2.2, SCRIM_BONE_UPPER_ARM).x, -0.3);
    assert_at_most(leftward_at("twirl", 1.3, SCRIM_BONE_HAND).x, -1);
    assert_at_least(joint_at("wave", 1.5, SCRIM_BONE_HAND, SCRIM_SIDE_RIGHT).y, 1.4);
    assert_at_least(joint_at("bow", 1.6, SCRIM_BONE_HEAD, SCRIM_SIDE_NONE).z, 0.25);
}

static float hand_width(Dummy *dummy) {
    ScrimPerformer rig = {&dummy->model, dummy->humanoid};
    ScrimPose *pose = dummy->pose;
    scrim_performance_apply(mannequin_generate(&rig, "idle"), (ScrimPlaying){0, 1, NULL, true},
                            pose);
    scrim_pose_finish(pose);
    float width = mannequin_joint(&rig, pose, SCRIM_BONE_HAND).x;
    dummy_destroy(dummy);
    return width;
}

TEST(arms_hang_clear_of_a_wide_body) {
    Dummy *stout = dummy_create((DummyStyle){0});
    for (int index = 0; index < stout->model.piece_count; index++) {
        const ScrimMesh *mesh = stout->model.pieces[index].mesh;
        for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
            ((ScrimVec3 *)mesh->positions)[vertex].x *= 2;
        }
    }
    assert_at_least(hand_width(stout), hand_width(dummy_create((DummyStyle){0})) + 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_touches_the_floor_stays_put_and_only_a_runner_leaves_it),
        cmocka_unit_test(nothing_jerks_even_where_a_loop_joins),
        cmocka_unit_test(motions_on_the_spot_start_in_one_pose),
        cmocka_unit_test(each_does_what_it_is_called),
        cmocka_unit_test(arms_hang_clear_of_a_wide_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
