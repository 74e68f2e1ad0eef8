#include "shell.h"

#define PREAMBLE "local scrim = require('scrim')\n"

static void write_mixed_tests(void) {
    write_text("mixed.lua", PREAMBLE "scrim.test('one falls', function() error('a\\nb') end)\n"
                                     "scrim.test('one stands', function() end)\n"
                                     "scrim.test('two stand', function() end)\n");
}

TEST(a_failure_is_shown_and_the_rest_still_run) {
    write_mixed_tests();
    assert_string_equal(shell("scrim test mixed.lua | sed 's/ (.* s)$//'").output,
                        "mixed.lua\n"
                        "  FAIL  one falls\n"
                        "        mixed.lua:2: a\n"
                        "        b\n"
                        "  ok    one stands\n"
                        "  ok    two stand\n"
                        "2 passed, 1 failed\n");
    expect(1, "scrim test mixed.lua");
}

TEST(a_filter_is_plain_text_in_the_name) {
    write_mixed_tests();
    assert_contains(expect(0, "scrim test mixed.lua --filter stand").output, "2 passed, 0 failed");
    assert_contains(expect(1, "scrim test mixed.lua --filter 'o.e'").errors, "no tests have");
}

TEST(folders_are_searched_in_order_with_a_fresh_state_for_each_file) {
    write_text("model", PREAMBLE "assert(not SEEN); SEEN = true; scrim.test('t', function() end)");
    expect(0,
           "mkdir -p 'a é/m' 'a é/.git' && cd 'a é' && ln -s . loop && for name in z_test m/a_test "
           "b_test helper .git/c_test; do cp ../model $name.lua; done");
    assert_string_equal(expect(0, "scrim test 'a é/z_test.lua' 'a é/' | grep -v '^  ok'").output,
                        "a é/b_test.lua\na é/m/a_test.lua\na é/z_test.lua\n3 passed, 0 failed\n");
}

TEST(a_file_that_does_not_load_is_a_failure) {
    write_mixed_tests();
    write_text("broken.lua", PREAMBLE "scrim.test('never', function() end)\nerror('early')\n");
    write_text("garbled.lua", "local = 1\n");
    const char *output =
        expect(1, "scrim test broken.lua garbled.lua absent.lua mixed.lua --filter two").output;
    assert_contains(output, "broken.lua:3: early");
    assert_contains(output, "garbled.lua:1:");
    assert_contains(output, "absent.lua: No such file");
    assert_contains(output, "\n1 passed, 3 failed\n");
}

TEST(finding_no_test_is_a_failure) {
    assert_string_equal(expect(1, "mkdir empty && scrim test empty 2>&1").output,
                        "scrim: no tests: no file there is named *_test.lua\n0 passed, 0 failed\n");
    assert_contains(expect(1, ": > blank.lua && scrim test blank.lua").errors, "scrim.test(");
}

TEST(garbage_is_collected_between_tests) {
    write_text("garbage.lua", PREAMBLE "local weak = setmetatable({}, { __mode = 'v' })\n"
                                       "scrim.test('make', function() weak[1] = {} end)\n"
                                       "scrim.test('look', function() assert(not weak[1]) end)\n");
    expect(0, "scrim test garbage.lua");
}

TEST(the_junit_report_is_well_formed_for_any_text) {
    write_mixed_tests();
    write_text("odd.lua",
               PREAMBLE "scrim.test('<é> & \"]]>\\1\\255\\239\\191\\191\\237\\160\\128\\195', "
                        "function() error('</failure>\\27') end)\n");
    expect(1, "scrim test mixed.lua odd.lua --junit report.xml");
    const char *const queries[][2] = {
        {"concat(/*/@tests, /*/@failures, count(//testsuite), count(//failure))", "4222\n"},
        {"concat(//testsuite[1]/@tests, //testcase[@name='two stand']/@line)", "34\n"},
        {"string(//failure/@message)", "mixed.lua:2: a\nb\n"},
        {"string(//testsuite[2]/*/@name)",
         "<é> & \"]]>\\x01\\xff\\xef\\xbf\\xbf\\xed\\xa0\\x80\\xc3\n"},
        {"string(//testsuite[2]//failure)", "odd.lua:2: </failure>\\x1b\n"},
    };
    for (int index = 0; index < SCRIM_COUNT(queries); index++) {
        Outcome answer = expect(0, "xmllint --xpath \"%s\" report.xml", queries[index][0]);
        assert_string_equal(answer.output, queries[index][1]);
    }
    assert_contains(expect(1, "scrim test mixed.lua --filter two --junit absent/r.xml").errors,
                    "cannot write absent/r.xml");
}

TEST(choices_are_the_default_of_open) {
    write_text("ask.lua", PREAMBLE "scrim.test('ask', function() scrim.open(function(stage)\n"
                                   "  assert(stage:choose({ 'a', 'b' }) == 2)\n"
                                   "end) end)\n");
    expect(0, "scrim test ask.lua --choose 2 --threads 2");
    expect(1, "scrim test ask.lua");
}

TEST(only_a_picture_needs_graphics) {
    write_text("look.lua", PREAMBLE
               "local function open() return scrim.open(function() end) end\n"
               "scrim.test('step', function() open():step(5) end)\n"
               "scrim.test('draw', function() open():render({ width = 8, height = 8 }) end)\n");
    const char *output = expect(1, WITHOUT_GL "scrim test look.lua").output;
    assert_contains(output, "ok    step");
    assert_contains(output, "FAIL  draw");
    assert_contains(output, "EGL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_is_shown_and_the_rest_still_run),
        cmocka_unit_test(a_filter_is_plain_text_in_the_name),
        cmocka_unit_test(folders_are_searched_in_order_with_a_fresh_state_for_each_file),
        cmocka_unit_test(a_file_that_does_not_load_is_a_failure),
        cmocka_unit_test(finding_no_test_is_a_failure),
        cmocka_unit_test(garbage_is_collected_between_tests),
        cmocka_unit_test(the_junit_report_is_well_formed_for_any_text),
        cmocka_unit_test(choices_are_the_default_of_open),
        cmocka_unit_test(only_a_picture_needs_graphics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
