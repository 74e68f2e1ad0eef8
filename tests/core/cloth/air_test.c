// Drag, lift and wind.
#include "rig.h"

static Rig *create_streamer(float drag) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -SEGMENT, 0), 9);
    rig_set_stiffness(rig, 0);
    rig->input.material.drag = EVEN(drag);
    return rig;
}

/// How far it leans along each axis, for each metre that it hangs down.
static ScrimVec3 lean(const Rig *rig, int strand) {
    ScrimVec3 way = scrim_vec3_subtract(rig_tip(rig, strand), rig_point(rig, strand, 0));
    return scrim_vec3_scale(way, -1 / way.y);
}

TEST(a_streamer_leans_to_where_drag_balances_weight) {
    Rig *rig = create_streamer(2);
    rig_add_wind(rig, scrim_vec3(3, 0, 0), 0);
    rig_add_wind(rig, scrim_vec3(1, 0, -2), 0);
    rig_start(rig, 5);
    assert_vec3_near(lean(rig, 0), scrim_vec3(2 * 4 / GRAVITY, -1, 2 * -2 / GRAVITY), 0.002);
    rig->input.wind_count = 0;
    rig_run(rig, 400);
    assert_vec3_near(lean(rig, 0), scrim_vec3(0, -1, 0), 0.002);
    rig_destroy(rig);
}

TEST(travel_through_still_air_is_a_wind_to_drag_but_not_to_damping) {
    for (int drag = 0; drag <= 2; drag += 2) {
        Rig *rig = create_streamer((float)drag);
        rig_start(rig, 0);
        for (int tick = 0; tick < 600; tick++) {
            rig->input.place.origin.x += 3.0 / SCRIM_TICKS_PER_SECOND;
            rig_run(rig, 1);
        }
        assert_near(lean(rig, 0).x, (float)drag * -3 / GRAVITY, 0.002);
        assert_near(scrim_cloth_measure(rig->cloth).speed, 3, 0.002);
        rig_destroy(rig);
    }
}

/// Along its normal a leaning sheet has g sin(a) = lift wind cos(a). Edge on, it feels nothing.
TEST(lift_acts_along_the_normal_only) {
    for (int variant = 0; variant < 4; variant++) {
        bool edge_on = variant & 1, linked = variant & 2;
        Rig *rig = rig_create();
        rig_add_curtain(rig, 3, 9, 0.05f);
        rig->shape.links = linked ? SCRIM_LINKS_SHEET : SCRIM_LINKS_NONE;
        rig->shape.normal = scrim_vec3(0, 0, linked ? 0 : 1);
        rig_set_stiffness(rig, 1e-9f);
        rig->input.material.lift = EVEN(2);
        rig_add_wind(rig, edge_on ? scrim_vec3(3, 0, 0) : scrim_vec3(0, 0, 3), 0);
        rig_start(rig, 5);
        assert_vec3_near(lean(rig, 1), scrim_vec3(0, -1, edge_on ? 0 : 2 * 3 / GRAVITY), 0.01);
        rig_destroy(rig);
    }
}

/// Vanes so quick that their lean is the air's velocity over 100 m/s: at 0, 5 cm and 20 m along X.
static Rig *create_vanes(float turbulence, uint32_t seed) {
    const float places[] = {0, 0.05f, 20};
    Rig *rig = rig_create();
    for (int index = 0; index < SCRIM_COUNT(places); index++) {
        rig_add_line(rig, scrim_vec3(places[index], 0, 0), scrim_vec3(0, -0.1f, 0), 2);
    }
    rig_set_stiffness(rig, 0);
    rig->input.gravity.y = -10000;
    rig->input.material.drag = EVEN(100);
    rig_add_wind(rig, scrim_vec3(4, 0, 0), turbulence)->seed = seed;
    rig_start(rig, 0.5f);
    return rig;
}

static ScrimVec3 level_air(const Rig *rig, int vane) {
    return scrim_vec3_multiply(lean(rig, vane), scrim_vec3(100, 0, 100));
}

static double squared_distance(ScrimVec3 a, ScrimVec3 b) {
    return pow(scrim_vec3_distance(a, b), 2);
}

TEST(gusts_have_the_stated_strength_and_are_smooth_in_space_and_time) {
    enum { SEEDS = 40, TICKS = 300 };
    double along = 0, gust = 0, in_a_tick = 0, nearby = 0, far_off = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Rig *rig = create_vanes(0.5f, seed);
        for (int tick = 0; tick < TICKS; tick++) {
            ScrimVec3 before = level_air(rig, 0);
            rig_run(rig, 1);
            ScrimVec3 air = level_air(rig, 0);
            along += air.x;
            gust += squared_distance(air, scrim_vec3(4, 0, 0));
            in_a_tick += squared_distance(air, before);
            nearby += squared_distance(air, level_air(rig, 1));
            far_off += squared_distance(air, level_air(rig, 2));
        }
        rig_destroy(rig);
    }
    assert_near(along / (SEEDS * TICKS), 4, 0.15);
    // The vanes see two of the three components.
    assert_near(sqrt(1.5 * gust / (SEEDS * TICKS)), 0.5 * 4, 0.15);
    assert_at_most(sqrt(in_a_tick / gust), 0.15);
    assert_at_most(sqrt(nearby / gust), 0.15);
    assert_near(far_off / gust, 2, 0.4);
}

TEST(gusts_follow_from_the_seed_the_place_and_the_age) {
    Rig *early = create_vanes(0.5f, 7), *late = create_vanes(0.5f, 7),
        *other = create_vanes(0.5f, 8);
    rig_run(early, 200);
    rig_run(other, 200);
    late->winds[0].age = early->winds[0].age;
    late->input.place.origin.x = 20;
    rig_start(late, 0.5f);
    assert_vec3_near(level_air(late, 0), level_air(early, 2), 0.01);
    assert_at_least(scrim_vec3_distance(level_air(other, 0), level_air(early, 0)), 0.3);
    rig_destroy(early);
    rig_destroy(late);
    rig_destroy(other);
}

TEST(an_old_wind_that_picks_up_does_not_whisk_its_gusts_about) {
    Rig *rig = create_vanes(0.5f, 3);
    rig->winds[0].age = 3000;
    rig_start(rig, 0.5f);
    for (int tick = 0; tick < 120; tick++) {
        ScrimVec3 before = level_air(rig, 0);
        rig->winds[0].velocity.x += 0.01f;
        rig_run(rig, 1);
        assert_vec3_near(level_air(rig, 0), before, 0.7);
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streamer_leans_to_where_drag_balances_weight),
        cmocka_unit_test(travel_through_still_air_is_a_wind_to_drag_but_not_to_damping),
        cmocka_unit_test(lift_acts_along_the_normal_only),
        cmocka_unit_test(gusts_have_the_stated_strength_and_are_smooth_in_space_and_time),
        cmocka_unit_test(gusts_follow_from_the_seed_the_place_and_the_age),
        cmocka_unit_test(an_old_wind_that_picks_up_does_not_whisk_its_gusts_about),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
