#include "command.h"
#include "console.h"
#include "suite/suite.h"

enum { FILTER, JUNIT, WATCH };

static const Flag FLAGS[] = {
    [FILTER] = {"--filter", NULL, "TEXT", "run only the tests with this text in their names"},
    [JUNIT] = {"--junit", NULL, "FILE", "also write the results as JUnit XML"},
    [WATCH] = {"--watch", NULL, NULL, "then rerun the files that each save affects, until Ctrl-C"},
    {0},
};

static bool run_suite(Suite *suite, const SuiteOptions *options, ScrimError *error) {
    if (!suite_discover(suite, options->paths, options->path_count, error)) {
        return false;
    }
    for (int index = 0; index < suite->files.count; index++) {
        if (!suite_run_file(suite, suite->files.items[index], options, error)) {
            return false;
        }
    }
    return (!options->junit || suite_write_junit(suite, options->junit, error)) &&
           suite_check_has_tests(suite, options, error);
}

static Status test(const Arguments *arguments, ScrimError *error) {
    SuiteOptions options = {.paths = arguments->operands.items,
                            .path_count = arguments->operands.count,
                            .filter = arguments->values[FILTER],
                            .junit = arguments->values[JUNIT],
                            .watches = arguments->values[WATCH] != NULL,
                            .cutscene = &arguments->cutscene};
    if (options.watches) {
        return suite_watch(&options, error) ? STATUS_SUCCESS : STATUS_FAILURE;
    }
    Suite suite = {0};
    bool completed = run_suite(&suite, &options, error);
    if (!completed) {
        // Printed here, so that the count is always the last line.
        console_print_error(error);
        *error = (ScrimError){0};
    }
    int failures = suite_print_count(&suite);
    suite_free(&suite);
    return completed && failures == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb TEST_VERB = {
    .name = "test",
    .operand = "PATH",
    .takes_many = true,
    .summary = "run Lua tests",
    .details = "Runs the tests in these files, and in each *_test.lua below these folders.\n"
               "Each file has a Lua state of its own, with the whole standard library.\n"
               "--choose and --threads set the defaults of scrim.open.",
    .flags = FLAGS,
    .run = test,
};
