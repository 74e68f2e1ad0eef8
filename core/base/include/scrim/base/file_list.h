/// Which files some work has read or looked for, and whether they have changed since.
#ifndef SCRIM_BASE_FILE_LIST_H
#define SCRIM_BASE_FILE_LIST_H

#include <scrim/base/memory.h>

typedef struct ScrimListedFile {
    const char *path; ///< As it was asked for: it may be relative, or hold "..".
    uint64_t digest;  ///< Of its contents, or 0 if it was missing or could not be read.
    uint64_t stamp;   ///< Of its size and times, or 0 while those could hide another save.
} ScrimListedFile;

/// Each path is in it once, in the order of first use. A zeroed one is empty.
typedef struct ScrimFileList {
    SCRIM_ARRAY(ScrimListedFile) files;
    bool is_partial; ///< Memory ran out, so some are not listed.
    ScrimArena arena;
    struct ScrimFileList *outer;
    int open_count;
} ScrimFileList;

/// Leaves it empty, and still open if it was.
void scrim_file_list_free(ScrimFileList *list);

/// Between these two, every file that this thread uses or fails to find through Scrim is added to
/// the list. They nest, and a file is added to all the lists that are open.
void scrim_file_list_begin(ScrimFileList *list);
void scrim_file_list_end(ScrimFileList *list);

/// Whether any file has come, gone or got other contents since it was listed. A file is read again
/// unless its size and times prove that it is the same.
bool scrim_file_list_changed(ScrimFileList *list);
/// Takes the files as they are now for the ones that were listed.
void scrim_file_list_refresh(ScrimFileList *list);
/// Adds the files that the list lacks.
void scrim_file_list_merge(ScrimFileList *list, const ScrimFileList *more);

// For code that uses a file without scrim_file_read. Each adds to this thread's open lists.

/// Call it before reading the file, so that a save in between shows as a change.
void scrim_file_note(const char *path);
/// For files that were read earlier, and are now used again.
void scrim_file_note_all(const ScrimFileList *list);

#endif
