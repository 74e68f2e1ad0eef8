/// The command's voice. Results go to standard output; errors, warnings and progress to standard
/// error, where on a terminal they take turns with the progress bar.
#ifndef SCRIM_CLI_CONSOLE_H
#define SCRIM_CLI_CONSOLE_H

#include <scrim/base.h>

extern const ScrimReporter CONSOLE_OUTPUT, CONSOLE_WARNINGS;

void console_print_error(const ScrimError *error);

/// Prints a user's text with its control characters spelt out, so that it keeps to its line. Gives
/// the number of characters printed.
int console_print_name(const char *text);

/// Seconds on a clock that only goes forward.
double console_clock(void);

/// The ending of a noun for this many.
const char *console_plural(int count);

typedef struct Progress {
    int total, done;
    double first_done_at;
} Progress;

/// Counts one more frame as done, and shows the time left: as a bar on a terminal, and otherwise
/// as a line for each tenth of the whole.
void progress_advance(Progress *progress);

/// Of work that comes in named steps. A zeroed one has yet to start.
typedef struct StepProgress {
    char step[96];
    double started_at, started_share, printed_at;
} StepProgress;

/// The same for a step of which this share is done. Off a terminal, a step gets a line when it
/// starts and every half minute.
void progress_show_step(StepProgress *progress, const char *step, double share);

/// Wipes the bar, if there is one.
void progress_erase(void);

#endif
