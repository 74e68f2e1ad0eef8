/// Where the window's thread and the worker's meet. The window leaves orders on it, and the worker
/// leaves what it has made. Each holds the lock only to copy or swap, so neither waits for the
/// other's work.
#ifndef SCRIM_PLAYER_DESK_H
#define SCRIM_PLAYER_DESK_H

#include "transport.h"
#include "view/free_camera.h"

#include <scrim/base/clock.h>
#include <scrim/host/reload.h>

#include <pthread.h>

/// How the cutscene is to be shown.
typedef struct Outlook {
    int width, height; ///< Of the picture on the screen.
    ScrimView view;
    unsigned guides; ///< A bit for each ScrimGuide.
    bool is_free;
    FreeCamera camera; ///< If it is free.
    unsigned changes;  ///< Whoever changes any of the above counts it here.
} Outlook;

/// In pixels from the picture's top left.
typedef struct Spot {
    double x, y;
} Spot;

/// A request that is made once is a count, and the worker acts when it has gone up.
typedef struct Orders {
    Transport transport;
    Outlook outlook;
    Spot pointer;
    bool is_muted;
    bool quits;
    unsigned saves;    ///< Reload if a file has changed.
    unsigned reloads;  ///< Reload in any case.
    unsigned amnesias; ///< Reload without the answers.
    unsigned answers;
    int option; ///< Of the last answer, from 1; or 0 for the one under the click.
    Spot click;
} Orders;

/// Pixels as a ScrimLayer takes them. With a width of 0 it is blank.
typedef struct Sheet {
    SCRIM_ARRAY(uint32_t) pixels;
    int width, height;
    uint64_t digest;
} Sheet;

typedef enum SheetKind { SHEET_PICTURE, SHEET_GUIDES, SHEET_WORDS, SHEET_COUNT } SheetKind;

typedef struct Status {
    bool has_picture;
    int tick;         ///< Of the picture.
    unsigned changes; ///< The transport's, when that was drawn.
    int end;          ///< The last tick that can be played, or SCRIM_NEVER.
    int solved;       ///< As scrim_stage_solved gives it.
    bool has_cloth;
    bool is_over_option;
    double draw_seconds, solve_seconds; ///< For the picture; and for a tick, of late.
    ScrimCamera camera;                 ///< The picture's.
    ScrimDouble3 low, high;             ///< The corners around what is on the stage.
    const char *task;                   ///< A literal that names what is taking long, or NULL.
    double progress;
    unsigned loads; ///< How many have succeeded, but for those that an answer took.
    bool has_fault;
    bool is_last_good; ///< The fault is that of a save which was not taken.
    ScrimFault fault;
} Status;

/// Each thread has one of its own, and the desk has a third. Their parts are swapped, not copied.
typedef struct Report {
    Status status;
    Sheet sheets[SHEET_COUNT];
    ScrimOutline *outline;
    bool has_new_sheet[SHEET_COUNT], has_new_outline;
} Report;

typedef struct Desk {
    pthread_mutex_t lock;
    pthread_cond_t stirred;
    bool has_new_orders;
    Orders orders;
    Report report;
    void (*wake_window)(void); ///< Called from any thread when there is news for the window.
} Desk;

void desk_open(Desk *desk, const Orders *orders, void (*wake_window)(void));
void desk_close(Desk *desk);

/// Any thread may read and change the orders between these two. The second wakes the worker.
Orders *desk_hold(Desk *desk);
void desk_release(Desk *desk);
Orders desk_read(Desk *desk);

/// For the worker: sleeps until the orders have been held, or until this time by
/// scrim_clock_seconds, which may be INFINITY.
void desk_wait(Desk *desk, double until);

/// The worker's call hands over what is new in its report, and the window's takes that.
void desk_publish(Desk *desk, Report *report);
void desk_collect(Desk *desk, Report *report);
void report_free(Report *report);

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context, ScrimError *error);

#endif
