#include "shell.h"

TEST(the_overview_lists_the_verbs) {
    const char *overview = expect(0, "scrim --help").output;
    assert_contains(overview, "  render SCRIPT ");
    assert_contains(overview, "  test PATH... ");
    assert_string_equal(expect(2, "scrim").errors, overview);
    assert_string_equal(expect(0, "scrim --version").output, "scrim " SCRIM_VERSION "\n");
}

TEST(each_verb_explains_its_flags_within_80_columns) {
    const char *const pages[][2] = {{"render", "--frames A:B"},
                                    {"run", "hash"},
                                    {"test", "--junit"},
                                    {"inspect", "--json"},
                                    {"bake", "--pose"}};
    for (int index = 0; index < SCRIM_COUNT(pages); index++) {
        const char *verb = pages[index][0], *page = expect(0, "scrim %s --help", verb).output;
        assert_contains(page, pages[index][1]);
        assert_contains(page, "--threads N");
        assert_string_equal(expect(0, "scrim help %s", verb).output, page);
        assert_string_equal(shell("scrim %s -h | grep '.\\{81\\}'", verb).output, "");
    }
}

// The script is not there, so each of these must be refused before any work is done.
TEST(wrong_usage_has_status_2_and_says_what_is_allowed) {
    const char *const mistakes[][2] = {
        {"rendre a.lua", "did you mean \"render\"?"},
        {"dance", "render, run"},
        {"--verison", "did you mean \"--version\"?"},
        {"run", "run needs a SCRIPT"},
        {"run a.lua b.lua", "takes one SCRIPT"},
        {"run a.lua --thread 2", "did you mean \"--threads\"?"},
        {"run a.lua -threads 2", "did you mean \"--threads\"?"},
        {"run a.lua --json", "run has no flag \"--json\"\n"},
        {"run a.lua --threads", "needs a value"},
        {"run a.lua --threads 257", "1 to 256"},
        {"run a.lua --threads=2x", "\"2x\""},
        {"run a.lua --choose 0", "options from 1"},
        {"run a.lua --choose 1,", "options from 1"},
        {"run a.lua --choose 1@nan", "options from 1"},
        {"test a --filter --junit b", "--filter needs a value"},
        {"inspect a.glb --json=1", "takes no value"},
        {"render a.lua", "needs an output"},
        {"render a.lua -o a.avi", ".mp4, .webm, .gif, .png or .wav"},
        {"render a.lua -o a.png", "holds one picture"},
        {"render a.lua -o %d/a%s.png", "holds one picture"},
        {"render a.lua -o a.mp4 --at 1", "--at writes a single .png"},
        {"render a.lua -o a%d.png --sheet", "--sheet writes a single .png"},
        {"render a.lua -o a.png --at 1 --frames 2", "cannot go with --frames"},
        {"render a.lua -o a.png --at -1", "seconds from 0 to 3600"},
        {"render a.lua -o a.mp4 --size 640", "1920x1080"},
        {"render a.lua -o a.mp4 --size 0x9", "1 to 8192"},
        {"render a.lua -o a.mp4 --size 4294967297x9", "1 to 8192"},
        {"render a.lua -o a.mp4 --fps 0", "0.01 to 1000"},
        {"render a.lua -o a.mp4 --fps 1/0", "0.01 to 1000"},
        {"render a.lua -o a.mp4 --frames 5:4", "a first and a last frame"},
        {"render a.lua -o a.mp4 --frames 0:108001", "from 0 to 108000"},
    };
    for (int index = 0; index < SCRIM_COUNT(mistakes); index++) {
        Outcome outcome = shell("scrim %s", mistakes[index][0]);
        assert_contains(outcome.errors, mistakes[index][1]);
        assert_int_equal(outcome.status, 2);
        assert_string_equal(outcome.output, "");
    }
}

TEST(two_dashes_end_the_flags) {
    assert_contains(expect(1, "scrim inspect -- --json").errors, "cannot read --json");
}

TEST(output_that_is_lost_is_a_failure) {
    assert_contains(expect(1, "scrim --version > /dev/full").errors, "cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overview_lists_the_verbs),
        cmocka_unit_test(each_verb_explains_its_flags_within_80_columns),
        cmocka_unit_test(wrong_usage_has_status_2_and_says_what_is_allowed),
        cmocka_unit_test(two_dashes_end_the_flags),
        cmocka_unit_test(output_that_is_lost_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
