// Reads .cube files: lines of keywords, and then a line of three numbers for each entry.
#include <scrim/base/text.h>
#include <scrim/frame/color_table.h>

#include <string.h>

static const double LARGEST_NUMBER = 1e9;

// Where video puts black and white, of ten bits' range.
static const float VIDEO_BLACK = 64 / 1023.0f, VIDEO_WHITE = 940 / 1023.0f;

typedef enum Keyword {
    TITLE,
    CURVE_SIZE,
    CUBE_SIZE,
    DOMAIN_MIN,
    DOMAIN_MAX,
    CURVE_RANGE,
    CUBE_RANGE,
    VIDEO_IN,
    VIDEO_OUT,
    KEYWORD_COUNT,
} Keyword;

static const struct {
    const char *name;
    int number_count;
} KEYWORDS[] = {
    [TITLE] = {"TITLE", 0},
    [CURVE_SIZE] = {"LUT_1D_SIZE", 1},
    [CUBE_SIZE] = {"LUT_3D_SIZE", 1},
    [DOMAIN_MIN] = {"DOMAIN_MIN", 3},
    [DOMAIN_MAX] = {"DOMAIN_MAX", 3},
    [CURVE_RANGE] = {"LUT_1D_INPUT_RANGE", 2},
    [CUBE_RANGE] = {"LUT_3D_INPUT_RANGE", 2},
    [VIDEO_IN] = {"LUT_IN_VIDEO_RANGE", 0},
    [VIDEO_OUT] = {"LUT_OUT_VIDEO_RANGE", 0},
};

typedef struct Statement {
    int line; ///< 0 if the file lacks it.
    double numbers[3];
} Statement;

typedef struct Reader {
    const char *path, *next;
    int line;
    Statement header[KEYWORD_COUNT];
    ScrimError *error;
} Reader;

#define FAIL_AT(reader, at, code, ...)                                                             \
    (scrim_error_set((reader)->error, SCRIM_ERROR_##code, __VA_ARGS__),                            \
     scrim_error_locate((reader)->error, (ScrimSource){(reader)->path, at}), false)
#define FAIL(reader, ...) FAIL_AT(reader, (reader)->line, FORMAT, __VA_ARGS__)

/// Empty at the end of the line, and at a comment.
static ScrimWord peek_word(Reader *reader) {
    reader->next += strspn(reader->next, SCRIM_TEXT_BLANKS);
    return (ScrimWord){reader->next, (int)strcspn(reader->next, SCRIM_TEXT_BLANKS "\n#\"")};
}

static bool is_at_line_end(Reader *reader) {
    return strchr("\n#", *peek_word(reader).text) != NULL;
}

/// Passes over comments and empty lines, and gives whether anything follows.
static bool find_line(Reader *reader) {
    while (is_at_line_end(reader) && *reader->next) {
        reader->next += strcspn(reader->next, "\n");
        reader->next += *reader->next == '\n';
        reader->line += *reader->next != '\0';
    }
    return *reader->next != '\0';
}

static bool take_number(Reader *reader, double *number) {
    ScrimWord word = peek_word(reader);
    word.length += word.length == 0;
    reader->next += word.length;
    if (!scrim_word_number(word, number)) {
        bool is_list = memchr(word.text, ',', (size_t)word.length) ||
                       memchr(word.text, ';', (size_t)word.length);
        return FAIL(reader, "there is \"%.*s\" in place of a number%s", scrim_word_quoted(word),
                    word.text, is_list ? "; put only spaces between numbers" : "");
    }
    return fabs(*number) <= LARGEST_NUMBER ||
           FAIL_AT(reader, reader->line, LIMIT, "the number %.*s is past the limit of %g",
                   scrim_word_quoted(word), word.text, LARGEST_NUMBER);
}

/// Takes the rest of the line.
static bool take_numbers(Reader *reader, const char *owner, int wanted, double *numbers) {
    int count = 0;
    for (double spare; !is_at_line_end(reader); count++) {
        if (!take_number(reader, count < wanted ? &numbers[count] : &spare)) {
            return false;
        }
    }
    return count == wanted || FAIL(reader, "%s must have %d number%s, not %d", owner, wanted,
                                   wanted == 1 ? "" : "s", count);
}

/// KEYWORD_COUNT if it is none.
static Keyword find_keyword(ScrimWord word) {
    Keyword keyword = 0;
    while (keyword < KEYWORD_COUNT && !scrim_word_is(word, KEYWORDS[keyword].name)) {
        keyword++;
    }
    return keyword;
}

static bool starts_with_number(const Reader *reader) {
    return strchr("0123456789+-.", *reader->next) != NULL;
}

static bool refuse_keyword(Reader *reader, ScrimWord word) {
    char name[48] = {0};
    memcpy(name, word.text, (size_t)scrim_word_quoted(word));
    ScrimSuggestion suggestion = {.wanted = name};
    for (int keyword = 0; keyword < KEYWORD_COUNT; keyword++) {
        scrim_suggestion_offer(&suggestion, KEYWORDS[keyword].name);
    }
    (void)FAIL(reader, "a .cube file has no keyword \"%s\"", name);
    scrim_suggestion_explain(&suggestion, "keywords", reader->error);
    return false;
}

static bool read_statement(Reader *reader) {
    ScrimWord word = peek_word(reader);
    Keyword keyword = find_keyword(word);
    if (keyword == KEYWORD_COUNT) {
        return refuse_keyword(reader, word);
    }
    if (keyword == TITLE) {
        reader->next += strcspn(reader->next, "\n");
        return true;
    }
    Statement *statement = &reader->header[keyword];
    const char *name = KEYWORDS[keyword].name;
    if (statement->line > 0) {
        return FAIL(reader, "%s was given already, on line %d", name, statement->line);
    }
    statement->line = reader->line;
    reader->next += word.length;
    return take_numbers(reader, name, KEYWORDS[keyword].number_count, statement->numbers);
}

static bool settle_size(Reader *reader, Keyword keyword, int most, ScrimColorGrid *grid) {
    Statement given = reader->header[keyword];
    double size = given.numbers[0];
    if (size > most) {
        return FAIL_AT(reader, given.line, LIMIT, "%s is %.0f; the limit is %d",
                       KEYWORDS[keyword].name, size, most);
    }
    grid->size = (int)fmax(size, 0);
    return given.line == 0 || (size >= 2 && size == grid->size) ||
           FAIL_AT(reader, given.line, FORMAT, "%s must be a whole number from 2 to %d",
                   KEYWORDS[keyword].name, most);
}

static ScrimVec3 even(double number) {
    return scrim_vec3((float)number, (float)number, (float)number);
}

static ScrimVec3 to_color(const double *numbers) {
    return scrim_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

/// Of the file's first part, DOMAIN_MIN or DOMAIN_MAX gives an end; a range may say the same.
static bool settle_end(Reader *reader, Keyword range, Keyword domain, bool is_first,
                       ScrimVec3 *end) {
    Statement own = reader->header[range], shared = reader->header[domain];
    int side = domain == DOMAIN_MAX;
    *end = even(own.line > 0 ? own.numbers[side] : side);
    if (!is_first || shared.line == 0) {
        return true;
    }
    bool agrees = own.line == 0 || scrim_vec3_distance(*end, to_color(shared.numbers)) == 0;
    *end = to_color(shared.numbers);
    return agrees || FAIL_AT(reader, shared.line, FORMAT, "%s disagrees with %s on line %d",
                             KEYWORDS[domain].name, KEYWORDS[range].name, own.line);
}

static bool settle_domain(Reader *reader, Keyword range, bool is_first, ScrimColorGrid *grid) {
    const Statement *header = reader->header;
    if (grid->size == 0) {
        return header[range].line == 0 ||
               FAIL_AT(reader, header[range].line, FORMAT, "there is %s but no %s",
                       KEYWORDS[range].name,
                       KEYWORDS[range == CUBE_RANGE ? CUBE_SIZE : CURVE_SIZE].name);
    }
    if (!settle_end(reader, range, DOMAIN_MIN, is_first, &grid->low) ||
        !settle_end(reader, range, DOMAIN_MAX, is_first, &grid->high)) {
        return false;
    }
    ScrimVec3 span = scrim_vec3_subtract(grid->high, grid->low);
    Keyword blamed = header[range].line ? range : header[DOMAIN_MAX].line ? DOMAIN_MAX : DOMAIN_MIN;
    return scrim_min(span.x, scrim_min(span.y, span.z)) > 1e-9f ||
           FAIL_AT(reader, header[blamed].line, FORMAT,
                   "%s leaves no inputs: each lowest must be under its highest",
                   KEYWORDS[blamed].name);
}

static bool read_header(Reader *reader, ScrimColorTable *table) {
    while (find_line(reader) && !starts_with_number(reader)) {
        if (!read_statement(reader)) {
            return false;
        }
    }
    if (!settle_size(reader, CURVE_SIZE, SCRIM_COLOR_TABLE_MAX_CURVE, &table->curves) ||
        !settle_size(reader, CUBE_SIZE, SCRIM_COLOR_TABLE_MAX_CUBE, &table->cube)) {
        return false;
    }
    table->entry_count =
        table->curves.size + table->cube.size * table->cube.size * table->cube.size;
    if (table->entry_count == 0) {
        return FAIL(reader, "LUT_3D_SIZE or LUT_1D_SIZE must come before the entries");
    }
    return settle_domain(reader, CURVE_RANGE, true, &table->curves) &&
           settle_domain(reader, CUBE_RANGE, table->curves.size == 0, &table->cube);
}

static bool read_entries(Reader *reader, ScrimVec3 *entries, int wanted) {
    int count = 0;
    for (; find_line(reader); count++) {
        Keyword keyword =
            starts_with_number(reader) ? KEYWORD_COUNT : find_keyword(peek_word(reader));
        double numbers[3];
        if (keyword < KEYWORD_COUNT) {
            return FAIL(reader, "%s must come before the entries", KEYWORDS[keyword].name);
        }
        if (!take_numbers(reader, "an entry", 3, numbers)) {
            return false;
        }
        if (count == wanted) {
            return FAIL(reader, "there are more than the %d entries that its size calls for",
                        wanted);
        }
        entries[count] = to_color(numbers);
    }
    return count == wanted ||
           FAIL(reader, "the file ends after %d of the %d entries that its size calls for", count,
                wanted);
}

static ScrimVec3 from_video_range(ScrimVec3 color) {
    return scrim_vec3_scale(scrim_vec3_subtract(color, even(VIDEO_BLACK)),
                            1 / (VIDEO_WHITE - VIDEO_BLACK));
}

/// Makes a table for video's range take and give the full range.
static void widen(const Reader *reader, ScrimColorTable *table, ScrimVec3 *entries) {
    if (reader->header[VIDEO_IN].line > 0) {
        ScrimColorGrid *first = table->curves.size > 0 ? &table->curves : &table->cube;
        first->low = from_video_range(first->low);
        first->high = from_video_range(first->high);
    }
    int last_part = table->cube.size > 0 ? table->curves.size : 0;
    for (int index = last_part; reader->header[VIDEO_OUT].line > 0 && index < table->entry_count;
         index++) {
        entries[index] = from_video_range(entries[index]);
    }
}

static bool read_table(Reader *reader, ScrimArena *arena, ScrimColorTable *table) {
    if (!read_header(reader, table)) {
        return false;
    }
    ScrimVec3 *entries = SCRIM_NEW(arena, ScrimVec3, table->entry_count);
    if (!(entries || SCRIM_FAIL_MEMORY(reader->error)) ||
        !read_entries(reader, entries, table->entry_count)) {
        return false;
    }
    widen(reader, table, entries);
    table->entries = entries;
    table->id = scrim_unique_id();
    return true;
}

const ScrimColorTable *scrim_color_table_load(const char *path, ScrimArena *arena,
                                              ScrimError *error) {
    ScrimArena scratch = {0};
    const char *text = scrim_text_read(path, SCRIM_COLOR_TABLE_MAX_BYTES, &scratch, error);
    Reader reader = {.path = path, .next = text, .line = 1, .error = error};
    ScrimColorTable *table = text ? SCRIM_NEW(arena, ScrimColorTable, 1) : NULL;
    bool is_read = text && (table || SCRIM_FAIL_MEMORY(error)) && read_table(&reader, arena, table);
    scrim_arena_free(&scratch);
    return is_read ? table : NULL;
}
