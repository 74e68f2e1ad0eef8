// scrim-describe: writes the definitions or the reference page, or checks that page.
#include "describe.h"

#include <stdlib.h>
#include <string.h>

static bool check(const char *path, const char *text, size_t size, ScrimError *error) {
    ScrimArena arena = {0};
    ScrimBytes old;
    bool is_current =
        scrim_file_read(path, 1 << 24, &arena, &old, error) &&
        ((old.size == size && memcmp(old.data, text, size) == 0) ||
         SCRIM_FAIL(error, SCRIM_ERROR_STATE, "%s does not match the property tables", path));
    if (!is_current) {
        scrim_error_append(error,
                           "\nRefresh it with: cmake --build build --target scrim-reference");
    }
    scrim_arena_free(&arena);
    return is_current;
}

static bool run(const char *verb, const char *path, ScrimError *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return SCRIM_FAIL_MEMORY(error);
    }
    bool is_whole =
        strcmp(verb, "definitions") == 0 ? write_definitions(out) : write_reference(out);
    is_whole = fclose(out) == 0 && is_whole;
    bool is_done = (is_whole || SCRIM_FAIL_MEMORY(error)) &&
                   (strcmp(verb, "check") == 0 ? check(path, text, size, error)
                                               : scrim_file_write(path, text, size, error));
    free(text);
    return is_done;
}

int main(int count, char **arguments) {
    static const char *const verbs[] = {"definitions", "reference", "check", NULL};
    if (count != 3 || scrim_names_find(verbs, arguments[1]) < 0) {
        fputs("usage: scrim-describe definitions|reference|check FILE\n", stderr);
        return 2;
    }
    ScrimError error;
    if (!run(arguments[1], arguments[2], &error)) {
        fprintf(stderr, "scrim-describe: %s\n", error.message);
        return 1;
    }
    return 0;
}
