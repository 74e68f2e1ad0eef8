#include "shell.h"

#define PREAMBLE "local scrim = require('scrim')\n"
#define PASSING PREAMBLE "scrim.test('passes', function() end)\n"

/// `settle` waits for the next summary, and prints all since the last. Nothing waits for a time.
static const char HARNESS[] =
    "await() {\n"
    "  tries=0\n"
    "  until eval \"$1\"; do\n"
    "    [ $((tries += 1)) -lt 6000 ] || { echo \"never: $1\"; cat ../log; exit 9; }\n"
    "    sleep 0.01\n"
    "  done\n"
    "}\n"
    "settle() {\n"
    "  seen=$((seen + 1))\n"
    "  await '[ $(grep -c ^Watching ../log) -ge $seen ]'\n"
    "  awk -v seen=$seen '/^Watching/ { n++; next } n == seen - 1 && NF' ../log |\n"
    "    sed 's/ (.* s)$//'\n"
    "  echo --\n"
    "}\n"
    "watch() {\n"
    "  : > ../log\n"
    "  scrim test --watch \"$@\" >> ../log 2>&1 &\n"
    "  process=$!\n"
    "  trap 'kill $process' EXIT\n"
    "}\n"
    "save() { printf '%s\\n' \"$2\" > .draft && mv .draft \"$1\"; }\n"
    "interrupt() { trap - EXIT; kill -INT $process; wait $process; }\n";

static void start_afresh(void) {
    write_text("harness", HARNESS);
    expect(0, "rm -rf work && mkdir -p work/t");
}

/// Ends with Ctrl-C, after which the status must be 0.
static const char *watched(const char *lines) {
    return expect(0, ". ./harness; cd work; %s; interrupt", lines).output;
}

TEST(a_save_reruns_only_the_files_that_used_it) {
    start_afresh();
    write_text("work/t/a_test.lua", PREAMBLE "local n = require('n')\n"
                                             "scrim.test('one', function() assert(n == 1) end)");
    write_text("work/t/n.lua", "return 1");
    write_text("work/t/b_test.lua", PASSING);
    assert_string_equal(
        watched("watch t --junit ../out.xml; settle; save t/n.lua 'return 2'; settle;"
                "echo x > t/.b_test.lua.swp; touch t/n.lua t/other.lua;"
                "echo '-- more' >> t/b_test.lua; settle; grep -c '<testcase' ../out.xml;"
                "save t/n.lua 'return 1'; settle"),
        "t/a_test.lua\n  ok    one\nt/b_test.lua\n  ok    passes\n2 passed, 0 failed\n--\n"
        "Changed: t/n.lua\nt/a_test.lua\n  FAIL  one\n"
        "        t/a_test.lua:3: assertion failed!\nFailing: t/a_test.lua\n1 passed, 1 failed\n--\n"
        "Changed: t/b_test.lua\nt/b_test.lua\n  ok    passes\n"
        "Failing: t/a_test.lua\n1 passed, 1 failed\n--\n2\n"
        "Changed: t/n.lua\nt/a_test.lua\n  ok    one\n2 passed, 0 failed\n--\n");
}

TEST(what_a_cutscene_or_the_standard_library_reads_counts_too) {
    start_afresh();
    write_text("work/t/a_test.lua", PREAMBLE "scrim.test('opens', function()\n"
                                             "  io.open('notes.txt') scrim.open('scene.lua') end)");
    write_text("work/t/scene.lua",
               "return function(stage) stage:prop('p', { model = 'art/m.gltf' }) end");
    write_text("work/m.gltf", "{ \"asset\": { \"version\": \"2.0\" }, \"nodes\": [ {} ] }");
    const char *output =
        watched("watch t; settle; mkdir t/art; mv m.gltf t/art; settle; save notes.txt x; settle;"
                "save t/art/m.gltf '{'; settle");
    assert_contains(output, "0 passed, 1 failed\n--\n"
                            "Changed: t/art/m.gltf\nt/a_test.lua\n  ok    opens\n"
                            "1 passed, 0 failed\n--\n"
                            "Changed: notes.txt\nt/a_test.lua\n  ok    opens\n"
                            "1 passed, 0 failed\n--\n"
                            "Changed: t/art/m.gltf\nt/a_test.lua\n  FAIL  opens\n");
}

TEST(test_files_come_and_go) {
    start_afresh();
    write_text("work/model", PASSING);
    assert_contains(watched("watch t; settle; mkdir -p t/x/y; cp model .d; mv .d t/x/y/b_test.lua;"
                            "settle; cp model .d; mv .d t/a_test.lua; settle; rm -r t/x; settle"),
                    "no file there is named *_test.lua\n0 passed, 0 failed\n--\n"
                    "t/x/y/b_test.lua\n  ok    passes\n1 passed, 0 failed\n--\n"
                    "t/a_test.lua\n  ok    passes\n2 passed, 0 failed\n--\n"
                    "Gone: t/x/y/b_test.lua\n1 passed, 0 failed\n--\n");
}

TEST(it_outlives_files_that_are_garbled_or_exit_or_never_end) {
    start_afresh();
    write_text("work/t/a_test.lua", PREAMBLE "require('n') scrim.test('t', function() end)");
    write_text("work/t/n.lua", "local = 1");
    const char *output = watched(
        "watch t; settle; save t/n.lua 'os.exit(3)'; settle;"
        "save t/n.lua 'print(\"looping\") while true do end'; await 'grep -q looping ../log';"
        "save t/n.lua 'return 1'; settle");
    assert_contains(output, "t/n.lua:1:");
    assert_contains(output, "it exited early, with status 3\nFailing: t/a_test.lua\n");
    assert_contains(output, "looping\nChanged: t/n.lua\nt/a_test.lua\n  ok    t\n1 passed, 0");
}

TEST(an_interrupt_ends_a_test_that_is_running) {
    start_afresh();
    write_text("work/t/a_test.lua", "print(io.open('/proc/self/stat'):read('*n') .. ' loops')\n"
                                    "while true do end");
    watched("watch t; await 'grep -q loops ../log'");
    expect(0, "read number rest < log && test $number -gt 0 && ! test -e /proc/$number");
}

TEST(a_test_that_rewrites_what_it_reads_does_not_run_for_ever) {
    start_afresh();
    write_text("work/count", "0");
    write_text("work/t/a_test.lua", PREAMBLE "scrim.test('counts', function()\n"
                                             "  local count = io.open('count'):read('*n') + 1\n"
                                             "  local file = io.open('count', 'w')\n"
                                             "  file:write(count) file:close() end)");
    write_text("work/t/b_test.lua", PASSING);
    assert_contains(watched("watch t; settle; echo >> t/b_test.lua; settle; cat count"),
                    "--\nChanged: t/b_test.lua\nt/b_test.lua\n  ok    passes\n"
                    "2 passed, 0 failed\n--\n2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_reruns_only_the_files_that_used_it),
        cmocka_unit_test(what_a_cutscene_or_the_standard_library_reads_counts_too),
        cmocka_unit_test(test_files_come_and_go),
        cmocka_unit_test(it_outlives_files_that_are_garbled_or_exit_or_never_end),
        cmocka_unit_test(an_interrupt_ends_a_test_that_is_running),
        cmocka_unit_test(a_test_that_rewrites_what_it_reads_does_not_run_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
