#include "shell.h"

/// Two parts, of which one is blown about, and a test that gives their stored poses to another.
static void write_scene(void) {
    write_text(
        "scene.lua",
        "local scrim = require('scrim')\n"
        "return function(stage)\n"
        "  local mira = stage:actor('mira', { figure = {} })\n"
        "  mira:wear('scarf', { garment = 'scarf', warm_up = 0 })\n"
        "  mira:wear('chain', { garment = 'necklace', warm_up = 0 })\n"
        "  stage:play(scrim.timeline({ scrim.clip.wind({ speed = 6, turbulence = 0.3 }) }))\n"
        "end\n");
    write_text("flag.lua", "return function(stage)\n"
                           "  stage:node('empty', {})\n"
                           "  stage:cloth('flag', { strands = { { { 0, 0, 0 }, { 1, 0, 0 } } } })\n"
                           "end\n");
}

TEST(an_actors_parts_are_stored_together_and_come_back) {
    write_scene();
    expect(0, WITHOUT_GL "scrim bake scene.lua --pose mira --at 0.2 -o all.pose");
    write_text("back_test.lua",
               "local scrim = require('scrim')\n"
               "scrim.test('back', function()\n"
               "  local played = scrim.open('scene.lua')\n"
               "  played:seek(0.2)\n"
               "  local posed = scrim.open(function(stage)\n"
               "    local ren = stage:actor('ren', { figure = {} })\n"
               "    ren:wear('chain', { garment = 'necklace' })\n"
               "    ren:wear('scarf', { garment = 'scarf' })\n"
               "    stage:play(scrim.timeline({\n"
               "      scrim.clip.cloth_pose({ target = 'ren', file = 'all.pose' }) }))\n"
               "  end)\n"
               "  for _, name in ipairs({ 'scarf', 'chain' }) do\n"
               "    local tip = #played:find('mira/' .. name):strands()[1]\n"
               "    scrim.expect(posed:find('ren/' .. name):point(1, tip))\n"
               "      .near(played:find('mira/' .. name):point(1, tip), 1e-5)\n"
               "  end\n"
               "end)\n");
    expect(0, "scrim test back_test.lua");
}

TEST(the_file_is_the_same_on_any_path_and_number_of_threads) {
    write_scene();
    expect(0, "scrim bake scene.lua --pose mira/scarf --at 0.1 -o a.pose --threads 3");
    expect(0, "SCRIM_ISA=scalar scrim bake scene.lua --pose mira/scarf --at 0.1 -o b.pose");
    expect(0, "cmp a.pose b.pose");
}

TEST(a_bake_that_fails_says_why_and_leaves_the_old_file) {
    const struct {
        int status;
        const char *flags, *reason;
    } CASES[] = {
        {2, "--at 1 -o old.pose", "needs --pose"},
        {2, "--pose flag -o old.pose", "needs --at"},
        {2, "--pose flag --at 1", "needs --output"},
        {2, "--pose flag --at 1,5 -o old.pose", "seconds from 0 to 3600"},
        {2, "--pose flag --at 1 -o flag.lua", "not a script"},
        {1, "--pose flga --at 1 -o old.pose", "did you mean \"flag\""},
        {1, "--pose empty --at 1 -o old.pose", "has no running cloth"},
        {1, "--pose flag --at 1 -o none/new.pose", "cannot write none/new.pose"},
    };
    write_scene();
    write_text("old.pose", "old");
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        assert_contains(
            expect(CASES[index].status, "scrim bake flag.lua %s", CASES[index].flags).errors,
            CASES[index].reason);
    }
    assert_string_equal(expect(0, "cat old.pose; ls -A | sed -n /draft/p").output, "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actors_parts_are_stored_together_and_come_back),
        cmocka_unit_test(the_file_is_the_same_on_any_path_and_number_of_threads),
        cmocka_unit_test(a_bake_that_fails_says_why_and_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
