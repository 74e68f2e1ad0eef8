#include "trial.h"

#include "console.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum EntryKind { ENTRY_FILE, ENTRY_PASS, ENTRY_FAILURE, ENTRY_END } EntryKind;

/// A report is a row of these, each followed by its three texts: a path, a name and a failure.
typedef struct Entry {
    uint64_t digest;
    double seconds;
    EntryKind kind;
    int line;
    size_t lengths[3];
} Entry;

/// The child's, where its exit handler can find them.
static FILE *own_report;
static ScrimFileList own_files;

static void write_entry(Entry entry, const char *path, const char *name, const char *failure) {
    const char *texts[] = {path, name, failure};
    for (int index = 0; index < SCRIM_COUNT(texts); index++) {
        entry.lengths[index] = strlen(texts[index]);
    }
    fwrite(&entry, sizeof entry, 1, own_report);
    fprintf(own_report, "%s%s%s", path, name, failure);
}

static void write_files(void) {
    for (int index = 0; index < own_files.files.count; index++) {
        const ScrimListedFile *file = &own_files.files.items[index];
        write_entry((Entry){file->digest, .kind = ENTRY_FILE}, file->path, "", "");
    }
}

static _Noreturn void run_as_child(const Trial *trial, const SuiteOptions *options) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGCHLD, SIG_DFL);
    own_report = trial->report;
    atexit(write_files);
    Suite suite = {0};
    ScrimError error;
    scrim_file_list_begin(&own_files);
    bool has_run = suite_run_file(&suite, trial->file, options, &error);
    write_files();
    for (int index = 0; index < suite.results.count; index++) {
        const Result *result = &suite.results.items[index];
        write_entry((Entry){.seconds = result->seconds,
                            .kind = result->failure ? ENTRY_FAILURE : ENTRY_PASS,
                            .line = result->source.line},
                    result->source.file, result->name, result->failure ? result->failure : "");
    }
    if (has_run) {
        write_entry((Entry){.kind = ENTRY_END}, "", "", "");
    } else {
        console_print_error(&error);
    }
    fflush(NULL);
    _exit(!has_run);
}

bool trial_start(Trial *trial, const char *file, const SuiteOptions *options, ScrimError *error) {
    fflush(NULL);
    *trial = (Trial){file, .report = tmpfile()};
    if (!trial->report || (trial->process = fork()) < 0) {
        scrim_error_set(error, SCRIM_ERROR_LIMIT, "cannot run %s: %s", file, strerror(errno));
        (void)(trial->report && fclose(trial->report));
        return false;
    }
    if (trial->process == 0) {
        run_as_child(trial, options);
    }
    return true;
}

bool trial_has_ended(Trial *trial) {
    return waitpid(trial->process, &trial->ending, WNOHANG) != 0;
}

void trial_stop(Trial *trial) {
    kill(trial->process, SIGKILL);
    waitpid(trial->process, NULL, 0);
    fclose(trial->report);
}

static bool read_entry(FILE *report, ScrimArena *arena, Entry *entry, char *texts[3]) {
    bool is_read = fread(entry, sizeof *entry, 1, report) == 1;
    for (int index = 0; is_read && index < 3; index++) {
        size_t length = entry->lengths[index];
        texts[index] = SCRIM_NEW(arena, char, length + 1);
        is_read = texts[index] && fread(texts[index], 1, length, report) == length;
    }
    return is_read;
}

/// False if it breaks off.
static bool read_report(const Trial *trial, Suite *suite, ScrimFileList *used) {
    Entry entry;
    char *texts[3];
    rewind(trial->report);
    while (read_entry(trial->report, &suite->arena, &entry, texts)) {
        ScrimListedFile file = {texts[0], entry.digest, 0};
        Result result = {trial->file,
                         texts[1],
                         {texts[0], entry.line},
                         entry.seconds,
                         entry.kind == ENTRY_FAILURE ? texts[2] : NULL};
        if (entry.kind == ENTRY_FILE) {
            scrim_file_list_merge(used, &(ScrimFileList){.files = {&file, 1, 1}});
        } else if (entry.kind == ENTRY_END || !SCRIM_PUSH(suite->results, result)) {
            return entry.kind == ENTRY_END;
        }
    }
    return false;
}

bool trial_finish(Trial *trial, Suite *suite, ScrimFileList *used, ScrimError *error) {
    bool is_whole = read_report(trial, suite, used);
    fclose(trial->report);
    if (is_whole) {
        return true;
    }
    ScrimError failure;
    if (WIFSIGNALED(trial->ending)) {
        scrim_error_set(&failure, SCRIM_ERROR_SCRIPT, "it was ended by a signal: %s",
                        strsignal(WTERMSIG(trial->ending)));
    } else {
        scrim_error_set(&failure, SCRIM_ERROR_SCRIPT, "it exited early, with status %d",
                        WEXITSTATUS(trial->ending));
    }
    used->is_partial = true;
    return suite_fail_file(suite, trial->file, &failure, error);
}
