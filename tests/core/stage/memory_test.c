// Each allocation fails in turn: nothing leaks, and what can still be read is right.
#include "theatre.h"

enum { LAST_TICK = 70 };

static const int TOUR[] = {0, LAST_TICK + 5, 8, 66, 30};

static void steer_nested_timelines(Theatre *theatre) {
    theatre_play(
        theatre,
        written("{ { 'timeline', { timeline = 'inner', loop = true, duration = 1, origin = 'she',"
                "                  speed = scrim.keys({ { 0, 1 }, { 1, 3 } }), cast = { it = "
                "'late' } },"
                "    { { 'move', { target = 'it', duration = 0.2, path = { { 1, 0, 0 } } } },"
                "      { 'animate', { target = 'she', duration = 0.1 } },"
                "      { 'set', { target = 'stage', time_scale = 0.5, duration = 0.1 } } } } }"),
        written("{ cast = { she = 'mira' }, origin = 'mira' }"));
    int playback = theatre->playback_count - 1;
    theatre_pause(theatre, playback, true);
    theatre_jump(theatre, playback, 0.5);
    theatre_jump(theatre, playback, 0.3);
    theatre_pause(theatre, playback, false);
}

/// All that `improvise` might take long to come to is done here at once.
static void do_everything(Theatre *theatre, int tick) {
    improvise(theatre, tick);
    if (tick == 1) {
        theatre_play(theatre,
                     written("{ { 'set', { target = 'late', parent = 'mira/head' } },"
                             "  { 'animate', { target = 'mira', duration = 0.2, speed = "
                             "scrim.keys({ { 0, 1 }, { 1, 2 } }) } },"
                             "  { 'wind', {} }, { 'shot', { look_at = 'late' } },"
                             "  { 'lighting', { preset = { rim = { intensity = 1 } } } },"
                             "  { 'event', { name = 'bell', data = { 1 } } },"
                             "  { 'marker', { name = 'start' } } }"),
                     written("nil"));
        theatre_make(theatre, SCRIM_OBJECT_PROP, "late",
                     written("{ model = '%s' }", theatre_model()));
    } else if (tick == 2) {
        steer_nested_timelines(theatre);
    } else if (tick == 40) {
        theatre_remove(theatre, "late");
    } else if (tick == LAST_TICK) {
        // Its start can fail on a tick when the other cloth has already taken its step.
        theatre_make(theatre, SCRIM_OBJECT_CLOTH, "last",
                     written("{ warm_up = 0, strands = { { { 0, 0, 0 }, { 0, -1, 0 } } } }"));
    }
}

static uint64_t expected[SCRIM_COUNT(TOUR)];

static bool visit(Theatre *theatre, int stop, ScrimError *error) {
    uint64_t digest;
    if (!scrim_stage_seek(theatre->stage, TOUR[stop], error) ||
        !theatre_try_observe(theatre, &digest, error)) {
        return false;
    }
    expected[stop] = expected[stop] ? expected[stop] : digest;
    assert_int_equal(digest, expected[stop]);
    return true;
}

/// A failure inside a tick of the script is final. After any other, a second try must be exact.
static bool take_tour(void *recoveries, ScrimError *error) {
    Theatre theatre;
    Production production = {do_everything, LAST_TICK, 5, .budget = AMPLE_BUDGET};
    bool is_well = theatre_try_open(&theatre, production, error);
    for (int stop = 0; is_well && stop < SCRIM_COUNT(TOUR); stop++) {
        if (!visit(&theatre, stop, error)) {
            assert_int_equal(error->code, SCRIM_ERROR_MEMORY);
            is_well = visit(&theatre, stop, error);
            assert_true(is_well || stop < 2);
            *(int *)recoveries += is_well;
        }
    }
    theatre_close(&theatre);
    return is_well;
}

TEST(running_out_of_memory_is_an_error_and_never_a_wrong_state) {
    ScrimError error;
    int recoveries = 0;
    require(take_tour(&recoveries, &error));
    fail_each_allocation(take_tour, &recoveries);
    assert_at_least(recoveries, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
