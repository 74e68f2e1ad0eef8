#include "wearer.h"

static const ScrimVec3 LEFT = {1, 0, 0}, UP = {0, 1, 0}, FORWARD = {0, 0, 1};

static float from_axis(ScrimVec3 point) {
    return sqrtf(point.x * point.x + point.z * point.z);
}

static ScrimVec3 joint(const Wearer *wearer, int bone) {
    return wearer->dummy->pose->globals[wearer->dummy->humanoid.nodes[bone]].origin;
}

static ScrimVec3 mean_hem(const Wearer *wearer) {
    ScrimVec3 mean = {0}; // Its distance from the axis, and its height.
    for (int strand = 0; strand < wearer->strands; strand++) {
        ScrimVec3 tip = wearer_point(wearer, strand, wearer->points - 1);
        mean = scrim_vec3_add_scaled(mean, scrim_vec3(from_axis(tip), tip.y, 0),
                                     1 / (float)wearer->strands);
    }
    return mean;
}

static bool passes_through(ScrimVec3 from, ScrimVec3 to, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    ScrimBasis axes = {scrim_vec3_subtract(b, a), scrim_vec3_subtract(c, a),
                       scrim_vec3_subtract(from, to)};
    ScrimVec3 at = scrim_basis_apply(scrim_basis_inverse(axes), scrim_vec3_subtract(from, a));
    return fabsf(scrim_basis_determinant(axes)) > 1e-9f && at.x >= 0 && at.y >= 0 &&
           at.x + at.y <= 1 && at.z >= 0 && at.z <= 1;
}

/// How many times the bones of the legs pass through the cloth.
static int count_piercings(const Wearer *wearer) {
    int count = 0;
    for (int cell = 0; cell < wearer->strands * (wearer->points - 1); cell++) {
        int strand = cell % wearer->strands, next = (strand + 1) % wearer->strands;
        int row = cell / wearer->strands;
        ScrimVec3 a = wearer_point(wearer, strand, row), b = wearer_point(wearer, next, row);
        ScrimVec3 c = wearer_point(wearer, next, row + 1),
                  d = wearer_point(wearer, strand, row + 1);
        for (int i = 0; i < 4; i++) {
            int bone = scrim_bone_on_side(SCRIM_BONE_UPPER_LEG + i % 2, i / 2);
            ScrimVec3 from = joint(wearer, bone), to = joint(wearer, bone + 1);
            count += passes_through(from, to, a, b, c) || passes_through(from, to, a, c, d);
        }
    }
    return count;
}

TEST(a_skirt_hangs_from_the_waist_to_the_knee_on_any_body) {
    const DummyStyle styles[] = {{.size = 1, .pouch = true},
                                 {.size = 0.05f, .arm_drop = 80, .yaw = 180},
                                 {.size = 30, .armature_scale = 0.01f, .build = 1.7f, .legs = 0.6f},
                                 {.size = 1, .build = 0.6f, .legs = 1.4f}};
    for (int i = 0; i < SCRIM_COUNT(styles); i++) {
        Wearer wearer = wearer_dress(styles[i], &SCRIM_SKIRT);
        float size = styles[i].size, knee = joint(&wearer, SCRIM_BONE_LOWER_LEG).y;
        for (int strand = 0; strand < wearer.strands; strand += 3) {
            ScrimVec3 pin = wearer_rest_point(&wearer, strand, 0);
            assert_near(pin.y / size, 1.05, 0.05);
            assert_at_most(dummy_skin_distance(wearer.dummy, pin) / size, 0.04);
            assert_vec3_near(wearer_moved_pin(&wearer, strand), pin, 1e-4 * size);
            assert_near((pin.y - wearer_length(&wearer, strand) - knee) / size, 0, 0.05);
            for (int index = 5; index < wearer.points; index++) {
                ScrimVec3 point = wearer_rest_point(&wearer, strand, index);
                // The arms of one of them hang within it.
                if (!styles[i].arm_drop) {
                    assert_at_least(dummy_body_distance(wearer.dummy, wearer.body, point), 0);
                }
            }
        }
        assert_at_least(wearer_width(&wearer, wearer.points - 1) / wearer_width(&wearer, 0), 2);
        wearer_destroy(&wearer);
    }
}

TEST(a_skirt_has_the_measures_asked_for_or_says_what_it_can_have) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    ScrimError error;
    const ScrimMeasures asked[] = {
        {.length = 0.3, .width = 2}, {.length = 1, .width = 6}, {.length = 0.6, .width = 1.3}};
    for (int i = 0; i < SCRIM_COUNT(asked); i++) {
        require(wearer_cut(&wearer, asked[i], &error));
        assert_near(wearer_length(&wearer, 0), asked[i].length, 0.015);
        assert_near(wearer_width(&wearer, wearer.points - 1) / asked[i].width, 1, 0.02);
    }
    assert_false(wearer_cut(&wearer, (ScrimMeasures){.length = 0.5, .width = 0.4}, &error));
    assert_contains(error.message, "a skirt 0.5 m long can have a width from 1.");
    // The ends of the fields' range.
    require(wearer_cut(&wearer, (ScrimMeasures){.length = 1e-3}, &error));
    assert_near(wearer_length(&wearer, 0), 1e-3, 3e-4);
    require(wearer_cut(&wearer, (ScrimMeasures){.length = 1e3}, &error));
    assert_near(wearer_length(&wearer, 0), 1e3, 1);
    wearer_destroy(&wearer);
}

TEST(a_body_that_rests_in_a_crouch_gets_the_skirt_of_one_that_stands) {
    Wearer standing = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    Wearer crouching = wearer_dress((DummyStyle){.leg_lift = 50}, &SCRIM_SKIRT);
    for (int strand = 0; strand < standing.strands; strand++) {
        assert_vec3_near(wearer_rest_point(&crouching, strand, standing.points - 1),
                         wearer_rest_point(&standing, strand, standing.points - 1), 0.025);
    }
    wearer_destroy(&standing);
    wearer_destroy(&crouching);
}

TEST(the_waistband_covers_the_pins_and_keeps_its_height_as_the_spine_bends) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    const ScrimMesh *band = wearer.garment->trim;
    require(band);
    dummy_turn(wearer.dummy, "spine", LEFT, 35);
    ScrimVec3 *vertices = wearer_trim(&wearer);
    for (int strand = 0; strand < wearer.strands; strand++) {
        ScrimVec3 pin = wearer_moved_pin(&wearer, strand);
        float nearest = INFINITY;
        for (int i = 0; i < band->vertex_count; i++) {
            nearest = scrim_min(nearest, scrim_vec3_distance(vertices[i], pin));
        }
        assert_at_most(nearest, 0.005);
    }
    for (int top = 0, i = 0; i < band->vertex_count; i++) {
        top = band->uvs[0][i].y == 0 ? i : top;
        assert_at_most(scrim_vec3_distance(vertices[i], vertices[top]), 0.052);
    }
    scrim_free(vertices);
    wearer_destroy(&wearer);
}

TEST(a_skirt_comes_to_rest_in_folds_with_a_level_hem_over_a_pouch) {
    Wearer wearer = wearer_dress((DummyStyle){.pouch = true, .arm_drop = 80}, &SCRIM_SKIRT);
    for (int tick = 0; tick < 90; tick++) {
        wearer_step(&wearer);
    }
    assert_at_most(scrim_cloth_measure(wearer.cloth).speed, 0.01);
    int last = wearer.points - 1, crests = 0;
    for (int strand = 0; strand < wearer.strands; strand++) {
        ScrimVec3 tip = wearer_point(&wearer, strand, last);
        float before =
            from_axis(wearer_point(&wearer, (strand + wearer.strands - 1) % wearer.strands, last));
        float after = from_axis(wearer_point(&wearer, (strand + 1) % wearer.strands, last));
        crests += from_axis(tip) > scrim_max(before, after);
        assert_near(tip.y, mean_hem(&wearer).y, 0.025);
    }
    assert_near(crests, 12, 3);
    wearer_destroy(&wearer);
}

TEST(a_twirl_flares_it) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    wearer_step(&wearer);
    ScrimVec3 hanging = mean_hem(&wearer);
    for (int tick = 0; tick < 70; tick++) {
        dummy_turn(wearer.dummy, "hips", UP, scrim_min(0.4f * (float)tick, 9));
        wearer_step(&wearer);
    }
    assert_at_least(mean_hem(&wearer).x, 1.7 * hanging.x);
    assert_at_least(mean_hem(&wearer).y, hanging.y + 0.06);
    wearer_destroy(&wearer);
}

TEST(no_leg_comes_through_in_a_high_kick) {
    const DummyStyle styles[] = {{.size = 1}, {.build = 0.4f, .legs = 1.2f}};
    for (int i = 0; i < SCRIM_COUNT(styles); i++) {
        Wearer wearer = wearer_dress(styles[i], &SCRIM_SKIRT);
        ScrimError error;
        require(wearer_cut(&wearer, (ScrimMeasures){.length = 0.75}, &error));
        // To 100 degrees in a sixth of a second and back, and then to the side.
        for (int tick = 0; tick < 60; tick++) {
            wearer_step(&wearer);
            assert_int_equal(count_piercings(&wearer), 0);
            float degrees = tick % 30 < 10 ? 10 : -5;
            dummy_turn(wearer.dummy, "left_upper_leg", tick < 30 ? LEFT : FORWARD,
                       tick < 30 ? -degrees : 0.7f * degrees);
        }
        wearer_destroy(&wearer);
    }
}

TEST(a_petticoat_is_cut_inside_its_skirt_and_longer) {
    Wearer skirt = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    Wearer petticoat = wearer_dress((DummyStyle){0}, &SCRIM_PETTICOAT);
    assert_null(petticoat.garment->trim);
    assert_true(SCRIM_PETTICOAT.layer < SCRIM_SKIRT.layer && SCRIM_SKIRT.layer < SCRIM_CAPE.layer);
    for (int strand = 0; strand < skirt.strands; strand++) {
        assert_near(wearer_length(&petticoat, strand) - wearer_length(&skirt, strand), 0.05, 0.02);
    }
    wearer_step(&skirt);
    wearer_step(&petticoat);
    assert_at_most(mean_hem(&petticoat).y, mean_hem(&skirt).y - 0.04);
    assert_at_most(wearer_width(&petticoat, petticoat.points - 3),
                   wearer_width(&skirt, skirt.points - 2));
    wearer_destroy(&skirt);
    wearer_destroy(&petticoat);
}

TEST(a_body_with_no_skin_at_its_waist_is_refused) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    wearer.dummy->model.pieces += 3; // From the neck on.
    wearer.dummy->model.piece_count -= 3;
    ScrimError error;
    assert_false(wearer_cut(&wearer, (ScrimMeasures){0}, &error));
    assert_contains(error.message, "dummy.glb has no waist for a skirt");
    wearer_destroy(&wearer);
}

TEST(running_out_of_memory_is_an_error) {
    Wearer wearer = wearer_dress((DummyStyle){.leg_lift = 30}, &SCRIM_SKIRT);
    wearer.dummy->model.piece_count = 2;
    fail_each_allocation(wearer_cut_once, &wearer);
    wearer_destroy(&wearer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skirt_hangs_from_the_waist_to_the_knee_on_any_body),
        cmocka_unit_test(a_skirt_has_the_measures_asked_for_or_says_what_it_can_have),
        cmocka_unit_test(a_body_that_rests_in_a_crouch_gets_the_skirt_of_one_that_stands),
        cmocka_unit_test(the_waistband_covers_the_pins_and_keeps_its_height_as_the_spine_bends),
        cmocka_unit_test(a_skirt_comes_to_rest_in_folds_with_a_level_hem_over_a_pouch),
        cmocka_unit_test(a_twirl_flares_it),
        cmocka_unit_test(no_leg_comes_through_in_a_high_kick),
        cmocka_unit_test(a_petticoat_is_cut_inside_its_skirt_and_longer),
        cmocka_unit_test(a_body_with_no_skin_at_its_waist_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
