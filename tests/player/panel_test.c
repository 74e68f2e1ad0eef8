// The timeline and the messages, with no display.
#include "panel/internal.h"
#include "studio.h"

#include <string.h>

static ScrimPanel *panel;
static ScrimOutline *outline;
static ScrimPanelState state;
static ScrimError error;

static const char SCENE[] =
    "stage:node('ball') play({ clip.marker({ at = 4, name = 'meet' }), %s\n"
    "clip.set({ at = %g, duration = 3, target = 'ball', scale = keys({ { 0, 1 }, { 2, 3 } }) }),\n"
    "clip.set({ at = 2, duration = 8, blend = 1, target = 'ball', position = { 1, 0, 0 } }) })";

static ScrimPanelLayers draw(void) {
    ScrimPanelLayers layers;
    require(scrim_panel_draw(panel, &state, &layers, &error));
    return layers;
}

static void show(ScrimCutscene *cutscene) {
    int ticks;
    require(scrim_cutscene_duration(cutscene, &ticks, &error));
    scrim_outline_destroy(outline);
    state.outline = outline = scrim_stage_outline(scrim_cutscene_stage(cutscene), &error);
    require(outline);
    draw();
}

static int open_panel(void **fixture __attribute__((unused))) {
    panel = scrim_panel_create(&error);
    state = (ScrimPanelState){.width = 1200, .height = 800, .scale = 1, .speed = 1};
    show(script(SCENE, "", 1.0));
    return 0;
}

static int close_panel(void **fixture) {
    scrim_panel_destroy(panel);
    scrim_outline_destroy(outline);
    outline = NULL;
    return close_script(fixture);
}

static ScrimPanelAction point(ScrimPointerKind kind, double x, double y) {
    return scrim_panel_point(panel, &state, (ScrimPointer){.kind = kind, .x = x, .y = y});
}

static ScrimPanelAction click(double x, double y) {
    ScrimPanelAction action = point(SCRIM_POINTER_PRESS, x, y);
    point(SCRIM_POINTER_RELEASE, x, y);
    draw();
    return action;
}

static ScrimPanelAction click_on(Box box) {
    return click(box.x + box.width / 2.0, box.y + box.height / 2.0);
}

static void click_row(int row, int tick) {
    click(scrim_panel_x(panel, tick), scrim_panel_row_top(panel, row) + 5);
}

static void scroll(double x, double notches) {
    scrim_panel_point(
        panel, &state,
        (ScrimPointer){SCRIM_POINTER_SCROLL, x, panel->layout.lanes.y + 5, .scroll_y = notches});
}

static const char *selected(void) {
    const ScrimOutlineClip *clip = scrim_lanes_selected(&panel->lanes, outline);
    return clip ? clip->name : "";
}

static Color color_at(ScrimPanelLayer layer, int x, int y) {
    return layer.pixels[(y - layer.box.y) * layer.box.width + x - layer.box.x] & COLOR_WHITE;
}

TEST(dragging_scrubs_within_the_cutscene_wherever_the_pointer_goes) {
    int ruler = panel->layout.ruler.y + 5;
    ScrimPanelAction action = point(SCRIM_POINTER_PRESS, scrim_panel_x(panel, 150) + 0.5, ruler);
    assert_true(action.verb == SCRIM_PANEL_SEEK && action.tick == 150 && action.is_scrubbing);
    action = point(SCRIM_POINTER_MOVE, 5000, 10);
    assert_true(action.tick == 600 && action.is_taken);
    assert_int_equal(point(SCRIM_POINTER_MOVE, -5000, 10).tick, 0);
    assert_false(point(SCRIM_POINTER_RELEASE, 300, 10).is_scrubbing);
    assert_false(point(SCRIM_POINTER_PRESS, 300, 10).is_taken);
    assert_false(point(SCRIM_POINTER_MOVE, 300, ruler).is_taken);
    point(SCRIM_POINTER_RELEASE, 300, ruler);
    assert_int_equal(click(scrim_panel_x(panel, 240) + 4, panel->layout.moments.y + 5).tick, 240);
}

TEST(zoom_keeps_the_time_under_the_pointer_and_playing_turns_the_page) {
    double whole = panel->view.span, under = scrim_panel_tick_at(panel, 700);
    scroll(700, 6);
    assert_at_most(panel->view.span, whole / 3);
    assert_near(scrim_panel_tick_at(panel, 700), under, 1e-9);
    state.tick = (int)under;
    draw();
    for (state.is_playing = true; state.tick <= 600; state.tick++) {
        require(scrim_panel_update(panel, &state));
        assert_true(box_holds(panel->layout.lanes, scrim_panel_x(panel, state.tick) - 1,
                              panel->layout.lanes.y));
    }
    state.tick = 600;
    scroll(700, -40);
    assert_near(panel->view.span, whole, 1e-9);
}

TEST(overlapping_clips_stack_and_a_selection_outlasts_edits) {
    assert_int_equal(panel->lanes.row_count, 3);
    click_row(2, 200);
    assert_string_equal(selected(), "position");
    click_row(1, 200);
    assert_string_equal(selected(), "scale");
    assert_contains(click_on(panel->layout.source).text, "scene.lua:3");
    scroll(600, 3);
    View view = panel->view;
    show(script(SCENE, "\nclip.set({ duration = 1, target = 'ball', visible = false }),", 1.0));
    assert_contains(click_on(panel->layout.source).text, "scene.lua:4");
    show(script("stage:wait(1)"));
    assert_string_equal(selected(), "");
    show(script(SCENE, "\n", 5.0));
    assert_string_equal(selected(), "scale");
    assert_true(panel->view.first == view.first && panel->view.span == view.span);
    click(20, scrim_panel_row_top(panel, 0) + 5);
    assert_int_equal(panel->lanes.row_count, 1);
    click_row(3, 300);
    assert_string_equal(selected(), "");
}

TEST(the_controls_the_loop_and_the_top_edge_answer) {
    const Box *controls = panel->layout.controls;
    assert_int_equal(click_on(controls[CONTROL_PLAY]).verb, SCRIM_PANEL_TOGGLE_PLAY);
    assert_int_equal(click_on(controls[CONTROL_END]).tick, 600);
    assert_near(click_on(controls[CONTROL_SPEED]).speed, 0.5, 0);
    state.speed = 0.1;
    assert_near(click_on(controls[CONTROL_SPEED]).speed, 2, 0);
    click_row(1, 100);
    state.loop = click_on(controls[CONTROL_LOOP]).loop;
    state.loops = true;
    assert_true(state.loop.first == 60 && state.loop.last == 239);
    point(SCRIM_POINTER_PRESS, scrim_panel_x(panel, 60), panel->layout.ruler.y + 5);
    ScrimPanelRange loop = point(SCRIM_POINTER_MOVE, scrim_panel_x(panel, 400) + 0.5, 0).loop;
    assert_true(loop.first == 239 && loop.last == 400);
    point(SCRIM_POINTER_RELEASE, 0, 0);
    point(SCRIM_POINTER_PRESS, 600, panel->layout.timeline.y + 1);
    point(SCRIM_POINTER_MOVE, 600, 300);
    assert_near(scrim_panel_picture_box(panel, &state).height, 300, 3);
}

TEST(times_read_as_a_script_writes_them) {
    assert_string_equal(scrim_time_clock(3915).text, "1:05.250");
    assert_string_equal(scrim_time_label(315, 15).text, "5.25");
    assert_string_equal(scrim_time_label(600, 60).text, "10");
    assert_string_equal(scrim_time_label(36000, 3600).text, "10:00");
    for (int least = 1; least < 1000000; least += least / 3 + 1) {
        Steps steps = scrim_ruler_steps(least);
        assert_true(steps.major >= least && steps.major <= 3 * least);
        assert_int_equal(steps.major % steps.minor, 0);
    }
}

TEST(marks_are_sharp_at_every_scale_and_only_changes_are_drawn) {
    state.has_cloth = true;
    state.solved = &(ScrimPanelRange){0, 300};
    state.solved_count = 1;
    for (int halves = 2; halves <= 4; halves++) {
        state.scale = halves / 2.0;
        state.tick += 20;
        ScrimPanelLayers layers = draw();
        int x = scrim_panel_x(panel, state.tick), strip = panel->layout.solved.y;
        assert_null(layers.messages.pixels);
        assert_int_equal(color_at(layers.timeline, x, 790), COLOR_PLAYHEAD);
        assert_int_not_equal(color_at(layers.timeline, x - 1, 790), COLOR_PLAYHEAD);
        assert_int_equal(color_at(layers.timeline, scrim_panel_x(panel, 290), strip), COLOR_SOLVED);
        assert_int_equal(color_at(layers.timeline, scrim_panel_x(panel, 310), strip), COLOR_HOVER);
        assert_int_equal(draw().timeline.digest, layers.timeline.digest);
    }
}

static uint64_t digest_fault(const char *message) {
    state.fault = (ScrimPanelFault){message, {"a.lua", 3}, "x = <b> & 1"};
    ScrimPanelLayer layer = draw().messages;
    return scrim_hash_bytes(0, layer.pixels, 4 * (size_t)layer.box.width * layer.box.height);
}

TEST(a_message_is_never_markup_and_gives_its_place_once) {
    assert_int_not_equal(digest_fault("<span>near</span> end"), digest_fault("near end"));
    assert_int_not_equal(digest_fault("a &amp; b"), digest_fault("a & b"));
    assert_int_not_equal(digest_fault("caf\xe9 one"), digest_fault("caf\xe9 two"));
    assert_int_equal(digest_fault("a.lua:3: near end"), digest_fault("near end"));
}

TEST(any_pointer_in_any_window_leaves_an_opaque_timeline) {
    uint64_t seed = 5;
    state.fault = (ScrimPanelFault){"broken", {"a.lua", 3}, "x ="};
    state.keys = (ScrimPanelKey[]){{NULL, "Time"}, {"Shift ←", "Back"}};
    state.findings = &(ScrimPanelFinding){{100, 130}, "pop"};
    state.key_count = 2;
    state.finding_count = 1;
    for (int round = 0; round < 40; round++) {
        state.width = (int)random_between(&seed, 1, round % 2 ? 900 : 120);
        state.height = (int)random_between(&seed, 10, round % 4 ? 700 : 90);
        state.scale = random_between(&seed, 1, 2);
        state.outline = round % 7 ? outline : NULL;
        for (int event = 0; event < 200; event++) {
            ScrimPointer pointer = {.kind = (int)random_between(&seed, 0, 4.2f)};
            pointer.x = random_between(&seed, -5, state.width);
            pointer.y = random_between(&seed, state.height / 2.0f, state.height);
            pointer.scroll_y = random_between(&seed, -3, 3);
            assert_in_range(scrim_panel_point(panel, &state, pointer).tick, 0, 600);
        }
        ScrimPanelLayer layer = draw().timeline;
        assert_int_equal(layer.box.y, scrim_panel_picture_box(panel, &state).height);
        assert_int_equal(box_bottom(layer.box), state.height);
        for (int index = 0; index < layer.box.width * layer.box.height; index += 7) {
            require(layer.pixels[index] >> 24 == UINT8_MAX);
        }
    }
}

#define PANEL_TEST(name) cmocka_unit_test_setup_teardown(name, open_panel, close_panel)

int main(void) {
    const struct CMUnitTest tests[] = {
        PANEL_TEST(dragging_scrubs_within_the_cutscene_wherever_the_pointer_goes),
        PANEL_TEST(zoom_keeps_the_time_under_the_pointer_and_playing_turns_the_page),
        PANEL_TEST(overlapping_clips_stack_and_a_selection_outlasts_edits),
        PANEL_TEST(the_controls_the_loop_and_the_top_edge_answer),
        cmocka_unit_test(times_read_as_a_script_writes_them),
        PANEL_TEST(marks_are_sharp_at_every_scale_and_only_changes_are_drawn),
        PANEL_TEST(a_message_is_never_markup_and_gives_its_place_once),
        PANEL_TEST(any_pointer_in_any_window_leaves_an_opaque_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
