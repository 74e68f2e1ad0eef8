#include <scrim/base/file.h>
#include <scrim/base/text.h>

#include <math.h>
#include <string.h>

static void unify_line_ends(char *text) {
    char *kept = text;
    for (; *text; text++) {
        if (*text != '\r' || text[1] != '\n') {
            *kept++ = *text == '\r' ? '\n' : *text;
        }
    }
    *kept = '\0';
}

char *scrim_text_read(const char *path, size_t size_limit, ScrimArena *arena, ScrimError *error) {
    ScrimBytes file;
    if (!scrim_file_read(path, size_limit, arena, &file, error)) {
        return NULL;
    }
    char *text = (char *)file.data;
    if (memchr(text, 0, file.size < 4 ? file.size : 4)) {
        scrim_error_set(error, SCRIM_ERROR_FORMAT,
                        "%s:1: the file is saved as UTF-16, or is not text; save it as UTF-8",
                        path);
        return NULL;
    }
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    unify_line_ends(text);
    return text;
}

// Not strncasecmp, whose answers depend on the locale.
bool scrim_word_is(ScrimWord word, const char *keyword) {
    int index = 0;
    for (; index < word.length && keyword[index]; index++) {
        int case_bit = (keyword[index] | 0x20) >= 'a' && (keyword[index] | 0x20) <= 'z' ? 0x20 : 0;
        if ((word.text[index] | case_bit) != (keyword[index] | case_bit)) {
            return false;
        }
    }
    return index == word.length && !keyword[index];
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

// Not strtod, which goes by the locale. So do some exporters, hence the decimal comma.
bool scrim_word_number(ScrimWord word, double *number) {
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
