// Numbness, stretch and the limits. Each scene is also run without the field.
#include "rig.h"

static Rig *create_hanging(void) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -SEGMENT, 0), 17);
    return rig;
}

static Rig *create_level(void) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 17);
    return rig;
}

TEST(a_strand_leans_by_the_share_of_an_acceleration_that_it_feels) {
    for (int halves = 0; halves <= 2; halves++) {
        Rig *rig = create_hanging();
        rig_set_stiffness(rig, 1e-7f);
        rig->input.material.numbness = EVEN((float)halves / 2);
        rig_start(rig, 0);
        for (int tick = 1; tick <= 420; tick++) {
            rig->input.place.origin.x = pow(tick / 60.0, 2);
            rig_run(rig, 1);
        }
        assert_near(rig_tip(rig, 0).x / rig_tip(rig, 0).y, (1 - halves / 2.0) * 2 / GRAVITY, 0.005);
        rig_destroy(rig);
    }
}

/// The farthest that a weightless skirt's tip gets from rest, as it is spun up and carried off.
static float disturbance(float numbness, ScrimLinks links) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 9, 10, 0.15f);
    rig->shape.links = links;
    rig->input.gravity.y = 0;
    rig->input.material.numbness = EVEN(numbness);
    rig->input.material.drag = EVEN(2);
    rig_start(rig, 0);
    float most = 0;
    for (int tick = 1; tick <= 60; tick++) {
        ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0.6f, 0.8f, 0), 3 * pow(tick / 60.0, 2));
        rig->input.place.basis = scrim_basis_make(turn, scrim_vec3(1, 1, 1));
        rig->input.place.origin.z += 0.05;
        rig_run(rig, 1);
        ScrimVec3 rest = scrim_quat_rotate(turn, rig->points[9]);
        most = scrim_max(most, scrim_vec3_distance(rig_tip(rig, 0), rest));
    }
    rig_destroy(rig);
    return most;
}

TEST(a_numb_cloth_feels_no_turn_and_no_headwind) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_RING; links += 2) {
        assert_at_most(disturbance(1, links), 0.005);
        assert_at_least(disturbance(0, links), 0.1);
    }
}

TEST(a_hanging_strand_stretches_as_theory_says) {
    for (int substeps = 1; substeps <= 9; substeps += 4) {
        Rig *rig = create_hanging();
        rig->input.substeps = substeps;
        rig->input.material.stretch = EVEN(0.5f);
        rig_start(rig, 4);
        // Under its own weight w it grows by w L^2 / (2 E A).
        float length = 16 * SEGMENT, growth = DENSITY * GRAVITY * length * length / (2 * 0.5f);
        assert_near((-rig_tip(rig, 0).y - length) / growth, 1, 0.005);
        rig->input.material.stretch = EVEN(0);
        rig_run(rig, 1);
        assert_near(-rig_tip(rig, 0).y, length, 1e-5);
        assert_at_most(rig_worst(rig, 5).speed, 0.001);
        rig_destroy(rig);
    }
}

static float top_speed_of_fall(float limit) {
    Rig *rig = create_level();
    rig->input.material.max_speed = EVEN(limit);
    rig_start(rig, 0);
    float speed = rig_worst(rig, 480).speed;
    assert_at_most(rig_tip(rig, 0).y, -0.4);
    assert_at_most(rig_worst(rig, 1).speed, 0.01);
    rig_destroy(rig);
    return speed;
}

TEST(a_strand_falls_no_faster_than_its_max_speed) {
    assert_near(top_speed_of_fall(0.5f), 0.53, 0.05);
    assert_at_least(top_speed_of_fall(0), 2);
}

static float sharpest_bend(const Rig *rig) {
    ScrimVec3 last = {0, 0, 1};
    float most = 0;
    for (int index = 1; index < rig->counts[0]; index++) {
        ScrimVec3 next = scrim_vec3_normalize(
            scrim_vec3_subtract(rig_point(rig, 0, index), rig_point(rig, 0, index - 1)), last);
        most = scrim_max(most, 2 * asinf(scrim_min(scrim_vec3_distance(last, next) / 2, 1)));
        last = next;
    }
    return most;
}

static float farthest_from_rest(const Rig *rig) {
    float most = 0;
    for (int index = 0; index < rig->counts[0]; index++) {
        most = scrim_max(most, scrim_vec3_distance(rig_point(rig, 0, index), rig->points[index]));
    }
    return most;
}

static float deepest_behind(const Rig *rig) {
    float most = 0;
    for (int index = 0; index < rig->counts[0]; index++) {
        most = scrim_max(most, -rig_point(rig, 0, index).y);
    }
    return most;
}

/// A limp level strand falls against the limit while its pin is shaken, and then rests on it.
static void assert_limit_holds(Rig *rig, ScrimTaper *field, float limit,
                               float (*measure)(const Rig *)) {
    rig_set_stiffness(rig, 1e-6f);
    rig_start(rig, 2);
    assert_at_least(measure(rig), 3 * limit);
    *field = EVEN(limit);
    rig_start(rig, 0);
    for (int tick = 0; tick < 120; tick++) {
        rig->input.place.origin.x = 0.05 * (1 - cos(tick * SCRIM_PI / 15));
        rig_run(rig, 1);
        assert_at_most(measure(rig), limit * 1.25);
    }
    rig_run(rig, 3000);
    float settled = measure(rig);
    assert_near(settled, limit, limit * 0.02);
    for (int tick = 0; tick < 30; tick++) {
        // A backstop has no friction, so a strand that has coiled on one goes on creeping along it.
        assert_at_most(rig_worst(rig, 1).speed,
                       field == &rig->input.material.backstop ? 0.01 : 0.001);
        assert_near(measure(rig), settled, limit * 0.002);
    }
    rig_destroy(rig);
}

TEST(no_joint_bends_past_the_angle_limit) {
    Rig *rig = create_level();
    assert_limit_holds(rig, &rig->input.material.angle_limit, 0.2f, sharpest_bend);
}

TEST(no_point_strays_past_the_max_distance) {
    Rig *rig = create_level();
    assert_limit_holds(rig, &rig->input.material.max_distance, 0.05f, farthest_from_rest);
}

TEST(no_point_goes_behind_the_backstop) {
    Rig *rig = create_level();
    rig->shape.normal = scrim_vec3(0, 1, 0);
    assert_limit_holds(rig, &rig->input.material.backstop, 0.02f, deepest_behind);
}

TEST(a_backstop_holds_a_ring_out_however_it_is_wound_and_lets_it_flare) {
    for (int side = -1; side <= 1; side += 2) {
        Rig *rig = rig_create();
        rig_add_skirt(rig, 8, 10, 0.15f);
        for (int index = 0; index < rig->point_count; index++) {
            rig->points[index].x *= (float)side;
        }
        rig_set_stiffness(rig, 1e-6f);
        rig->input.material.backstop = EVEN(0.01f);
        rig->input.gravity.y *= 10; // Enough to bunch the links.
        rig_start(rig, 3);
        assert_near(scrim_vec3_distance(rig_tip(rig, 0), rig->points[9]), 0.01, 0.001);
        rig->input.gravity = scrim_vec3(0, -GRAVITY, 20);
        rig_run(rig, 120);
        assert_at_least(rig_tip(rig, 0).z - rig->points[9].z, 0.02);
        rig_destroy(rig);
    }
}

TEST(the_rest_pose_goes_with_the_pin_and_the_scale) {
    Rig *rig = create_level();
    ScrimAffine move = SCRIM_AFFINE_IDENTITY;
    rig->input.pin_moves = &move;
    rig->input.place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(2, 2, 2));
    rig->input.material.max_distance = EVEN(0.02f);
    rig_start(rig, 0);
    move = (ScrimAffine){
        scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), 1), scrim_vec3(1, 1, 1)),
        {0, 0.1f, 0}};
    rig_run(rig, 300);
    ScrimVec3 rest = scrim_vec3_scale(scrim_affine_apply(move, rig->points[16]), 2);
    assert_near(scrim_vec3_distance(rig_tip(rig, 0), rest), 0.04, 0.001);
    rig_destroy(rig);
}

/// A ball pushes a strand far past its limits, and leaves. Gives the worst penetration, and the
/// speed while it is held.
static ScrimClothMeasure push_past_limits(unsigned disabled) {
    Rig *rig = create_hanging();
    ScrimClothMaterial *material = &rig->input.material;
    material->max_distance = material->backstop = material->angle_limit = EVEN(0.02f);
    material->max_speed = EVEN(0.1f);
    rig->shape.normal = scrim_vec3(-1, 0, 0);
    rig->input.disabled = disabled;
    ScrimClothCollider *bar =
        rig_add_collider(rig, capsule_shape(scrim_vec3(0, 0, -1), scrim_vec3(0, 0, 1), 0.08f),
                         scrim_vec3(-0.1f, -0.25f, 0));
    rig_start(rig, 0);
    ScrimClothMeasure worst = {0};
    for (int tick = 0; tick < 120; tick++) {
        bar->position.x = fmin(bar->position.x + 0.01, 0.05);
        worst.penetration = scrim_max(worst.penetration, rig_worst(rig, 1).penetration);
    }
    worst.speed = rig_worst(rig, 20).speed;
    if (!disabled) {
        assert_at_least(farthest_from_rest(rig), 0.12);
        rig->input.collider_count = 0;
        rig_run(rig, 120);
        assert_at_most(farthest_from_rest(rig), 0.021);
    }
    rig_destroy(rig);
    return worst;
}

TEST(a_collider_wins_over_every_limit) {
    ScrimClothMeasure yielding = push_past_limits(0);
    assert_at_most(yielding.penetration, 0.0005);
    assert_at_most(yielding.speed, 0.002);
    assert_at_least(push_past_limits(SCRIM_CLOTH_YIELDING).speed, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_leans_by_the_share_of_an_acceleration_that_it_feels),
        cmocka_unit_test(a_numb_cloth_feels_no_turn_and_no_headwind),
        cmocka_unit_test(a_hanging_strand_stretches_as_theory_says),
        cmocka_unit_test(a_strand_falls_no_faster_than_its_max_speed),
        cmocka_unit_test(no_joint_bends_past_the_angle_limit),
        cmocka_unit_test(no_point_strays_past_the_max_distance),
        cmocka_unit_test(no_point_goes_behind_the_backstop),
        cmocka_unit_test(a_backstop_holds_a_ring_out_however_it_is_wound_and_lets_it_flare),
        cmocka_unit_test(the_rest_pose_goes_with_the_pin_and_the_scale),
        cmocka_unit_test(a_collider_wins_over_every_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
