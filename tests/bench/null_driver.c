#include "null_driver.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

bool runs_on_null_driver(const char *group) {
    if (getenv("GALLIUM_NOOP")) {
        return true;
    }
    char *const arguments[] = {"scrim-bench", (char *)group, NULL};
    pid_t child = 0;
    int status = 0;
    setenv("GALLIUM_NOOP", "1", 1);
    bool has_run = posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ) == 0 &&
                   waitpid(child, &status, 0) == child && status == 0;
    unsetenv("GALLIUM_NOOP");
    if (!has_run) {
        ScrimError error;
        scrim_error_set(&error, SCRIM_ERROR_GRAPHICS, "`%s` failed on the null driver", group);
        give_up(&error);
    }
    return false;
}
