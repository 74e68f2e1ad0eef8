// Single strands, against the theory of beams and chains.
#include "rig.h"

static float settled_sag(Rig *rig) {
    rig_start(rig, 0);
    rig_run(rig, 480);
    float sag = -rig_tip(rig, 0).y;
    rig_destroy(rig);
    return sag;
}

TEST(a_beam_sags_as_theory_says_at_any_substep) {
    const int substeps[] = {1, 4, 5, 20};
    for (int segments = 16; segments <= 32; segments *= 2) {
        for (int index = 0; index < SCRIM_COUNT(substeps); index++) {
            Rig *rig = rig_create();
            float theory = rig_add_beam(rig, segments);
            rig->input.substeps = substeps[index];
            assert_near(settled_sag(rig) / theory, 1, 0.005);
        }
    }
}

TEST(the_bending_axes_are_separate) {
    for (int across = 0; across < 2; across++) {
        Rig *rig = rig_create();
        float theory = rig_add_beam(rig, 16);
        rig->input.material.bend_side = EVEN(4 * rig->input.material.bend.root);
        rig->shape.normal = across ? scrim_vec3(1, 0, 0) : scrim_vec3(0, 1, 0);
        assert_near(settled_sag(rig) / theory, across ? 0.25 : 1, 0.005);
    }
}

TEST(a_sheet_finds_its_normal_from_its_links) {
    for (int upright = 0; upright < 2; upright++) {
        Rig *rig = rig_create();
        float theory = rig_add_beam(rig, 16);
        rig_add_line(rig, upright ? scrim_vec3(0, 0.05f, 0) : scrim_vec3(0.05f, 0, 0),
                     scrim_vec3(0, 0, SEGMENT), 17);
        rig->shape.links = SCRIM_LINKS_SHEET;
        rig->input.material.bend_side = EVEN(4 * rig->input.material.bend.root);
        assert_near(settled_sag(rig) / theory, upright ? 0.25 : 1, 0.005);
    }
}

/// The arm of an L loads its stem with the torque w L^2 / 2, which twists it by torque L / G J.
TEST(a_bent_rod_twists_as_theory_says) {
    const float side = 16 * SEGMENT, twist = 0.5f;
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 33);
    for (int index = 17; index < 33; index++) {
        rig->points[index] = scrim_vec3((float)(index - 16) * SEGMENT, 0, side);
    }
    rig_set_stiffness(rig, 500);
    rig->input.material.twist = EVEN(twist);
    float theory = DENSITY * GRAVITY * side * side / 2 * side / twist * side;
    assert_near(settled_sag(rig) / theory, 1, 0.03);
}

/// Under a load that grows evenly from w at the root to 3 w, the sag is (1/8 + 2 * 11/120) w L^4.
TEST(density_tapers_from_root_to_tip) {
    Rig *rig = rig_create();
    float even_sag = rig_add_beam(rig, 32);
    rig->input.material.density = (ScrimTaper){DENSITY / 3, DENSITY};
    assert_near(settled_sag(rig) / even_sag, (1 + 2 * 88.0 / 120) / 3, 0.01);
}

/// With the stiffness going as the distance u from the tip, the integral of u^3 becomes one of u^2.
TEST(stiffness_tapers_from_root_to_tip) {
    Rig *rig = rig_create();
    float even_sag = rig_add_beam(rig, 32);
    ScrimClothMaterial *material = &rig->input.material;
    material->bend.tip = material->bend_side.tip = material->twist.tip = 0;
    assert_near(settled_sag(rig) / even_sag, 4.0 / 3, 0.015);
}

TEST(a_repeated_point_does_not_change_a_beam) {
    Rig *rig = rig_create();
    float theory = rig_add_beam(rig, 16);
    for (int index = rig->counts[0]++; index > 5; index--) {
        rig->points[index] = rig->points[index - 1];
    }
    assert_near(settled_sag(rig) / theory, 1, 0.01);
}

TEST(a_curled_rod_keeps_its_shape_with_no_load) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -0.01f, 0), 40);
    for (int index = 0; index < 40; index++) {
        rig->points[index].x = 0.03f * (float)scrim_cos(index * 0.7);
        rig->points[index].z = 0.03f * (float)scrim_sin(index * 0.7);
    }
    rig->shape.normal = scrim_vec3(1, 0, 0);
    rig->input.material.twist = EVEN(1e-3f);
    rig->input.gravity.y = 0;
    rig_start(rig, 2);
    for (int index = 0; index < 40; index++) {
        assert_vec3_near(rig_point(rig, 0, index), rig->points[index], 2e-5);
    }
    rig_destroy(rig);
}

typedef struct Swing {
    double period, kept; ///< Over three periods. `kept` is a share of the amplitude.
} Swing;

/// Lets the strand go from under this sideways pull, and follows the X of one point.
static Swing watch_swing(Rig *rig, float pull, int point) {
    rig->input.gravity.x = pull;
    rig_start(rig, 8);
    rig->input.gravity.x = 0;
    double crossings[5], peaks[5] = {0};
    float before = rig_point(rig, 0, point).x;
    int count = 0;
    for (int tick = 1; count < 5; tick++) {
        require(tick < 1000);
        rig_run(rig, 1);
        float x = rig_point(rig, 0, point).x;
        peaks[count] = fmax(peaks[count], x);
        if (before > 0 && x <= 0) {
            crossings[count++] = (tick - x / (x - before)) / SCRIM_TICKS_PER_SECOND;
        }
        before = x;
    }
    rig_destroy(rig);
    return (Swing){(crossings[3] - crossings[0]) / 3, peaks[4] / peaks[1]};
}

static Swing swing_chain(float damping) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -SEGMENT, 0), 33);
    rig_set_stiffness(rig, 1e-7f);
    rig->input.material.damping = EVEN(damping);
    // The second mode has a node here.
    return watch_swing(rig, 0.8f, 26);
}

/// A hanging chain's frequency is sqrt(g / L) times half the first zero of Bessel's J0.
TEST(a_chain_swings_at_its_natural_period) {
    Swing swing = swing_chain(0);
    assert_near(swing.period * 1.2024 * sqrtf(GRAVITY / (32 * SEGMENT)) / (2 * SCRIM_PI), 1, 0.01);
    // An implicit step h takes the amplitude at the rate w^2 h / 2.
    double rate = pow(2 * SCRIM_PI / swing.period, 2) / (5 * SCRIM_TICKS_PER_SECOND) / 2;
    assert_near(swing.kept, exp(-rate * 3 * swing.period), 0.02);
}

TEST(damping_takes_the_amplitude_at_half_its_rate) {
    Swing free = swing_chain(0), damped = swing_chain(0.5f);
    assert_near(log(free.kept / damped.kept) / (3 * damped.period), 0.25, 0.015);
}

/// A cantilever's frequency is 3.516 sqrt(E I / (density L^4)).
TEST(a_cantilever_rings_at_its_natural_period) {
    const double length = 32 * SEGMENT;
    Rig *rig = rig_create();
    rig_add_beam(rig, 32);
    rig->input.gravity.y = 0;
    rig->input.material.damping = EVEN(0);
    double frequency = 3.516 * sqrt(rig->input.material.bend.root / (DENSITY * pow(length, 4)));
    assert_near(watch_swing(rig, 2, 25).period * frequency / (2 * SCRIM_PI), 1, 0.01);
}

/// Of a chain with equal segments, per unit of a point's mass. It takes a tick to see the speed.
static double chain_energy(Rig *rig) {
    ScrimVec3 before[33];
    for (int index = 1; index < 33; index++) {
        before[index] = rig_point(rig, 0, index);
    }
    rig_run(rig, 1);
    double energy = 0;
    for (int index = 1; index < 33; index++) {
        ScrimVec3 now = rig_point(rig, 0, index);
        double speed = scrim_vec3_distance(now, before[index]) * SCRIM_TICKS_PER_SECOND;
        double height = (now.y + before[index].y) / 2 + (float)index * SEGMENT;
        energy += (index < 32 ? 1 : 0.5) * (speed * speed / 2 + GRAVITY * height);
    }
    return energy;
}

TEST(a_dropped_chain_only_loses_energy_and_never_stretches) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(SEGMENT, 0, 0), 33);
    rig_set_stiffness(rig, 0);
    rig->input.material.damping = EVEN(0);
    rig_start(rig, 0);
    double first = chain_energy(rig), least = first;
    for (int tick = 0; tick < 600; tick++) {
        double energy = chain_energy(rig);
        assert_at_most(energy, least + 0.02 * first);
        assert_at_most(scrim_cloth_measure(rig->cloth).stretch, 1e-5);
        least = fmin(least, energy);
    }
    rig_destroy(rig);
}

TEST(a_long_limp_strand_hangs_straight_under_a_heavy_load) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0.001f, -0.005f, 0), 200);
    rig_set_stiffness(rig, 0);
    rig->input.gravity.y = -10 * GRAVITY;
    rig_start(rig, 4);
    assert_near(-rig_tip(rig, 0).y, scrim_vec3_length(rig->points[199]), 0.001);
    assert_at_most(rig_worst(rig, 10).speed, 0.005);
    rig_destroy(rig);
}

TEST(warm_up_settles_a_strand_that_has_no_damping_of_its_own) {
    Rig *rig = rig_create();
    float theory = rig_add_beam(rig, 16);
    rig->input.material.damping = EVEN(0);
    rig_start(rig, 0);
    assert_vec3_near(rig_tip(rig, 0), rig->points[16], 1e-6);
    rig_start(rig, 2);
    assert_near(-rig_tip(rig, 0).y / theory, 1, 0.01);
    assert_at_most(rig_worst(rig, 30).speed, 0.002);
    rig_destroy(rig);
}

TEST(the_material_can_change_between_ticks) {
    Rig *rig = rig_create();
    float theory = rig_add_beam(rig, 16);
    rig_start(rig, 2);
    rig_set_stiffness(rig, 2 * rig->input.material.bend.root);
    rig->input.substeps = 3;
    rig_run(rig, 300);
    assert_near(-rig_tip(rig, 0).y / theory, 0.5, 0.005);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_sags_as_theory_says_at_any_substep),
        cmocka_unit_test(the_bending_axes_are_separate),
        cmocka_unit_test(a_sheet_finds_its_normal_from_its_links),
        cmocka_unit_test(a_bent_rod_twists_as_theory_says),
        cmocka_unit_test(density_tapers_from_root_to_tip),
        cmocka_unit_test(stiffness_tapers_from_root_to_tip),
        cmocka_unit_test(a_repeated_point_does_not_change_a_beam),
        cmocka_unit_test(a_curled_rod_keeps_its_shape_with_no_load),
        cmocka_unit_test(a_chain_swings_at_its_natural_period),
        cmocka_unit_test(damping_takes_the_amplitude_at_half_its_rate),
        cmocka_unit_test(a_cantilever_rings_at_its_natural_period),
        cmocka_unit_test(a_dropped_chain_only_loses_energy_and_never_stretches),
        cmocka_unit_test(a_long_limp_strand_hangs_straight_under_a_heavy_load),
        cmocka_unit_test(warm_up_settles_a_strand_that_has_no_damping_of_its_own),
        cmocka_unit_test(the_material_can_change_between_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
