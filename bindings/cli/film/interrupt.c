#include "interrupt.h"

#include "console.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Litter litter;
static sigset_t watched;

Litter *interrupt_hold(void) {
    pthread_mutex_lock(&lock);
    return &litter;
}

void interrupt_release(void) {
    pthread_mutex_unlock(&lock);
}

static void *await_interrupt(void *unused) {
    int received;
    sigwait(&watched, &received);
    interrupt_hold();
    // The process goes first, or it might make the file again.
    if (litter.process > 0) {
        kill(litter.process, SIGKILL);
        waitpid(litter.process, NULL, 0);
    }
    if (litter.file) {
        unlink(litter.file);
    }
    progress_erase();
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    raise(received);
    return unused;
}

bool interrupt_watch(ScrimError *error) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&watched);
    for (int index = 0; index < SCRIM_COUNT(signals); index++) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction action;
        if (sigaction(signals[index], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&watched, signals[index]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    // A broken pipe then fails its write, where it would have ended the program in mid-file.
    signal(SIGPIPE, SIG_IGN);
    pthread_t watcher;
    int failure = pthread_create(&watcher, NULL, await_interrupt, NULL);
    if (failure) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure));
    }
    pthread_detach(watcher);
    return true;
}
