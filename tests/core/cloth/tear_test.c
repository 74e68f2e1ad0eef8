// Torn cloth: what falls, what stays, and what each still meets.
#include "body.h"

static const ScrimVec3 DOWN = {0, -SEGMENT, 0}, UP = {0, 1, 0};

static ScrimVec3 world_point(const Rig *rig, int strand, int index) {
    return scrim_vec3_from_double3(scrim_cloth_point(rig->cloth, strand, index));
}

static Rig *torn_curtain(int first_strand, int last_strand) {
    Rig *rig = rig_create();
    rig_add_curtain(rig, 11, 12, SEGMENT);
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig_start(rig, 1);
    rig_tear(rig, first_strand, last_strand, 6);
    return rig;
}

TEST(a_loose_piece_falls_freely_and_the_rest_stays) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), DOWN, 17);
    rig->input.material.damping = EVEN(0);
    rig->input.substeps = 5;
    rig_start(rig, 1);
    rig_tear(rig, 0, 0, 8);
    assert_at_most(rig_worst(rig, 60).stretch, 1e-4);
    // Implicit Euler falls by g t (t + h) / 2.
    assert_near(rig_tip(rig, 0).y, -0.48 - GRAVITY * (1 + 1.0 / 300) / 2, 1e-3);
    assert_near(rig_point(rig, 0, 7).y, -0.21, 1e-5);
    assert_int_equal(scrim_cloth_tears(rig->cloth).count, 1);
    rig_run(rig, 3000);
    assert_at_most(scrim_cloth_measure(rig->cloth).stretch, 1e-4);
    assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
    assert_near(rig_tip(rig, 0).y, -1000, 5);
    rig_destroy(rig);
}

/// Its root is free, so a push on one end can only move its middle as Newton says.
TEST(a_spinning_piece_keeps_its_momentum) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(SEGMENT, 0, 0), 13);
    rig->input.material.damping = EVEN(0);
    rig_set_stiffness(rig, 1e-4f);
    rig_start(rig, 0);
    rig_run(rig, 12);
    rig_tear(rig, 0, 0, 4);
    rig->input.gravity = scrim_vec3(0, 0, 0);
    ScrimVec3 middles[3] = {0};
    for (int moment = 0; moment < 3; moment++) {
        rig_run(rig, 15);
        for (int index = 4; index < 13; index++) {
            middles[moment] = scrim_vec3_add_scaled(middles[moment], rig_point(rig, 0, index),
                                                    (index == 12 ? 0.5f : 1) / 8.5f);
        }
    }
    assert_at_least(scrim_vec3_distance(middles[0], middles[2]), 0.5);
    assert_vec3_near(scrim_vec3_lerp(middles[0], middles[2], 0.5f), middles[1], 1e-3);
    rig_destroy(rig);
}

TEST(a_piece_lands_far_below_on_a_solid_or_a_mesh) {
    for (int kind = 0; kind < 3; kind++) {
        Rig *rig = torn_curtain(0, 10);
        Body *body = body_create();
        if (kind == 2) {
            body_add_floor(body, scrim_vec3(-2, -3, -2), scrim_vec3(2, -3, 2), 4, 4);
            body_place(body, rig, NULL);
        } else {
            rig_add_collider(rig, kind ? box_shape(4, 1, 4) : plane_shape(UP),
                             scrim_vec3(0, kind ? -3.5f : -3, 0));
        }
        rig_add_wind(rig, scrim_vec3(0, 0, 0.2f), 0);
        rig->input.material.drag = EVEN(1);
        ScrimClothMeasure worst = rig_worst(rig, 400);
        assert_at_most(worst.penetration, 0.003);
        assert_at_most(worst.stretch, 1e-3);
        for (int index = 6; index < 12; index++) {
            assert_near(rig_point(rig, 5, index).y, -2.97, 0.03);
        }
        assert_at_most(scrim_cloth_measure(rig->cloth).speed, 0.01);
        rig_destroy(rig);
        body_destroy(body);
    }
}

TEST(the_gap_meets_nothing) {
    Rig *rig = torn_curtain(0, 10);
    rig_add_collider(rig, plane_shape(UP), scrim_vec3(0, -1, 0));
    rig_run(rig, 400);
    ScrimVec3 hem = rig_point(rig, 5, 5), piece = rig_point(rig, 5, 6);
    ScrimClothCollider *ball =
        rig_add_collider(rig, sphere_shape(0.2f), scrim_vec3(hem.x, -0.55f, -1));
    for (int tick = 0; tick < 60; tick++) {
        ball->position.z += 1.0 / 30;
        rig_run(rig, 1);
        assert_vec3_near(rig_point(rig, 5, 5), hem, 1e-3);
        assert_vec3_near(rig_point(rig, 5, 6), piece, 2e-3);
    }
    rig_destroy(rig);
}

TEST(a_piece_that_is_adrift_stays_behind_whatever_its_pins_do) {
    Rig *rig = torn_curtain(0, 10);
    ScrimClothMaterial *material = &rig->input.material;
    material->damping = EVEN(8);
    material->numbness = material->max_speed = EVEN(1);
    material->max_distance = material->backstop = EVEN(0.05f);
    rig_add_collider(rig, plane_shape(UP), scrim_vec3(0, -1, 0));
    rig_run(rig, 400);
    ScrimVec3 lying = world_point(rig, 5, 9);
    assert_at_most(lying.y, -0.9);
    for (int tick = 1; tick <= 120; tick++) {
        rig->input.teleported = tick == 100;
        rig->input.place.origin.x += tick == 100 ? 5 : 0.04;
        rig->input.place.basis =
            scrim_basis_make(scrim_quat_from_axis(UP, tick * 0.1), scrim_vec3(1, 1, 1));
        rig_run(rig, 1);
    }
    assert_vec3_near(world_point(rig, 5, 9), lying, 0.005);
    rig_destroy(rig);
}

TEST(strands_that_are_torn_beside_whole_ones_hang_by_their_links) {
    Rig *rig = torn_curtain(0, 5);
    rig->input.material.damping = EVEN(4);
    rig_run(rig, 600);
    ScrimClothMeasure measure = scrim_cloth_measure(rig->cloth);
    assert_at_most(measure.link_stretch, 0.12);
    assert_at_most(measure.speed, 0.01);
    // The flap swings down from the first whole strand, and does not shear into a sliver.
    assert_at_least(rig_point(rig, 6, 6).y - rig_point(rig, 0, 6).y, 3 * SEGMENT);
    assert_at_most(scrim_vec3_distance(rig_point(rig, 5, 6), rig_point(rig, 0, 11)),
                   1.1 * sqrt(2) * 5 * SEGMENT);
    assert_int_equal(scrim_cloth_tears(rig->cloth).pieces[11], 0);
    rig_destroy(rig);
}

TEST(a_branch_goes_with_its_stem_and_a_pinned_tip_keeps_its_piece) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(SEGMENT, 0, 0), 13);
    rig_add_branch(rig, (ScrimClothPlace){0, 6}, DOWN, 3);
    rig->pinned_tips[0] = true;
    rig->input.material.damping = EVEN(4);
    rig_start(rig, 1);
    rig_tear(rig, 0, 0, 6);
    assert_at_most(rig_worst(rig, 400).stretch, 1e-4);
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.36f, 0, 0), 1e-3);
    assert_vec3_near(rig_point(rig, 1, 0), rig_point(rig, 0, 6), 1e-6);
    assert_near(rig_point(rig, 0, 6).y, -6 * SEGMENT, 0.01);
    rig_destroy(rig);
}

TEST(a_tear_wakes_a_cloth_and_a_start_mends_it) {
    Rig *rig = torn_curtain(0, 10);
    rig->input.torn = NULL;
    rig_run(rig, 200);
    assert_true(scrim_cloth_is_asleep(rig->cloth));
    rig->input.torn = rig->torn;
    rig_run(rig, 1);
    rig->input.torn = NULL;
    rig_run(rig, 30);
    assert_at_most(rig_tip(rig, 0).y, -1);
    rig_start(rig, 0);
    assert_int_equal(scrim_cloth_tears(rig->cloth).count, 0);
    assert_near(rig_tip(rig, 0).y, -11 * SEGMENT, 1e-6);
    rig_destroy(rig);
}

TEST(random_rigs_that_are_meddled_with_never_diverge) {
    for (uint64_t number = 0; number < 40; number++) {
        uint64_t seed = number;
        Rig *rig = rig_create_random(&seed);
        rig_complicate(rig, &seed);
        rig->input.material.stretch = EVEN(0);
        rig_start(rig, 0);
        for (int tick = 0; tick < 120; tick++) {
            rig_meddle(rig, &seed);
            rig_stir(rig, &seed);
            ScrimClothMeasure measure = rig_worst(rig, 1);
            assert_at_most(measure.speed, 40);
            assert_at_most(measure.stretch, 2e-3);
        }
        assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loose_piece_falls_freely_and_the_rest_stays),
        cmocka_unit_test(a_spinning_piece_keeps_its_momentum),
        cmocka_unit_test(a_piece_lands_far_below_on_a_solid_or_a_mesh),
        cmocka_unit_test(the_gap_meets_nothing),
        cmocka_unit_test(a_piece_that_is_adrift_stays_behind_whatever_its_pins_do),
        cmocka_unit_test(strands_that_are_torn_beside_whole_ones_hang_by_their_links),
        cmocka_unit_test(a_branch_goes_with_its_stem_and_a_pinned_tip_keeps_its_piece),
        cmocka_unit_test(a_tear_wakes_a_cloth_and_a_start_mends_it),
        cmocka_unit_test(random_rigs_that_are_meddled_with_never_diverge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
