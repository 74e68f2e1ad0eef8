#include "command.h"
#include "console.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CHOOSE, THREADS, HELP };

const Flag COMMON_FLAGS[] = {
    [CHOOSE] = {"--choose", NULL, "LIST",
                "the viewer's answers, as 2,1; 2@1.5 answers after 1.5 s"},
    [THREADS] = {"--threads", NULL, "N", "threads to simulate on (default: one a processor)"},
    [HELP] = {"--help", "-h", NULL, "show this page"},
    {0},
};

bool scan_number(const char **text, double least, double most, double *value) {
    if (!isdigit((unsigned char)**text) && **text != '.') {
        return false;
    }
    const char *start = *text;
    char *end;
    *value = strtod(start, &end);
    *text = end;
    return end > start && *value >= least && *value <= most;
}

bool scan_whole(const char **text, int least, int most, int *value) {
    if (!isdigit((unsigned char)**text)) {
        return false;
    }
    char *end;
    long long number = strtoll(*text, &end, 10);
    *text = end;
    *value = (int)number;
    return number >= least && number <= most;
}

bool scan_letter(const char **text, char letter) {
    bool matches = tolower((unsigned char)**text) == letter;
    *text += matches;
    return matches;
}

/// Gives its number among the names, or -1.
static int find_name(const char *const *names, const char *text, const char *kind,
                     const char *kinds, ScrimError *error) {
    int number = scrim_names_find(names, text);
    if (number < 0) {
        ScrimSuggestion suggestion = {.wanted = text};
        for (const char *const *name = names; *name; name++) {
            scrim_suggestion_offer(&suggestion, *name);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "there is no %s \"%s\"", kind, text);
        scrim_suggestion_explain(&suggestion, kinds, error);
    }
    return number;
}

bool arguments_read_view(const char *text, ScrimRenderOptions *picture, ScrimError *error) {
    int view = find_name(SCRIM_VIEW_NAMES, text, "view", "views", error);
    picture->view = view < 0 ? picture->view : (ScrimView)view;
    return view >= 0;
}

bool arguments_read_quality(const char *text, ScrimRenderOptions *picture, ScrimError *error) {
    int quality = find_name(SCRIM_QUALITY_NAMES, text, "quality", "qualities", error);
    picture->quality = quality < 0 ? picture->quality : (ScrimQuality)quality;
    return quality >= 0;
}

bool arguments_read_size(const char *text, ScrimRenderOptions *picture, ScrimError *error) {
    const char *rest = text;
    return (scan_whole(&rest, 1, SCRIM_PICTURE_MAX_SIDE, &picture->width) &&
            scan_letter(&rest, 'x') &&
            scan_whole(&rest, 1, SCRIM_PICTURE_MAX_SIDE, &picture->height) && !*rest) ||
           FAIL_VALUE(error, "--size", text, "two sides of 1 to %d pixels, as in 1920x1080",
                      SCRIM_PICTURE_MAX_SIDE);
}

bool arguments_read_moment(const char *text, double *seconds, ScrimError *error) {
    const char *rest = text;
    return (scan_number(&rest, 0, LATEST_SECOND, seconds) && !*rest) ||
           FAIL_VALUE(error, "--at", text, "seconds from 0 to %d", LATEST_SECOND);
}

static bool add_choices(const char *list, Arguments *arguments, ScrimError *error) {
    const char *rest = list;
    bool is_valid;
    do {
        ScrimChoice choice = {0};
        is_valid =
            scan_whole(&rest, 1, INT_MAX, &choice.option) &&
            (!scan_letter(&rest, '@') || scan_number(&rest, 0, LATEST_SECOND, &choice.after));
        if (!SCRIM_PUSH(arguments->choices, choice)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    } while (is_valid && scan_letter(&rest, ','));
    arguments->cutscene.choices = arguments->choices.items;
    arguments->cutscene.choice_count = arguments->choices.count;
    return (is_valid && !*rest) ||
           FAIL_VALUE(error, "--choose", list,
                      "options from 1, each maybe with a delay of up to %d seconds, as in 2,1@0.5",
                      LATEST_SECOND);
}

static bool apply_flag(const Verb *verb, const Flag *flag, const char *value, Arguments *arguments,
                       ScrimError *error) {
    if (flag == &COMMON_FLAGS[CHOOSE]) {
        return add_choices(value, arguments, error);
    }
    if (flag == &COMMON_FLAGS[THREADS]) {
        const char *rest = value;
        return (scan_whole(&rest, 0, SCRIM_MAX_THREADS, &arguments->cutscene.threads) && !*rest) ||
               FAIL_VALUE(error, flag->name, value, "1 to %d, or 0 for one on each processor",
                          SCRIM_MAX_THREADS);
    }
    if (flag == &COMMON_FLAGS[HELP]) {
        arguments->wants_help = true;
    } else {
        arguments->values[flag - verb->flags] = value;
    }
    return true;
}

static const Flag *find_flag(const Verb *verb, const char *name, ScrimError *error) {
    const Flag *lists[] = {verb->flags, COMMON_FLAGS};
    // Names are compared without their dashes, which would make all short ones look alike.
    ScrimSuggestion suggestion = {.wanted = name + strspn(name, "-")};
    for (int list = 0; list < SCRIM_COUNT(lists); list++) {
        for (const Flag *flag = lists[list]; flag->name; flag++) {
            if (strcmp(name, flag->name) == 0 ||
                (flag->short_name && strcmp(name, flag->short_name) == 0)) {
                return flag;
            }
            scrim_suggestion_offer(&suggestion, flag->name + 2);
        }
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "%s has no flag \"%s\"", verb->name, name);
    if (suggestion.nearest) {
        scrim_error_append(error, "; did you mean \"--%s\"?", suggestion.nearest);
    }
    return NULL;
}

/// Reads `--name`, `--name=value` or `--name value`, and leaves `words` at the last word it used.
static bool read_flag(const Verb *verb, char ***words, Arguments *arguments, ScrimError *error) {
    char name[64];
    const char *equals = strchr(**words, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(**words, "="), **words);
    const Flag *flag = find_flag(verb, name, error);
    if (!flag) {
        return false;
    }
    if (!flag->value) {
        return equals ? SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s takes no value", name)
                      : apply_flag(verb, flag, name, arguments, error);
    }
    const char *value = equals ? equals + 1 : *++*words;
    if (!value || (!equals && strncmp(value, "--", 2) == 0)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s needs a value: %s %s", name, name,
                          flag->value);
    }
    return apply_flag(verb, flag, value, arguments, error);
}

static bool check_operands(const Verb *verb, const Arguments *arguments, ScrimError *error) {
    if (arguments->operands.count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s needs a %s", verb->name, verb->operand);
    }
    if (arguments->operands.count > 1 && !verb->takes_many) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s takes one %s, but \"%s\" follows \"%s\"",
                          verb->name, verb->operand, arguments->operands.items[1],
                          arguments->operands.items[0]);
    }
    return true;
}

bool arguments_parse(const Verb *verb, char **words, Arguments *arguments, ScrimError *error) {
    *arguments = (Arguments){.cutscene = scrim_cutscene_options_default()};
    arguments->cutscene.output = CONSOLE_OUTPUT;
    arguments->cutscene.warnings = CONSOLE_WARNINGS;
    bool flags_ended = false;
    for (; *words && !arguments->wants_help; words++) {
        if (flags_ended || (*words)[0] != '-') {
            if (!SCRIM_PUSH(arguments->operands, *words)) {
                return SCRIM_FAIL_MEMORY(error);
            }
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else if (!read_flag(verb, &words, arguments, error)) {
            return false;
        }
    }
    return arguments->wants_help || check_operands(verb, arguments, error);
}

void arguments_free(Arguments *arguments) {
    scrim_free(arguments->operands.items);
    scrim_free(arguments->choices.items);
}
