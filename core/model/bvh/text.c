// From a file's bytes to its words and numbers.
#include "reader.h"

#include <scrim/base/utf8.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool bvh_open(BvhReader *reader) {
    const char *text =
        scrim_text_read(reader->model->path, BVH_MAX_FILE_SIZE, &reader->scratch, reader->error);
    if (!text) {
        return false;
    }
    reader->next = text;
    const char *fault = scrim_utf8_fault(text, strlen(text));
    for (; fault && text < fault; text++) {
        reader->line += *text == '\n';
    }
    return !fault || BVH_FAIL(reader, "this line is not UTF-8; save the file as UTF-8");
}

void bvh_set_error(BvhReader *reader, ScrimErrorCode code, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    scrim_error_set(reader->error, code, "%s:%d: %s", reader->model->path, reader->line, cause);
}

void bvh_refuse(BvhReader *reader, ScrimWord word, const char *wanted) {
    if (word.length == 0) {
        (void)BVH_FAIL(reader, "the file ends where it should have %s", wanted);
    } else {
        (void)BVH_FAIL(reader, "there is \"%.*s\" in place of %s", scrim_word_quoted(word),
                       word.text, wanted);
    }
}

bool bvh_ends_line(BvhReader *reader) {
    reader->next += strspn(reader->next, SCRIM_TEXT_BLANKS);
    return *reader->next == '\n' || *reader->next == '\0';
}

bool bvh_skip_space(BvhReader *reader) {
    while (bvh_ends_line(reader) && *reader->next) {
        reader->next++;
        reader->line += *reader->next != '\0';
    }
    return *reader->next != '\0';
}

ScrimWord bvh_take_word(BvhReader *reader) {
    bool has_more = bvh_skip_space(reader);
    int length = (int)strcspn(reader->next, SCRIM_TEXT_BLANKS "\n{}:");
    ScrimWord word = {reader->next, length > 0 ? length : has_more};
    reader->next += word.length;
    return word;
}

ScrimWord bvh_take_name(BvhReader *reader) {
    bvh_ends_line(reader);
    ScrimWord name = {reader->next, (int)strcspn(reader->next, "\n{")};
    reader->next += name.length;
    while (name.length > 0 && strchr(SCRIM_TEXT_BLANKS, name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

bool bvh_accept(BvhReader *reader, const char *keyword) {
    ScrimWord word = bvh_take_word(reader);
    bool is_there = scrim_word_is(word, keyword);
    reader->next = is_there ? reader->next : word.text;
    return is_there;
}

bool bvh_expect(BvhReader *reader, const char *keyword) {
    char wanted[32];
    snprintf(wanted, sizeof wanted, "\"%s\"", keyword);
    return bvh_accept(reader, keyword) || BVH_REFUSE(reader, bvh_take_word(reader), wanted);
}

bool bvh_take_number(BvhReader *reader, double *number) {
    ScrimWord word = bvh_take_word(reader);
    if (!scrim_word_number(word, number)) {
        return BVH_REFUSE(reader, word, "a number");
    }
    if (!(fabs(*number) <= BVH_MAX_MAGNITUDE)) {
        bvh_set_error(reader, SCRIM_ERROR_LIMIT, "the number %.*s is past the limit of %g",
                      scrim_word_quoted(word), word.text, BVH_MAX_MAGNITUDE);
        return false;
    }
    return true;
}
