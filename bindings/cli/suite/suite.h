/// Lua test files: finding them, and reporting what came of them.
#ifndef SCRIM_CLI_SUITE_H
#define SCRIM_CLI_SUITE_H

#include <scrim/host.h>

typedef struct Result {
    const char *file; ///< One of the suite's files.
    const char *name;
    ScrimSource source; ///< Where it is declared, which may be in a file that this one requires.
    double seconds;
    const char *failure; ///< NULL if it passed.
} Result;

typedef struct Suite {
    ScrimArena arena; ///< Owns the text.
    SCRIM_ARRAY(const char *) files;
    SCRIM_ARRAY(const char *) folders; ///< That were searched.
    SCRIM_ARRAY(Result) results;       ///< Those of one file are together.
} Suite;

typedef struct SuiteOptions {
    const char *const *paths;
    int path_count;
    const char *filter, *junit; ///< Each may be NULL.
    bool watches; ///< What tests read with the standard library goes into open file lists too.
    const ScrimCutsceneOptions *cutscene;
} SuiteOptions;

void suite_free(Suite *suite);

/// Lists these files, and each *_test.lua below these folders, in sorted order and once each.
bool suite_discover(Suite *suite, const char *const *paths, int path_count, ScrimError *error);

/// Prints and adds the results of one file. It is false only if the whole run must stop.
bool suite_run_file(Suite *suite, const char *file, const SuiteOptions *options, ScrimError *error);
/// The same for a file whose run came to a bad end.
bool suite_fail_file(Suite *suite, const char *file, const ScrimError *failure, ScrimError *error);

/// Runs the tests, and again those that each save affects, until it is interrupted.
bool suite_watch(const SuiteOptions *options, ScrimError *error);

/// Fails, and says why, if there are no results.
bool suite_check_has_tests(const Suite *suite, const SuiteOptions *options, ScrimError *error);
/// Prints "N passed, N failed", and gives the second.
int suite_print_count(const Suite *suite);
int suite_count_failures(const Result *results, int count);

/// Writes the results atomically, as JUnit XML.
bool suite_write_junit(const Suite *suite, const char *path, ScrimError *error);

#endif
