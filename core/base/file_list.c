#include "file_notes.h"

#include <scrim/base/file_list.h>
#include <scrim/base/hash.h>

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/// File times move in steps, of two seconds on FAT. Until that long after a save, the next could
/// leave them as they are.
enum { SETTLING_SECONDS = 3 };

/// A digest is made a block at a time, so that a check needs no memory.
enum { BLOCK_SIZE = 1 << 16 };

/// No reader takes a larger file, so only its size is looked at.
static const off_t LARGEST_DIGESTED = (off_t)1 << 31;

static _Thread_local ScrimFileList *innermost;

void scrim_file_list_free(ScrimFileList *list) {
    scrim_free(list->files.items);
    scrim_arena_free(&list->arena);
    *list = (ScrimFileList){.outer = list->outer, .open_count = list->open_count};
}

void scrim_file_list_begin(ScrimFileList *list) {
    if (list->open_count++ == 0) {
        list->outer = innermost;
        innermost = list;
    }
}

void scrim_file_list_end(ScrimFileList *list) {
    if (--list->open_count == 0) {
        innermost = list->outer;
    }
}

// A program can set the time of modification, but not that of the change of status.
uint64_t scrim_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_ctim.tv_sec > time(NULL) - SETTLING_SECONDS) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                             status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return scrim_hash_bytes(0, facts, sizeof facts) | 1;
}

static uint64_t digest_contents(ScrimBytes contents) {
    uint64_t digest = 0;
    for (size_t done = 0; done < contents.size; done += BLOCK_SIZE) {
        size_t left = contents.size - done;
        digest =
            scrim_hash_bytes(digest, contents.data + done, left < BLOCK_SIZE ? left : BLOCK_SIZE);
    }
    return digest | 1;
}

/// As digest_contents, or 0.
static uint64_t digest_open_file(int file) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    if (status.st_size > LARGEST_DIGESTED) {
        return scrim_hash_integer(0, (uint64_t)status.st_size) | 1;
    }
    uint8_t block[BLOCK_SIZE];
    uint64_t digest = 0;
    ssize_t count;
    while ((count = read(file, block, sizeof block)) > 0) {
        digest = scrim_hash_bytes(digest, block, (size_t)count);
    }
    return count == 0 ? digest | 1 : 0;
}

/// The file as it is now. `known` is how it was, with a stamp of 0 if that is not known.
static ScrimListedFile look_at(ScrimListedFile known) {
    ScrimListedFile now = {known.path, 0, scrim_file_stamp(known.path)};
    if (now.stamp && now.stamp == known.stamp) {
        return known;
    }
    int file = open(known.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        now.digest = digest_open_file(file);
        close(file);
    }
    return now;
}

bool scrim_file_list_changed(ScrimFileList *list) {
    for (int index = 0; index < list->files.count; index++) {
        ScrimListedFile *file = &list->files.items[index], now = look_at(*file);
        if (now.digest != file->digest) {
            return true;
        }
        file->stamp = now.stamp;
    }
    return list->is_partial;
}

void scrim_file_list_refresh(ScrimFileList *list) {
    for (int index = 0; index < list->files.count; index++) {
        list->files.items[index] = look_at(list->files.items[index]);
    }
}

static void add(ScrimFileList *list, ScrimListedFile file) {
    for (int index = 0; index < list->files.count; index++) {
        if (strcmp(list->files.items[index].path, file.path) == 0) {
            return;
        }
    }
    file.path = scrim_arena_format(&list->arena, "%s", file.path);
    list->is_partial |= !file.path || !SCRIM_PUSH(list->files, file);
}

void scrim_file_list_merge(ScrimFileList *list, const ScrimFileList *more) {
    for (int index = 0; index < more->files.count; index++) {
        add(list, more->files.items[index]);
    }
    list->is_partial |= more->is_partial;
}

static void add_to_open_lists(ScrimListedFile file) {
    for (ScrimFileList *list = innermost; list; list = list->outer) {
        add(list, file);
    }
}

void scrim_file_note(const char *path) {
    if (innermost) {
        add_to_open_lists(look_at((ScrimListedFile){.path = path}));
    }
}

void scrim_file_note_contents(const char *path, uint64_t stamp, ScrimBytes contents) {
    if (innermost) {
        add_to_open_lists(
            (ScrimListedFile){path, contents.data ? digest_contents(contents) : 0, stamp});
    }
}

void scrim_file_note_all(const ScrimFileList *list) {
    for (ScrimFileList *open = innermost; open; open = open->outer) {
        scrim_file_list_merge(open, list);
    }
}
