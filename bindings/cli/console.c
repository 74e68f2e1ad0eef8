#include "console.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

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

/// The first frame is left out of the estimate, since it also loads and compiles.
static void describe_time_left(const Progress *progress, char *text, size_t size) {
    text[0] = '\0';
    if (progress->done > 1) {
        double each = (console_clock() - progress->first_done_at) / (progress->done - 1);
        long seconds = lround(ceil(each * (progress->total - progress->done)));
        snprintf(text, size, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
}

void progress_advance(Progress *progress) {
    int done = ++progress->done, total = progress->total;
    if (done == 1) {
        progress->first_done_at = console_clock();
    }
    char time_left[64];
    describe_time_left(progress, time_left, sizeof time_left);
    if (isatty(STDERR_FILENO)) {
        char bar[BAR_WIDTH + 1] = "";
        for (int cell = 0; cell < BAR_WIDTH; cell++) {
            bar[cell] = cell < BAR_WIDTH * done / total ? '#' : '.';
        }
        fprintf(stderr, "\r[%s] %3d%%  frame %d of %d%s\033[K", bar, 100 * done / total, done,
                total, time_left);
        bar_is_shown = true;
    } else if (done < total && 10 * done / total > 10 * (done - 1) / total) {
        fprintf(stderr, "%3d%%  frame %d of %d%s\n", 100 * done / total, done, total, time_left);
    }
}
