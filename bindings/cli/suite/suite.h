/// Lua test files: finding them, and reporting what came of them.
#ifndef SCRIM_CLI_SUITE_H
#define SCRIM_CLI_SUITE_H

#include <scrim/base.h>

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
    SCRIM_ARRAY(Result) results; ///< Those of one file are together.
} Suite;

/// Lists these files, and each *_test.lua below these folders, in sorted order and once each.
bool suite_discover(Suite *suite, const char *const *paths, int path_count, ScrimError *error);

int suite_count_failures(const Result *results, int count);

/// Writes the results atomically, as JUnit XML.
bool suite_write_junit(const Suite *suite, const char *path, ScrimError *error);

#endif
