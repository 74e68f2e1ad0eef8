#include "command.h"

void help_print_overview(FILE *stream, const Verb *const *verbs) {
    fputs("Scrim plays, renders and tests cutscenes that are written in Lua.\n\n"
          "Usage: scrim VERB [FLAGS]\n\n",
          stream);
    for (; *verbs; verbs++) {
        const Verb *verb = *verbs;
        int width =
            fprintf(stream, "  %s %s%s", verb->name, verb->operand, verb->takes_many ? "..." : "");
        fprintf(stream, "%*s%s\n", 19 - width, "", verb->summary);
    }
    fputs("\n\"scrim VERB --help\" lists a verb's flags, and \"scrim --version\" the release.\n"
          "The exit status is 0, 1 for a failed script or test, and 2 for wrong usage.\n",
          stream);
}

static void print_flags(const Flag *flags) {
    for (const Flag *flag = flags; flag->name; flag++) {
        int width = flag->short_name ? printf("  %s, ", flag->short_name) : printf("  ");
        width += printf("%s %s", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", 21 - width, "", flag->help);
    }
}

void help_print_verb(const Verb *verb) {
    printf("Usage: scrim %s %s%s [FLAGS]\n\n%s\n\n", verb->name, verb->operand,
           verb->takes_many ? "..." : "", verb->details);
    print_flags(verb->flags);
    print_flags(COMMON_FLAGS);
}
