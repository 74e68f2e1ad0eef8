#include "support.h"

#include <scrim/timeline.h>

#include <stdio.h>

static double ease(const char *prefix, const char *family, double share) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", prefix, family);
    int index = scrim_names_find(SCRIM_EASE_NAMES, name);
    require(index >= 0);
    return scrim_ease(index, share);
}

TEST(every_ease_meets_its_keys_exactly) {
    for (int index = 0; SCRIM_EASE_NAMES[index]; index++) {
        assert_true(scrim_ease(index, -1) == 0 && scrim_ease(index, 0) == 0);
        assert_true(scrim_ease(index, 1) == 1 && scrim_ease(index, 2) == 1);
    }
}

TEST(no_ease_but_step_jumps) {
    enum { STEPS = 20000 };
    for (int index = 0; SCRIM_EASE_NAMES[index]; index++) {
        for (int step = 0; index != SCRIM_EASE_STEP && step < STEPS; step++) {
            // The steepest is a circle's edge, which rises by the root of twice the step.
            assert_near(scrim_ease(index, (step + 1.0) / STEPS),
                        scrim_ease(index, (double)step / STEPS), 0.0101);
        }
    }
}

TEST(the_plain_eases_have_their_shapes) {
    assert_near(ease("", "linear", 0.3), 0.3, 0);
    assert_near(ease("", "step", 0.999), 0, 0);
    assert_near(ease("", "smooth", 0.25), 5.0 / 32, 0);
}

TEST(each_family_goes_in_out_and_both_ways) {
    const struct {
        const char *name;
        double in; ///< At 0.4.
    } families[] = {
        {"quad", 0.16},     {"cubic", 0.064},
        {"quart", 0.0256},  {"quint", 0.01024},
        {"expo", 1.0 / 64}, {"circ", 1 - sqrt(0.84)},
        {"bounce", 0.2275}, {"sine", 1 - cos(SCRIM_PI / 5)},
    };
    for (int index = 0; index < SCRIM_COUNT(families); index++) {
        const char *name = families[index].name;
        double in = families[index].in;
        assert_near(ease("in_", name, 0.4), in, 1e-12);
        assert_near(ease("out_", name, 0.6), 1 - in, 1e-12);
        assert_near(ease("in_out_", name, 0.2), in / 2, 1e-12);
        assert_near(ease("in_out_", name, 0.8), 1 - in / 2, 1e-12);
    }
}

TEST(back_overshoots_by_a_tenth) {
    const char *const prefixes[] = {"out_", "in_out_"};
    for (int index = 0; index < SCRIM_COUNT(prefixes); index++) {
        double highest = 0;
        for (int step = 0; step < 1000; step++) {
            highest = fmax(highest, ease(prefixes[index], "back", step / 1000.0));
        }
        assert_near(highest, 1.1, 0.001);
    }
}

TEST(elastic_rings_with_its_period) {
    assert_near(ease("out_", "elastic", 0.075), 1, 1e-12);
    assert_near(ease("out_", "elastic", 0.3), 1 - 1.0 / 8, 1e-12);
    assert_near(ease("in_out_", "elastic", 0.5 + 0.45 / 8), 1, 1e-12);
}

TEST(bounce_lands_four_times) {
    const double landings[] = {1, 2, 2.5, 2.75 - 1e-12}, tops[] = {1.5, 2.25, 2.625};
    for (int index = 0; index < SCRIM_COUNT(landings); index++) {
        assert_near(ease("out_", "bounce", landings[index] / 2.75), 1, 1e-9);
    }
    for (int index = 0; index < SCRIM_COUNT(tops); index++) {
        assert_near(ease("out_", "bounce", tops[index] / 2.75), 1 - pow(0.25, index + 1), 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ease_meets_its_keys_exactly),
        cmocka_unit_test(no_ease_but_step_jumps),
        cmocka_unit_test(the_plain_eases_have_their_shapes),
        cmocka_unit_test(each_family_goes_in_out_and_both_ways),
        cmocka_unit_test(back_overshoots_by_a_tenth),
        cmocka_unit_test(elastic_rings_with_its_period),
        cmocka_unit_test(bounce_lands_four_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
