// Static props when memory runs out.
#include "support.h"
#include "theatre.h"

static void build_set(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_make(
            theatre, SCRIM_OBJECT_PROP, "statue",
            written("{ model = '%s', static = true, levels = { { distance = 5, detail = 0.5 } } }",
                    theatre_model()));
        theatre_make(
            theatre, SCRIM_OBJECT_PROP, "post",
            written("{ shape = 'capsule', static = true, parent = 'statue', collide = true }"));
    } else if (tick == 1) {
        theatre_set(theatre, "post", written("{ visible = false }"));
    } else {
        theatre_remove(theatre, "statue");
    }
}

static bool tour(void *context, ScrimError *error) {
    static const int TICKS[] = {0, 2, 1, 0};
    uint64_t *expected = context;
    Theatre theatre;
    Production production = {.script = build_set, .last_tick = 2, .budget = AMPLE_BUDGET};
    bool is_well = theatre_try_open(&theatre, production, error);
    for (int stop = 0; is_well && stop < SCRIM_COUNT(TICKS); stop++) {
        int tick = TICKS[stop];
        uint64_t digest = 0;
        is_well = scrim_stage_seek(theatre.stage, tick, error) &&
                  theatre_try_observe(&theatre, &digest, error);
        if (is_well) {
            expected[tick] = expected[tick] ? expected[tick] : digest;
            assert_int_equal(digest, expected[tick]);
            assert_int_equal(theatre.frame.set != NULL, tick < 2);
        }
    }
    theatre_close(&theatre);
    return is_well;
}

TEST(each_allocation_may_fail_and_a_tick_still_has_one_state) {
    uint64_t expected[3] = {0};
    ScrimError error;
    require(tour(expected, &error));
    fail_each_allocation(tour, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail_and_a_tick_still_has_one_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
