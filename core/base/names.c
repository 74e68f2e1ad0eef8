#include <scrim/base/names.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/// How many letters must be added, dropped, changed or swapped with a neighbour (Damerau).
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_COMPARED), columns = (int)strnlen(b, LONGEST_COMPARED);
    int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            int best = row + column;
            if (row > 0 && column > 0) {
                best = smaller(edits[row - 1][column], edits[row][column - 1]) + 1;
                int change = !same_letter(a[row - 1], b[column - 1]);
                best = smaller(best, edits[row - 1][column - 1] + change);
            }
            if (row > 1 && column > 1 && same_letter(a[row - 1], b[column - 2]) &&
                same_letter(a[row - 2], b[column - 1])) {
                best = smaller(best, edits[row - 2][column - 2] + 1);
            }
            edits[row][column] = best;
        }
    }
    return edits[rows][columns];
}

static void add_to_list(ScrimSuggestion *suggestion, const char *name) {
    size_t length = strlen(suggestion->list), room = sizeof suggestion->list - length;
    if (suggestion->unlisted_count > 0 || strlen(name) + sizeof ", " > room) {
        suggestion->unlisted_count++;
        return;
    }
    snprintf(suggestion->list + length, room, "%s%s", length > 0 ? ", " : "", name);
    suggestion->listed_count++;
}

void scrim_suggestion_offer(ScrimSuggestion *suggestion, const char *name) {
    if (!name || !name[0]) {
        return;
    }
    add_to_list(suggestion, name);
    const char *wanted = suggestion->wanted;
    int distance = edit_distance(wanted, name), length = (int)strnlen(wanted, LONGEST_COMPARED);
    bool is_near = distance <= (length + 2) / 3 || (length > 2 && strstr(name, wanted));
    if (is_near && (!suggestion->nearest || distance < suggestion->nearest_distance)) {
        suggestion->nearest = name;
        suggestion->nearest_distance = distance;
    }
}

void scrim_suggestion_explain(const ScrimSuggestion *suggestion, const char *plural,
                              ScrimError *error) {
    if (suggestion->nearest) {
        scrim_error_append(error, "; did you mean \"%s\"?", suggestion->nearest);
    } else {
        scrim_error_append(error, ".");
    }
    if (suggestion->listed_count + suggestion->unlisted_count == 0) {
        scrim_error_append(error, " There are no %s.", plural);
        return;
    }
    scrim_error_append(error, " The %s are: %s", plural, suggestion->list);
    if (suggestion->unlisted_count > 0) {
        scrim_error_append(error, " and %d more", suggestion->unlisted_count);
    }
}

int scrim_names_find(const char *const *names, const char *name) {
    for (int index = 0; names[index]; index++) {
        if (strcmp(names[index], name) == 0) {
            return index;
        }
    }
    return -1;
}
