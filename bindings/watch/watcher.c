// From inotify's events to finished saves.
#include "trail.h"

#include <scrim/base/clock.h>
#include <scrim/watch.h>

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/// Between two looks at a file that cannot be watched.
static const double LOOK_SECONDS = 0.25;

typedef struct Watched {
    ScrimListedFile file; ///< Its digest is kept up only while it cannot be watched.
    Trail trail;
    bool is_astray;    ///< Its trail must be followed again.
    bool was_missing;  ///< When it was last told of.
    bool is_open;      ///< A writer has begun, and has yet to close it.
    double changed_at; ///< The last sign of a change that is yet to be told, or else 0.
} Watched;

typedef SCRIM_ARRAY(Watched) WatchedFiles;

struct ScrimWatcher {
    int inotify;         ///< Or -1, with the reason in `inotify_failure`.
    int inotify_failure; ///< An errno.
    int waking, nudging; ///< Event counters that end a wait, and that make it think again.
    pthread_mutex_t lock;
    WatchedFiles files;
    ScrimArena paths;
    SCRIM_ARRAY(int) watches; ///< All that inotify holds, in order.
    double looked_at;
    bool has_complained;
};

static void free_files(WatchedFiles files) {
    for (int index = 0; index < files.count; index++) {
        scrim_free(files.items[index].trail.steps.items);
    }
    scrim_free(files.items);
}

ScrimWatcher *scrim_watcher_create(ScrimError *error) {
    ScrimWatcher *watcher = scrim_allocate(1, sizeof *watcher);
    if (!watcher) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    pthread_mutex_init(&watcher->lock, NULL);
    watcher->inotify = -1;
    watcher->waking = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    watcher->nudging = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (watcher->waking < 0 || watcher->nudging < 0) {
        scrim_error_set(error, SCRIM_ERROR_LIMIT, "cannot watch files: %s", strerror(errno));
        scrim_watcher_destroy(watcher);
        return NULL;
    }
    watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->inotify_failure = watcher->inotify < 0 ? errno : 0;
    return watcher;
}

void scrim_watcher_destroy(ScrimWatcher *watcher) {
    if (!watcher) {
        return;
    }
    const int descriptors[] = {watcher->inotify, watcher->waking, watcher->nudging};
    for (int index = 0; index < SCRIM_COUNT(descriptors); index++) {
        if (descriptors[index] >= 0) {
            close(descriptors[index]);
        }
    }
    pthread_mutex_destroy(&watcher->lock);
    free_files(watcher->files);
    scrim_arena_free(&watcher->paths);
    scrim_free(watcher->watches.items);
    scrim_free(watcher);
}

static int compare_watches(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/// Watches are scarce, so those that no trail has are given back.
static void prune_watches(ScrimWatcher *watcher) {
    SCRIM_ARRAY(int) needed = {0};
    bool has_room = SCRIM_RESERVE(needed, 1);
    for (int index = 0; index < watcher->files.count; index++) {
        const Trail *trail = &watcher->files.items[index].trail;
        for (int step = 0; has_room && step < trail->steps.count; step++) {
            has_room = SCRIM_PUSH(needed, trail->steps.items[step].watch);
        }
    }
    if (!has_room) {
        scrim_free(needed.items);
        return;
    }
    qsort(needed.items, (size_t)needed.count, sizeof(int), compare_watches);
    for (int index = 0; index < watcher->watches.count; index++) {
        const int *watch = &watcher->watches.items[index];
        if (!bsearch(watch, needed.items, (size_t)needed.count, sizeof(int), compare_watches)) {
            inotify_rm_watch(watcher->inotify, *watch);
        }
    }
    scrim_free(watcher->watches.items);
    memcpy(&watcher->watches, &needed, sizeof needed);
}

static void follow(const ScrimWatcher *watcher, Watched *watched) {
    watched->is_astray = false;
    watched->trail.failure = watcher->inotify_failure;
    if (watcher->inotify >= 0) {
        scrim_trail_follow(&watched->trail, watcher->inotify, watched->file.path);
    }
}

/// Compares its contents with those last seen.
static void look(Watched *watched, double now) {
    uint64_t before = watched->file.digest;
    scrim_file_list_refresh(&(ScrimFileList){.files = {&watched->file, 1, 1}});
    watched->changed_at = watched->file.digest != before ? now : watched->changed_at;
}

static bool complain(ScrimWatcher *watcher, ScrimError *error) {
    for (int index = 0; !watcher->has_complained && index < watcher->files.count; index++) {
        const Watched *watched = &watcher->files.items[index];
        int failure = watched->trail.failure;
        if (failure == ENOSPC || failure == EMFILE) {
            const char *limit = failure == ENOSPC ? "watches" : "instances";
            scrim_error_set(error, SCRIM_ERROR_LIMIT,
                            "cannot watch %s: the system's limit on inotify %s is reached (raise "
                            "fs.inotify.max_user_%s with sysctl)",
                            watched->file.path, limit, limit);
        } else if (failure) {
            scrim_error_set(error, failure == ENOMEM ? SCRIM_ERROR_MEMORY : SCRIM_ERROR_FILE,
                            "cannot watch %s: %s", watched->file.path, strerror(failure));
        }
        if (failure) {
            scrim_error_append(error, "; a save may take %g s to be noticed", LOOK_SECONDS);
            watcher->has_complained = true;
            return false;
        }
    }
    return true;
}

/// Moves a file that is already watched out of the old list, so that none of its events is lost.
static bool take_over(WatchedFiles old, int likely, Watched *watched) {
    for (int tried = 0; tried < old.count; tried++) {
        Watched *same = &old.items[(likely + tried) % old.count];
        const char *path = watched->file.path;
        if (same->file.path && strcmp(same->file.path, path) == 0) {
            *watched = *same;
            *same = (Watched){0};
            watched->file.path = path;
            return true;
        }
    }
    return false;
}

static void replace_files(ScrimWatcher *watcher, WatchedFiles files) {
    for (int index = 0; index < files.count; index++) {
        Watched *watched = &files.items[index];
        if (!take_over(watcher->files, index, watched)) {
            bool was_unread = watched->file.digest == 0;
            follow(watcher, watched);
            watched->was_missing = was_unread && access(watched->file.path, F_OK) != 0;
            look(watched, scrim_clock_seconds());
        }
    }
    free_files(watcher->files);
    watcher->files = files;
    prune_watches(watcher);
}

bool scrim_watcher_set(ScrimWatcher *watcher, const ScrimFileList *list, ScrimError *error) {
    WatchedFiles files = {0};
    ScrimArena paths = {0};
    bool is_well = true;
    for (int index = 0; is_well && index < list->files.count; index++) {
        Watched watched = {.file = list->files.items[index]};
        watched.file.path = scrim_arena_format(&paths, "%s", watched.file.path);
        is_well = (watched.file.path && SCRIM_PUSH(files, watched)) || SCRIM_FAIL_MEMORY(error);
    }
    if (!is_well) {
        free_files(files);
        scrim_arena_free(&paths);
        return false;
    }
    pthread_mutex_lock(&watcher->lock);
    replace_files(watcher, files);
    scrim_arena_free(&watcher->paths);
    watcher->paths = paths;
    is_well = complain(watcher, error);
    pthread_mutex_unlock(&watcher->lock);
    eventfd_write(watcher->nudging, 1);
    return is_well;
}

static bool concerns(const struct inotify_event *event, const Step *step) {
    if (event->wd != step->watch) {
        return false;
    }
    if (event->len == 0) {
        return step->kind == STEP_HARD_LINK || (event->mask & IN_IGNORED);
    }
    if (step->kind == STEP_CONTENTS) {
        return event->name[0] != '.' && (event->mask & (IN_CREATE | IN_DELETE | IN_MOVE));
    }
    return strcmp(event->name, step->name) == 0;
}

static void note_event(Watched *watched, const struct inotify_event *event, double now) {
    bool is_concerned = event->mask & IN_Q_OVERFLOW;
    for (int step = 0; !is_concerned && step < watched->trail.steps.count; step++) {
        is_concerned = concerns(event, &watched->trail.steps.items[step]);
    }
    if (is_concerned) {
        watched->changed_at = now;
        watched->is_astray |= !(event->mask & (IN_MODIFY | IN_CLOSE_WRITE));
        watched->is_open = event->mask & IN_ATTRIB ? watched->is_open : event->mask & IN_MODIFY;
    }
}

static void read_events(ScrimWatcher *watcher, double now) {
    _Alignas(struct inotify_event) char buffer[1 << 16];
    ssize_t size = watcher->inotify < 0 ? 0 : read(watcher->inotify, buffer, sizeof buffer);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(buffer + at);
        for (int index = 0; index < watcher->files.count; index++) {
            note_event(&watcher->files.items[index], event, now);
        }
        at += (ssize_t)(sizeof *event + event->len);
    }
}

/// Gives the time of the next look, if any file needs one.
static double catch_up(ScrimWatcher *watcher, double now) {
    bool is_time = now >= watcher->looked_at + LOOK_SECONDS;
    bool has_followed = false, needs_looks = false;
    watcher->looked_at = is_time ? now : watcher->looked_at;
    read_events(watcher, now);
    for (int index = 0; index < watcher->files.count; index++) {
        Watched *watched = &watcher->files.items[index];
        bool looks = is_time && watched->trail.failure;
        if (watched->is_astray || looks) {
            follow(watcher, watched);
            has_followed = true;
        }
        if (looks) {
            look(watched, now);
        }
        needs_looks |= watched->trail.failure != 0;
    }
    if (has_followed) {
        prune_watches(watcher);
    }
    return needs_looks ? watcher->looked_at + LOOK_SECONDS : INFINITY;
}

/// When the changes so far are to be told, if no more come.
static double find_due_time(ScrimWatcher *watcher) {
    double earliest = INFINITY, latest = 0;
    bool are_whole = true;
    for (int index = 0; index < watcher->files.count; index++) {
        Watched *watched = &watcher->files.items[index];
        struct stat status;
        if (watched->changed_at == 0) {
            continue;
        }
        bool is_missing = stat(watched->file.path, &status) != 0;
        if (is_missing && watched->was_missing) {
            watched->changed_at = 0;
            continue;
        }
        are_whole &=
            !is_missing && (!S_ISREG(status.st_mode) || (status.st_size > 0 && !watched->is_open));
        earliest = fmin(earliest, watched->changed_at);
        latest = fmax(latest, watched->changed_at);
    }
    bool is_quick = are_whole && latest > 0;
    return fmin(earliest + SCRIM_WATCH_GRACE_SECONDS,
                is_quick ? latest + SCRIM_WATCH_QUIET_SECONDS : INFINITY);
}

static void forget_changes(ScrimWatcher *watcher) {
    for (int index = 0; index < watcher->files.count; index++) {
        Watched *watched = &watcher->files.items[index];
        if (watched->changed_at > 0) {
            watched->changed_at = 0;
            watched->was_missing = access(watched->file.path, F_OK) != 0;
        }
    }
}

/// True if it was woken.
static bool sleep_until(const ScrimWatcher *watcher, double time) {
    struct pollfd sources[] = {
        {watcher->waking, POLLIN, 0}, {watcher->nudging, POLLIN, 0}, {watcher->inotify, POLLIN, 0}};
    double milliseconds = fmin(fmax(ceil((time - scrim_clock_seconds()) * 1000), 0), INT_MAX);
    eventfd_t count;
    poll(sources, SCRIM_COUNT(sources), (int)milliseconds);
    eventfd_read(watcher->nudging, &count);
    return eventfd_read(watcher->waking, &count) == 0;
}

bool scrim_watcher_wait(ScrimWatcher *watcher, double seconds, bool *has_changed,
                        ScrimError *error) {
    for (double deadline = scrim_clock_seconds() + seconds;;) {
        pthread_mutex_lock(&watcher->lock);
        double now = scrim_clock_seconds(), next_look = catch_up(watcher, now),
               due = find_due_time(watcher);
        bool is_well = complain(watcher, error);
        *has_changed = is_well && due <= now;
        if (*has_changed) {
            forget_changes(watcher);
        }
        pthread_mutex_unlock(&watcher->lock);
        if (*has_changed || !is_well || now >= deadline ||
            sleep_until(watcher, fmin(deadline, fmin(due, next_look)))) {
            return is_well;
        }
    }
}

void scrim_watcher_wake(ScrimWatcher *watcher) {
    eventfd_write(watcher->waking, 1);
}
