// Strands that branch, that are pinned at both ends, or that have no length.
#include "rig.h"

static ScrimAffine matrices[RIG_POINTS];

/// A bent beam, as one strand or as a chain of three that grow from each other's tips.
static Rig *create_beam(bool in_pieces) {
    Rig *rig = rig_create();
    ScrimVec3 step = {0, 0, SEGMENT};
    rig_add_line(rig, scrim_vec3(0, 0, 0), step, in_pieces ? 5 : 13);
    for (int piece = 0; in_pieces && piece < 2; piece++) {
        rig_add_branch(rig, (ScrimClothPlace){piece, 4}, step, 5);
    }
    rig->input.material.bend = rig->input.material.bend_side = rig->input.material.twist =
        (ScrimTaper){4e-3f, 1e-3f};
    rig->input.material.max_distance = (ScrimTaper){0.05f, 0.2f};
    rig_start(rig, 0);
    return rig;
}

TEST(a_chain_of_branches_moves_as_one_strand_does) {
    Rig *whole = create_beam(false), *pieces = create_beam(true);
    for (int tick = 0; tick < 60; tick++) {
        whole->input.place.origin.x = pieces->input.place.origin.x = 0.1 * sin(tick * 0.2);
        rig_run(whole, 1);
        rig_run(pieces, 1);
        assert_vec3_near(rig_tip(pieces, 2), rig_tip(whole, 0), 0.001);
        assert_vec3_near(rig_point(pieces, 2, 0), rig_tip(pieces, 1), 0);
    }
    assert_at_most(rig_tip(whole, 0).y, -0.05);
    rig_destroy(whole);
    rig_destroy(pieces);
}

TEST(a_branch_bends_and_twists_its_stem_as_theory_says) {
    const float stiffness = 0.2f, fork = 10 * SEGMENT, arm = 8 * SEGMENT,
                weight = DENSITY * GRAVITY;
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 17);
    rig_add_branch(rig, (ScrimClothPlace){0, 10}, scrim_vec3(SEGMENT, 0, 0), 9);
    rig_set_stiffness(rig, stiffness);
    rig_start(rig, 3);
    // A cantilever under its own weight, and under a load P at a: P a^2 (3 L - a) / (6 E I).
    float length = 16 * SEGMENT, own = weight * powf(length, 4) / 8;
    float loaded = weight * arm * fork * fork * (3 * length - fork) / 6;
    assert_near(-rig_tip(rig, 0).y * stiffness / (own + loaded), 1, 0.02);
    // The branch's moment twists the stem as far as the fork, and the rest of it turns along.
    scrim_cloth_skin(rig->cloth, (ScrimDouble3){0}, matrices);
    float twist = weight * arm * arm / 2 * (fork - SEGMENT / 2) / stiffness;
    assert_near(-matrices[16].basis.x.y / twist, 1, 0.02);
    rig_destroy(rig);
}

TEST(a_collider_that_lifts_a_branch_lifts_its_stem) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 9);
    rig_add_branch(rig, (ScrimClothPlace){0, 6}, scrim_vec3(0, -SEGMENT, 0), 5);
    rig_set_stiffness(rig, 0.02f);
    ScrimClothCollider *floor =
        rig_add_collider(rig, plane_shape(scrim_vec3(0, 1, 0)), scrim_vec3(0, -0.14f, 0));
    rig_start(rig, 1);
    assert_at_most(rig_tip(rig, 0).y, 0);
    for (int tick = 0; tick < 120; tick++) {
        floor->position.y = fmin(floor->position.y + 0.001, -0.1);
        assert_at_most(rig_worst(rig, 1).penetration, 0.001);
    }
    assert_at_least(rig_tip(rig, 0).y, 0.02);
    rig_destroy(rig);
}

TEST(every_matrix_of_a_tree_takes_its_point_and_its_segment_where_they_are) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_SHEET; links++) {
        Rig *rig = rig_create();
        rig_add_curtain(rig, 3, 8, 0.05f);
        rig_add_branch(rig, (ScrimClothPlace){2, 1}, scrim_vec3(0.02f, -0.02f, 0), 6);
        rig_add_branch(rig, (ScrimClothPlace){3, 0}, scrim_vec3(0.03f, -0.01f, 0), 4);
        rig->shape.links = links;
        rig_set_stiffness(rig, 2e-3f);
        rig_start(rig, 0);
        ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0.8f, 0.6f, 0), 1.2f);
        rig->input.place.basis = scrim_basis_make(turn, scrim_vec3(2, 2, 2));
        rig->input.teleported = true;
        rig_run(rig, 60);
        scrim_cloth_skin(rig->cloth, (ScrimDouble3){0}, matrices);
        for (int strand = 0, at = 0; strand < rig->shape.strand_count; strand++) {
            for (int index = 0; index < rig->counts[strand]; index++, at++) {
                int step = index + 1 < rig->counts[strand] ? 1 : -1;
                assert_vec3_near(scrim_affine_apply(matrices[at], rig->points[at]),
                                 rig_point(rig, strand, index), 1e-5);
                assert_vec3_near(scrim_affine_apply(matrices[at], rig->points[at + step]),
                                 rig_point(rig, strand, index + step), 0.02);
                assert_at_least(scrim_basis_determinant(matrices[at].basis), 2);
            }
        }
        rig_destroy(rig);
    }
}

static ScrimAffine tip_move;

/// A limp strand of 0.6 m whose tip is brought to `span` from its pin.
static Rig *create_necklace(float span, bool is_pinned) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(SEGMENT, 0, 0), 21);
    rig_set_stiffness(rig, 0);
    rig->pinned_tips[0] = is_pinned;
    rig->input.tip_moves = &tip_move;
    tip_move = SCRIM_AFFINE_IDENTITY;
    rig_start(rig, 0);
    for (int tick = 1; tick <= 60; tick++) {
        tip_move.origin.x = (span - 0.6f) * (float)tick / 60;
        rig_run(rig, 1);
    }
    rig_run(rig, 480);
    return rig;
}

TEST(a_necklace_hangs_as_a_catenary_and_rests) {
    // The curve a cosh(x / a) is 2 a sinh(span / 2 a) long.
    const float a = 0.12f, span = 2 * a * asinhf(0.3f / a);
    Rig *rig = create_necklace(span, true), *loose = create_necklace(span, false);
    for (int index = 0; index <= 20; index++) {
        ScrimVec3 point = rig_point(rig, 0, index);
        assert_near(point.y, a * (coshf((point.x - span / 2) / a) - coshf(span / 2 / a)), 0.001);
    }
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(span, 0, 0), 1e-4);
    assert_at_most(rig_worst(rig, 30).speed, 0.001);
    assert_at_most(rig_tip(loose, 0).y, -0.5);
    rig_destroy(rig);
    rig_destroy(loose);
}

TEST(a_necklace_keeps_to_its_pins_as_it_is_shaken_and_teleported) {
    Rig *rig = create_necklace(0.2f, true);
    for (int tick = 0; tick < 120; tick++) {
        rig->input.place.origin =
            (ScrimDouble3){tick < 60 ? 0 : 50, 0.1 * sin(tick * 0.2), 0.1 * sin(tick * 0.3)};
        rig->input.teleported = tick == 60;
        rig_run(rig, 1);
        assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.2f, 0, 0), 0.002);
    }
    rig_destroy(rig);
}

TEST(a_necklace_that_is_pulled_apart_points_calmly_at_its_pin_or_stretches) {
    Rig *rig = create_necklace(5, true);
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.6f, 0, 0), 0.001);
    ScrimClothMeasure worst = rig_worst(rig, 30);
    assert_at_most(worst.speed, 0.001);
    assert_at_most(worst.stretch, 1e-4);
    tip_move.origin.x = 0.3f;
    rig->input.material.stretch = EVEN(2);
    rig_run(rig, 120);
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.9f, 0, 0), 0.001);
    assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
    rig_destroy(rig);
}

TEST(a_necklace_rests_with_its_tip_pinned_inside_a_solid) {
    Rig *rig = create_necklace(0.2f, true);
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(0.22f, 0, 0.01f));
    rig_run(rig, 480);
    assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.2f, 0, 0), 0.001);
    assert_at_most(rig_worst(rig, 30).speed, 0.001);
    rig_destroy(rig);
}

TEST(strands_of_no_length_stay_where_they_grow_and_carry_their_branches) {
    const ScrimVec3 none = {0};
    Rig *plain = rig_create(), *rig = rig_create(), *dot = rig_create();
    rig_add_beam(plain, 8);
    rig_add_beam(rig, 8);
    rig_add_branch(rig, (ScrimClothPlace){0, 8}, none, 3);
    rig_add_line(rig, scrim_vec3(1, 0, 0), none, 4);
    rig_add_branch(rig, (ScrimClothPlace){2, 3}, scrim_vec3(0, 0, SEGMENT), 9);
    rig_add_line(dot, none, none, 2);
    rig_start(plain, 3);
    rig_start(rig, 3);
    rig_start(dot, 3);
    assert_vec3_near(rig_tip(rig, 1), rig_tip(plain, 0), 0.0002);
    assert_near(rig_tip(rig, 3).y, rig_tip(plain, 0).y, 0.001);
    assert_vec3_near(rig_tip(dot, 0), none, 0);
    assert_int_equal(scrim_cloth_reset_count(rig->cloth) + scrim_cloth_reset_count(dot->cloth), 0);
    rig_destroy(plain);
    rig_destroy(rig);
    rig_destroy(dot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_branches_moves_as_one_strand_does),
        cmocka_unit_test(a_branch_bends_and_twists_its_stem_as_theory_says),
        cmocka_unit_test(a_collider_that_lifts_a_branch_lifts_its_stem),
        cmocka_unit_test(every_matrix_of_a_tree_takes_its_point_and_its_segment_where_they_are),
        cmocka_unit_test(a_necklace_hangs_as_a_catenary_and_rests),
        cmocka_unit_test(a_necklace_keeps_to_its_pins_as_it_is_shaken_and_teleported),
        cmocka_unit_test(a_necklace_that_is_pulled_apart_points_calmly_at_its_pin_or_stretches),
        cmocka_unit_test(a_necklace_rests_with_its_tip_pinned_inside_a_solid),
        cmocka_unit_test(strands_of_no_length_stay_where_they_grow_and_carry_their_branches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
