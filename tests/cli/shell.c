#include "shell.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static ScrimArena texts;

static ScrimBytes read_stream(const char *name) {
    ScrimBytes contents;
    ScrimError error;
    require(scrim_file_read(scratch_path(name), SIZE_MAX, &texts, &contents, &error));
    return contents;
}

static _Noreturn void become_shell(const char *line, const char *folder) {
    signal(SIGINT, SIG_DFL); // A test run in the background inherits it as ignored.
    setenv("PATH", scrim_arena_format(&texts, "%s:%s", SCRIM_FOLDER, getenv("PATH")), 1);
    // A sanitizer's own status is 1, which would pass for a script's failure.
    setenv("ASAN_OPTIONS", "exitcode=70", 0);
    setenv("UBSAN_OPTIONS", "exitcode=70:print_stacktrace=1", 1);
    if (chdir(folder) == 0 && freopen("/dev/null", "r", stdin) && freopen(".output", "w", stdout) &&
        freopen(".errors", "w", stderr)) {
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    }
    _exit(127);
}

Outcome shell(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const char *folder = scratch_path(".");
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        become_shell(line, folder);
    }
    int ending;
    require(process > 0 && waitpid(process, &ending, 0) == process);
    ScrimBytes output = read_stream(".output");
    return (Outcome){WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending),
                     (const char *)output.data, (const char *)read_stream(".errors").data,
                     output.size};
}

Outcome check_status(Outcome outcome, int status, const char *file, int line) {
    if (outcome.status != status) {
        fprintf(stderr, "%s%s", outcome.output, outcome.errors);
        print_error("the status is %d, not %d\n", outcome.status, status);
        _fail(file, line);
    }
    return outcome;
}

void write_text(const char *name, const char *text) {
    scratch_file(name, text, strlen(text));
}
