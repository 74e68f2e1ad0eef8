/// How file.c tells the open lists of file_list.h what it has read.
#ifndef SCRIM_BASE_FILE_NOTES_H
#define SCRIM_BASE_FILE_NOTES_H

#include <scrim/base/file.h>

/// Take it before reading. It is 0 if the file is missing, or was changed a moment ago.
uint64_t scrim_file_stamp(const char *path);

/// `contents` is zeroed for a file that could not be opened.
void scrim_file_note_contents(const char *path, uint64_t stamp, ScrimBytes contents);

#endif
