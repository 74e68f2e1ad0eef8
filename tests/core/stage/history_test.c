// A tick has one state, however the playhead gets there and whatever checkpoints are kept.
#include "theatre.h"

enum { SCRIPT_TICKS = 360, TICKS = 480, SEEDS = 6 };

static Production improvised(int seed, size_t budget) {
    return (Production){improvise, SCRIPT_TICKS, (uint64_t)seed, .budget = budget};
}

/// What every tick looks like in straight playback, with no history.
static const uint64_t *played(int seed) {
    static uint64_t digests[SEEDS][TICKS];
    if (!digests[seed][0]) {
        Theatre theatre;
        theatre_open(&theatre, improvised(seed, 0));
        for (int tick = 0; tick < TICKS; tick++) {
            theatre_seek(&theatre, tick);
            digests[seed][tick] = theatre_observe(&theatre);
            assert_true(tick == 0 || digests[seed][tick] != digests[seed][tick - 1]);
        }
        theatre_close(&theatre);
    }
    return digests[seed];
}

static void expect_as_played(Theatre *theatre, int seed, int tick) {
    theatre_seek(theatre, tick);
    if (theatre_observe(theatre) != played(seed)[tick]) {
        fail_msg("with seed %d, tick %d is not as it was played", seed, tick);
    }
}

/// Long and short hops both ways, some of them unseen. Gives the most that checkpoints took.
static size_t scrub(Production production, int hops) {
    int seed = (int)production.seed, tick = 0;
    uint64_t random = production.seed + 100;
    size_t most_bytes = 0;
    Theatre theatre;
    theatre_open(&theatre, production);
    for (int hop = 0; hop < hops; hop++) {
        float reach = hop % 3 == 0 ? TICKS : 4;
        tick = (tick + TICKS + (int)random_between(&random, -reach, reach)) % TICKS;
        theatre_seek(&theatre, tick);
        if (random_between(&random, 0, 1) < 0.8f) {
            expect_as_played(&theatre, seed, tick);
        }
        size_t bytes = scrim_stage_stats(theatre.stage).checkpoint_bytes;
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
    }
    expect_as_played(&theatre, seed, TICKS - 1);
    assert_int_equal(theatre.script_runs, SCRIPT_TICKS + 1);
    theatre_close(&theatre);
    return most_bytes;
}

/// How many ticks of cloth it takes to see this tick.
static int64_t cost_of_seeing(Theatre *theatre, int tick) {
    int64_t before = scrim_stage_stats(theatre->stage).cloth_ticks;
    theatre_seek(theatre, tick);
    theatre_observe(theatre);
    return scrim_stage_stats(theatre->stage).cloth_ticks - before;
}

TEST(every_seek_equals_straight_playback) {
    for (int seed = 0; seed < SEEDS; seed++) {
        scrub(improvised(seed, AMPLE_BUDGET), 150);
    }
}

TEST(stepping_back_retraces_every_tick) {
    Theatre theatre;
    theatre_open(&theatre, improvised(0, AMPLE_BUDGET));
    for (int tick = TICKS - 1; tick >= 0; tick--) {
        expect_as_played(&theatre, 0, tick);
    }
    theatre_close(&theatre);
}

TEST(a_small_budget_is_kept_and_seeks_stay_exact) {
    size_t wanted = scrub(improvised(1, AMPLE_BUDGET), 12);
    const size_t budgets[] = {wanted / 2, wanted / 4, 2000, 1};
    for (int index = 0; index < SCRIM_COUNT(budgets); index++) {
        size_t used = scrub(improvised(1, budgets[index]), 30);
        assert_at_most(used, budgets[index]);
        assert_at_least(used, index < 2 ? budgets[index] / 3 : 0);
    }
}

TEST(threads_change_nothing) {
    ScrimError error;
    Production production = improvised(2, AMPLE_BUDGET);
    production.jobs = scrim_jobs_create(2, &error);
    require(production.jobs);
    scrub(production, 20);
    scrim_jobs_destroy(production.jobs);
}

TEST(looking_ahead_changes_nothing) {
    Theatre theatre;
    ScrimError error;
    int duration;
    theatre_open(&theatre, improvised(3, AMPLE_BUDGET));
    expect_as_played(&theatre, 3, 50);
    require(scrim_stage_duration(theatre.stage, &duration, &error));
    assert_in_range(duration, SCRIPT_TICKS, TICKS - 1);
    assert_int_equal(scrim_stage_tick(theatre.stage), 50);
    assert_int_equal(theatre_observe(&theatre), played(3)[50]);
    expect_as_played(&theatre, 3, 51);
    expect_as_played(&theatre, 3, duration);
    theatre_close(&theatre);
}

static void hang_a_strand(Theatre *theatre, int tick) {
    (void)tick;
    theatre_make(theatre, SCRIM_OBJECT_CLOTH, "strand",
                 written("{ drag = 1, strands = { { { 0, 0, 0 }, { 0, -0.1, 0 } } } }"));
    theatre_play(theatre, written("{ { 'wind', { turbulence = 1 } } }"), written("nil"));
}

TEST(a_seek_solves_from_a_near_checkpoint_and_only_when_read) {
    Theatre theatre;
    theatre_open(&theatre, (Production){.script = hang_a_strand, .budget = AMPLE_BUDGET});
    theatre_seek(&theatre, 1200);
    assert_int_equal(scrim_stage_stats(theatre.stage).cloth_ticks, 0);
    assert_int_equal(cost_of_seeing(&theatre, 1200), 1200);
    assert_int_equal(cost_of_seeing(&theatre, 1200), 0);
    for (int hop = 1; hop < 40; hop++) {
        assert_in_range(cost_of_seeing(&theatre, hop * 457 % 1200), 0, 59);
    }
    theatre_close(&theatre);
}

TEST(over_budget_the_checkpoints_thin_out_far_from_the_playhead) {
    enum { LAST = 6000 };
    Theatre theatre;
    Production production = {.script = hang_a_strand, .budget = AMPLE_BUDGET};
    theatre_open(&theatre, production);
    cost_of_seeing(&theatre, LAST);
    production.budget = scrim_stage_stats(theatre.stage).checkpoint_bytes / 4;
    theatre_close(&theatre);
    theatre_open(&theatre, production);
    cost_of_seeing(&theatre, LAST);
    for (int back = 1; back < LAST; back = back * 2 + 19) {
        assert_at_most(cost_of_seeing(&theatre, LAST - back), 59 + back / 2.0);
    }
    theatre_close(&theatre);
}

TEST(without_history_it_keeps_nothing_and_only_goes_forward) {
    Theatre theatre;
    ScrimError error;
    theatre_open(&theatre, improvised(4, 0));
    expect_as_played(&theatre, 4, 300);
    assert_int_equal(scrim_stage_stats(theatre.stage).checkpoint_bytes, 0);
    assert_false(scrim_stage_seek(theatre.stage, 299, &error));
    assert_int_equal(error.code, SCRIM_ERROR_STATE);
    assert_contains(error.message, "history = false");
    assert_int_equal(scrim_stage_tick(theatre.stage), 300);
    int duration;
    require(scrim_stage_duration(theatre.stage, &duration, &error));
    expect_as_played(&theatre, 4, 300);
    expect_as_played(&theatre, 4, 420);
    theatre_close(&theatre);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seek_equals_straight_playback),
        cmocka_unit_test(stepping_back_retraces_every_tick),
        cmocka_unit_test(a_small_budget_is_kept_and_seeks_stay_exact),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(looking_ahead_changes_nothing),
        cmocka_unit_test(a_seek_solves_from_a_near_checkpoint_and_only_when_read),
        cmocka_unit_test(over_budget_the_checkpoints_thin_out_far_from_the_playhead),
        cmocka_unit_test(without_history_it_keeps_nothing_and_only_goes_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
