/// Waits for files to be saved, however an editor or an exporter goes about it.
///
/// What is watched is a path, and not the file that it leads to for now. So the file and its
/// folders may be missing, be replaced, or be symbolic links. Other names in those folders, such as
/// an editor's swap files, are passed over.
#ifndef SCRIM_WATCH_H
#define SCRIM_WATCH_H

#include <scrim/base.h>

/// Files that are saved within this of each other are one change.
#define SCRIM_WATCH_QUIET_SECONDS 0.008
/// A file that is missing, empty or still being written is given this long to become whole.
#define SCRIM_WATCH_GRACE_SECONDS 0.5

typedef struct ScrimWatcher ScrimWatcher;

/// It fails only when the process is out of memory or of file descriptors.
ScrimWatcher *scrim_watcher_create(ScrimError *error);
void scrim_watcher_destroy(ScrimWatcher *watcher);

// A failure of the next two, such as at the system's limit on watches, is told once and leaves the
// watcher working: it looks four times a second at the files that it cannot be told about.

/// Replaces the files to watch, and keeps no pointer to the list. One that has been saved since it
/// was listed counts as changed. A folder changes when a name in it comes or goes, unless that name
/// is hidden. Any thread may call this, even during a wait.
bool scrim_watcher_set(ScrimWatcher *watcher, const ScrimFileList *list, ScrimError *error);

/// Returns after a change, after so many seconds, which may be 0 or INFINITY, or on being woken. A
/// save counts even if it left the same contents. One thread at a time may wait.
bool scrim_watcher_wait(ScrimWatcher *watcher, double seconds, bool *has_changed,
                        ScrimError *error);

/// Ends the wait that is under way, or else the next. Any thread or signal handler may call it.
void scrim_watcher_wake(ScrimWatcher *watcher);

#endif
