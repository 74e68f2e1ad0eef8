/// One test file, run in a process of its own. So a test that loops for ever can be stopped, and
/// one that exits or crashes takes nothing with it.
#ifndef SCRIM_CLI_TRIAL_H
#define SCRIM_CLI_TRIAL_H

#include "suite.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct Trial {
    const char *file;
    pid_t process;
    FILE *report;
    int ending; ///< As waitpid gives it.
} Trial;

/// The caller must have no other thread. The tests print their results as they go.
bool trial_start(Trial *trial, const char *file, const SuiteOptions *options, ScrimError *error);

/// It does not wait. Once it is true, call trial_finish.
bool trial_has_ended(Trial *trial);

/// Adds the results to `suite`, and the files that were used to `used`. If the tests did not get to
/// their end, that is one failure, and the list is marked as partial.
bool trial_finish(Trial *trial, Suite *suite, ScrimFileList *used, ScrimError *error);

/// In place of trial_finish, for one that has not ended.
void trial_stop(Trial *trial);

#endif
