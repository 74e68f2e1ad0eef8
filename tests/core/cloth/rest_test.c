// Whatever a cloth is made of and caught on, it stays finite, and stops when it is left alone.
#include "rig.h"

enum { RIGS = 400, MOST_SECONDS = 40 };

static Rig *stir_and_leave(uint64_t seed, unsigned disabled) {
    Rig *rig = rig_create_random(&seed);
    rig_complicate(rig, &seed);
    rig->input.disabled = disabled;
    rig_start(rig, 0);
    for (int tick = 0; tick < 60; tick++) {
        rig_stir(rig, &seed);
        rig_run(rig, 1);
    }
    rig->input.wind_count = 0;
    return rig;
}

/// Runs until no point has reached 5 mm/s for a sixth of a second. Gives the top speed of the
/// second before that, or infinity if it never comes.
static float last_speed(Rig *rig) {
    float before = 0;
    for (int second = 0; second < MOST_SECONDS; second++) {
        rig_run(rig, 50);
        float speed = rig_worst(rig, 10).speed;
        if (speed < 0.005f) {
            return before;
        }
        before = speed;
    }
    return INFINITY;
}

TEST(random_rigs_stay_finite_and_come_to_rest_though_some_need_calming) {
    int trembling = 0;
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        Rig *rig = stir_and_leave(seed, 0);
        float speed = last_speed(rig);
        assert_true(isfinite(speed));
        assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
        for (int strand = 0; strand < rig->shape.strand_count; strand++) {
            assert_at_most(scrim_vec3_length(rig_tip(rig, strand)), 3);
        }
        if (speed > 0.1f && scrim_cloth_is_asleep(rig->cloth) && trembling == 0) {
            Rig *restless = stir_and_leave(seed, SCRIM_CLOTH_CALMING);
            trembling += isinf(last_speed(restless)) != 0;
            rig_destroy(restless);
        }
        rig_destroy(rig);
    }
    assert_int_equal(trembling, 1);
}

TEST(a_swing_that_lasts_and_a_fall_that_is_steady_are_not_calmed) {
    const float dampings[] = {0, 0.5f, 2000};
    for (int index = 0; index < SCRIM_COUNT(dampings); index++) {
        Rig *rig = rig_create();
        rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, 1), 2);
        for (int still = 1; still < 100; still++) {
            rig_add_line(rig, scrim_vec3((float)still, 0, 0), scrim_vec3(0, -1, 0), 2);
        }
        rig_set_stiffness(rig, 0);
        rig->input.material.damping = EVEN(dampings[index]);
        rig_start(rig, 0);
        rig_run(rig, 600);
        assert_false(scrim_cloth_is_asleep(rig->cloth));
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rigs_stay_finite_and_come_to_rest_though_some_need_calming),
        cmocka_unit_test(a_swing_that_lasts_and_a_fall_that_is_steady_are_not_calmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
