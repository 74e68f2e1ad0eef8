#include "shell.h"

#include <stdio.h>

/// A floor, a wall and a crate. Each of the three texts is a line of Lua.
static void write_scene(const char *crate, const char *sun, const char *more) {
    char text[2048];
    snprintf(text, sizeof text,
             "local scrim = require('scrim')\n"
             "return function(stage)\n"
             "  stage:set({ bake = { texel_size = 0.5, probe_spacing = 2, bounces = 2 } })\n"
             "  stage:light('sun', { type = 'sun', direction = { 1, -2, -1 }, %s })\n"
             "  stage:prop('floor', { shape = 'box', size = { 4, 0.2, 4 }, static = true })\n"
             "  stage:prop('wall', { shape = 'box', size = { 4, 4, 0.2 }, static = true })\n"
             "  stage:prop('crate', { shape = 'box', position = { 0, 0.6, 1 }, static = true,"
             " material = { roughness = 0.9 }, %s })\n"
             "  %s\n"
             "end\n",
             sun, crate, more);
    write_text("scene.lua", text);
}

#define BAKE "scrim bake scene.lua --quality draft"

static int bake_once(void **fixture) {
    (void)fixture;
    write_scene("", "", "");
    return shell(WITHOUT_GL BAKE " --threads 1 2>progress && cp scene.bake good.bake").status;
}

static int restore(void **fixture) {
    (void)fixture;
    write_scene("", "", "");
    return shell("cp good.bake scene.bake").status;
}

static void assert_untouched(void) {
    expect(0, "cmp scene.bake good.bake");
    assert_string_equal(expect(0, "ls -A | sed -n /draft/p").output, "");
}

TEST(it_shows_progress_and_gives_the_same_bytes_on_any_threads) {
    assert_contains(expect(0, "head -n 1 progress").output, "%  step 1 of 11, lightmap");
    assert_contains(expect(0, "cat progress").output, "%  step 10 of 11, reflections");
    // One line for each step, in order. A very slow step may repeat its own.
    assert_string_equal(expect(0, "awk '{ print $3 }' progress | uniq | xargs").output,
                        "1 2 3 4 5 6 7 8 9 10 11\n");
    expect(0, "test $(grep -cv 'left in it' progress) -eq 11");
    assert_contains(expect(0, "rm scene.bake; SCRIM_ISA=scalar " BAKE " --threads 3").output,
                    "baked scene.bake");
    assert_untouched();
}

TEST(a_stale_bake_is_reported_with_its_cause) {
    const struct {
        const char *crate, *sun, *more, *report;
    } CASES[] = {
        {"scale = 1.1", "", "", "static props have changed (not used: lightmaps"},
        {"material = { color = '#ff0000' }", "", "", "materials have changed (kept as baked"},
        {"", "intensity = 1", "", "(relit, but in their old pattern: lightmaps)"},
        {"", "intensity = 1", "stage:set({ bake = { probes = 'none' } })",
         "the environment have changed (kept as baked: lightmaps, reflections)"},
        {"", "", "stage:light('lamp', {})",
         "(kept as baked: lightmaps, light probes, reflections)"},
        {"", "", "stage:set({ bake = { texel_size = 1 } })", "settings have changed"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        write_scene(CASES[index].crate, CASES[index].sun, CASES[index].more);
        const char *errors = expect(0, "scrim run scene.lua").errors;
        assert_contains(errors, "warning: scene.bake is stale");
        assert_contains(errors, CASES[index].report);
    }
}

TEST(what_a_bake_does_not_depend_on_leaves_it_fresh) {
    write_scene(
        "material = { roughness = 0.1 }", "",
        "stage:actor('mira', { figure = {} }) stage:light('torch', { parent = 'mira/head' }) "
        "stage:prop('ball', { shape = 'sphere' }) "
        "stage:play(scrim.timeline({ scrim.clip.shot({ position = { 1, 2, 3 } }), "
        "scrim.clip.lighting({ preset = 'candle' }), "
        "scrim.clip.set({ at = 0.1, target = 'sun', intensity = 9 }) }))");
    assert_string_equal(expect(0, "scrim run scene.lua").errors, "");
    write_scene("", "intensity = 1", "stage:set({ bake = { lightmaps = 'none' } })");
    assert_string_equal(expect(0, "scrim run scene.lua").errors, "");
}

TEST(what_is_turned_off_leaves_it_fresh) {
    const char *const LINES[] = {"stage:set({ bake = { probes = 'none' } })",
                                 "stage:set({ bake = { reflections = false } })",
                                 "stage:light('lamp', { baked = false })",
                                 "stage:set({ bake = false }) stage:light('lamp', {})"};
    for (int index = 0; index < SCRIM_COUNT(LINES); index++) {
        write_scene("", "", LINES[index]);
        assert_string_equal(expect(0, "scrim run scene.lua").errors, "");
    }
}

TEST(a_baked_lamp_that_changes_much_is_warned_of_once) {
    const struct {
        const char *lamp, *change, *report;
    } CASES[] = {
        {"", "intensity = 0", "the lamp \"bulb\" has gone out"},
        {"", "visible = false", "`baked = false`"},
        {"", "position = { 3, 1, 1 }", "the lamp \"bulb\" has moved"},
        {"", "intensity = 4", NULL},
        {"baked = false", "intensity = 0", NULL},
    };
    write_text("lamp_test.lua", "local scrim = require('scrim')\n"
                                "scrim.test('lamp', function()\n"
                                "  local stage = scrim.open('scene.lua')\n"
                                "  stage:bake({ quality = 'draft' })\n"
                                "  for second = 2, 3 do\n"
                                "    stage:seek(second)\n"
                                "    stage:render({ width = 8, height = 8, quality = 'draft' })\n"
                                "  end\n"
                                "end)\n");
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        char more[512];
        snprintf(more, sizeof more,
                 "stage:set({ bake = { probes = 'none', reflections = false } }) "
                 "stage:light('bulb', { position = { 0, 1, 2 }, intensity = 8, %s }) "
                 "stage:wait(1) stage:find('bulb'):set({ %s }) stage:wait(3)",
                 CASES[index].lamp, CASES[index].change);
        write_scene("", "", more);
        expect(0, "rm -f scene.bake; scrim test lamp_test.lua >said 2>&1");
        assert_string_equal(expect(0, "sed -n /bulb/p said | wc -l").output,
                            CASES[index].report ? "1\n" : "0\n");
        if (CASES[index].report) {
            assert_contains(expect(0, "cat said").output, CASES[index].report);
        }
    }
}

TEST(an_interrupted_bake_leaves_the_old_file_whole) {
    write_scene("scale = 2", "", "");
    const char *const signals[] = {"TERM", "KILL"};
    for (int index = 0; index < SCRIM_COUNT(signals); index++) {
        expect(index ? 137 : 143,
               "rm -f said; scrim bake scene.lua --quality final --threads 1 2>said & "
               "while [ ! -s said ]; do sleep 0.02; done; kill -%s $!; wait $!",
               signals[index]);
        assert_untouched();
    }
    // As on a full disk, the write fails part of the way through.
    assert_contains(expect(1, "ulimit -f 8; " BAKE).errors, "cannot write scene.bake");
    assert_untouched();
}

TEST(a_damaged_file_is_an_error_and_can_be_baked_over) {
    const struct {
        const char *damage, *report;
    } CASES[] = {
        {": > scene.bake", "scene.bake: it is cut short, at 0 bytes"},
        {"head -c 1000 good.bake > scene.bake", "it is cut short, at 1000 of"},
        {"cp scene.lua scene.bake", "it is not a bake"},
        {"printf abcd | dd of=scene.bake bs=1 seek=500 conv=notrunc", "it is damaged"},
        {"printf '\\002' | dd of=scene.bake bs=1 seek=8 conv=notrunc", "version 2, from a newer"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        expect(0, "cp good.bake scene.bake; %s", CASES[index].damage);
        assert_contains(expect(1, "scrim run scene.lua").errors, CASES[index].report);
    }
    expect(0, BAKE);
    assert_untouched();
}

TEST(wrong_requests_say_why) {
    const struct {
        const char *line, *report;
    } CASES[] = {
        {"stage:set({ bake = false })", "the script has set bake = false"},
        {"stage:set({ bake = 'none/a.bake' })", "cannot write none/a.bake"},
        {"stage:set({ bake = 'scene.lua' })", "scene.lua:8: bake.file must end with .bake"},
        {"stage:set({ bake = { lightmap = 'full' } })", "did you mean \"lightmaps\""},
        {"stage:set({ bake = { reflections = { { position = { 0, 1, 0 } } } } })",
         "scene.lua:8: bake.reflections[1]"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        write_scene("", "", CASES[index].line);
        assert_contains(expect(1, BAKE).errors, CASES[index].report);
    }
    write_text("empty.lua", "return function(stage) end");
    assert_contains(expect(1, "scrim bake empty.lua").errors, "no prop has static = true");
    assert_contains(expect(2, "scrim bake scene.lua --quality best").errors, "no quality");
    assert_contains(expect(2, "scrim bake scene.lua -o other.bake").errors, "bake.file");
    assert_untouched();
}

TEST(a_reload_takes_up_a_new_bake) {
    write_text("reload_test.lua",
               "local scrim = require('scrim')\n"
               "scrim.test('reload', function()\n"
               "  local watching = scrim.open('scene.lua')\n"
               "  scrim.expect(watching:bake_status()).equal('none')\n"
               "  scrim.open('scene.lua'):bake({ quality = 'draft', save = true })\n"
               "  assert(watching:reload())\n"
               "  scrim.expect(watching:bake_status()).equal('fresh')\n"
               "end)\n");
    expect(0, "rm scene.bake; scrim test reload_test.lua");
    assert_untouched();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_shows_progress_and_gives_the_same_bytes_on_any_threads, restore),
        cmocka_unit_test_setup(a_stale_bake_is_reported_with_its_cause, restore),
        cmocka_unit_test_setup(what_a_bake_does_not_depend_on_leaves_it_fresh, restore),
        cmocka_unit_test_setup(what_is_turned_off_leaves_it_fresh, restore),
        cmocka_unit_test_setup(a_baked_lamp_that_changes_much_is_warned_of_once, restore),
        cmocka_unit_test_setup(an_interrupted_bake_leaves_the_old_file_whole, restore),
        cmocka_unit_test_setup(a_damaged_file_is_an_error_and_can_be_baked_over, restore),
        cmocka_unit_test_setup(wrong_requests_say_why, restore),
        cmocka_unit_test_setup(a_reload_takes_up_a_new_bake, restore),
    };
    return cmocka_run_group_tests(tests, bake_once, NULL);
}
