#include "command.h"
#include "console.h"

#include <string.h>

static const Verb *const VERBS[] = {&PLAY_VERB,    &RENDER_VERB, &RUN_VERB, &TEST_VERB,
                                    &INSPECT_VERB, &BAKE_VERB,   NULL};

static const Verb *find_verb(const char *name, ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = name};
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        if (strcmp(name, (*verb)->name) == 0) {
            return *verb;
        }
        scrim_suggestion_offer(&suggestion, (*verb)->name);
    }
    if (name[0] == '-') {
        suggestion = (ScrimSuggestion){.wanted = name};
        scrim_suggestion_offer(&suggestion, "--help");
        scrim_suggestion_offer(&suggestion, "--version");
        scrim_error_set(error, SCRIM_ERROR_NAME, "there is no flag \"%s\" before a verb", name);
    } else {
        scrim_error_set(error, SCRIM_ERROR_NAME, "there is no verb \"%s\"", name);
    }
    scrim_suggestion_explain(&suggestion, name[0] == '-' ? "flags" : "verbs", error);
    return NULL;
}

static Status run_verb(const Verb *verb, char **words, ScrimError *error) {
    Arguments arguments;
    Status status = STATUS_SUCCESS;
    if (!arguments_parse(verb, words, &arguments, error)) {
        status = STATUS_USAGE;
    } else if (arguments.wants_help) {
        help_print_verb(verb);
    } else {
        status = verb->run(&arguments, error);
    }
    arguments_free(&arguments);
    if (status == STATUS_USAGE) {
        scrim_error_append(error, "\nSee \"scrim %s --help\".", verb->name);
    }
    return status;
}

static Status dispatch(char **words, ScrimError *error) {
    if (!words[0]) {
        help_print_overview(stderr, VERBS);
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("scrim " SCRIM_VERSION);
        return STATUS_SUCCESS;
    }
    static const char *const HELP_WORDS[] = {"help", "--help", "-h", NULL};
    bool wants_help = scrim_names_find(HELP_WORDS, words[0]) >= 0;
    if (wants_help && !words[1]) {
        help_print_overview(stdout, VERBS);
        return STATUS_SUCCESS;
    }
    const Verb *verb = find_verb(words[wants_help ? 1 : 0], error);
    if (verb && wants_help) {
        help_print_verb(verb);
        return STATUS_SUCCESS;
    }
    return verb ? run_verb(verb, words + 1, error) : STATUS_USAGE;
}

int main(int word_count, char **words) {
    (void)word_count;
    // A log that holds both streams then has its lines in order.
    setvbuf(stdout, NULL, _IOLBF, 0);
    ScrimError error = {0};
    Status status = dispatch(words + 1, &error);
    if (status == STATUS_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        scrim_error_set(&error, SCRIM_ERROR_FILE, "cannot write to standard output");
        status = STATUS_FAILURE;
    }
    if (status != STATUS_SUCCESS && error.message[0]) {
        console_print_error(&error);
    }
    return (int)status;
}
