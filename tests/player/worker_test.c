// The worker as the window sees it: through the desk, with real files and real pictures.
#include "support.h"
#include "worker/worker.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 54, PATIENCE_SECONDS = 240 };

#define FLAG                                                                                       \
    "stage:cloth('flag', { fabric = 'silk', links = 'sheet', strands = {"                          \
    " { { 0, 2, 0 }, { 0, 1.7, 0 }, { 0, 1.4, 0 } },"                                              \
    " { { 0.4, 2, 0 }, { 0.4, 1.7, 0 }, { 0.4, 1.4, 0 } } } }) "
#define WIND                                                                                       \
    "stage:play(scrim.timeline({ scrim.clip.wind({ at = 0, duration = %d, speed = %d, "            \
    "direction = { 1, 0, 1 }, turbulence = 0.5 }) }))"
#define ASK                                                                                        \
    "stage:wait(1) local answer = stage:choose({ 'Red', 'Green' }) "                               \
    "stage:set({ environment = answer == 1 and '#f00000' or '#00f000' }) stage:wait(%d)"

static Desk desk;
static Report report;
static Worker *worker;
static atomic_int printed, faults;

static void count_line(void *counter, const char *message) {
    (void)message;
    ++*(atomic_int *)counter;
}

static void do_nothing(void) {
}

/// The body is on line 2.
SCRIM_PRINTF(1) static void save(const char *format, ...) {
    char body[1024], text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(body, sizeof body, format, arguments);
    va_end(arguments);
    int size = snprintf(text, sizeof text,
                        "local scrim = require('scrim') return function(stage)\n%s\nend\n", body);
    scratch_file("scene.lua", text, (size_t)size);
}

static ScrimRenderOptions film(void) {
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.frames_per_second = 30;
    return options;
}

static void start(int tick) {
    Orders orders = {.transport = transport_default(),
                     .outlook = {.width = WIDTH, .height = HEIGHT}};
    orders.transport.playhead = tick;
    desk_open(&desk, &orders, do_nothing);
    WorkerOptions options = {.script = scratch_path("scene.lua"),
                             .cutscene = scrim_cutscene_options_default(),
                             .errors = {count_line, &faults},
                             .film = film()};
    options.cutscene.output = (ScrimReporter){count_line, &printed};
    printed = faults = 0;
    ScrimError error;
    require((worker = worker_start(&desk, &options, &error)));
}

static int stop(void **fixture) {
    (void)fixture;
    worker_stop(worker);
    desk_close(&desk);
    report_free(&report);
    report = (Report){0};
    worker = NULL;
    return 0;
}

static void doze(double seconds) {
    nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL);
}

#define AWAIT(condition)                                                                           \
    for (double began = scrim_clock_seconds(); desk_collect(&desk, &report), !(condition);         \
         doze(0.002)) {                                                                            \
        require(scrim_clock_seconds() < began + PATIENCE_SECONDS);                                 \
    }

#define ORDER(statement)                                                                           \
    do {                                                                                           \
        Orders *orders = desk_hold(&desk);                                                         \
        statement;                                                                                 \
        desk_release(&desk);                                                                       \
    } while (false)

static bool shows_tick(int tick) {
    return report.status.has_picture && report.status.tick == tick;
}

static void go_to(int tick) {
    ORDER(transport_seek(&orders->transport, tick, SCRIM_NEVER));
    AWAIT(shows_tick(tick));
}

static void answer(int option) {
    ORDER((orders->option = option, orders->answers++));
}

/// Whether this channel, from 0 for red, rules the picture's corner.
static bool is_tinted(int channel) {
    uint32_t pixel = report.status.has_picture ? report.sheets[SHEET_PICTURE].pixels.items[0] : 0;
    uint8_t rgb[3] = {(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel};
    return rgb[channel] > rgb[(channel + 1) % 3] + rgb[(channel + 2) % 3] + 50;
}

static void render_cold(int tick, uint8_t *rgb) {
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    ScrimRenderOptions look = film();
    ScrimPicture picture = {0};
    ScrimError error;
    ScrimCutscene *cutscene = scrim_cutscene_open(scratch_path("scene.lua"), &options, &error);
    require(cutscene && scrim_cutscene_render(cutscene, tick / 60.0, &look, &picture, &error));
    scrim_picture_to_rgb(&picture, rgb);
    scrim_picture_free(&picture);
    scrim_cutscene_close(cutscene);
}

static bool shows_exactly(const uint8_t *rgb) {
    const Sheet *sheet = &report.sheets[SHEET_PICTURE];
    bool is_same = sheet->width == WIDTH;
    for (int index = 0; is_same && index < WIDTH * HEIGHT; index++, rgb += 3) {
        is_same = (sheet->pixels.items[index] & 0xffffff) ==
                  (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    return is_same;
}

TEST(playing_scrubbing_and_editing_show_what_a_cold_start_does) {
    static uint8_t before[3 * WIDTH * HEIGHT], after[sizeof before];
    save(FLAG WIND, 2, 3);
    start(0);
    ORDER(transport_toggle(&orders->transport, SCRIM_NEVER));
    AWAIT(shows_tick(120) && !desk_read(&desk).transport.is_playing);
    go_to(77);
    render_cold(77, before);
    AWAIT(shows_exactly(before));
    save(FLAG WIND, 3, 7);
    render_cold(77, after);
    assert_memory_not_equal(before, after, sizeof before);
    AWAIT(shows_exactly(after));
    AWAIT(report.outline && report.outline->length == 180 && report.status.solved >= 180);
}

TEST(a_scrub_takes_over_from_a_long_solve) {
    enum { FAR = 3500 * 60 };
    save("stage:actor('mira', { figure = {} }):wear('cape', { garment = 'cape' }) " WIND, 3600, 3);
    start(FAR);
    AWAIT(report.status.task && strcmp(report.status.task, "Solving cloth") == 0);
    go_to(1);
    AWAIT(!report.status.task);
    assert_at_most(report.status.solved, FAR - 1);
}

TEST(a_script_that_reads_cloth_is_run_to_its_end_after_each_edit) {
    for (int edit = 0; edit < 2; edit++) {
        save(FLAG WIND " stage:wait(9) print(stage:find('flag'):point(1, 3)) stage:wait(1)",
             10 + edit, 3 + edit);
        if (!worker) {
            start(0);
        }
        AWAIT(report.status.end == 600 + 60 * edit && report.status.solved >= report.status.end);
        assert_int_equal(printed, edit + 1);
    }
}

TEST(a_loop_plays_on_through_a_save) {
    save("stage:set({ environment = '#0000f0' }) stage:wait(2)");
    start(60);
    AWAIT(shows_tick(60));
    ORDER((transport_set_loop(&orders->transport, 60, 80),
           transport_toggle(&orders->transport, SCRIM_NEVER)));
    save("stage:set({ environment = '#f00000' }) stage:wait(2)");
    AWAIT(is_tinted(0));
    for (int rounds = 0; rounds < 2;) {
        int before = report.status.tick;
        AWAIT(!shows_tick(before));
        assert_in_range(report.status.tick, 60, 80);
        rounds += report.status.tick < before;
    }
}

TEST(it_starts_on_a_broken_script_and_loads_its_mend) {
    save("require('absent') stage:wait(1)");
    start(30);
    AWAIT(report.status.has_fault);
    assert_false(report.status.has_picture);
    assert_int_equal(report.status.fault.line, 2);
    assert_contains(report.status.fault.source, "require('absent')");
    scratch_file("absent.lua", "print('here')", 13);
    AWAIT(shows_tick(30) && !report.status.has_fault);
    assert_int_equal(printed, 1);
    assert_int_equal(faults, 1);
}

TEST(a_broken_save_leaves_the_last_good_cutscene_running) {
    const char *breaks[] = {"local = 1", "stage:wait(0.2) error('late')", "while true do end"};
    save("stage:set({ environment = '#0000f0' }) stage:wait(2)");
    start(30);
    AWAIT(is_tinted(2));
    for (int index = 0; index < SCRIM_COUNT(breaks); index++) {
        save("%s", breaks[index]);
        AWAIT(report.status.has_fault && strcmp(report.status.fault.source, breaks[index]) == 0);
        go_to(40 + index);
        assert_true(is_tinted(2) && report.status.is_last_good);
    }
    save("stage:set({ environment = '#0000f0' }) stage:wait(2)"); // As an undo leaves it.
    AWAIT(!report.status.has_fault);
    save("stage:set({ environment = '#f00000' }) stage:wait(2)");
    AWAIT(is_tinted(0) && !report.status.has_fault);
    assert_int_equal(report.status.tick, 42);
}

TEST(an_error_ahead_is_shown_and_stops_the_playhead_before_it) {
    save("stage:wait(1) error('ahead')");
    start(0);
    AWAIT(report.status.has_fault);
    assert_contains(report.status.fault.cause, "ahead");
    ORDER(transport_seek(&orders->transport, 100, SCRIM_NEVER));
    AWAIT(shows_tick(59));
    save("stage:wait(2)");
    AWAIT(!report.status.has_fault && report.status.end == 120);
}

TEST(only_the_viewer_answers_and_may_think_again) {
    save(ASK, 1);
    start(0);
    AWAIT(report.outline && report.outline->visited >= 60);
    go_to(200);
    assert_int_equal(report.status.end, SCRIM_NEVER);
    go_to(90); // The script has by now seen ticks past this one.
    answer(3);
    answer(2);
    AWAIT(shows_tick(91) && is_tinted(1) && report.status.end == 151);
    save(ASK, 2);
    AWAIT(report.status.end == 211);
    assert_true(is_tinted(1));
    go_to(70);
    answer(1);
    AWAIT(shows_tick(71) && is_tinted(0) && report.status.end == 191);
    ORDER(orders->amnesias++);
    AWAIT(!is_tinted(0) && report.status.end == SCRIM_NEVER);
}

TEST(it_comes_to_rest_even_on_an_endless_script) {
    save("while true do stage:wait(1) end");
    start(0);
    AWAIT(shows_tick(0));
    clock_t spent;
    AWAIT((spent = clock(), doze(0.2), clock() - spent < CLOCKS_PER_SEC / 1000));
    assert_false(report.status.has_fault);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(playing_scrubbing_and_editing_show_what_a_cold_start_does, stop),
        cmocka_unit_test_teardown(a_scrub_takes_over_from_a_long_solve, stop),
        cmocka_unit_test_teardown(a_script_that_reads_cloth_is_run_to_its_end_after_each_edit,
                                  stop),
        cmocka_unit_test_teardown(a_loop_plays_on_through_a_save, stop),
        cmocka_unit_test_teardown(it_starts_on_a_broken_script_and_loads_its_mend, stop),
        cmocka_unit_test_teardown(a_broken_save_leaves_the_last_good_cutscene_running, stop),
        cmocka_unit_test_teardown(an_error_ahead_is_shown_and_stops_the_playhead_before_it, stop),
        cmocka_unit_test_teardown(only_the_viewer_answers_and_may_think_again, stop),
        cmocka_unit_test_teardown(it_comes_to_rest_even_on_an_endless_script, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
