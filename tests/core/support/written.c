#include "written.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHILDREN = 64 };

/// Every block is in one list, so that none looks like a leak.
typedef struct Block {
    struct Block *older;
    max_align_t contents[];
} Block;

static void *keep(const void *bytes, size_t size) {
    static Block *volatile newest;
    Block *block = calloc(1, sizeof *block + size + 1);
    require(block);
    block->older = newest;
    newest = block;
    return memcpy(block->contents, bytes, size);
}

static bool take(const char **cursor, const char *word) {
    *cursor += strspn(*cursor, " ,");
    bool is_next = strncmp(*cursor, word, strlen(word)) == 0;
    *cursor += is_next ? strlen(word) : 0;
    return is_next;
}

static const char *take_until(const char **cursor, const char *ending) {
    const char *start = *cursor, *end = strstr(start, ending);
    require(end);
    *cursor = end + strlen(ending);
    return keep(start, (size_t)(end - start));
}

static ScrimData read_numbers(const char **cursor, ScrimDataType type, int count) {
    ScrimData data = {.type = type};
    for (int index = 0; index < count; index++) {
        char *end;
        take(cursor, "");
        data.numbers[index] = strtod(*cursor, &end);
        require(end != *cursor);
        *cursor = end;
    }
    require(count == 1 || take(cursor, ")"));
    return data;
}

static const char *read_name(const char **cursor) {
    if (take(cursor, "[\"")) {
        return take_until(cursor, "\"] = ");
    }
    size_t length = strspn(*cursor, "abcdefghijklmnopqrstuvwxyz_");
    return strncmp(*cursor + length, " = ", 3) == 0 ? take_until(cursor, " = ") : NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ScrimData *)a)->name, ((const ScrimData *)b)->name);
}

static ScrimData read_data(const char **cursor);

static ScrimData read_table(const char **cursor, ScrimDataType type) {
    ScrimData items[MOST_CHILDREN], fields[MOST_CHILDREN], table = {.type = type};
    table.item_count = table.field_count = 0;
    while (!take(cursor, "}")) {
        require(table.item_count + table.field_count < MOST_CHILDREN);
        const char *name = read_name(cursor);
        ScrimData *child = name ? &fields[table.field_count++] : &items[table.item_count++];
        *child = read_data(cursor);
        child->name = name;
    }
    qsort(fields, (size_t)table.field_count, sizeof *fields, compare_names);
    table.items = keep(items, (size_t)table.item_count * sizeof *items);
    table.fields = keep(fields, (size_t)table.field_count * sizeof *fields);
    require(type == SCRIM_DATA_TABLE || take(cursor, ")"));
    return table;
}

static ScrimData read_data(const char **cursor) {
    if (take(cursor, "nil")) {
        return (ScrimData){.type = SCRIM_DATA_NIL};
    }
    bool is_true = take(cursor, "true");
    if (is_true || take(cursor, "false")) {
        return (ScrimData){.type = SCRIM_DATA_BOOLEAN, .numbers = {is_true}};
    }
    if (take(cursor, "\"")) {
        return (ScrimData){.type = SCRIM_DATA_TEXT, .text = take_until(cursor, "\"")};
    }
    if (take(cursor, "'")) {
        return (ScrimData){.type = SCRIM_DATA_TEXT, .text = take_until(cursor, "'")};
    }
    return take(cursor, "{")              ? read_table(cursor, SCRIM_DATA_TABLE)
           : take(cursor, "scrim.keys({") ? read_table(cursor, SCRIM_DATA_KEYS)
           : take(cursor, "scrim.vec3(")  ? read_numbers(cursor, SCRIM_DATA_VECTOR, 3)
           : take(cursor, "scrim.quat(")  ? read_numbers(cursor, SCRIM_DATA_QUAT, 4)
                                          : read_numbers(cursor, SCRIM_DATA_NUMBER, 1);
}

const ScrimData *written(const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof text);
    const char *cursor = text;
    ScrimData data = read_data(&cursor);
    require(*cursor == 0);
    return keep(&data, sizeof data);
}
