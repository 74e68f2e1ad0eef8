#include "suite.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool search_folder(Suite *suite, const char *folder, ScrimError *error);

static bool search_entry(Suite *suite, const char *folder, const char *name, ScrimError *error) {
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *path = scrim_arena_format(&suite->arena, "%s%s%s", folder, slash, name);
    if (!path) {
        return SCRIM_FAIL_MEMORY(error);
    }
    // A link to a folder is not followed, since it may lead in a circle.
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return search_folder(suite, path, error);
    }
    return fnmatch("*_test.lua", name, 0) != 0 || SCRIM_PUSH(suite->files, path) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool search_folder(Suite *suite, const char *folder, ScrimError *error) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot read %s: %s", folder, strerror(errno));
    }
    bool searched = SCRIM_PUSH(suite->folders, folder) || SCRIM_FAIL_MEMORY(error);
    for (const struct dirent *entry; searched && (entry = readdir(entries));) {
        // Hidden names are those of version control and of editors' spare copies.
        searched = entry->d_name[0] == '.' || search_entry(suite, folder, entry->d_name, error);
    }
    closedir(entries);
    return searched;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_and_drop_repeats(Suite *suite) {
    const char **files = suite->files.items;
    qsort(files, (size_t)suite->files.count, sizeof *files, compare_paths);
    int kept = 1;
    for (int index = 1; index < suite->files.count; index++) {
        if (strcmp(files[index], files[kept - 1]) != 0) {
            files[kept++] = files[index];
        }
    }
    suite->files.count = kept;
}

bool suite_discover(Suite *suite, const char *const *paths, int path_count, ScrimError *error) {
    for (int index = 0; index < path_count; index++) {
        // A path that is missing is listed all the same, and then fails to load.
        struct stat status;
        bool is_folder = stat(paths[index], &status) == 0 && S_ISDIR(status.st_mode);
        bool listed = is_folder
                          ? search_folder(suite, paths[index], error)
                          : SCRIM_PUSH(suite->files, paths[index]) || SCRIM_FAIL_MEMORY(error);
        if (!listed) {
            return false;
        }
    }
    if (suite->files.count > 0) {
        sort_and_drop_repeats(suite);
    }
    return true;
}
