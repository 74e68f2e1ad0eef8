#include "studio.h"

#include <scrim/stage.h>

#include <string.h>

/// Its value tells the time in the file: a quarter of that.
static double ramp(double seconds, int channel) {
    return channel == 0 ? seconds / 4 : -seconds / 4;
}

static double steady(double seconds, int channel) {
    (void)seconds;
    (void)channel;
    return 0.5;
}

static double tone(double seconds, int channel) {
    return 0.5 * sin(2 * SCRIM_PI * (channel == 0 ? 1000 : 15000) * seconds);
}

static double clicks_at_both_ends(double seconds, int channel) {
    (void)channel;
    return seconds == 0 || lround(seconds * SECOND) == 4809 ? 0.5 : 0;
}

static int record_all(void **fixture) {
    (void)fixture;
    record("ramp.wav", float_wav(SECOND, 2), 3, ramp);
    record("steady.wav", float_wav(SECOND, 1), 2, steady);
    record("tone.wav", float_wav(SECOND, 2), 2, tone);
    record("ends.wav", float_wav(SECOND, 1), 4810.0 / SECOND, clicks_at_both_ends);
    return 0;
}

/// Which of the ramp's samples plays at a time.
static double place_at(const Pair *pairs, double seconds) {
    return 4.0 * pairs[lround(seconds * SECOND)].left * SECOND;
}

static double largest_step(const Pair *pairs, double from, double to) {
    double largest = 0;
    for (int index = (int)(from * SECOND) + 1; index < to * SECOND; index++) {
        largest = fmax(largest, fabsf(pairs[index].left - pairs[index - 1].left));
    }
    return largest;
}

TEST(a_lone_sound_comes_through_sample_for_sample) {
    const Pair *pairs =
        mix(script("stage:set({ time_scale = 0.25 }) "
                   "play({ clip.sound({ at = 0.5, file = 'ramp.wav', offset = 1.0125 }) })"),
            3);
    for (int index = 0; index < 3 * SECOND; index++) {
        int place = index - SECOND / 2 + 48600;
        bool plays = index >= SECOND / 2 && place < 3 * SECOND;
        require(pairs[index].left == (plays ? (float)ramp((double)place / SECOND, 0) : 0));
        require(pairs[index].right == -pairs[index].left);
    }
}

TEST(it_follows_a_pause_jumps_and_a_stop_without_a_click) {
    const Pair *pairs = mix(script("local p = play({ clip.sound({ at = 0, file = 'ramp.wav' }) }) "
                                   "stage:wait(0.5) p:pause() stage:wait(0.5) p:resume() "
                                   "stage:wait(0.5) p:jump(2) stage:wait(0.5) p:jump(0.25) "
                                   "stage:wait(0.5) p:stop() stage:wait(1)"),
                            3);
    const double cases[][2] = {{0.49, 0.49}, {0.5, 0},     {0.99, 0},    {1.01, 0.51},
                               {1.51, 2.01}, {2.01, 0.26}, {2.49, 0.74}, {2.5, 0}};
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_near(place_at(pairs, cases[index][0]), cases[index][1] * SECOND, 0.1);
    }
    assert_at_most(largest_step(pairs, 0, 3), 0.01);
}

TEST(it_follows_a_nested_offset_and_loop) {
    const Pair *pairs = mix(
        script("play({ clip.timeline({ at = 0.5, duration = 2, offset = 0.25, loop = true, "
               "timeline = timeline({ clip.sound({ at = 0, duration = 1, file = 'ramp.wav' }) }) "
               "}) })"),
        3);
    const double cases[][2] = {{0.4, 0}, {0.6, 0.35}, {1.35, 0.1}, {2.45, 0.2}, {2.51, 0}};
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_near(place_at(pairs, cases[index][0]), cases[index][1] * SECOND, 0.1);
    }
}

TEST(a_nested_speed_changes_the_pitch_and_nothing_folds_back) {
    const double speeds[] = {0.37, 2};
    for (int which = 0; which < SCRIM_COUNT(speeds); which++) {
        const Pair *pairs =
            mix(script("play({ clip.timeline({ at = 0, speed = %g, timeline = timeline({ "
                       "clip.sound({ at = 0.1, file = 'tone.wav' }) }) }) })",
                       speeds[which]),
                0.9);
        for (int index = 0.3 * SECOND; index < 0.9 * SECOND; index++) {
            double own = speeds[which] * index / SECOND - 0.1;
            assert_near(pairs[index].left, tone(own, 0), 1e-3);
            // At twice the speed, 15 kHz is past what the mix can hold.
            assert_near(pairs[index].right, speeds[which] > 1 ? 0 : tone(own, 1), 1e-3);
        }
    }
}

TEST(a_sound_that_starts_between_ticks_loses_neither_end) {
    for (int quarters = 0; quarters < 4; quarters++) {
        const Pair *pairs =
            mix(script("local inner = timeline({ clip.sound({ at = 0.1, file = 'ends.wav' }) }) "
                       "play({ clip.timeline({ at = 0, speed = 4, timeline = timeline({ "
                       "clip.timeline({ at = %d / 60, speed = 0.25, timeline = inner }) }) }) })",
                       quarters),
                0.3);
        for (int index = 0; index < 0.3 * SECOND; index++) {
            int place = index - quarters * SCRIM_SAMPLES_PER_TICK / 4 - SECOND / 10;
            assert_near(pairs[index].left, place == 0 || place == 4809 ? 0.5 : 0, 0);
        }
    }
}

TEST(keys_and_blends_move_the_volume_on_every_sample) {
    const Pair *pairs = mix(script("play({ clip.sound({ at = 0, file = 'steady.wav', blend = 0.25, "
                                   "volume = keys({ { 0.5, 1 }, { 1, 0.2 } }) }) })"),
                            2.1);
    for (int index = 0; index < 2.1 * SECOND; index++) {
        double seconds = (double)index / SECOND;
        double keyed = 1 - 0.8 * fmin(fmax(2 * seconds - 1, 0), 1);
        double blend = fmax(fmin(fmin(seconds, 2 - seconds) / 0.25, 1), 0);
        assert_near(pairs[index].left, 0.5 * keyed * blend, 1e-6);
    }
}

TEST(a_sum_past_full_scale_is_turned_down_and_not_clipped) {
    const Pair *pairs = mix(script("play({ clip.sound({ at = 0, file = 'tone.wav' }), clip.sound({ "
                                   "at = 0.5, duration = 0.5, file = 'tone.wav', volume = 5 }) })"),
                            1.5);
    for (int index = 0; index < 1.5 * SECOND; index++) {
        double seconds = (double)index / SECOND;
        if (seconds < 0.48 || seconds > 1.2 || (seconds >= 0.5 && seconds < 0.99)) {
            double gain = seconds >= 0.5 && seconds < 1 ? 2 : 1;
            assert_near(pairs[index].left, gain * tone(seconds, 0), 1e-5);
        }
    }
    assert_at_most(largest_step(pairs, 0, 1.5), 1.1 * 2 * SCRIM_PI * 1000 / SECOND);
}

TEST(any_range_in_any_order_gives_the_same_bits_and_leaves_the_playhead) {
    const char *busy =
        "local loop = timeline({ clip.sound({ at = 0.05, duration = 0.3, file = 'tone.wav', "
        "volume = 3, blend = 0.1 }) }) local p = play({ clip.sound({ at = 0, file = 'ramp.wav' }), "
        "clip.timeline({ at = 0, duration = 3, timeline = loop, loop = true, speed = 1.3 }) }) "
        "stage:wait(0.7) p:pause() stage:wait(0.1) p:resume() stage:wait(0.4) p:jump(0.2) "
        "stage:wait(0.5) p:stop({ blend = 0.2 }) stage:wait(1)";
    const Pair *whole = mix(script("%s", busy), 2);
    ScrimCutscene *cutscene = script("%s", busy);
    uint64_t seed = 6;
    for (int round = 0; round < 40; round++) {
        Pair part[3000];
        ScrimError error;
        int tick = round < 10 ? 0 : (int)random_between(&seed, 0, 200);
        int count = (int)random_between(&seed, 1, SCRIM_COUNT(part));
        int first = (int)random_between(&seed, 0, (float)(2 * SECOND - count));
        require(scrim_cutscene_seek(cutscene, tick, &error));
        require(scrim_cutscene_mix(cutscene, first, count, &part->left, &error));
        assert_memory_equal(part, whole + first, (size_t)count * sizeof *part);
        assert_int_equal(scrim_stage_tick(scrim_cutscene_stage(cutscene)), tick);
    }
}

TEST(a_script_that_fails_or_a_wrong_range_is_an_error) {
    ScrimCutscene *cutscene = script("stage:wait(1) error('late')");
    float samples[2];
    ScrimError error;
    assert_false(scrim_cutscene_mix(cutscene, -1, 1, samples, &error));
    assert_false(scrim_cutscene_mix(cutscene, INT64_MAX, 1, samples, &error));
    assert_false(scrim_cutscene_mix(cutscene, SECOND, 1, samples, &error));
    assert_contains(error.message, "scene.lua:2: late");
    assert_true(scrim_cutscene_mix(cutscene, SECOND / 2, 1, samples, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_sound_comes_through_sample_for_sample),
        cmocka_unit_test(it_follows_a_pause_jumps_and_a_stop_without_a_click),
        cmocka_unit_test(it_follows_a_nested_offset_and_loop),
        cmocka_unit_test(a_nested_speed_changes_the_pitch_and_nothing_folds_back),
        cmocka_unit_test(a_sound_that_starts_between_ticks_loses_neither_end),
        cmocka_unit_test(keys_and_blends_move_the_volume_on_every_sample),
        cmocka_unit_test(a_sum_past_full_scale_is_turned_down_and_not_clipped),
        cmocka_unit_test(any_range_in_any_order_gives_the_same_bits_and_leaves_the_playhead),
        cmocka_unit_test(a_script_that_fails_or_a_wrong_range_is_an_error),
    };
    return cmocka_run_group_tests(tests, record_all, close_script);
}
