#include <scrim/base/data.h>
#include <scrim/base/names.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool has_children(const ScrimData *data) {
    return data->type == SCRIM_DATA_TABLE || data->type == SCRIM_DATA_KEYS;
}

const ScrimData *scrim_data_field(const ScrimData *table, const char *name) {
    for (int index = 0; table->type == SCRIM_DATA_TABLE && index < table->field_count; index++) {
        if (strcmp(table->fields[index].name, name) == 0) {
            return &table->fields[index];
        }
    }
    return NULL;
}

bool scrim_data_is_list(const ScrimData *data, int item_count) {
    return data->type == SCRIM_DATA_TABLE && data->field_count == 0 &&
           (item_count < 0 || data->item_count == item_count);
}

static bool copy_text(const char **text, ScrimArena *arena) {
    return !*text || (*text = scrim_arena_copy(arena, *text, strlen(*text) + 1, 1));
}

static bool copy_list(const ScrimData **list, int count, ScrimArena *arena) {
    if (count == 0) {
        *list = NULL;
        return true;
    }
    ScrimData *copies = scrim_arena_copy(arena, *list, (size_t)count, sizeof *copies);
    *list = copies;
    for (int index = 0; copies && index < count; index++) {
        ScrimData *copy = &copies[index];
        if (!copy_text(&copy->name, arena) ||
            (copy->type == SCRIM_DATA_TEXT && !copy_text(&copy->text, arena)) ||
            (has_children(copy) && !(copy_list(&copy->items, copy->item_count, arena) &&
                                     copy_list(&copy->fields, copy->field_count, arena)))) {
            return false;
        }
    }
    return copies != NULL;
}

const ScrimData *scrim_data_copy(const ScrimData *data, ScrimArena *arena) {
    return copy_list(&data, 1, arena) ? data : NULL;
}

/// Writes what fits, and counts all that it was given.
typedef struct Writer {
    char *text;
    size_t capacity, length;
} Writer;

SCRIM_PRINTF(2) static void put(Writer *writer, const char *format, ...) {
    size_t room = writer->length < writer->capacity ? writer->capacity - writer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? writer->text + writer->length : NULL, room, format, arguments);
    va_end(arguments);
    writer->length += length > 0 ? (size_t)length : 0;
}

static void put_quoted(Writer *writer, const char *text) {
    put(writer, "\"");
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        if (*letter < ' ' || *letter == 127) {
            put(writer, "\\%03d", *letter);
        } else {
            put(writer, "%s%c", *letter == '"' || *letter == '\\' ? "\\" : "", *letter);
        }
    }
    put(writer, "\"");
}

static void put_numbers(Writer *writer, const char *before, const double *numbers, int count,
                        const char *after) {
    for (int index = 0; index < count; index++) {
        // The C library would show the sign of a NaN.
        double number = numbers[index];
        put(writer, number != number ? "%snan" : "%s%.14g", index ? ", " : before, number);
    }
    put(writer, "%s", after);
}

static bool is_plain_name(const char *name) {
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    static const char *const reserved[] = {
        "and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
        "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
        "repeat",   "return", "then", "true", "until",  "while", NULL};
    return name[0] > '9' && !name[strspn(name, word)] && scrim_names_find(reserved, name) < 0;
}

static void put_data(Writer *writer, const ScrimData *data);

static void put_table(Writer *writer, const ScrimData *table) {
    int count = table->item_count + table->field_count;
    put(writer, "{");
    for (int index = 0; index < count; index++) {
        put(writer, index > 0 ? ", " : " ");
        if (index < table->item_count) {
            put_data(writer, &table->items[index]);
            continue;
        }
        const ScrimData *field = &table->fields[index - table->item_count];
        if (is_plain_name(field->name)) {
            put(writer, "%s = ", field->name);
        } else {
            put(writer, "[");
            put_quoted(writer, field->name);
            put(writer, "] = ");
        }
        put_data(writer, field);
    }
    put(writer, count > 0 ? " }" : "}");
}

static void put_data(Writer *writer, const ScrimData *data) {
    switch (data->type) {
    case SCRIM_DATA_NIL:
        put(writer, "nil");
        break;
    case SCRIM_DATA_BOOLEAN:
        put(writer, data->numbers[0] != 0 ? "true" : "false");
        break;
    case SCRIM_DATA_NUMBER:
        put_numbers(writer, "", data->numbers, 1, "");
        break;
    case SCRIM_DATA_VECTOR:
        put_numbers(writer, "scrim.vec3(", data->numbers, 3, ")");
        break;
    case SCRIM_DATA_QUAT:
        put_numbers(writer, "scrim.quat(", data->numbers, 4, ")");
        break;
    case SCRIM_DATA_TEXT:
        put_quoted(writer, data->text);
        break;
    case SCRIM_DATA_TABLE:
        put_table(writer, data);
        break;
    case SCRIM_DATA_KEYS:
        put(writer, "scrim.keys(");
        put_table(writer, data);
        put(writer, ")");
        break;
    }
}

const char *scrim_data_format(const ScrimData *data, ScrimArena *arena) {
    Writer counter = {0};
    put_data(&counter, data);
    Writer writer = {SCRIM_NEW(arena, char, counter.length + 1), counter.length + 1, 0};
    if (writer.text) {
        put_data(&writer, data);
    }
    return writer.text;
}

void scrim_data_mismatch(const ScrimData *data, const char *wanted, ScrimError *error) {
    char excerpt[72];
    Writer writer = {excerpt, sizeof excerpt, 0};
    put_data(&writer, data);
    bool is_cut = writer.length >= sizeof excerpt;
    int length = (int)strlen(excerpt);
    // The last letter may have lost some of its UTF-8 bytes, so it goes whole.
    for (bool is_inside = is_cut; is_inside && length > 0;) {
        is_inside = ((unsigned char)excerpt[--length] & 0xC0) == 0x80;
    }
    scrim_error_set(error, SCRIM_ERROR_VALUE, "must be %s, not %.*s%s", wanted, length, excerpt,
                    is_cut ? "..." : "");
}
