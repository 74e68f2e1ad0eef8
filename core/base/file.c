#include "file_notes.h"

#include <scrim/base/file_list.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to(const char *verb, const char *path, ScrimError *error) {
    return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot %s %s: %s", verb, path, strerror(errno));
}

static bool read_contents(int file, const char *path, size_t size_limit, ScrimArena *arena,
                          ScrimBytes *contents, ScrimError *error) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_to("read", path, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot read %s: it is %s", path,
                          S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    }
    size_t size = (size_t)status.st_size;
    if (size > size_limit) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%s has %zu bytes; the limit is %zu", path,
                          size, size_limit);
    }
    *contents = (ScrimBytes){scrim_arena_allocate(arena, size + 1, 1), 0};
    if (!contents->data) {
        return SCRIM_FAIL_MEMORY(error);
    }
    ssize_t count;
    while ((count = read(file, contents->data + contents->size, size - contents->size)) > 0) {
        contents->size += (size_t)count;
    }
    return count == 0 || fail_to("read", path, error);
}

bool scrim_file_read(const char *path, size_t size_limit, ScrimArena *arena, ScrimBytes *contents,
                     ScrimError *error) {
    uint64_t stamp = scrim_file_stamp(path);
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        fail_to("read", path, error);
        scrim_file_note_contents(path, 0, (ScrimBytes){0});
        return false;
    }
    bool succeeded = read_contents(file, path, size_limit, arena, contents, error);
    close(file);
    if (succeeded) {
        scrim_file_note_contents(path, stamp, *contents);
    } else {
        scrim_file_note(path);
    }
    return succeeded;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

char *scrim_file_draft(const char *path, ScrimArena *arena, ScrimError *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        scrim_error_set(error, SCRIM_ERROR_FILE, "cannot write %s: it is not a regular file", path);
        return NULL;
    }
    // A name may be taken: containers that share a folder often have the same process id.
    do {
        char *draft =
            scrim_arena_format(arena, "%.*s.scrim-draft-%ld-%llu", folder_length(path), path,
                               (long)getpid(), (unsigned long long)scrim_unique_id());
        if (!draft) {
            (void)SCRIM_FAIL_MEMORY(error);
            return NULL;
        }
        int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            return draft;
        }
    } while (errno == EEXIST);
    fail_to("write", path, error);
    return NULL;
}

bool scrim_file_publish(const char *draft, const char *path, ScrimError *error) {
    int file = open(draft, O_RDONLY | O_CLOEXEC);
    struct stat old;
    if (file >= 0 && stat(path, &old) == 0) {
        fchmod(file, old.st_mode & 0777); // Some file systems have no permissions to keep.
    }
    // Flushed first, or a power cut could leave the new name on an empty file.
    bool published = file >= 0 && fsync(file) == 0 && rename(draft, path) == 0;
    if (!published) {
        fail_to("write", path, error);
        remove(draft);
    }
    if (file >= 0) {
        close(file);
    }
    return published;
}

static bool fill_draft(const char *draft, const char *path, const void *bytes, size_t size,
                       ScrimError *error) {
    FILE *file = fopen(draft, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) == 0 && written) {
        return true;
    }
    fail_to("write", path, error);
    remove(draft);
    return false;
}

bool scrim_file_write(const char *path, const void *bytes, size_t size, ScrimError *error) {
    ScrimArena arena = {0};
    const char *draft = scrim_file_draft(path, &arena, error);
    bool written = draft && fill_draft(draft, path, bytes, size, error) &&
                   scrim_file_publish(draft, path, error);
    scrim_arena_free(&arena);
    return written;
}

char *scrim_path_beside(const char *file, const char *path, ScrimArena *arena) {
    if (!file || path[0] == '/') {
        return scrim_arena_format(arena, "%s", path);
    }
    return scrim_arena_format(arena, "%.*s%s", folder_length(file), file, path);
}

bool scrim_path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), extension_length = strlen(extension);
    return length >= extension_length &&
           strcasecmp(path + length - extension_length, extension) == 0;
}

const ScrimEmbeddedFile *scrim_embedded_find(const ScrimEmbeddedFile *files, const char *name) {
    for (; files->name; files++) {
        if (strcmp(files->name, name) == 0) {
            return files;
        }
    }
    return NULL;
}
