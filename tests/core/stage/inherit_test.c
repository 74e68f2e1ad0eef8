// A stage takes over what is right of an old one's cloth, and solves the rest in slices.
#include "theatre.h"

enum { SCRIPT_TICKS = 360, TICKS = 480, SPACING = 48, TOUCH = 300 };

static Production improvised(int seed) {
    return (Production){improvise, SCRIPT_TICKS, (uint64_t)seed, .budget = AMPLE_BUDGET};
}

static uint64_t observe_at(Theatre *theatre, int tick) {
    theatre_seek(theatre, tick);
    return theatre_observe(theatre);
}

static uint64_t observe_cold(Production production, int tick) {
    Theatre theatre;
    production.budget = 0;
    production.patience = (ScrimPatience){0};
    theatre_open(&theatre, production);
    uint64_t observed = observe_at(&theatre, tick);
    theatre_close(&theatre);
    return observed;
}

static int64_t solved_ticks(const Theatre *theatre) {
    return scrim_stage_stats(theatre->stage).cloth_ticks;
}

static void open_heir(Theatre *heir, Production production, Theatre *old) {
    ScrimError error;
    theatre_open(heir, production);
    require(scrim_stage_inherit(heir->stage, old->stage, &error));
}

TEST(an_heir_solves_little_and_outlasts_the_old_stage) {
    for (int seed = 0; seed < 4; seed++) {
        Theatre old, heir;
        theatre_open(&old, improvised(seed));
        for (int tick = 0; tick <= TICKS; tick += 20) {
            observe_at(&old, tick);
        }
        open_heir(&heir, improvised(seed), &old);
        theatre_close(&old);
        // The script reads cloth on its way.
        theatre_seek(&heir, TICKS);
        int64_t before = solved_ticks(&heir);
        for (int tick = TICKS - 1; tick > 0; tick -= 97) {
            assert_int_equal(observe_at(&heir, tick), observe_cold(improvised(seed), tick));
            assert_in_range(solved_ticks(&heir) - before, 0, SPACING);
            before = solved_ticks(&heir);
        }
        theatre_close(&heir);
    }
}

TEST(an_heir_with_another_script_takes_nothing_wrong_and_harms_nothing) {
    Theatre old, heir;
    ScrimError error;
    theatre_open(&old, improvised(0));
    uint64_t early = observe_at(&old, 200), late = observe_at(&old, TICKS);
    Production small = improvised(1);
    small.budget = scrim_stage_stats(old.stage).checkpoint_bytes / 2;
    open_heir(&heir, small, &old);
    assert_at_most(scrim_stage_stats(heir.stage).checkpoint_bytes, small.budget);
    assert_int_equal(observe_at(&heir, TICKS), observe_cold(small, TICKS));
    assert_false(scrim_stage_inherit(heir.stage, old.stage, &error));
    assert_int_equal(error.code, SCRIM_ERROR_STATE);
    theatre_close(&heir);
    int64_t before = solved_ticks(&old);
    assert_int_equal(observe_at(&old, 200), early);
    assert_int_equal(observe_at(&old, TICKS), late);
    assert_at_most(solved_ticks(&old) - before, 2 * SPACING);
    theatre_close(&old);
}

#define SHEET                                                                                      \
    "links = 'sheet', drag = 1, strands = { { { 0, 0, 0 }, { 0, -0.1, 0 } }, "                     \
    "{ { 0.1, 0, 0 }, { 0.1, -0.1, 0 } } }"

/// Two sheets that meet only once one of them changes its layer. The seed sets the second's weight.
static void hang_two_sheets(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_make(theatre, SCRIM_OBJECT_CLOTH, "front", written("{ " SHEET " }"));
        theatre_make(theatre, SCRIM_OBJECT_CLOTH, "back",
                     theatre->production.seed
                         ? written("{ position = { 0, 0, 0.004 }, density = 1, " SHEET " }")
                         : written("{ position = { 0, 0, 0.004 }, " SHEET " }"));
        theatre_play(theatre, written("{ { 'wind', { turbulence = 1 } } }"), written("nil"));
    } else if (tick == TOUCH) {
        theatre_set(theatre, "back", written("{ layer = 1 }"));
    }
}

static const Production SHEETS = {hang_two_sheets, TOUCH, .budget = AMPLE_BUDGET};

static int64_t cost_of_reading(Theatre *theatre, const char *name, int tick) {
    ScrimError error;
    int64_t before = solved_ticks(theatre);
    theatre_seek(theatre, tick);
    require(scrim_stage_cloth(theatre->stage, scrim_stage_find(theatre->stage, name), &error));
    return solved_ticks(theatre) - before;
}

TEST(a_part_shares_the_fate_of_another_only_from_when_they_meet) {
    Theatre old, heir;
    Production edited = SHEETS;
    edited.seed = 1;
    theatre_open(&old, SHEETS);
    observe_at(&old, TICKS);
    open_heir(&heir, edited, &old);
    assert_at_most(cost_of_reading(&heir, "front", TOUCH - 1), SPACING);
    assert_at_least(cost_of_reading(&heir, "front", TICKS), TICKS - SPACING);
    assert_int_equal(observe_at(&heir, TICKS), observe_cold(edited, TICKS));
    theatre_close(&heir);
    theatre_close(&old);
}

TEST(slices_are_bounded_leave_the_playhead_and_show_how_far_it_is_solved) {
    Theatre theatre, heir;
    ScrimError error;
    theatre_open(&theatre, SHEETS);
    uint64_t seen = observe_at(&theatre, 10);
    for (int wanted = 30, reached = 10; reached < TICKS; wanted += 20) {
        int64_t before = solved_ticks(&theatre);
        require(scrim_stage_solve(theatre.stage, TICKS, 20, &reached, &error));
        assert_int_equal(reached, wanted < TICKS ? wanted : TICKS);
        assert_int_equal(scrim_stage_solved(theatre.stage), reached);
        assert_in_range(solved_ticks(&theatre) - before, 1, 20);
    }
    assert_int_equal(scrim_stage_tick(theatre.stage), 10);
    assert_int_equal(theatre_observe(&theatre), seen);
    assert_at_most(cost_of_reading(&theatre, "back", TICKS - 1), SPACING);
    assert_true(scrim_stage_stats(theatre.stage).cloth_seconds > 0);
    open_heir(&heir, SHEETS, &theatre);
    theatre_seek(&heir, TOUCH + 1);
    assert_int_equal(scrim_stage_solved(heir.stage), TICKS);
    assert_int_equal(solved_ticks(&heir), solved_ticks(&theatre));
    theatre_close(&heir);
    theatre_close(&theatre);
}

static bool count_down(void *context, int tick, int wanted) {
    int *left = context;
    assert_in_range(tick, 0, wanted);
    return (*left)-- > 0;
}

TEST(a_solve_that_is_given_up_keeps_its_work) {
    Theatre theatre;
    ScrimError error;
    int left = 100;
    uint64_t hash;
    Production production = SHEETS;
    production.patience = (ScrimPatience){count_down, &left};
    theatre_open(&theatre, production);
    theatre_seek(&theatre, TICKS);
    assert_false(scrim_stage_hash(theatre.stage, &hash, &error));
    assert_int_equal(error.code, SCRIM_ERROR_GIVEN_UP);
    assert_int_equal(scrim_stage_solved(theatre.stage), 99);
    left = TICKS;
    assert_int_equal(theatre_observe(&theatre), observe_cold(production, TICKS));
    assert_int_equal(solved_ticks(&theatre), TICKS);
    theatre_close(&theatre);
}

static void blend_at_length(Theatre *theatre, int tick) {
    hang_two_sheets(theatre, tick);
    theatre_play(theatre,
                 written("{ { 'blend_pose', { at = 1.11, target = 'back', steps = 1500 } } }"),
                 written("nil"));
}

TEST(a_tick_of_many_steps_is_never_solved_twice) {
    Theatre theatre;
    theatre_open(&theatre, (Production){blend_at_length, .budget = AMPLE_BUDGET});
    observe_at(&theatre, 200);
    assert_int_equal(cost_of_reading(&theatre, "back", 67), 0);
    theatre_close(&theatre);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_heir_solves_little_and_outlasts_the_old_stage),
        cmocka_unit_test(an_heir_with_another_script_takes_nothing_wrong_and_harms_nothing),
        cmocka_unit_test(a_part_shares_the_fate_of_another_only_from_when_they_meet),
        cmocka_unit_test(slices_are_bounded_leave_the_playhead_and_show_how_far_it_is_solved),
        cmocka_unit_test(a_solve_that_is_given_up_keeps_its_work),
        cmocka_unit_test(a_tick_of_many_steps_is_never_solved_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
