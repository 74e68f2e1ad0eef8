// Whole garments: skirts over legs, a hoop, a flag, and the same at any scale.
#include "rig.h"

static ScrimShape limb(ScrimVec3 joint, float length, double swing, float radius) {
    ScrimVec3 way = {0, -(float)cos(swing), (float)sin(swing)};
    return capsule_shape(joint, scrim_vec3_add_scaled(joint, way, length), radius);
}

/// The benchmark's walk.
static void walk(Rig *rig, double seconds) {
    double effort = seconds < 1 ? seconds * seconds * (3 - 2 * seconds) : 1;
    double phase = 2 * SCRIM_PI * seconds;
    ScrimVec3 centre = {(float)(effort * 0.1 * sin(0.8 * phase)), 1,
                        (float)(effort * 0.05 * sin(0.5 * phase))};
    ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 1, 0), effort * 0.3 * sin(0.7 * phase));
    rig->input.place.origin = (ScrimDouble3){centre.x, centre.y, centre.z};
    rig->input.place.basis = scrim_basis_make(turn, scrim_vec3(1, 1, 1));
    rig->input.collider_count = 0;
    rig_add_collider(
        rig, capsule_shape(scrim_vec3(-0.05f, -0.05f, 0), scrim_vec3(0.05f, -0.05f, 0), 0.12f),
        centre);
    rig_add_collider(rig, capsule_shape(scrim_vec3(0, 0.05f, 0), scrim_vec3(0, 0.4f, 0), 0.13f),
                     centre);
    for (int side = -1; side <= 1; side += 2) {
        double swing = side * effort * 0.5 * sin(phase);
        double shin_swing = swing - effort * 0.3 * (1 + side * cos(phase));
        ScrimShape thigh = limb(scrim_vec3((float)side * 0.085f, -0.1f, 0), 0.42f, swing, 0.08f);
        ScrimShape shin = limb(thigh.to, 0.4f, shin_swing, 0.06f);
        rig_add_collider(rig, thigh, centre);
        rig_add_collider(rig, shin, centre);
        rig_add_collider(rig, limb(shin.to, 0.15f, shin_swing + SCRIM_PI / 2, 0.04f), centre);
    }
}

TEST(ninety_nine_in_a_hundred_links_of_a_walking_skirt_stretch_by_under_a_tenth) {
    enum { STRANDS = 64, POINTS = 32 };
    Rig *rig = rig_create();
    rig_add_skirt(rig, STRANDS, POINTS, 0.18f);
    rig->input.material.damping = EVEN(1);
    walk(rig, 0);
    rig_start(rig, 0);
    int links = 0, stretched = 0;
    for (int tick = 1; tick <= 360; tick++) {
        walk(rig, tick / 60.0);
        rig_run(rig, 1);
        for (int at = 0; tick > 120 && tick % 7 == 0 && at < STRANDS * POINTS; at++) {
            int strand = at / POINTS, index = at % POINTS, next = (strand + 1) % STRANDS;
            float rest = scrim_vec3_distance(rig->points[at], rig->points[next * POINTS + index]);
            links += index > 0;
            stretched += scrim_vec3_distance(rig_point(rig, strand, index),
                                             rig_point(rig, next, index)) > 1.1f * rest;
        }
    }
    assert_at_most((double)stretched / links, 0.01);
    rig_destroy(rig);
}

/// A thin leg appears through the front of a skirt, and sinks to this swing. Gives how far the
/// cloth in front of the hip then lies over the thigh's axis; it is below zero where the leg is
/// through.
static float cover_after_forcing(double swing, int strands, unsigned disabled) {
    const ScrimVec3 hip = {0, -0.08f, 0}, none = {0};
    Rig *rig = rig_create();
    rig_add_skirt(rig, strands, 21, 0.16f);
    rig->input.disabled = disabled;
    rig_start(rig, 1);
    for (int tick = 0; tick < 300; tick++) {
        double now = fmax(1.1 - tick * 0.01, swing);
        ScrimShape thigh = limb(hip, 0.4f, now, 0.025f);
        rig->input.collider_count = 0;
        rig_add_collider(rig, sphere_shape(0.13f), scrim_vec3(0, -0.03f, 0));
        rig_add_collider(rig, thigh, none);
        rig_add_collider(rig, limb(thigh.to, 0.4f, now - 0.2, 0.025f), none);
        rig_run(rig, 1);
    }
    // The middle of the link that lies over the leg, at the height of the knee.
    ScrimVec3 middle =
        scrim_vec3_lerp(rig_point(rig, 0, 13), rig_point(rig, strands - 1, 13), 0.5f);
    rig_destroy(rig);
    return scrim_vec3_dot(scrim_vec3_subtract(middle, hip),
                          scrim_vec3(0, (float)sin(swing), (float)cos(swing)));
}

TEST(a_leg_that_is_forced_through_a_skirt_comes_free) {
    for (int strands = 20; strands <= 40; strands *= 2) {
        for (int raised = 0; raised <= 1; raised++) {
            assert_at_least(cover_after_forcing(raised, strands, 0), 0.015);
        }
        assert_at_most(cover_after_forcing(1, strands, SCRIM_CLOTH_UNTHREADING), 0);
    }
}

/// The hem's distance from the axis over that at rest, and how far a push drags it round.
static ScrimVec3 hem_of_hoop(float bend, float bend_side) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 12, 13, 0.15f);
    rig->input.material.bend = rig->input.material.twist = EVEN(bend);
    rig->input.material.bend_side = EVEN(bend_side);
    rig_start(rig, 2);
    ScrimVec3 hem = rig_tip(rig, 0), rest = rig->points[12];
    float flare = hypotf(hem.x, hem.z) / hypotf(rest.x, rest.z);
    rig->input.place.basis =
        scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), 0.3), scrim_vec3(1, 1, 1));
    rig_run(rig, 2);
    float lag = 0.3f - (atan2f(rig_tip(rig, 0).x, rig_tip(rig, 0).z) - atan2f(hem.x, hem.z));
    rig_destroy(rig);
    return scrim_vec3(flare, lag, 0);
}

TEST(stiffness_toward_the_normal_holds_a_skirt_out_and_lets_it_swirl) {
    ScrimVec3 hoop = hem_of_hoop(0.05f, 1e-4f), limp = hem_of_hoop(1e-4f, 0.05f);
    assert_at_least(hoop.x, 0.97);
    assert_at_least(hoop.y, 0.2);
    assert_at_most(limp.x, 0.85);
}

/// The top speed of a flag that has been in a steady wind for five seconds.
static float flutter(float lift) {
    Rig *rig = rig_create();
    for (int strand = 0; strand < 8; strand++) {
        rig_add_line(rig, scrim_vec3(0, (float)strand * 0.05f, 0), scrim_vec3(SEGMENT, 0, 0), 21);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig_set_stiffness(rig, 1e-5f);
    rig->input.material.damping = EVEN(0.5f);
    rig->input.material.drag = EVEN(2);
    rig->input.material.lift = EVEN(lift);
    rig_add_wind(rig, scrim_vec3(10, 0, 0.5f), 0);
    rig_start(rig, 0);
    rig_run(rig, 480);
    float speed = rig_worst(rig, 60).speed;
    rig_destroy(rig);
    return speed;
}

TEST(lift_makes_a_flag_flutter_in_a_steady_wind) {
    assert_at_most(flutter(0), 0.01);
    assert_at_least(flutter(6), 1);
}

/// A skirt that starts partly inside a ball, with or without the gravity and stiffness that would
/// make it a true model of the one at scale 1.
static Rig *drape_at_scale(float scale, bool is_model) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 10, 10, 0.15f);
    rig_add_branch(rig, (ScrimClothPlace){9, 4}, scrim_vec3(-0.02f, -0.02f, 0), 4);
    rig->input.place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(scale, scale, scale));
    rig->input.material.max_distance = EVEN(0.06f);
    if (is_model) {
        rig->input.gravity.y *= scale;
        rig_set_stiffness(rig, 1e-4f * powf(scale, 4));
    }
    rig_add_collider(rig, sphere_shape(0.1f * scale),
                     scrim_vec3_scale(scrim_vec3(0.01f, -0.2f, 0.15f), scale));
    rig_start(rig, 0);
    rig_run(rig, 720);
    return rig;
}

TEST(a_skirt_that_starts_in_a_ball_comes_out_and_rests_at_any_scale) {
    const float scales[] = {0.01f, 0.1f, 10, 100};
    Rig *unit = drape_at_scale(1, true);
    for (int index = 0; index < 2 * SCRIM_COUNT(scales); index++) {
        float scale = scales[index / 2];
        Rig *rig = drape_at_scale(scale, index % 2);
        ScrimClothMeasure worst = rig_worst(rig, 30);
        assert_at_most(worst.penetration / scale, 0.003);
        assert_at_most(worst.speed / scale, 0.01);
        assert_at_most(worst.stretch, 1e-5);
        assert_vec3_near(scrim_vec3_scale(rig_tip(rig, 0), 1 / scale), rig_tip(unit, 0),
                         index % 2 ? 1e-4 : 0.06);
        rig_destroy(rig);
    }
    rig_destroy(unit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            ninety_nine_in_a_hundred_links_of_a_walking_skirt_stretch_by_under_a_tenth),
        cmocka_unit_test(a_leg_that_is_forced_through_a_skirt_comes_free),
        cmocka_unit_test(stiffness_toward_the_normal_holds_a_skirt_out_and_lets_it_swirl),
        cmocka_unit_test(lift_makes_a_flag_flutter_in_a_steady_wind),
        cmocka_unit_test(a_skirt_that_starts_in_a_ball_comes_out_and_rests_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
