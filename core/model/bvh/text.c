// From a file's bytes to its words and numbers.
#include "reader.h"

#include <scrim/base/utf8.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\f\v\x1a"

static void unify_line_ends(char *text) {
    char *kept = text;
    for (; *text; text++) {
        if (*text != '\r' || text[1] != '\n') {
            *kept++ = *text == '\r' ? '\n' : *text;
        }
    }
    *kept = '\0';
}

bool bvh_open(BvhReader *reader) {
    ScrimBytes file;
    if (!scrim_file_read(reader->model->path, BVH_MAX_FILE_SIZE, &reader->scratch, &file,
                         reader->error)) {
        return false;
    }
    size_t mark = strncmp((const char *)file.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    char *text = scrim_arena_copy(&reader->scratch, file.data + mark, file.size - mark + 1, 1);
    if (!text) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    if (file.size >= 2 && (!file.data[0] || !file.data[1])) {
        return BVH_FAIL(reader, "the file is saved as UTF-16, or is not text; save it as UTF-8");
    }
    unify_line_ends(text);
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

void bvh_refuse(BvhReader *reader, BvhWord word, const char *wanted) {
    if (word.length == 0) {
        (void)BVH_FAIL(reader, "the file ends where it should have %s", wanted);
    } else {
        (void)BVH_FAIL(reader, "there is \"%.*s\" in place of %s",
                       word.length < 40 ? word.length : 40, word.text, wanted);
    }
}

bool bvh_ends_line(BvhReader *reader) {
    reader->next += strspn(reader->next, BLANKS);
    return *reader->next == '\n' || *reader->next == '\0';
}

bool bvh_skip_space(BvhReader *reader) {
    while (bvh_ends_line(reader) && *reader->next) {
        reader->next++;
        reader->line += *reader->next != '\0';
    }
    return *reader->next != '\0';
}

BvhWord bvh_take_word(BvhReader *reader) {
    bool has_more = bvh_skip_space(reader);
    int length = (int)strcspn(reader->next, BLANKS "\n{}:");
    BvhWord word = {reader->next, length > 0 ? length : has_more};
    reader->next += word.length;
    return word;
}

BvhWord bvh_take_name(BvhReader *reader) {
    bvh_ends_line(reader);
    BvhWord name = {reader->next, (int)strcspn(reader->next, "\n{")};
    reader->next += name.length;
    while (name.length > 0 && strchr(BLANKS, name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

// Not strncasecmp, whose answers depend on the locale.
bool bvh_word_is(BvhWord word, const char *keyword) {
    int index = 0;
    for (; index < word.length && keyword[index]; index++) {
        int case_bit = (keyword[index] | 0x20) >= 'a' && (keyword[index] | 0x20) <= 'z' ? 0x20 : 0;
        if ((word.text[index] | case_bit) != (keyword[index] | case_bit)) {
            return false;
        }
    }
    return index == word.length && !keyword[index];
}

bool bvh_accept(BvhReader *reader, const char *keyword) {
    BvhWord word = bvh_take_word(reader);
    bool is_there = bvh_word_is(word, keyword);
    reader->next = is_there ? reader->next : word.text;
    return is_there;
}

bool bvh_expect(BvhReader *reader, const char *keyword) {
    char wanted[32];
    snprintf(wanted, sizeof wanted, "\"%s\"", keyword);
    return bvh_accept(reader, keyword) || BVH_REFUSE(reader, bvh_take_word(reader), wanted);
}

static double take_sign(const char **text) {
    double sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

/// Appends digits to a whole number, and gives how many there were.
static int take_digits(const char **text, double *number) {
    int count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text, count++) {
        *number = *number * 10 + (**text - '0');
    }
    return count;
}

/// Not strtod, which goes by the locale. So do some exporters, hence the decimal comma.
static bool parse_number(BvhWord word, double *number) {
    const char *text = word.text;
    double sign = take_sign(&text), digits = 0, exponent = 0, power = 1;
    int whole_count = take_digits(&text, &digits);
    text += *text == '.' || *text == ',';
    int fraction_count = take_digits(&text, &digits);
    if (*text == 'e' || *text == 'E') {
        text++;
        double exponent_sign = take_sign(&text);
        if (take_digits(&text, &exponent) == 0) {
            return false;
        }
        exponent *= exponent_sign;
    }
    exponent -= fraction_count;
    for (int left = (int)fmin(fabs(exponent), 308); left > 0; left--) {
        power *= 10;
    }
    *number = sign * (exponent < 0 ? digits / power : digits * power);
    return whole_count + fraction_count > 0 && text == word.text + word.length;
}

bool bvh_take_number(BvhReader *reader, double *number) {
    BvhWord word = bvh_take_word(reader);
    if (!parse_number(word, number)) {
        return BVH_REFUSE(reader, word, "a number");
    }
    if (!(fabs(*number) <= BVH_MAX_MAGNITUDE)) {
        bvh_set_error(reader, SCRIM_ERROR_LIMIT, "the number %.*s is past the limit of %g",
                      word.length < 40 ? word.length : 40, word.text, BVH_MAX_MAGNITUDE);
        return false;
    }
    return true;
}
