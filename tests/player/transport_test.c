#include "keys.h"
#include "pace.h"
#include "support.h"
#include "transport.h"

#include <string.h>

enum { END = 600 };

static Transport playing_from(int tick) {
    Transport transport = transport_default();
    transport.playhead = tick;
    transport.is_playing = true;
    return transport;
}

TEST(real_time_rules_at_any_frame_rate) {
    uint64_t seed = 1;
    for (int notches = -4; notches <= 2; notches++) {
        Transport transport = playing_from(0);
        transport_shift_speed(&transport, notches);
        double seconds = 0;
        while (seconds < 4) {
            double stride = random_between(&seed, 0.001f, 0.4f);
            transport_advance(&transport, stride, END);
            seconds += stride;
        }
        assert_near(transport.playhead, 60 * seconds * transport.speed, 1e-6);
    }
}

TEST(speed_stays_from_a_tenth_to_double) {
    Transport transport = transport_default();
    transport_shift_speed(&transport, -20);
    assert_near(transport.speed, 0.1, 0);
    transport_shift_speed(&transport, 20);
    assert_near(transport.speed, 2, 0);
    transport_set_speed(&transport, 9);
    assert_near(transport.speed, 2, 0);
}

TEST(it_pauses_at_the_end_and_starts_over_from_there) {
    Transport transport = playing_from(590);
    transport_advance(&transport, 1, END);
    assert_false(transport.is_playing);
    assert_near(transport.playhead, END, 0);
    transport_toggle(&transport, END);
    assert_true(transport.is_playing);
    assert_near(transport.playhead, 0, 0);
}

TEST(a_pause_and_a_step_land_on_whole_ticks) {
    Transport transport = playing_from(10);
    transport_advance(&transport, 0.025, END);
    transport_toggle(&transport, END);
    assert_near(transport.playhead, 11, 0);
    transport_toggle(&transport, END);
    transport_step(&transport, -1, END);
    transport_advance(&transport, 1, END);
    assert_near(transport.playhead, 10, 0);
    transport_step(&transport, -60, END);
    assert_near(transport.playhead, 0, 0);
    transport_step(&transport, 1000, END);
    assert_near(transport.playhead, END, 0);
}

TEST(a_drag_holds_playing_back_until_it_is_let_go) {
    Transport transport = playing_from(0);
    transport_hold(&transport, true);
    transport_seek(&transport, 100, END);
    transport_advance(&transport, 1, END);
    assert_near(transport.playhead, 100, 0);
    transport_hold(&transport, false);
    transport_advance(&transport, 1, END);
    assert_near(transport.playhead, 160, 0);
}

TEST(a_loop_keeps_the_time_that_is_left_over) {
    Transport transport = playing_from(100);
    transport_start_loop(&transport);
    transport_advance(&transport, 9, END); // With no end of its own, it has the cutscene's.
    assert_near(transport.playhead, 140, 1e-9);
    transport_end_loop(&transport);
    transport_advance(&transport, 1.5, END); // Two rounds and ten ticks.
    assert_near(transport.playhead, 110, 1e-9);
    assert_true(transport.is_playing);
    transport_set_loop(&transport, 0, 0);
    transport_advance(&transport, 1, END);
    assert_near(transport.playhead, 170, 1e-9);
}

TEST(a_loop_is_never_inside_out) {
    Transport transport = playing_from(300);
    transport_set_loop(&transport, 100, 200);
    transport_start_loop(&transport);
    assert_int_equal(transport.loop_start, 300);
    assert_int_equal(transport.loop_end, SCRIM_NEVER);
    transport_seek(&transport, 50, END);
    transport_end_loop(&transport);
    assert_int_equal(transport.loop_start, 0);
    assert_int_equal(transport.loop_end, 50);
    transport_seek(&transport, 0, END);
    transport_end_loop(&transport);
    assert_false(transport.has_loop);
}

TEST(an_edit_that_shortens_the_cutscene_moves_neither_playhead_nor_loop) {
    Transport transport = playing_from(500);
    transport_set_loop(&transport, 400, 550);
    transport_advance(&transport, 0.1, 300);
    assert_false(transport.is_playing);
    assert_near(transport.playhead, 500, 0);
    transport_step(&transport, -1, 300);
    assert_near(transport.playhead, 499, 0);
    transport_toggle(&transport, END);
    transport_advance(&transport, 1, END);
    assert_near(transport.playhead, 409, 1e-9);
}

TEST(jumps_go_to_the_nearest_moment_of_their_kinds) {
    const ScrimMoment moments[] = {{SCRIM_MOMENT_SHOT, 60, 60, ""},
                                   {SCRIM_MOMENT_MARKER, 90, 90, ""},
                                   {SCRIM_MOMENT_QUESTION, 100, 130, ""},
                                   {SCRIM_MOMENT_SHOT, 200, 200, ""}};
    const ScrimOutline outline = {.moments = moments, .moment_count = SCRIM_COUNT(moments)};
    const unsigned shots = 1u << SCRIM_MOMENT_SHOT;
    const unsigned marks = 1u << SCRIM_MOMENT_MARKER | 1u << SCRIM_MOMENT_QUESTION;
    const struct {
        unsigned kinds;
        int direction, lands;
    } jumps[] = {{shots, 1, 60},   {shots, 1, 200}, {shots, 1, 200},
                 {marks, -1, 100}, {marks, -1, 90}, {marks, -1, 0}};
    Transport transport = transport_default();
    for (int index = 0; index < SCRIM_COUNT(jumps); index++) {
        transport_jump(&transport, &outline, jumps[index].kinds, jumps[index].direction, END);
        assert_int_equal(transport_tick(&transport), jumps[index].lands);
    }
    transport = playing_from(205);
    transport_jump(&transport, &outline, shots, -1, END);
    assert_int_equal(transport_tick(&transport), 60);
}

static void expect_action(Stroke stroke, Command command, int amount) {
    Action action = keys_find(stroke);
    assert_int_equal(action.command, command);
    assert_int_equal(action.amount, amount);
}

TEST(keys_mind_their_modifiers_and_repeats) {
    expect_action((Stroke){.key = KEY_LEFT, .is_repeat = true}, COMMAND_STEP, -1);
    expect_action((Stroke){.key = KEY_RIGHT, .shift = true}, COMMAND_STEP, 60);
    expect_action((Stroke){.key = ' ', .is_repeat = true}, COMMAND_NONE, 0);
    expect_action((Stroke){.key = 'q'}, COMMAND_NONE, 0);
    expect_action((Stroke){.key = 'q', .control = true}, COMMAND_QUIT, 0);
    expect_action((Stroke){.key = 'x', .control = true}, COMMAND_NONE, 0);
    expect_action((Stroke){.key = '9'}, COMMAND_ANSWER, 9);
    expect_action((Stroke){.key = 0}, COMMAND_NONE, 0);
}

TEST(keys_work_on_other_layouts) {
    // German has ? over the key for ß, French é on the key for 2, and Russian а on the key for F.
    expect_action((Stroke){keys_from_character('?', '-'), .shift = true}, COMMAND_KEYS, 0);
    expect_action((Stroke){.key = keys_from_character(0xe9, '2')}, COMMAND_ANSWER, 2);
    expect_action((Stroke){keys_from_character('1', '1'), .shift = true}, COMMAND_ANSWER, 1);
    expect_action((Stroke){.key = keys_from_character(0x430, 'F')}, COMMAND_FREE, 0);
    expect_action((Stroke){.key = keys_from_character('M', ';')}, COMMAND_MUTE, 0);
}

TEST(the_list_names_every_key_once) {
    KeyList list;
    keys_list(&list);
    int found = 0;
    for (int row = 0; row < list.count; row++) {
        const char *keys = list.rows[row].keys;
        for (int other = 0; keys && other < row; other++) {
            assert_string_not_equal(keys, list.rows[other].keys ? list.rows[other].keys : "");
        }
        found += keys && (strcmp(keys, "Shift ← →") == 0 || strcmp(keys, "Ctrl Q") == 0 ||
                          strcmp(keys, "1–9") == 0 || strcmp(keys, "F6") == 0);
    }
    assert_int_equal(found, 4);
}

/// Gives the share on which it settles, for a GPU that takes so long for a whole picture.
static double settle(Pace *pace, int height, double whole_seconds) {
    double settled = 0;
    for (int picture = 0; picture < 200; picture++) {
        double share = pace_share(pace, height);
        assert_true(picture <= 100 || share == settled);
        settled = share;
        pace_note(pace, height, whole_seconds * share * share);
    }
    return settled;
}

TEST(the_preview_shrinks_to_keep_up_and_grows_back) {
    Pace pace = {0};
    pace_note(&pace, 1080, 3);
    assert_near(pace_share(&pace, 1080), 1, 0);
    assert_near(settle(&pace, 1080, 0.03), 1, 0);
    assert_near(settle(&pace, 1080, 0.12), 0.5, 0);
    assert_near(settle(&pace, 1080, 10), 0.25, 0);
    assert_near(settle(&pace, 200, 10), 1, 0);
    assert_near(settle(&pace, 1080, 0.01), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_time_rules_at_any_frame_rate),
        cmocka_unit_test(speed_stays_from_a_tenth_to_double),
        cmocka_unit_test(it_pauses_at_the_end_and_starts_over_from_there),
        cmocka_unit_test(a_pause_and_a_step_land_on_whole_ticks),
        cmocka_unit_test(a_drag_holds_playing_back_until_it_is_let_go),
        cmocka_unit_test(a_loop_keeps_the_time_that_is_left_over),
        cmocka_unit_test(a_loop_is_never_inside_out),
        cmocka_unit_test(an_edit_that_shortens_the_cutscene_moves_neither_playhead_nor_loop),
        cmocka_unit_test(jumps_go_to_the_nearest_moment_of_their_kinds),
        cmocka_unit_test(keys_mind_their_modifiers_and_repeats),
        cmocka_unit_test(keys_work_on_other_layouts),
        cmocka_unit_test(the_list_names_every_key_once),
        cmocka_unit_test(the_preview_shrinks_to_keep_up_and_grows_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
