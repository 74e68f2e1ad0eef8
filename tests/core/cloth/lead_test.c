// Grips and guides.
#include "rig.h"

static const ScrimVec3 DOWN = {0, -SEGMENT, 0}, X = {1, 0, 0}, Z = {0, 0, 1};
static const float LENGTH = 16 * SEGMENT;

static Rig *hanging(float stiffness) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), DOWN, 17);
    rig_set_stiffness(rig, stiffness);
    rig->input.material.damping = EVEN(2);
    rig->input.disabled = SCRIM_CLOTH_SLEEP;
    rig_start(rig, 0);
    return rig;
}

static Rig *curtain(void) {
    Rig *rig = rig_create();
    rig_add_curtain(rig, 12, 17, SEGMENT);
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig->input.material.damping = EVEN(3);
    rig->input.disabled = SCRIM_CLOTH_SLEEP;
    rig_start(rig, 0);
    return rig;
}

static void settle(Rig *rig, float most_speed) {
    assert_at_most(rig_worst(rig, 400).stretch, 1e-4);
    assert_at_most(rig_worst(rig, 60).speed, most_speed);
}

/// y = a cosh(x / a), whose length over a span of 2 b is 2 a sinh(b / a).
TEST(a_grip_on_the_tip_makes_a_catenary) {
    Rig *rig = hanging(1e-8f);
    double a = 0.15, half_span = a * asinh(LENGTH / 2 / a);
    rig_add_grip(rig, (ScrimClothPlace){0, 16}, scrim_vec3_scale(X, 2 * (float)half_span));
    settle(rig, 1e-3f);
    assert_vec3_near(rig_tip(rig, 0), rig->grips[0].point, 1e-4);
    assert_near(rig_point(rig, 0, 8).y, a - a * cosh(half_span / a), 1e-3);
    rig_destroy(rig);
}

TEST(a_point_that_is_out_of_reach_is_pointed_at_without_trembling) {
    for (int kind = 0; kind < 3; kind++) {
        Rig *rig = kind == 2 ? curtain() : hanging(kind ? 1e-3f : 1e-7f);
        ScrimVec3 pin = rig_point(rig, 0, 0), way = {0, 0.6f, 0.8f};
        rig_add_grip(rig, (ScrimClothPlace){0, 12}, scrim_vec3_add_scaled(pin, way, 50));
        settle(rig, 2e-3f);
        assert_vec3_near(rig_point(rig, 0, 12), scrim_vec3_add_scaled(pin, way, 12 * SEGMENT),
                         kind == 1 ? 0.06 : 0.005);
        rig_destroy(rig);
    }
}

TEST(grips_that_ask_too_much_between_them_both_give_way) {
    Rig *rig = hanging(1e-6f);
    rig_add_grip(rig, (ScrimClothPlace){0, 12}, scrim_vec3(0.15f, -0.1f, 0));
    rig_add_grip(rig, (ScrimClothPlace){0, 16}, scrim_vec3(-0.15f, -0.1f, 0));
    settle(rig, 2e-3f);
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(-0.06f, -0.1f, 0), 2e-3);
    rig_destroy(rig);

    rig = curtain();
    ScrimVec3 middle = scrim_vec3_lerp(rig_point(rig, 0, 8), rig_point(rig, 11, 8), 0.5f);
    rig_add_grip(rig, (ScrimClothPlace){0, 16}, scrim_vec3_add(middle, scrim_vec3(-0.4f, 0, 0.1f)));
    rig_add_grip(rig, (ScrimClothPlace){11, 16}, scrim_vec3_add(middle, scrim_vec3(0.4f, 0, 0.1f)));
    settle(rig, 0.01f);
    assert_near(scrim_vec3_distance(rig_tip(rig, 0), rig_tip(rig, 11)), 11 * SEGMENT, 0.002);
    rig_destroy(rig);
}

TEST(a_grip_keeps_up_with_a_fast_point_and_carries_a_piece_that_is_torn_off) {
    Rig *rig = curtain();
    ScrimClothGrip *grip = rig_add_grip(rig, (ScrimClothPlace){0, 16}, rig_tip(rig, 0));
    ScrimVec3 start = grip->point;
    rig_tear(rig, 0, 11, 8);
    for (int tick = 1; tick <= 180; tick++) {
        grip->point = scrim_vec3_add_scaled(start, Z, 0.5f * (1 - cosf((float)tick / 10)));
        rig_run(rig, 1);
        // At first the piece falls past the grip, and jerks it.
        assert_vec3_near(rig_tip(rig, 0), grip->point, tick < 60 ? 0.01 : 0.003);
    }
    rig_destroy(rig);
}

TEST(a_collider_wins_over_a_grip_unless_that_enters_it) {
    for (int enters = 0; enters < 2; enters++) {
        Rig *rig = hanging(1e-6f);
        ScrimVec3 centre = {0.2f, -0.2f, 0}, point = {0.19f, -0.21f, 0};
        rig_add_collider(rig, sphere_shape(0.05f), centre);
        rig_add_grip(rig, (ScrimClothPlace){0, 16}, point)->enters = enters;
        settle(rig, 2e-3f);
        if (enters) {
            assert_vec3_near(rig_tip(rig, 0), point, 1e-3);
        } else {
            assert_at_most(scrim_cloth_measure(rig->cloth).penetration, 1e-3);
        }
        rig_destroy(rig);
    }
}

TEST(a_full_guide_is_followed_through_wind_stiffness_and_limits) {
    for (int kind = 0; kind < 3; kind++) {
        Rig *rig = kind == 2 ? curtain() : hanging(kind ? 1e-2f : 1e-7f);
        ScrimClothMaterial *material = &rig->input.material;
        material->drag = EVEN(5);
        material->max_distance = material->angle_limit = EVEN(0.05f);
        rig_add_wind(rig, scrim_vec3(20, 0, 0), 0.5f);
        ScrimVec3 pin = rig_point(rig, 0, 0);
        for (int tick = 0; tick < 150; tick++) {
            ScrimQuat turn = scrim_quat_from_axis(X, 1 + scrim_sin(tick / 10.0));
            rig_guide(rig, turn, 1);
            rig->input.place.origin.x = scrim_sin(tick / 15.0);
            rig_run(rig, 1);
            ScrimVec3 tip = scrim_vec3_add_scaled(pin, scrim_quat_rotate(turn, DOWN), 16);
            assert_vec3_near(rig_tip(rig, 0), tip, tick < 60 ? 1 : 1e-3);
        }
        rig_destroy(rig);
    }
}

TEST(a_guide_may_spread_linked_strands) {
    Rig *rig = curtain();
    rig_guide(rig, SCRIM_QUAT_IDENTITY, 1);
    ScrimQuat turn = scrim_quat_from_axis(Z, -0.5);
    for (int point = 0; point < 17; point++) {
        rig->turns[point] = turn;
    }
    rig_run(rig, 60);
    assert_vec3_near(rig_tip(rig, 0),
                     scrim_vec3_add_scaled(rig_point(rig, 0, 0), scrim_quat_rotate(turn, DOWN), 16),
                     1e-3);
    rig_destroy(rig);
}

TEST(a_guide_twists_a_strand) {
    Rig *rig = hanging(1e-6f);
    ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 1, 0), 1.2);
    rig_guide(rig, turn, 1);
    rig_run(rig, 30);
    ScrimAffine skin[17];
    scrim_cloth_skin(rig->cloth, (ScrimDouble3){0}, skin);
    assert_vec3_near(skin[16].basis.x, scrim_quat_rotate(turn, X), 1e-3);
    rig_destroy(rig);
}

/// The spring adds weight / (1 - weight) of gravity, along the guide.
TEST(a_weight_mixes_the_guide_with_gravity) {
    for (int quarters = 1; quarters < 4; quarters++) {
        Rig *rig = hanging(1e-9f);
        double weight = quarters / 4.0, relief = pow(weight, 4);
        rig_guide(rig, scrim_quat_from_axis(Z, SCRIM_PI / 2), (float)weight);
        settle(rig, 1e-3f);
        ScrimVec3 tip = rig_tip(rig, 0);
        assert_near(atan2f(tip.x, -tip.y), atan2(weight / (1 - weight), 1 - relief), 0.02);
        rig_destroy(rig);
    }
}

TEST(a_guide_that_starts_or_jumps_is_glided_to) {
    Rig *rig = hanging(1e-6f);
    for (int side = -1; side <= 1; side += 2) {
        rig_guide(rig, scrim_quat_from_axis(Z, side * 0.7), 1);
        ScrimVec3 last = rig_tip(rig, 0), last_move = {0};
        for (int tick = 0; tick < 40; tick++) {
            rig->input.guide.jumps = tick == 0;
            rig_run(rig, 1);
            ScrimVec3 move = scrim_vec3_subtract(rig_tip(rig, 0), last);
            assert_at_most(scrim_vec3_distance(move, last_move) * 3600, 70);
            last = rig_tip(rig, 0), last_move = move;
        }
        assert_near(last.x, side * LENGTH * sin(0.7), 1e-4);
    }
    rig_destroy(rig);
}

TEST(a_collider_wins_over_a_guide_unless_contacts_are_off) {
    Rig *rig = curtain();
    rig->input.guide.weight = 1;
    ScrimVec3 rest = rig_point(rig, 5, 10);
    rig_add_collider(rig, sphere_shape(0.08f), scrim_vec3_add_scaled(rest, Z, 0.05f));
    settle(rig, 0.005f);
    assert_at_most(scrim_cloth_measure(rig->cloth).penetration, 1e-3);
    assert_at_most(scrim_cloth_measure(rig->cloth).link_stretch, 0.1);
    rig->input.disabled |= SCRIM_CLOTH_CONTACTS;
    rig_run(rig, 30);
    assert_vec3_near(rig_point(rig, 5, 10), rest, 1e-4);
    assert_at_least(scrim_cloth_measure(rig->cloth).penetration, 0.03);
    rig_destroy(rig);
}

TEST(each_change_of_a_lead_wakes_a_cloth) {
    Rig *rig = hanging(1e-6f);
    rig->input.disabled = 0;
    rig->input.material.damping = EVEN(8);
    for (int change = 0; change < 6; change++) {
        rig_run(rig, 900);
        assert_true(scrim_cloth_is_asleep(rig->cloth));
        ScrimVec3 tip = rig_tip(rig, 0);
        if (change < 3) {
            rig_guide(rig, scrim_quat_from_axis(Z, change ? 1 : 0.5), change < 2 ? 1 : 0);
        } else {
            rig->input.grip_count = 0;
            rig_add_grip(rig, (ScrimClothPlace){0, 16}, scrim_vec3(0, change > 3 ? 0 : -0.2f, 0.3f))
                ->weight = change < 5 ? 1 : 0.2f;
        }
        rig_run(rig, 20);
        assert_at_least(scrim_vec3_distance(rig_tip(rig, 0), tip), 0.02);
    }
    rig_destroy(rig);
}

TEST(a_lead_that_makes_no_sense_is_refused) {
    Rig *rig = hanging(1e-6f);
    ScrimError error;
    ScrimClothGrip *grip = rig_add_grip(rig, (ScrimClothPlace){0, 17}, X);
    assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
    assert_contains(error.message, "point 18 of strand 1");
    *grip = (ScrimClothGrip){.place = {0, 3}, .point = {NAN, 0, 0}};
    assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
    assert_contains(error.message, "its point within");
    rig->input.grip_count = 0;
    rig_guide(rig, (ScrimQuat){0}, 1);
    assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
    assert_contains(error.message, "unit quaternions");
    rig_destroy(rig);
}

TEST(a_guide_is_reached_as_its_blend_ends) {
    for (int ticks = 6; ticks <= 60; ticks *= 3) {
        Rig *rig = hanging(1e-6f);
        for (int tick = 1; tick <= ticks; tick++) {
            float share = (float)tick / (float)ticks;
            rig_guide(rig, scrim_quat_from_axis(Z, SCRIM_PI / 2), share * share * (3 - 2 * share));
            assert_at_most(rig_worst(rig, 1).speed, 5 * LENGTH * 60 / ticks);
        }
        assert_vec3_near(rig_tip(rig, 0), scrim_vec3(LENGTH, 0, 0), 0.002);
        rig_destroy(rig);
    }
}

TEST(a_guide_that_lashes_to_and_fro_is_kept_up_with) {
    Rig *rig = hanging(1e-6f);
    for (int tick = 0; tick < 120; tick++) {
        double angle = 0.5 * (1 - cos(2 * SCRIM_PI * 4 * tick / 60)); // 150 m/s^2 at the tip.
        rig_guide(rig, scrim_quat_from_axis(Z, angle), 1);
        rig_run(rig, 1);
        assert_near(rig_tip(rig, 0).x, LENGTH * sin(angle), 0.004);
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grip_on_the_tip_makes_a_catenary),
        cmocka_unit_test(a_point_that_is_out_of_reach_is_pointed_at_without_trembling),
        cmocka_unit_test(grips_that_ask_too_much_between_them_both_give_way),
        cmocka_unit_test(a_grip_keeps_up_with_a_fast_point_and_carries_a_piece_that_is_torn_off),
        cmocka_unit_test(a_collider_wins_over_a_grip_unless_that_enters_it),
        cmocka_unit_test(a_full_guide_is_followed_through_wind_stiffness_and_limits),
        cmocka_unit_test(a_guide_may_spread_linked_strands),
        cmocka_unit_test(a_guide_twists_a_strand),
        cmocka_unit_test(a_weight_mixes_the_guide_with_gravity),
        cmocka_unit_test(a_guide_that_starts_or_jumps_is_glided_to),
        cmocka_unit_test(a_collider_wins_over_a_guide_unless_contacts_are_off),
        cmocka_unit_test(each_change_of_a_lead_wakes_a_cloth),
        cmocka_unit_test(a_lead_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_guide_is_reached_as_its_blend_ends),
        cmocka_unit_test(a_guide_that_lashes_to_and_fro_is_kept_up_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
