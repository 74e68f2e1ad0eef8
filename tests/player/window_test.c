// The real window, driven by xdotool. What it should show comes from a cold start of the script.
#include "desktop.h"
#include "panel/panel.h"

#include <scrim/host/overlay.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 720, HEIGHT = 600, SECOND = SCRIM_TICKS_PER_SECOND };

static const char SCRIPT[] =
    "return function(stage)\n"
    "  print('the script runs')\n"
    "  stage:light('sun', { type = 'sun', direction = { -1, -2, -1 }, intensity = 2 })\n"
    "  stage:prop('box', { shape = 'box', size = { 1, 1, 1 }, collide = true,\n"
    "    material = { color = '#d04020' } })\n"
    "  stage:play('timeline.lua'):wait()\n"
    "  stage:set({ environment = stage:choose({ 'Dawn', 'Dusk' }) == 1 and '#e0c0a0' or "
    "'#602080' })\n"
    "  stage:wait(1)\n"
    "end\n";

static const char SHOT[] =
    "clip.shot({ at = 0, position = { 0, 1, 5 }, look_at = { 0, 0.4, 0 } }),";

/// The picture that the window should show, and the cutscene that it is of.
static ScrimCutscene *cutscene;
static ScrimPicture wanted;
static ScrimPanelBox film;
static ScrimView wanted_view;
/// A panel like the window's, for finding where things are.
static ScrimPanel *panel;
static ScrimOutline *outline;
static ScrimPanelState state;

static void save_timeline(const char *sky, const char *line) {
    char text[2048];
    snprintf(text, sizeof text,
             "local scrim = require('scrim')\n"
             "local clip, keys = scrim.clip, scrim.keys\n"
             "return scrim.timeline({\n"
             "%s\n"
             "clip.set({ at = 0, target = 'stage', environment = '%s' }),\n"
             "clip.set({ at = 0, duration = 4, hold = true, target = 'box',\n"
             "  position = keys({ { 0, { -2, 0, 0 } }, { 4, { 2, 0, 0 } } }) }),\n"
             "clip.marker({ at = 1.5, name = 'middle' }),\n"
             "clip.subtitle({ at = 2, duration = 1.5, text = 'It slides.' }),\n"
             "})\n",
             line, sky);
    write_text("timeline.lua", text);
}

static void forget_cutscene(void) {
    scrim_cutscene_close(cutscene);
    scrim_outline_destroy(outline);
    cutscene = NULL;
    outline = NULL;
}

/// Opens the files as they are, with this answer to the question, or with none if it is 0.
static void want(int tick, int answer) {
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    ScrimChoice choice = {answer, 1.0 / SECOND};
    options.choices = &choice;
    options.choice_count = answer > 0;
    options.viewer = true;
    ScrimError error;
    int end;
    forget_cutscene();
    require((cutscene = scrim_cutscene_open(scratch_path("scene.lua"), &options, &error)));
    require(scrim_cutscene_duration(cutscene, &end, &error));
    require(
        (state.outline = outline = scrim_stage_outline(scrim_cutscene_stage(cutscene), &error)));
    ScrimPanelLayers layers;
    require(scrim_panel_draw(panel, &state, &layers, &error));
    ScrimPanelBox room = scrim_panel_picture_box(panel, &state);
    double width = fmin(room.width, room.height * 16 / 9.0);
    film = (ScrimPanelBox){.width = (int)lround(width), .height = (int)lround(width * 9 / 16)};
    film.x = (room.width - film.width) / 2;
    film.y = (room.height - film.height) / 2;
    ScrimRenderOptions look = scrim_render_options_default();
    look.view = wanted_view;
    look.frames_per_second = 30;
    look.width = film.width;
    look.height = film.height;
    require(scrim_cutscene_render(cutscene, (double)tick / SECOND, &look, &wanted, &error));
}

/// The share of the film's pixels that are not as wanted. Blending may round the other way.
static double wrong_share_within(int margin) {
    if (screenshot.width != state.width || screenshot.height != state.height) {
        return 1;
    }
    int wrong = 0;
    for (int y = margin; y < film.height - margin; y++) {
        for (int x = 0; x < film.width; x++) {
            ScrimVec4 a = screenshot.pixels[(film.y + y) * screenshot.width + film.x + x];
            ScrimVec4 b = wanted.pixels[y * film.width + x];
            wrong += fmaxf(fmaxf(fabsf(a.x - b.x), fabsf(a.y - b.y)), fabsf(a.z - b.z)) > 0.01f;
        }
    }
    return (double)wrong / (film.width * film.height);
}

static double wrong_share(void) {
    return wrong_share_within(0);
}

#define AWAIT_PICTURE(tick, answer)                                                                \
    want(tick, answer);                                                                            \
    AWAIT(wrong_share() == 0)

static bool is_covered_in_part(void) {
    return wrong_share() > 0.02 && wrong_share() < 0.7;
}

static bool has_printed(const char *text) {
    return strstr(shell("cat player.log").output, text) != NULL;
}

static void start(const char *arguments, double scale) {
    ScrimError error;
    state = (ScrimPanelState){
        .width = (int)(WIDTH * scale), .height = (int)(HEIGHT * scale), .scale = scale, .speed = 1};
    require((panel = scrim_panel_create(&error)));
    write_text("scene.lua", SCRIPT);
    desktop_set_density((int)(96 * scale));
    expect(0, "xdotool mousemove 1599 1199");
    player_start(arguments, state.width, state.height);
}

static int finish(void **fixture) {
    forget_cutscene();
    scrim_panel_destroy(panel);
    panel = NULL;
    wanted_view = SCRIM_VIEW_FINAL;
    scrim_picture_free(&wanted);
    return player_kill(fixture);
}

/// Drags on the ruler, from the middle to three quarters of the way. Gives the tick there.
static int scrub(void) {
    int from = state.width / 2, to = state.width * 3 / 4;
    ScrimPanelBox room = scrim_panel_picture_box(panel, &state);
    for (int y = room.height + (int)(12 * state.scale); y < state.height; y++) {
        ScrimPointer pointer = {.kind = SCRIM_POINTER_MOVE, .x = from, .y = y};
        scrim_panel_point(panel, &state, pointer);
        pointer.kind = SCRIM_POINTER_PRESS;
        bool is_ruler = scrim_panel_point(panel, &state, pointer).is_scrubbing;
        pointer = (ScrimPointer){.kind = SCRIM_POINTER_MOVE, .x = is_ruler ? to : from, .y = y};
        int tick = scrim_panel_point(panel, &state, pointer).tick;
        pointer.kind = SCRIM_POINTER_RELEASE;
        scrim_panel_point(panel, &state, pointer);
        if (is_ruler) {
            expect(0, "xdotool mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", from, y, to,
                   y);
            return tick;
        }
    }
    fail_requirement("the panel has a ruler", __FILE__, __LINE__);
}

/// The player has then found the cutscene's length, and so its ruler is like ours.
static void await_rest(void) {
    double spent;
    AWAIT((spent = player_processor_seconds(), nanosleep(&(struct timespec){0, 500000000}, NULL),
           player_processor_seconds() < spent + 0.005));
}

static void click_option(int option) {
    ScrimOverlayView view = {.width = film.width, .height = film.height};
    ScrimError error;
    for (int y = 0, found = 0; y < film.height; y += 3) {
        require(scrim_cutscene_option_at(cutscene, view, film.width / 2.0, y, &found, &error));
        if (found == option) {
            expect(0, "xdotool mousemove %d %d click 1 mousemove 1599 1199",
                   film.x + film.width / 2, film.y + y + 2);
            return;
        }
    }
    fail_requirement("the option is shown", __FILE__, __LINE__);
}

TEST(an_author_scrubs_edits_breaks_and_mends) {
    save_timeline("#3060c0", SHOT);
    start("scene.lua --at 0.5", 1);
    AWAIT_PICTURE(SECOND / 2, 0);
    assert_true(has_printed("the script runs"));
    await_rest();
    int tick = scrub();
    assert_in_range(tick, 2 * SECOND, 4 * SECOND - 1);
    AWAIT_PICTURE(tick, 0);

    save_timeline("#30a060", SHOT);
    AWAIT_PICTURE(tick, 0);

    want(tick - SECOND, 0);
    save_timeline("#30a060", "clip.shot({ at = 0, positon = { 0, 1, 5 } }),");
    AWAIT(has_printed("timeline.lua:4:"));
    expect(0, "xdotool key shift+Left");
    await_rest();
    AWAIT(is_covered_in_part());

    save_timeline("#a0a030", SHOT);
    AWAIT_PICTURE(tick - SECOND, 0);

    player_resize(state.width = 1000, state.height = 520);
    AWAIT_PICTURE(tick - SECOND, 0);
    assert_true(film.x > 0);
    assert_at_most(screenshot.pixels[film.x - 1].x, 0.1);
    assert_int_equal(player_stop(SIGINT), 0);
}

TEST(keys_move_the_playhead_and_choices_are_clicked) {
    save_timeline("#3060c0", SHOT);
    start("scene.lua --at 0", 1);
    AWAIT_PICTURE(0, 0);
    await_rest();
    expect(0, "xdotool key period Right Right Left");
    AWAIT_PICTURE(91, 0);
    expect(0, "xdotool key question");
    AWAIT(wrong_share() > 0.2);
    expect(0, "xdotool key Escape End");
    AWAIT_PICTURE(4 * SECOND, 0);
    click_option(2);
    AWAIT_PICTURE(4 * SECOND + 1, 2);
    expect(0, "xdotool key Left 1");
    AWAIT_PICTURE(4 * SECOND + 1, 1);
    expect(0, "xdotool key Home");
    AWAIT_PICTURE(0, 1);
    expect(0, "xdotool key l l space");
    AWAIT_PICTURE(5 * SECOND + 1, 1);
    await_rest();
    expect(0, "xdotool key ctrl+q");
    assert_int_equal(player_stop(0), 0);
}

TEST(a_copied_shot_gives_the_view_of_the_free_camera) {
    save_timeline("#3060c0", SHOT);
    start("scene.lua --at 1", 1);
    AWAIT_PICTURE(SECOND, 0);
    expect(0, "xdotool mousemove 300 150 mousedown 1 mousemove 360 180 mouseup 1 key c");
    Outcome copied;
    AWAIT((copied = shell("xclip -o -selection clipboard")).status == 0);
    assert_contains(copied.output, "clip.shot({ at = 1,");
    await_rest();
    AWAIT(wrong_share() > 0.03);
    save_timeline("#30a060", copied.output);
    want(SECOND, 0);
    // The free camera has outlived the save. Its badge covers a corner until it is turned off.
    AWAIT(wrong_share() > 0 && wrong_share() < 0.03);
    await_rest();
    assert_true(wrong_share() > 0.002);
    expect(0, "xdotool key f");
    AWAIT(wrong_share() == 0);
    // The timeline must know that the drag on the picture has ended.
    int tick = scrub();
    expect(0, "xdotool mousemove_relative -- -100 0 key Right");
    AWAIT_PICTURE(tick + 1, 0);
}

/// Of the middle of the film, which no badge covers.
static bool is_middle_as_wanted(void) {
    return wrong_share_within(film.height / 5) == 0;
}

TEST(keys_show_overlays_and_debug_views) {
    save_timeline("#3060c0", SHOT);
    start("scene.lua --at 1.5", 1);
    AWAIT_PICTURE(90, 0);
    expect(0, "xdotool key F2");
    AWAIT(!is_middle_as_wanted());
    expect(0, "xdotool key F2 v v v v shift+v");
    wanted_view = SCRIM_VIEW_NORMAL;
    want(90, 0);
    AWAIT(is_middle_as_wanted());
}

TEST(it_opens_on_a_missing_file_and_is_sharp_on_a_dense_screen) {
    expect(0, "rm -f timeline.lua");
    start("scene.lua --at 2.5", 2);
    AWAIT(has_printed("timeline.lua"));
    save_timeline("#3060c0", SHOT);
    AWAIT_PICTURE(150, 0);
    assert_int_equal(player_stop(SIGTERM), 0);
}

TEST(without_a_display_or_a_driver_it_points_to_render) {
    write_text("scene.lua", SCRIPT);
    const char *errors = expect(1, "env -u DISPLAY scrim play scene.lua").errors;
    assert_contains(errors, "no display");
    assert_contains(errors, "scrim render");
    assert_contains(expect(1, WITHOUT_GL "scrim play scene.lua").errors, "OpenGL");
    assert_contains(expect(2, "scrim play scene.lua --at soon").errors, "--at");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(an_author_scrubs_edits_breaks_and_mends, finish),
        cmocka_unit_test_teardown(keys_move_the_playhead_and_choices_are_clicked, finish),
        cmocka_unit_test_teardown(a_copied_shot_gives_the_view_of_the_free_camera, finish),
        cmocka_unit_test_teardown(keys_show_overlays_and_debug_views, finish),
        cmocka_unit_test_teardown(it_opens_on_a_missing_file_and_is_sharp_on_a_dense_screen,
                                  finish),
        cmocka_unit_test(without_a_display_or_a_driver_it_points_to_render),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
