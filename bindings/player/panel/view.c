#include "view.h"

#include <scrim/timeline.h>

#include <stdio.h>
#include <string.h>

enum { SECOND = SCRIM_TICKS_PER_SECOND, MINUTE = 60 * SECOND };
/// The fewest ticks in view.
enum { CLOSEST = 20 };

static void keep_within(View *view) {
    view->is_zoomed = view->is_zoomed && view->span < view->whole_span;
    view->span = view->is_zoomed ? view->span : view->whole_span;
    view->first = fmax(fmin(view->first, view->whole_first + view->whole_span - view->span),
                       view->whole_first);
}

void scrim_time_view_bound(View *view, int length) {
    double shown = fmax(length, SECOND);
    view->whole_first = -0.012 * shown;
    view->whole_span = 1.03 * shown;
    // A reload may know only the cutscene's start at first, and must not cost the user their view.
    if (view->is_zoomed) {
        view->whole_first = fmin(view->whole_first, view->first);
        view->whole_span = fmax(view->whole_span, view->first + view->span - view->whole_first);
    } else {
        keep_within(view);
    }
}

void scrim_time_view_zoom(View *view, double tick, double factor) {
    double span = fmax(view->span / factor, CLOSEST);
    view->first = tick - (tick - view->first) * span / view->span;
    view->span = span;
    view->is_zoomed = true;
    keep_within(view);
}

void scrim_time_view_pan(View *view, double ticks) {
    view->first += ticks;
    keep_within(view);
}

void scrim_time_view_reveal(View *view, int tick) {
    if (tick < view->first) {
        scrim_time_view_pan(view,
                            tick - view->first - (tick > view->first - 2 ? 0.9 : 0.1) * view->span);
    } else if (tick > view->first + view->span) {
        scrim_time_view_pan(view, tick - view->first - 0.1 * view->span);
    }
}

Steps scrim_ruler_steps(double least) {
    static const Steps STEPS[] = {
        {3, 1},
        {6, 1},
        {15, 3},
        {30, 6},
        {SECOND, 15},
        {2 * SECOND, 30},
        {5 * SECOND, SECOND},
        {10 * SECOND, 2 * SECOND},
        {30 * SECOND, 5 * SECOND},
        {MINUTE, 10 * SECOND},
        {2 * MINUTE, 30 * SECOND},
        {5 * MINUTE, MINUTE},
        {10 * MINUTE, 2 * MINUTE},
        {30 * MINUTE, 5 * MINUTE},
    };
    for (int index = 0; index < SCRIM_COUNT(STEPS); index++) {
        if (STEPS[index].major >= least) {
            return STEPS[index];
        }
    }
    int hours = (int)fmin(ceil(least / (60 * MINUTE)), 1000);
    return (Steps){hours * 60 * MINUTE, hours * 15 * MINUTE};
}

static int thousandths(int tick) {
    return (tick % SECOND * 1000 + SECOND / 2) / SECOND;
}

TimeText scrim_time_clock(int tick) {
    TimeText time;
    (void)snprintf(time.text, sizeof time.text, "%d:%02d.%03d", tick / MINUTE,
                   tick % MINUTE / SECOND, thousandths(tick));
    return time;
}

TimeText scrim_time_label(int tick, int step) {
    TimeText time = scrim_time_clock(tick);
    if (tick < MINUTE && step < 10 * SECOND) {
        (void)snprintf(time.text, sizeof time.text, "%d.%03d", tick / SECOND, thousandths(tick));
    }
    char *end = time.text + strlen(time.text);
    while (end[-1] == '0') {
        end--;
    }
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return time;
}
