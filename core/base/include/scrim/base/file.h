/// Whole files, and their paths. Errors name the file and the cause.
#ifndef SCRIM_BASE_FILE_H
#define SCRIM_BASE_FILE_H

#include <scrim/base/memory.h>

typedef struct ScrimBytes {
    uint8_t *data;
    size_t size;
} ScrimBytes;

/// Reads a regular file of at most `size_limit` bytes. A zero byte follows the contents.
bool scrim_file_read(const char *path, size_t size_limit, ScrimArena *arena, ScrimBytes *contents,
                     ScrimError *error);

/// Replaces the file atomically: a reader, or a crash, sees the old contents or the new.
bool scrim_file_write(const char *path, const void *bytes, size_t size, ScrimError *error);

/// For a file that another program writes: makes an empty draft beside `path`, and gives the
/// draft's path. Either remove it, or pass it to scrim_file_publish.
char *scrim_file_draft(const char *path, ScrimArena *arena, ScrimError *error);
/// Moves a finished draft over `path`. On failure the draft is removed.
bool scrim_file_publish(const char *draft, const char *path, ScrimError *error);

/// Where `path` leads when it is written inside `file`. An absolute path, or a NULL `file`, leaves
/// it as it is.
char *scrim_path_beside(const char *file, const char *path, ScrimArena *arena);

/// Whether the path ends with this extension (".png"), in any letter case.
bool scrim_path_has_extension(const char *path, const char *extension);

/// A file that scrim_embed in CMake compiled in. A list of them ends with a NULL name.
typedef struct ScrimEmbeddedFile {
    const char *name;
    const char *text;
    size_t size;
} ScrimEmbeddedFile;

const ScrimEmbeddedFile *scrim_embedded_find(const ScrimEmbeddedFile *files, const char *name);

#endif
