/// Files of words and numbers, read the same however they were saved and in any locale.
#ifndef SCRIM_BASE_TEXT_H
#define SCRIM_BASE_TEXT_H

#include <scrim/base/memory.h>

/// What may stand between the words of a line. The last is the mark that ends a DOS file.
#define SCRIM_TEXT_BLANKS " \t\f\v\x1a"

typedef struct ScrimWord {
    const char *text;
    int length;
} ScrimWord;

/// A file's text, with no byte order mark and with '\n' for each line end. NULL on failure.
char *scrim_text_read(const char *path, size_t size_limit, ScrimArena *arena, ScrimError *error);

/// In any letter case.
bool scrim_word_is(ScrimWord word, const char *keyword);

/// Takes a decimal point or a decimal comma, and an exponent. The number may not be finite. A
/// character that cannot be part of it must follow the word.
bool scrim_word_number(ScrimWord word, double *number);

/// How much of a word a message should quote.
static inline int scrim_word_quoted(ScrimWord word) {
    return word.length < 40 ? word.length : 40;
}

#endif
