#include "dummy.h"

enum { MAX_STRANDS = 64, MAX_CAPSULES = 128 };

typedef struct Wearer {
    Dummy *dummy;
    const ScrimBody *body;
    const ScrimGarment *cape;
    int strands, points;
} Wearer;

static bool cut(Wearer *wearer, ScrimMeasures measures, ScrimError *error) {
    Dummy *dummy = wearer->dummy;
    wearer->cape =
        SCRIM_CAPE.cut(&(ScrimFitting){&dummy->model, &dummy->humanoid, wearer->body, measures},
                       &dummy->model.arena, error);
    if (wearer->cape) {
        wearer->strands = wearer->cape->shape.strand_count;
        wearer->points = wearer->cape->shape.point_counts[0];
    }
    return wearer->cape;
}

static Wearer dress(DummyStyle style) {
    ScrimError error;
    Dummy *dummy = dummy_create(style);
    Wearer wearer = {
        .dummy = dummy,
        .body = scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error)};
    require(wearer.body && cut(&wearer, (ScrimMeasures){0}, &error));
    require(wearer.strands <= MAX_STRANDS && wearer.body->capsule_count <= MAX_CAPSULES);
    return wearer;
}

static ScrimAffine cloth_place(const Wearer *wearer) {
    return scrim_affine_multiply(wearer->dummy->pose->globals[wearer->cape->node],
                                 wearer->cape->offset);
}

/// In the model's space.
static ScrimVec3 rest_point(const Wearer *wearer, int strand, int index) {
    return scrim_affine_apply(cloth_place(wearer),
                              wearer->cape->shape.points[strand * wearer->points + index]);
}

static ScrimVec3 moved_pin(const Wearer *wearer, int strand) {
    ScrimAffine moves[MAX_STRANDS];
    scrim_garment_move_pins(wearer->cape, wearer->dummy->pose, moves);
    return scrim_affine_apply(scrim_affine_multiply(cloth_place(wearer), moves[strand]),
                              wearer->cape->shape.points[strand * wearer->points]);
}

static float width_at(const Wearer *wearer, int index) {
    float width = 0;
    for (int strand = 1; strand < wearer->strands; strand++) {
        width += scrim_vec3_distance(rest_point(wearer, strand - 1, index),
                                     rest_point(wearer, strand, index));
    }
    return width;
}

static float length_of(const Wearer *wearer, int strand) {
    float length = 0;
    for (int i = 1; i < wearer->points; i++) {
        length +=
            scrim_vec3_distance(rest_point(wearer, strand, i - 1), rest_point(wearer, strand, i));
    }
    return length;
}

TEST(a_cape_hangs_from_the_shoulders_down_the_back_at_any_size_and_stance) {
    const DummyStyle styles[] = {{.size = 1},
                                 {.size = 0.05f, .arm_drop = 45, .yaw = 180},
                                 {.size = 30, .armature_scale = 0.01f}};
    for (int style = 0; style < SCRIM_COUNT(styles); style++) {
        Wearer wearer = dress(styles[style]);
        float size = styles[style].size;
        float back = styles[style].yaw ? 1 : -1;
        for (int strand = 0; strand < wearer.strands; strand++) {
            ScrimVec3 pin = rest_point(&wearer, strand, 0);
            ScrimVec3 hem = rest_point(&wearer, strand, wearer.points - 1);
            assert_near(pin.y / size, 1.42, 0.03);
            assert_at_most(dummy_skin_distance(wearer.dummy, pin) / size, 0.02);
            assert_vec3_near(moved_pin(&wearer, strand), pin, 0.02 * size);
            assert_near(hem.y / size, 0.3, 0.15);
            assert_at_least(back * hem.z / size, 0.1);
            for (int i = 1; i < wearer.points; i++) {
                ScrimVec3 point = rest_point(&wearer, strand, i);
                assert_at_least(dummy_body_distance(wearer.dummy, wearer.body, point), 0);
            }
        }
        // Its corners come over the shoulders, and its hem is flared.
        assert_near(fabsf(rest_point(&wearer, 0, 0).x) / size, 0.23, 0.02);
        assert_at_most(back * rest_point(&wearer, 0, 0).z / size, 0.07);
        assert_at_least(width_at(&wearer, wearer.points - 1) / width_at(&wearer, 0), 3);
        dummy_destroy(wearer.dummy);
    }
}

TEST(pins_follow_a_shrug) {
    Wearer wearer = dress((DummyStyle){.armature_scale = 0.01f});
    int right = wearer.strands - 1;
    ScrimVec3 left_before = moved_pin(&wearer, 0);
    ScrimVec3 right_before = moved_pin(&wearer, right);
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 0, 1), 25);
    assert_near(moved_pin(&wearer, 0).y - left_before.y, 0.085, 0.01);
    assert_vec3_near(moved_pin(&wearer, right), right_before, 1e-5);
    dummy_turn(wearer.dummy, "spine", scrim_vec3(1, 0, 0), 40);
    for (int strand = 0; strand < wearer.strands; strand++) {
        assert_at_most(dummy_skin_distance(wearer.dummy, moved_pin(&wearer, strand)), 0.03);
    }
    dummy_destroy(wearer.dummy);
}

static float deepest_pin(const Wearer *wearer) {
    float deepest = 0;
    for (int strand = 0; strand < wearer->strands; strand++) {
        deepest = scrim_max(
            deepest, -dummy_body_distance(wearer->dummy, wearer->body, moved_pin(wearer, strand)));
    }
    return deepest;
}

TEST(pins_stay_out_of_the_capsules_as_the_shoulders_move) {
    Wearer wearer = dress((DummyStyle){.plate = true});
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 1, 0), -30);
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 1, 0), 70);
    dummy_turn(wearer.dummy, "neck", scrim_vec3(1, 0, 0), -75);
    assert_at_most(deepest_pin(&wearer), 0.006);
    ScrimGarment unpadded = *wearer.cape;
    unpadded.padding = NULL;
    wearer.cape = &unpadded;
    assert_at_least(deepest_pin(&wearer), 0.012);
    dummy_destroy(wearer.dummy);
}

TEST(all_the_pins_share_the_stretch_of_the_seam) {
    Wearer wearer = dress((DummyStyle){0});
    dummy_turn(wearer.dummy, "left_shoulder", scrim_vec3(0, 1, 0), -30);
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 0, 1), -80);
    for (int strand = 1; strand < wearer.strands; strand++) {
        float rest =
            scrim_vec3_distance(rest_point(&wearer, strand - 1, 0), rest_point(&wearer, strand, 0));
        float now = scrim_vec3_distance(moved_pin(&wearer, strand - 1), moved_pin(&wearer, strand));
        assert_at_most(now / rest, 1.5);
    }
    dummy_destroy(wearer.dummy);
}

TEST(a_crouching_body_gets_a_cape_and_one_on_all_fours_does_not) {
    dummy_destroy(dress((DummyStyle){.leg_lift = 40}).dummy);
    ScrimError error;
    Dummy *dummy = dummy_create((DummyStyle){.leg_lift = 85});
    Wearer wearer = {
        .dummy = dummy,
        .body = scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error)};
    require(wearer.body);
    assert_false(cut(&wearer, (ScrimMeasures){0}, &error));
    assert_contains(error.message, "dummy.glb does not stand upright");
    dummy_destroy(dummy);
}

TEST(a_cape_has_the_measures_asked_for_or_says_what_it_can_have) {
    Wearer wearer = dress((DummyStyle){0});
    ScrimError error;
    const ScrimMeasures asked[] = {
        {.length = 0.5, .width = 0.9}, {.length = 1.4, .width = 3}, {.length = 1, .width = 0.6}};
    for (int i = 0; i < SCRIM_COUNT(asked); i++) {
        require(cut(&wearer, asked[i], &error));
        assert_near(length_of(&wearer, wearer.strands / 2), asked[i].length, 1e-3);
        assert_near(width_at(&wearer, wearer.points - 1) / asked[i].width, 1, 0.02);
    }
    assert_false(cut(&wearer, (ScrimMeasures){.length = 1, .width = 40}, &error));
    assert_contains(error.message, "a cape 1 m long can have a width from 0.");
    assert_contains(error.message, "not 40");
    assert_false(cut(&wearer, (ScrimMeasures){.length = 0.001, .width = 0.001}, &error));
    assert_contains(error.message, "too short to be given a width");
    dummy_destroy(wearer.dummy);
}

/// Starts the cloth or steps it, as a stage does.
static void simulate(const Wearer *wearer, ScrimCloth *cloth, ScrimWind wind, bool first) {
    ScrimClothCollider colliders[MAX_CAPSULES];
    for (int i = 0; i < wearer->body->capsule_count; i++) {
        colliders[i] =
            (ScrimClothCollider){.id = (uint64_t)i + 1,
                                 .shape = dummy_capsule(wearer->dummy, &wearer->body->capsules[i]),
                                 .rotation = SCRIM_QUAT_IDENTITY};
    }
    ScrimAffine moves[MAX_STRANDS];
    scrim_garment_move_pins(wearer->cape, wearer->dummy->pose, moves);
    ScrimClothInput input = {.place =
                                 scrim_place_multiply(SCRIM_PLACE_IDENTITY, cloth_place(wearer)),
                             .pin_moves = moves,
                             .material = scrim_fabric(0).material,
                             .gravity = {0, -9.81f, 0},
                             .substeps = 5,
                             .colliders = colliders,
                             .collider_count = wearer->body->capsule_count,
                             .winds = &wind,
                             .wind_count = 1};
    ScrimError error;
    require(first ? scrim_garment_put_on(wearer->cape, wearer->body, cloth, &input, 1, NULL, &error)
                  : scrim_cloth_step(cloth, &input, NULL, &error));
}

TEST(a_cape_that_is_blown_against_a_moving_body_stays_behind_it) {
    Wearer wearer = dress((DummyStyle){0});
    ScrimError error;
    ScrimCloth *cloth = scrim_cloth_create(&wearer.cape->shape, &error);
    require(cloth);
    dummy_turn(wearer.dummy, "left_upper_arm", scrim_vec3(0, 0, 1), -75);
    dummy_turn(wearer.dummy, "right_upper_arm", scrim_vec3(0, 0, 1), 75);
    for (int tick = 0; tick < 60; tick++) {
        dummy_turn(wearer.dummy, "left_upper_leg", scrim_vec3(1, 0, 0), tick < 30 ? 1 : -1);
        ScrimWind wind = {.id = 1, .velocity = {0, 0, 2}, .age = tick / 60.0};
        simulate(&wearer, cloth, wind, tick == 0);
        assert_at_most(scrim_cloth_measure(cloth).penetration, 0.005);
    }
    float nearest = INFINITY;
    for (int i = 4; i < wearer.points; i++) {
        ScrimVec3 point = scrim_vec3_from_double3(scrim_cloth_point(cloth, wearer.strands / 2, i));
        assert_at_most(point.z, point.y > 0.9f ? -0.08 : 1);
        nearest = scrim_min(nearest, dummy_skin_distance(wearer.dummy, point));
    }
    assert_at_most(nearest, 0.025);
    scrim_cloth_destroy(cloth);
    dummy_destroy(wearer.dummy);
}

TEST(a_cape_that_is_put_on_in_mid_stride_lies_over_the_hind_leg) {
    Wearer wearer = dress((DummyStyle){0});
    ScrimError error;
    ScrimCloth *cloth = scrim_cloth_create(&wearer.cape->shape, &error);
    require(cloth);
    // Both legs reach far through the cape's rest shape.
    dummy_turn(wearer.dummy, "left_upper_leg", scrim_vec3(1, 0, 0), 55);
    dummy_turn(wearer.dummy, "right_upper_leg", scrim_vec3(1, 0, 0), 55);
    simulate(&wearer, cloth, (ScrimWind){.id = 1}, true);
    ScrimDouble3 hem = scrim_cloth_point(cloth, wearer.strands / 2, wearer.points - 1);
    assert_at_most(hem.z, -0.35);
    assert_at_most(scrim_cloth_measure(cloth).link_stretch, 0.3);
    assert_at_most(scrim_cloth_measure(cloth).penetration, 0.005);
    scrim_cloth_destroy(cloth);
    dummy_destroy(wearer.dummy);
}

TEST(a_cape_on_a_still_body_comes_to_rest) {
    Wearer wearer = dress((DummyStyle){.arm_drop = 70});
    ScrimError error;
    ScrimCloth *cloth = scrim_cloth_create(&wearer.cape->shape, &error);
    require(cloth);
    for (int tick = 0; tick < 240; tick++) {
        simulate(&wearer, cloth, (ScrimWind){.id = 1}, tick == 0);
    }
    assert_at_most(scrim_cloth_measure(cloth).speed, 0.03);
    scrim_cloth_destroy(cloth);
    dummy_destroy(wearer.dummy);
}

static bool cut_once(void *context, ScrimError *error) {
    const Wearer *wearer = context;
    ScrimArena arena = {0};
    bool made = SCRIM_CAPE.cut(&(ScrimFitting){&wearer->dummy->model, &wearer->dummy->humanoid,
                                               wearer->body, (ScrimMeasures){0}},
                               &arena, error);
    scrim_arena_free(&arena);
    return made;
}

TEST(running_out_of_memory_is_an_error) {
    Wearer wearer = dress((DummyStyle){0});
    wearer.dummy->model.piece_count = 4; // As far as the neck, so that there is a yoke.
    fail_each_allocation(cut_once, &wearer);
    dummy_destroy(wearer.dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cape_hangs_from_the_shoulders_down_the_back_at_any_size_and_stance),
        cmocka_unit_test(pins_follow_a_shrug),
        cmocka_unit_test(pins_stay_out_of_the_capsules_as_the_shoulders_move),
        cmocka_unit_test(all_the_pins_share_the_stretch_of_the_seam),
        cmocka_unit_test(a_crouching_body_gets_a_cape_and_one_on_all_fours_does_not),
        cmocka_unit_test(a_cape_has_the_measures_asked_for_or_says_what_it_can_have),
        cmocka_unit_test(a_cape_that_is_blown_against_a_moving_body_stays_behind_it),
        cmocka_unit_test(a_cape_that_is_put_on_in_mid_stride_lies_over_the_hind_leg),
        cmocka_unit_test(a_cape_on_a_still_body_comes_to_rest),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
