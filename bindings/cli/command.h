/// What a verb of the scrim command is, and what it is given. To add one, write its file in verbs/,
/// declare it here and list it in main.c.
#ifndef SCRIM_CLI_COMMAND_H
#define SCRIM_CLI_COMMAND_H

#include <scrim/host.h>

#include <stdio.h>

typedef enum Status { STATUS_SUCCESS, STATUS_FAILURE, STATUS_USAGE } Status;

enum { MAX_FLAGS = 16 };

/// A list of them ends with a NULL name.
typedef struct Flag {
    const char *name;       ///< Such as "--output".
    const char *short_name; ///< Such as "-o", or NULL.
    const char *value;      ///< What the help calls its value, or NULL if it takes none.
    const char *help;
} Flag;

typedef struct Arguments {
    SCRIM_ARRAY(const char *) operands;
    /// In the order of the verb's flags. NULL where one is not given.
    const char *values[MAX_FLAGS];
    bool wants_help;
    SCRIM_ARRAY(ScrimChoice) choices;
    ScrimCutsceneOptions cutscene; ///< From the common flags, and with the console for output.
} Arguments;

typedef struct Verb {
    const char *name;
    const char *operand;
    bool takes_many; ///< One operand or more, and not just one.
    const char *summary;
    const char *details;
    const Flag *flags;
    /// The command prints the error, if there is a message in it.
    Status (*run)(const Arguments *arguments, ScrimError *error);
} Verb;

extern const Verb PLAY_VERB, RENDER_VERB, RUN_VERB, TEST_VERB, INSPECT_VERB, BAKE_VERB;

/// Those that every verb takes.
extern const Flag COMMON_FLAGS[];

/// Reads the words after the verb, which end with NULL. Free the arguments even if it fails.
bool arguments_parse(const Verb *verb, char **words, Arguments *arguments, ScrimError *error);
void arguments_free(Arguments *arguments);

/// Each moves `text` past what it reads, and is false if that is not there or is out of range.
bool scan_whole(const char **text, int least, int most, int *value);
bool scan_number(const char **text, double least, double most, double *value);
bool scan_letter(const char **text, char letter);

/// The values of --view, --quality, --size and --at.
bool arguments_read_view(const char *text, ScrimRenderOptions *picture, ScrimError *error);
bool arguments_read_quality(const char *text, ScrimRenderOptions *picture, ScrimError *error);
bool arguments_read_size(const char *text, ScrimRenderOptions *picture, ScrimError *error);
bool arguments_read_moment(const char *text, double *seconds, ScrimError *error);

/// Says that the flag cannot have this value, and what it takes.
#define FAIL_VALUE(error, flag, value, format, ...)                                                \
    SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s cannot be \"%s\": it takes " format, flag, value,     \
               __VA_ARGS__)

/// Frames a second.
enum { DEFAULT_RATE = 30 };

/// Nothing on the command line may lie later than this.
enum { LATEST_SECOND = 3600 };

/// `verbs` ends with NULL.
void help_print_overview(FILE *stream, const Verb *const *verbs);
void help_print_verb(const Verb *verb);

#endif
