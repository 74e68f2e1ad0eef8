#include "trail.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/// As many as Linux follows in one path.
enum { MOST_LINKS = 40 };

static const uint32_t NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB;
static const uint32_t WRITE_EVENTS = IN_MODIFY | IN_CLOSE_WRITE;

typedef struct Walk {
    Trail *trail;
    int inotify;
    char reached[PATH_MAX]; ///< With no link in it.
    char ahead[PATH_MAX];
    int link_count;
} Walk;

static void add_step(const Walk *walk, StepKind kind, const char *name) {
    // Folders on the way, such as /tmp, may be busy with writes that are of no interest.
    uint32_t events = kind == STEP_LAST        ? NAME_EVENTS | WRITE_EVENTS
                      : kind == STEP_HARD_LINK ? WRITE_EVENTS
                                               : NAME_EVENTS;
    Step step = {.kind = kind};
    snprintf(step.name, sizeof step.name, "%s", name);
    step.watch =
        inotify_add_watch(walk->inotify, walk->reached, events | IN_MASK_ADD | IN_EXCL_UNLINK);
    if (step.watch >= 0) {
        walk->trail->failure = SCRIM_PUSH(walk->trail->steps, step) ? walk->trail->failure : ENOMEM;
        return;
    }
    // The step before tells of a folder that has just gone. One that may be passed through but not
    // read is someone else's, and will stay.
    bool is_harmless =
        errno == ENOENT || errno == ENOTDIR || (errno == EACCES && kind == STEP_PASSING);
    walk->trail->failure = is_harmless ? walk->trail->failure : errno;
}

/// False if none is left.
static bool take_name(Walk *walk, char name[NAME_MAX + 1]) {
    const char *start = walk->ahead + strspn(walk->ahead, "/");
    size_t length = strcspn(start, "/");
    if (length == 0 || length > NAME_MAX) {
        return false;
    }
    memcpy(name, start, length);
    name[length] = '\0';
    memmove(walk->ahead, start + length, strlen(start + length) + 1);
    return true;
}

static bool join(char *joined, const char *first, const char *between, const char *second) {
    return snprintf(joined, PATH_MAX, "%s%s%s", first, between, second) < PATH_MAX;
}

static bool follow_link(Walk *walk, const char *link) {
    char target[PATH_MAX] = "", ahead[PATH_MAX];
    if (++walk->link_count > MOST_LINKS || readlink(link, target, sizeof target - 1) <= 0 ||
        !join(ahead, target, "", walk->ahead)) {
        return false;
    }
    memcpy(walk->ahead, ahead, sizeof ahead);
    return target[0] != '/' || join(walk->reached, "/", "", "");
}

/// The watch comes before the look, so that no change falls between them.
static bool pass(Walk *walk, const char *name) {
    char next[PATH_MAX];
    struct stat status;
    bool is_last = walk->ahead[strspn(walk->ahead, "/")] == '\0';
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        add_step(walk, is_last ? STEP_LAST : STEP_PASSING, name);
    }
    if (!join(next, walk->reached, "/", name) || lstat(next, &status) != 0) {
        return false;
    }
    if (S_ISLNK(status.st_mode)) {
        return follow_link(walk, next);
    }
    memcpy(walk->reached, next, sizeof next);
    if (is_last && (S_ISDIR(status.st_mode) || status.st_nlink > 1)) {
        add_step(walk, S_ISDIR(status.st_mode) ? STEP_CONTENTS : STEP_HARD_LINK, "");
    }
    return S_ISDIR(status.st_mode);
}

void scrim_trail_follow(Trail *trail, int inotify, const char *path) {
    Walk walk = {trail, inotify, .reached = {path[0] == '/' ? '/' : '.'}};
    char name[NAME_MAX + 1];
    trail->steps.count = 0;
    trail->failure = 0;
    for (bool goes_on = join(walk.ahead, path, "", ""); goes_on && take_name(&walk, name);) {
        goes_on = pass(&walk, name);
    }
}
