#include "desk.h"

#include <string.h>
#include <time.h>

void desk_open(Desk *desk, const Orders *orders, void (*wake_window)(void)) {
    *desk = (Desk){.orders = *orders, .report.status.end = SCRIM_NEVER, .wake_window = wake_window};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&desk->stirred, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&desk->lock, NULL);
}

void desk_close(Desk *desk) {
    report_free(&desk->report);
    pthread_cond_destroy(&desk->stirred);
    pthread_mutex_destroy(&desk->lock);
}

Orders *desk_hold(Desk *desk) {
    pthread_mutex_lock(&desk->lock);
    return &desk->orders;
}

void desk_release(Desk *desk) {
    desk->has_new_orders = true;
    pthread_cond_signal(&desk->stirred);
    pthread_mutex_unlock(&desk->lock);
}

Orders desk_read(Desk *desk) {
    pthread_mutex_lock(&desk->lock);
    Orders orders = desk->orders;
    pthread_mutex_unlock(&desk->lock);
    return orders;
}

void desk_wait(Desk *desk, double until) {
    pthread_mutex_lock(&desk->lock);
    for (int failure = 0; !desk->has_new_orders && !failure;) {
        if (isinf(until)) {
            failure = pthread_cond_wait(&desk->stirred, &desk->lock);
        } else {
            struct timespec time = {(time_t)until, (long)((until - floor(until)) * 1e9)};
            failure = pthread_cond_timedwait(&desk->stirred, &desk->lock, &time);
        }
    }
    desk->has_new_orders = false;
    pthread_mutex_unlock(&desk->lock);
}

static void pass_on(Desk *desk, Report *from, Report *to) {
    ScrimOutline *stale = NULL;
    pthread_mutex_lock(&desk->lock);
    to->status = from->status;
    for (int kind = 0; kind < SHEET_COUNT; kind++) {
        if (from->has_new_sheet[kind]) {
            Sheet spare = to->sheets[kind];
            to->sheets[kind] = from->sheets[kind];
            from->sheets[kind] = spare;
            to->has_new_sheet[kind] = true;
            from->has_new_sheet[kind] = false;
        }
    }
    if (from->has_new_outline) {
        stale = to->outline;
        to->outline = from->outline;
        to->has_new_outline = true;
        from->outline = NULL;
        from->has_new_outline = false;
    }
    pthread_mutex_unlock(&desk->lock);
    if (stale) {
        scrim_outline_destroy(stale);
    }
}

void desk_publish(Desk *desk, Report *report) {
    pass_on(desk, report, &desk->report);
    desk->wake_window();
}

void desk_collect(Desk *desk, Report *report) {
    pass_on(desk, &desk->report, report);
}

void report_free(Report *report) {
    for (int kind = 0; kind < SHEET_COUNT; kind++) {
        scrim_free(report->sheets[kind].pixels.items);
    }
    if (report->outline) {
        scrim_outline_destroy(report->outline);
    }
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context, ScrimError *error) {
    int failure = pthread_create(thread, NULL, run, context);
    return !failure ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure));
}
