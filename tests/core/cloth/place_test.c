// How a cloth follows its place and its pins, and how it moves a mesh.
#include "rig.h"

static const ScrimVec3 UP = {0, 1, 0}, UNSCALED = {1, 1, 1};

static Rig *create_walker(void) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 9, 9, 0.15f);
    rig_add_collider(rig, sphere_shape(0.1f), scrim_vec3(0.08f, -0.2f, 0));
    rig_start(rig, 0);
    return rig;
}

static void walk(Rig *rig, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        rig->input.place.origin = scrim_place_apply(rig->input.place, scrim_vec3(0, 0, 0.02f));
        rig->colliders[0].position =
            scrim_place_apply(rig->input.place, scrim_vec3(0.08f, -0.2f, 0));
        rig->colliders[0].teleported = rig->input.teleported;
        rig_run(rig, 1);
        rig->input.teleported = false;
    }
}

TEST(a_teleport_in_mid_stride_changes_nothing_but_the_place) {
    Rig *steady = create_walker(), *jumper = create_walker();
    walk(steady, 20);
    walk(jumper, 10);
    ScrimQuat turn = scrim_quat_from_axis(UP, 2);
    jumper->input.place = (ScrimPlace){scrim_basis_make(turn, UNSCALED), {5000, 30, -5000}};
    jumper->colliders[0].rotation = turn;
    jumper->input.teleported = true;
    walk(jumper, 10);
    for (int strand = 0; strand < 9; strand++) {
        assert_vec3_near(rig_tip(jumper, strand), scrim_quat_rotate(turn, rig_tip(steady, strand)),
                         1e-4);
    }
    rig_destroy(steady);
    rig_destroy(jumper);
}

TEST(an_accelerating_place_tilts_gravity) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -SEGMENT, 0), 9);
    rig_set_stiffness(rig, 0);
    rig_start(rig, 0);
    for (int tick = 1; tick <= 600; tick++) {
        rig->input.place.origin.x = 3 * pow(tick / 60.0, 2) / 2;
        rig_run(rig, 1);
    }
    assert_near(rig_tip(rig, 0).x / rig_tip(rig, 0).y, 3 / GRAVITY, 0.005);
    rig_destroy(rig);
}

/// A limp pendulum on an arm that turns at w leans out until tan(a) = w^2 r / g, and does not lag.
TEST(damping_does_not_hold_back_a_cloth_that_turns_with_its_place) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0.3f, 0, 0), scrim_vec3(0, -0.2f, 0), 2);
    rig_set_stiffness(rig, 0);
    rig->input.material.damping = EVEN(5);
    rig_start(rig, 0);
    ScrimQuat turn = SCRIM_QUAT_IDENTITY;
    for (int tick = 1; tick <= 300; tick++) {
        turn = scrim_quat_from_axis(UP, 3 * tick / 60.0);
        rig->input.place.basis = scrim_basis_make(turn, UNSCALED);
        rig_run(rig, 1);
    }
    ScrimVec3 bob = scrim_quat_rotate(scrim_quat_inverse(turn), rig_tip(rig, 0));
    assert_near((bob.x - 0.3f) / -bob.y, 3 * 3 * bob.x / GRAVITY, 0.01);
    assert_near(bob.z, 0, 0.004);
    rig_destroy(rig);
}

TEST(scale_and_mirror_apply_to_the_rest_shape) {
    const ScrimVec3 scales[] = {{0.01f, 0.01f, 0.01f}, {100, 100, 100}, {-1, 1, 1}, {2, -0.5f, 3}};
    for (int index = 0; index < SCRIM_COUNT(scales); index++) {
        Rig *rig = rig_create();
        rig_add_skirt(rig, 5, 6, 0.2f);
        rig->input.gravity.y = 0;
        rig->input.place.basis = scrim_basis_make(scrim_quat_from_axis(UP, 1), scales[index]);
        rig_start(rig, 1);
        for (int strand = 0; strand < 5; strand++) {
            assert_vec3_near(rig_tip(rig, strand),
                             scrim_basis_apply(rig->input.place.basis, rig->points[strand * 6 + 5]),
                             1e-4 * fabsf(scales[index].x));
        }
        rig_destroy(rig);
    }
}

TEST(a_cloth_grows_with_its_place) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0.1f, 0, 0), scrim_vec3(0, -0.1f, 0), 5);
    rig_start(rig, 0);
    for (int tick = 1; tick <= 60; tick++) {
        float scale = 1 + (float)tick / 60;
        rig->input.place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(1, scale, 1));
        rig_run(rig, 1);
        assert_vec3_near(rig_tip(rig, 0), scrim_vec3(0.1f, -0.4f * scale, 0), 1e-4);
    }
    rig_destroy(rig);
}

TEST(each_pin_follows_its_own_move_and_turns_its_clamp) {
    enum { STRANDS = 20 };
    Rig *rig = rig_create();
    ScrimAffine moves[STRANDS];
    uint64_t seed = 1;
    for (int strand = 0; strand < STRANDS; strand++) {
        rig_add_line(rig, scrim_vec3(random_between(&seed, -1, 1), 0, 0), scrim_vec3(0, 0, 0.1f),
                     4);
        moves[strand] = SCRIM_AFFINE_IDENTITY;
    }
    rig_set_stiffness(rig, 100);
    rig->input.pin_moves = moves;
    rig->input.place.basis = scrim_basis_make(scrim_quat_from_axis(UP, 1), scrim_vec3(-2, 2, 2));
    rig_start(rig, 0);
    for (int strand = 0; strand < STRANDS; strand++) {
        ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(1, 0, 0), 0.03 * strand);
        moves[strand] =
            (ScrimAffine){scrim_basis_make(turn, UNSCALED), {0, 0.01f * (float)strand, 0}};
    }
    rig_run(rig, 60);
    for (int strand = 0; strand < STRANDS; strand++) {
        ScrimVec3 tip = scrim_affine_apply(moves[strand], rig->points[strand * 4 + 3]);
        assert_vec3_near(rig_tip(rig, strand), scrim_basis_apply(rig->input.place.basis, tip),
                         1e-3);
    }
    rig_destroy(rig);
}

TEST(at_rest_every_skinning_matrix_is_the_place) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_RING; links++) {
        Rig *rig = rig_create();
        rig_add_skirt(rig, 20, 5, 0.2f);
        rig->shape.links = links;
        rig->input.place = (ScrimPlace){
            scrim_basis_make(scrim_quat_from_axis(UP, 1), scrim_vec3(-2, 2, 2)), {5000, 1, 2}};
        rig_start(rig, 0);
        ScrimAffine matrices[100];
        const ScrimDouble3 eye = {4999, 0, 0};
        scrim_cloth_skin(rig->cloth, eye, matrices);
        for (int index = 0; index < 100; index++) {
            ScrimVec3 probe = scrim_vec3_add(rig->points[index], scrim_vec3(0.01f, 0.02f, 0.03f));
            assert_vec3_near(
                scrim_affine_apply(matrices[index], probe),
                scrim_double3_relative(scrim_place_apply(rig->input.place, probe), eye), 1e-5);
        }
        rig_destroy(rig);
    }
}

TEST(skinning_matrices_follow_the_points_and_turn_with_the_cloth) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_SHEET; links++) {
        Rig *rig = rig_create();
        rig_add_curtain(rig, 3, 9, 0.05f);
        rig->shape.links = links;
        rig_set_stiffness(rig, 1e-9f);
        rig->input.gravity = scrim_vec3(0, -6, 8);
        rig_start(rig, 5);
        ScrimAffine matrices[27];
        scrim_cloth_skin(rig->cloth, (ScrimDouble3){0}, matrices);
        for (int index = 0; index < 27; index++) {
            assert_vec3_near(scrim_affine_apply(matrices[index], rig->points[index]),
                             rig_point(rig, index / 9, index % 9), 1e-6);
        }
        assert_vec3_near(matrices[13].basis.x, scrim_vec3(1, 0, 0), 0.01);
        assert_vec3_near(matrices[13].basis.y, scrim_vec3(0, 0.6f, -0.8f), 0.01);
        assert_vec3_near(matrices[13].basis.z, scrim_vec3(0, 0.8f, 0.6f), 0.01);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_teleport_in_mid_stride_changes_nothing_but_the_place),
        cmocka_unit_test(an_accelerating_place_tilts_gravity),
        cmocka_unit_test(damping_does_not_hold_back_a_cloth_that_turns_with_its_place),
        cmocka_unit_test(scale_and_mirror_apply_to_the_rest_shape),
        cmocka_unit_test(a_cloth_grows_with_its_place),
        cmocka_unit_test(each_pin_follows_its_own_move_and_turns_its_clamp),
        cmocka_unit_test(at_rest_every_skinning_matrix_is_the_place),
        cmocka_unit_test(skinning_matrices_follow_the_points_and_turn_with_the_cloth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
