#include "dummy.h"

static const ScrimBody *fit(Dummy *dummy) {
    ScrimError error;
    const ScrimBody *body =
        scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error);
    require(body);
    return body;
}

/// How far the skin sticks out of the capsules, at worst.
static float bareness(const Dummy *dummy, const ScrimBody *body) {
    float worst = -INFINITY;
    for (int index = 0; index < dummy->model.piece_count; index++) {
        const ScrimPiece *piece = &dummy->model.pieces[index];
        for (int i = 0; i < piece->mesh->vertex_count; i += 5) {
            ScrimVec3 vertex = scrim_pose_vertex(dummy->pose, piece, i);
            worst = scrim_max(worst, dummy_body_distance(dummy, body, vertex));
        }
    }
    return worst;
}

/// How far the capsules' outer surface stands off the skin, on average.
static float slack(const Dummy *dummy, const ScrimBody *body, float size) {
    uint64_t seed = 3;
    float sum = 0;
    const int count = 40;
    for (int found = 0; found < count;) {
        ScrimVec3 point = {random_between(&seed, -0.9f, 0.9f), random_between(&seed, 0, 1.8f),
                           random_between(&seed, -0.3f, 0.3f)};
        point = scrim_vec3_scale(point, size);
        if (fabsf(dummy_body_distance(dummy, body, point)) < 0.004f * size) {
            sum += dummy_skin_distance(dummy, point);
            found++;
        }
    }
    return sum / (float)count;
}

TEST(capsules_cover_the_skin_closely_at_any_size_and_stance) {
    const DummyStyle styles[] = {{.size = 1},
                                 {.size = 1, .arm_drop = 50, .armature_scale = 0.01f},
                                 {.size = 0.02f, .yaw = 180},
                                 {.size = 90, .arm_drop = 30, .yaw = 70}};
    for (int i = 0; i < SCRIM_COUNT(styles); i++) {
        Dummy *dummy = dummy_create(styles[i]);
        const ScrimBody *body = fit(dummy);
        assert_in_range(body->capsule_count, 15, 64);
        assert_at_most(bareness(dummy, body) / styles[i].size, 0.012);
        assert_at_most(slack(dummy, body, styles[i].size) / styles[i].size, 0.016);
        dummy_destroy(dummy);
    }
}

TEST(capsules_follow_their_bones_and_cover_a_pouch) {
    Dummy *dummy = dummy_create((DummyStyle){.pouch = true});
    const ScrimBody *body = fit(dummy);
    dummy_turn(dummy, "left_upper_leg", scrim_vec3(1, 0, 0), -80);
    dummy_turn(dummy, "left_lower_leg", scrim_vec3(1, 0, 0), 100);
    dummy_turn(dummy, "right_upper_arm", scrim_vec3(0, 0, 1), 75);
    dummy_turn(dummy, "spine", scrim_vec3(1, 0, 0), 35);
    assert_at_most(bareness(dummy, body), 0.014);
    // The pouch has not swollen the other hip.
    assert_at_least(dummy_body_distance(dummy, body, scrim_vec3(-0.1f, 0.93f, -0.15f)), 0);
    dummy_destroy(dummy);
}

TEST(what_a_hand_holds_is_not_body) {
    Dummy *dummy = dummy_create((DummyStyle){.sword = true});
    assert_at_least(dummy_body_distance(dummy, fit(dummy), scrim_vec3(-0.77f, 1.39f, 0.5f)), 0.4);
    dummy_destroy(dummy);
}

TEST(a_refusal_names_the_file_and_the_cause) {
    Dummy *dummy = dummy_create((DummyStyle){0});
    ScrimArena *arena = &dummy->model.arena;
    ScrimError error;
    ScrimHumanoid lame = dummy->humanoid;
    lame.nodes[SCRIM_BONE_HEAD] = -1;
    lame.nodes[scrim_bone_on_side(SCRIM_BONE_LOWER_LEG, SCRIM_SIDE_RIGHT)] = -1;
    assert_null(scrim_body_fit(&dummy->model, &lame, arena, &error));
    assert_contains(error.message, "dummy.glb is not a humanoid");
    assert_contains(error.message, " head, right_lower_leg");

    ScrimModel other = dummy->model;
    other.piece_count = 0;
    assert_null(scrim_body_fit(&other, &dummy->humanoid, arena, &error));
    assert_contains(error.message, "dummy.glb has no body");

    const ScrimMesh huge = {.index_count = 3 * (SCRIM_BODY_MAX_TRIANGLES + 1)};
    other.pieces = &(ScrimPiece){.mesh = &huge};
    other.piece_count = 1;
    assert_null(scrim_body_fit(&other, &dummy->humanoid, arena, &error));
    assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    dummy_destroy(dummy);
}

static bool fit_once(void *context, ScrimError *error) {
    const Dummy *dummy = context;
    ScrimArena arena = {0};
    bool fitted = scrim_body_fit(&dummy->model, &dummy->humanoid, &arena, error);
    scrim_arena_free(&arena);
    return fitted;
}

TEST(running_out_of_memory_is_an_error) {
    Dummy *dummy = dummy_create((DummyStyle){0});
    dummy->model.piece_count = 2;
    fail_each_allocation(fit_once, dummy);
    dummy_destroy(dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capsules_cover_the_skin_closely_at_any_size_and_stance),
        cmocka_unit_test(capsules_follow_their_bones_and_cover_a_pouch),
        cmocka_unit_test(what_a_hand_holds_is_not_body),
        cmocka_unit_test(a_refusal_names_the_file_and_the_cause),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
