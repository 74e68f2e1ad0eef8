/// The names that the system looks up on its way along a path. A change to any of them may make the
/// path lead elsewhere, so each has an inotify watch on its folder.
#ifndef SCRIM_WATCH_TRAIL_H
#define SCRIM_WATCH_TRAIL_H

#include <scrim/base.h>

#include <limits.h>

typedef enum StepKind {
    STEP_PASSING,   ///< The name of a folder or a link on the way.
    STEP_LAST,      ///< The name of the file itself.
    STEP_CONTENTS,  ///< Any name in the folder at which the path ends.
    STEP_HARD_LINK, ///< The file, which has other names by which it may be written.
} StepKind;

typedef struct Step {
    StepKind kind;
    int watch;
    char name[NAME_MAX + 1];
} Step;

/// A zeroed one is empty; scrim_free its steps when done.
typedef struct Trail {
    SCRIM_ARRAY(Step) steps;
    int failure; ///< The errno of a watch that was refused, or 0.
} Trail;

/// Follows the path afresh, as far as it leads. Watches that it no longer needs are not removed.
void scrim_trail_follow(Trail *trail, int inotify, const char *path);

#endif
