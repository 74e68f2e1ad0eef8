// Exported sound, as ffprobe and sox find it.
#include "shell.h"

#include <stdlib.h>

#define RENDER "scrim render scene.lua --size 16x16 "

enum { RATE = 48000 };

/// A file at 44.1 kHz clicks at 599.5 s, and there the picture turns from black to white.
static int write_scene(void **fixture) {
    (void)fixture;
    write_text("scene.lua",
               "local scrim = require('scrim')\n"
               "return function(stage)\n"
               "  stage:set({ environment = { 0, 0, 0 } })\n"
               "  stage:play(scrim.timeline({\n"
               "    scrim.clip.subtitle({ at = 0, duration = 1, text = 'Listen.' }),\n"
               "    scrim.clip.sound({ at = 580, file = 'click.flac' }),\n"
               "    scrim.clip.set({ at = 599.5, target = 'stage', environment = { 1, 1, 1 } }),\n"
               "  }))\n"
               "end\n");
    return shell("printf '\\000\\140' | sox -t s16 -L -r 44100 -c 1 - click.flac pad 19.5 22049s")
        .status;
}

/// The number of the loudest sample.
static long find_click(const char *file) {
    Outcome outcome = expect(0,
                             "ffmpeg -v error -i %s -f sox - | sox -t sox - -t dat - remix 1 | "
                             "awk '!/^;/ && $2 > peak { peak = $2; at = NR - 3 } END { print at }'",
                             file);
    return strtol(outcome.output, NULL, 10);
}

/// Seconds from the first white frame to the click, by the file's own time stamps.
static double find_lag(const char *file) {
    Outcome flash = expect(0,
                           "ffprobe -v error -f lavfi -i movie=%s,signalstats -of csv=p=0 "
                           "-show_entries frame=pts_time:frame_tags=lavfi.signalstats.YAVG | "
                           "awk -F, '$2 > 128 { print $1; exit }'",
                           file);
    Outcome sound = expect(
        0, "ffprobe -v error -select_streams a -show_entries frame=pts_time -of csv=p=0 %s", file);
    return strtod(sound.output, NULL) + (double)find_click(file) / RATE -
           strtod(flash.output, NULL);
}

TEST(a_click_lands_on_its_frame_after_ten_minutes) {
    const char *const files[] = {"film.mp4", "film.webm"};
    for (int index = 0; index < SCRIM_COUNT(files); index++) {
        expect(0, RENDER "--fps 4 --frames 2395: -o %s", files[index]);
        assert_int_equal(find_click(files[index]), 3 * RATE / 4);
        assert_near(find_lag(files[index]), 0, 0.5 / RATE);
    }
    // Frame 14370 starts at 599.34875 s.
    expect(0, RENDER "--fps 24000/1001 --frames 14370:14376 -o film.mp4");
    assert_int_equal(find_click("film.mp4"), 7260);
}

TEST(a_wav_has_the_mix_alone_and_its_ranges_join) {
    Outcome outcome = expect(0, WITHOUT_GL RENDER "--fps 7 --frames 4193: -o whole.wav");
    assert_contains(outcome.output, "Wrote whole.wav: 1.00 s of sound");
    assert_string_equal(expect(0, "for flag in r c b s; do soxi -$flag whole.wav; done").output,
                        "48000\n2\n24\n48000\n");
    assert_int_equal(find_click("whole.wav"), RATE / 2);
    expect(0, RENDER "--fps 7 --frames 4193:4195 -o a.wav && " RENDER
                     "--fps 7 --frames 4196: -o b.wav && sox a.wav b.wav joined.raw && "
                     "sox whole.wav whole.raw && cmp joined.raw whole.raw");
}

TEST(a_failure_leaves_the_old_sound) {
    write_text("late.lua", "return function(stage) stage:wait(1) error('late') end");
    expect(0, "mkdir out && echo old > out/a.wav");
    assert_contains(expect(1, "scrim render late.lua --frames 0:60 -o out/a.wav").errors, "late");
    assert_contains(
        expect(1, "trap '' XFSZ; ulimit -f 8; " RENDER "--frames 0:60 -o out/a.wav").errors,
        "cannot write the sound of out/a.wav");
    assert_string_equal(expect(0, "ls -A out && cat out/a.wav").output, "a.wav\nold\n");
    assert_contains(expect(1, RENDER "-o absent/a.wav").errors, "cannot write absent/a.wav");
}

TEST(subtitles_can_be_left_out) {
    expect(0, RENDER "--size 96x54 --at 0 -o with.png && " RENDER
                     "--size 96x54 --at 0 --no-subtitles -o without.png && " RENDER
                     "--size 96x54 --at 2 -o later.png && cmp without.png later.png");
    expect(1, "cmp with.png without.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_lands_on_its_frame_after_ten_minutes),
        cmocka_unit_test(a_wav_has_the_mix_alone_and_its_ranges_join),
        cmocka_unit_test(a_failure_leaves_the_old_sound),
        cmocka_unit_test(subtitles_can_be_left_out),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
