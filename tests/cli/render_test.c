#include "shell.h"

#include <stdlib.h>
#include <string.h>

#define RENDER "scrim render scene.lua --size 48x32 "

/// For half a second, a background turns from green to red: hues that a wrong colour matrix shifts.
/// The script fails at two seconds if the viewer's answer is 2.
static void write_scene(void) {
    write_text(
        "scene.lua",
        "local scrim = require('scrim')\n"
        "return function(stage)\n"
        "  local sky = scrim.keys({ { 0, { 0.02, 0.5, 0.02 } }, { 0.5, { 0.5, 0.02, 0.1 } } })\n"
        "  stage:play(scrim.timeline({\n"
        "    scrim.clip.set({ at = 0, target = 'stage', environment = sky }),\n"
        "  }))\n"
        "  if stage:choose({ 'end', 'fail' }) == 2 then stage:wait(2) error('late') end\n"
        "end\n");
}

static Outcome decode(const char *file) {
    return expect(
        0,
        "ffmpeg -v error -i %s -vsync passthrough -sws_flags accurate_rnd+full_chroma_int "
        "-f rawvideo -pix_fmt rgb24 -",
        file);
}

static const char *probe(const char *file, const char *entries) {
    return expect(0, "ffprobe -v error -count_frames -show_entries stream=%s -of csv=p=0 %s",
                  entries, file)
        .output;
}

/// In levels of 255.
static double mean_difference(Outcome a, Outcome b) {
    require(a.output_size > 0 && a.output_size == b.output_size);
    double sum = 0;
    for (size_t index = 0; index < a.output_size; index++) {
        sum += abs((uint8_t)a.output[index] - (uint8_t)b.output[index]);
    }
    return sum / (double)a.output_size;
}

/// Five frames at ten a second, as whole/00.png and on.
static int render_whole(void **fixture) {
    (void)fixture;
    write_scene();
    return shell("mkdir whole && " RENDER "--fps 10 -o whole/%%02d.png").status;
}

TEST(a_frame_is_the_same_in_any_range) {
    assert_string_equal(expect(0, "ls -A whole | xargs").output,
                        "00.png 01.png 02.png 03.png 04.png\n");
    expect(1, "cmp whole/02.png whole/03.png");
    expect(0, "mkdir 50%%d && " RENDER "--fps 10 --frames 3: -o '50%%d/%%s-%%d.png'");
    assert_string_equal(expect(0, "ls -A 50%%d | xargs").output, "%s-3.png %s-4.png\n");
    expect(0, "cmp whole/03.png 50%%d/%%s-3.png && cmp whole/04.png 50%%d/%%s-4.png");
    expect(0, RENDER "--fps 30 --frames 6 -o six.png && cmp whole/02.png six.png");
    expect(0, RENDER "--at 0.1 -o moment.png && cmp whole/01.png moment.png");
}

TEST(a_view_changes_the_picture_and_samples_are_checked) {
    expect(0, RENDER "--at 0.1 --view cloth --samples 2 -o view.png");
    expect(1, "cmp whole/01.png view.png");
    assert_contains(expect(2, RENDER "--view cloht -o view.png").errors, "cloth");
    assert_contains(expect(2, RENDER "--samples 3 -o view.png").errors, "samples");
}

#define SPIN "scrim render spin.lua --size 48x32 "

TEST(the_quality_and_the_rate_decide_a_blurred_frame_and_the_range_does_not) {
    write_text(
        "spin.lua",
        "local scrim = require('scrim')\n"
        "return function(stage)\n"
        "  stage:prop('box', { shape = 'box', size = { 1, 1, 1 } })\n"
        "  local turn = scrim.keys({ { 0, { 0, 0, 0 } }, { 0.2, { 0, 0, 100 } } })\n"
        "  stage:play(scrim.timeline({ scrim.clip.set({ target = 'box', rotation = turn }) }))\n"
        "end\n");
    expect(0, SPIN "--fps 25 -o spin%%d.png");
    expect(0, SPIN "--fps 25 --at 0.12 --quality good -o one.png && cmp spin3.png one.png");
    expect(0, SPIN "--fps 25 --at 0.12 --quality draft -o one.png && ! cmp spin3.png one.png");
    expect(0, SPIN "--fps 50 --at 0.12 -o one.png && ! cmp spin3.png one.png");
    assert_contains(expect(2, SPIN "--quality fnal -o one.png").errors, "final");
}

TEST(each_kind_of_video_holds_the_frames_in_their_colours) {
    Outcome frames = decode("whole/%02d.png");
    const char *const files[] = {"film.mp4", "film.webm", "film.GIF"};
    for (int index = 0; index < SCRIM_COUNT(files); index++) {
        Outcome outcome = expect(0, RENDER "--fps 10 -o %s", files[index]);
        assert_contains(outcome.output, "5 frames of 48x32");
        assert_contains(outcome.errors, " 60%  frame 3 of 5, 0:");
        assert_null(strpbrk(outcome.errors, "\r\033"));
        assert_at_most(mean_difference(decode(files[index]), frames), 2);
    }
    const char *tags =
        "pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate";
    assert_string_equal(probe("film.mp4", tags), "yuv420p,tv,bt709,iec61966-2-1,bt709,10/1\n");
    assert_string_equal(probe("film.webm", tags), "yuv420p,tv,bt709,iec61966-2-1,bt709,10/1\n");
}

TEST(any_name_size_and_rate_make_a_video) {
    Outcome outcome =
        expect(0, "mkdir ./'-a:b é' && scrim render scene.lua --size 33x17 --frames 2:4 "
                  "--fps 24000/1001 -o '-a:b é/$(x) %%d\".mp4'");
    assert_contains(outcome.errors, "warning: a size of 33x17");
    assert_string_equal(probe("./-a*/*", "width,height,r_frame_rate,nb_read_frames"),
                        "33,17,24000/1001,3\n");
}

TEST(a_sheet_runs_from_the_first_frame_to_the_last) {
    expect(0, RENDER "--fps 100 --frames 10:40 --sheet -o sheet.png");
    assert_string_equal(probe("sheet.png", "width,height"), "232,256\n");
    assert_near(mean_difference(decode("sheet.png -vf crop=48:32:8:8"), decode("whole/01.png")), 0,
                0);
    assert_near(mean_difference(decode("sheet.png -vf crop=48:32:176:194"), decode("whole/04.png")),
                0, 0);
}

static void lay_old_film(void) {
    expect(0, "rm -rf out && mkdir out && echo old > out/film.mp4");
}

static void assert_only_the_old_film(void) {
    assert_string_equal(expect(0, "ls -A out && cat out/film.mp4").output, "film.mp4\nold\n");
}

TEST(a_script_that_fails_midway_leaves_the_old_film) {
    lay_old_film();
    Outcome outcome = expect(1, RENDER "--choose 2 --fps 1 --frames 0:3 -o out/film.mp4");
    assert_contains(outcome.errors, "frame 2 of 4");
    assert_contains(outcome.errors, "scene.lua:7: late");
    assert_only_the_old_film();
}

TEST(an_interrupt_leaves_the_old_film) {
    lay_old_film();
    expect(128 + 2, "(for try in $(seq 600); do [ -s out/.scrim-* ] && break; sleep 0.05; done; "
                    "kill -INT $$) & exec " RENDER "--frames 0:99999 -o out/film.mp4");
    assert_only_the_old_film();
}

TEST(an_ffmpeg_that_fails_or_is_missing_leaves_the_old_film) {
    lay_old_film();
    expect(0, "mkdir bin && : > bin/ffmpeg && chmod +x bin/ffmpeg");
    write_text("bin/ffmpeg", "#!/bin/sh\necho no codec >&2; exit 1\n");
    assert_contains(expect(1, "PATH=bin:$PATH " RENDER "-o out/film.mp4").errors,
                    "ffmpeg could not write out/film.mp4:\nno codec\n");
    // The real one, on a disk that fills up.
    write_text("bin/ffmpeg",
               "#!/bin/sh\ntrap '' XFSZ; ulimit -f 1; PATH=${PATH#*:}; exec ffmpeg \"$@\"\n");
    assert_contains(expect(1, "PATH=bin:$PATH " RENDER "--fps 4 -o out/film.mp4").errors,
                    "File too large");
    Outcome outcome =
        expect(1, "PATH=\"$(dirname \"$(command -v scrim)\")\" " RENDER "-o out/film.mp4");
    assert_contains(outcome.errors, "cannot start ffmpeg");
    assert_only_the_old_film();
}

// With no graphics, any other message would show that drawing had begun.
TEST(what_cannot_be_written_is_refused_before_drawing) {
    const char *const refusals[][2] = {
        {"-o absent/film.mp4", "cannot write absent/film.mp4"},
        {"-o absent/%d.png", "cannot write absent/0.png"},
        {"-o a.mp4 --frames 15:", "the last frame is 14"},
        {"-o a.gif --fps 60", "at most 50 frames a second"},
        {"-o a.gif --size 8000x8000", "960 million pixels"},
        {"-o a.png --sheet --size 4000x100", "--size is that of each frame"},
        {"-o a.png --at 0", "EGL"},
    };
    for (int index = 0; index < SCRIM_COUNT(refusals); index++) {
        assert_contains(expect(1, WITHOUT_GL RENDER "%s", refusals[index][0]).errors,
                        refusals[index][1]);
    }
    assert_string_equal(shell("ls -A | grep -e '^a\\.' -e draft").output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_the_same_in_any_range),
        cmocka_unit_test(a_view_changes_the_picture_and_samples_are_checked),
        cmocka_unit_test(the_quality_and_the_rate_decide_a_blurred_frame_and_the_range_does_not),
        cmocka_unit_test(each_kind_of_video_holds_the_frames_in_their_colours),
        cmocka_unit_test(any_name_size_and_rate_make_a_video),
        cmocka_unit_test(a_sheet_runs_from_the_first_frame_to_the_last),
        cmocka_unit_test(a_script_that_fails_midway_leaves_the_old_film),
        cmocka_unit_test(an_interrupt_leaves_the_old_film),
        cmocka_unit_test(an_ffmpeg_that_fails_or_is_missing_leaves_the_old_film),
        cmocka_unit_test(what_cannot_be_written_is_refused_before_drawing),
    };
    return cmocka_run_group_tests(tests, render_whole, NULL);
}
