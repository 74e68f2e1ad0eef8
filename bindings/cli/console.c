#include "console.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };

static atomic_bool bar_is_shown;

void progress_erase(void) {
    if (atomic_exchange(&bar_is_shown, false)) {
        fputs("\r\033[K", stderr);
    }
}

static void print_output(void *context, const char *message) {
    (void)context;
    progress_erase();
    puts(message);
}

static void print_warning(void *context, const char *message) {
    (void)context;
    progress_erase();
    fprintf(stderr, "warning: %s\n", message);
}

const ScrimReporter CONSOLE_OUTPUT = {print_output, NULL}, CONSOLE_WARNINGS = {print_warning, NULL};

void console_print_error(const ScrimError *error) {
    progress_erase();
    // A script's error starts with its file and line, which an editor can jump to.
    fprintf(stderr, "%s%s\n", error->code == SCRIM_ERROR_SCRIPT ? "" : "scrim: ", error->message);
}

int console_print_name(const char *text) {
    int width = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (iscntrl(*byte)) {
            width += printf("\\x%02x", *byte);
        } else {
            putchar(*byte);
            width += (*byte & 0xc0) != 0x80; // The later bytes of a UTF-8 character take no room.
        }
    }
    return width;
}

double console_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const char *console_plural(int count) {
    return count == 1 ? "" : "s";
}

static int percent_of(double share) {
    return (int)(100 * share + 1e-9);
}

/// `seconds_left` is below 0 while it is not known, and `scope` says what it is the rest of.
static void show(double share, const char *label, double seconds_left, const char *scope,
                 bool is_worth_a_line) {
    char time_left[64] = "";
    if (seconds_left >= 0) {
        long seconds = lround(ceil(seconds_left));
        snprintf(time_left, sizeof time_left, ", %ld:%02ld left%s", seconds / 60, seconds % 60,
                 scope);
    }
    int percent = percent_of(share);
    if (isatty(STDERR_FILENO)) {
        char bar[BAR_WIDTH + 1] = "";
        for (int cell = 0; cell < BAR_WIDTH; cell++) {
            bar[cell] = cell < (int)(BAR_WIDTH * share + 1e-9) ? '#' : '.';
        }
        fprintf(stderr, "\r[%s] %3d%%  %s%s\033[K", bar, percent, label, time_left);
        bar_is_shown = true;
    } else if (is_worth_a_line) {
        fprintf(stderr, "%3d%%  %s%s\n", percent, label, time_left);
    }
}

// The first frame is left out of the estimate, since it also loads and compiles.
void progress_advance(Progress *progress) {
    int done = ++progress->done, total = progress->total;
    if (done == 1) {
        progress->first_done_at = console_clock();
    }
    double spent = console_clock() - progress->first_done_at;
    char label[64];
    snprintf(label, sizeof label, "frame %d of %d", done, total);
    double share = (double)done / total;
    bool is_new_tenth = percent_of(share) / 10 > percent_of((double)(done - 1) / total) / 10;
    show(share, label, done > 1 ? spent / (done - 1) * (total - done) : -1, "",
         done < total && is_new_tenth);
}

// Steps differ too much in length for one to say anything of the next.
void progress_show_step(StepProgress *progress, const char *step, double share) {
    const double SECONDS_TO_JUDGE = 3, SECONDS_BETWEEN_LINES = 30;
    double now = console_clock();
    bool is_new = strcmp(progress->step, step) != 0;
    if (is_new) {
        *progress = (StepProgress){.started_at = now, .started_share = share};
        snprintf(progress->step, sizeof progress->step, "%s", step);
    }
    double spent = now - progress->started_at, gained = share - progress->started_share;
    bool is_due = is_new || now - progress->printed_at >= SECONDS_BETWEEN_LINES;
    progress->printed_at = is_due ? now : progress->printed_at;
    show(share, step, spent >= SECONDS_TO_JUDGE && gained > 0 ? spent / gained * (1 - share) : -1,
         " in it", is_due);
}
