#include "shell.h"

#include <string.h>

/// A strand that falls, and a node that stops at this height on the last tick.
static const char *hash_of_scene(double height, const char *flags) {
    expect(0,
           "echo 'local scrim = require(\"scrim\") return function(stage)"
           " local node = stage:node(\"a\", {})"
           " stage:cloth(\"b\", { strands = { { { 0, 0, 0 }, { 0.1, 0, 0 }, { 0.2, 0, 0 } } } })"
           " stage:wait(0.5) node:set({ position = { 0, %g, 0 } }) end' > scene.lua",
           height);
    const char *output = expect(0, WITHOUT_GL "scrim run scene.lua %s", flags).output;
    assert_int_equal(strspn(output, "0123456789abcdef"), 16);
    assert_string_equal(output + 16, "\n");
    return output;
}

TEST(the_hash_is_the_last_ticks_on_any_number_of_threads) {
    const char *hash = hash_of_scene(1, "--threads 1");
    assert_string_equal(hash_of_scene(1, "--threads 3"), hash);
    write_text("hash_test.lua", "local scrim = require('scrim')\n"
                                "scrim.test('hash', function()\n"
                                "  local stage = scrim.open('scene.lua')\n"
                                "  stage:seek(stage:duration())\n"
                                "  print(stage:hash())\n"
                                "end)\n");
    assert_contains(expect(0, "scrim test hash_test.lua").output, hash);
    assert_string_not_equal(hash_of_scene(2, ""), hash);
}

TEST(events_are_printed_once_with_their_times) {
    write_text("events.lua", "local scrim = require('scrim')\n"
                             "return function(stage)\n"
                             "  print('hello')\n"
                             "  stage:play(scrim.timeline({\n"
                             "    scrim.clip.event({ at = 0, name = 'start' }),\n"
                             "    scrim.clip.event({ at = 1.5, name = 'a\\nb', data = 7 }),\n"
                             "  }))\n"
                             "end\n");
    assert_string_equal(expect(0, "scrim run events.lua | sed '$d'").output,
                        "hello\n   0.000  start\n   1.500  a\\x0ab  7\n");
}

TEST(answers_reach_the_script_in_order_and_on_time) {
    write_text("ask.lua", "return function(stage)\n"
                          "  for _ = 1, 4 do\n"
                          "    local answer = stage:choose({ 'a', 'b', 'c' })\n"
                          "    print(answer .. ' at ' .. stage:time())\n"
                          "  end\n"
                          "end\n");
    assert_contains(expect(0, "scrim run ask.lua --choose 3,2@0.5 --choose=3").output,
                    "3 at 0\n2 at 0.5\n3 at 0.5\n1 at 0.5\n");
}

TEST(a_failed_script_names_its_line_and_prints_no_hash) {
    write_text("late.lua", "return function(stage)\n  stage:wait(1)\n  error('oops')\nend\n");
    Outcome outcome = expect(1, "scrim run late.lua");
    assert_contains(outcome.errors, "late.lua:3: oops");
    assert_string_equal(outcome.output, "");
    assert_contains(expect(1, "scrim run absent.lua").errors, "absent.lua");
}

TEST(a_cloth_that_diverges_is_named_in_one_warning) {
    write_text("gale.lua",
               "local scrim = require('scrim')\n"
               "return function(stage)\n"
               "  local strands = { {}, {}, {}, {}, {}, {}, {}, {} }\n"
               "  for at = 0, 63 do strands[at % 8 + 1][math.floor(at / 8) + 1] ="
               " { at % 8 * 0.1, math.floor(at / 8) * -0.1, 0 } end\n"
               "  stage:cloth('flag', { lift = 1000, bend = 1e-3, drag = 1, links = 'ring', "
               "strands = strands })\n"
               "  stage:play(scrim.timeline({\n"
               "    scrim.clip.wind({ speed = 200, turbulence = 10, duration = 9 }) }))\n"
               "end\n");
    assert_contains(expect(0, "scrim run gale.lua").errors,
                    "gale.lua:5: the cloth \"flag\" diverged");
    assert_string_equal(expect(0, "scrim run gale.lua 2>&1 | grep -c diverged").output, "1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_last_ticks_on_any_number_of_threads),
        cmocka_unit_test(events_are_printed_once_with_their_times),
        cmocka_unit_test(answers_reach_the_script_in_order_and_on_time),
        cmocka_unit_test(a_failed_script_names_its_line_and_prints_no_hash),
        cmocka_unit_test(a_cloth_that_diverges_is_named_in_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
