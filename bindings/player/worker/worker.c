// The worker's threads, and what it does in which order.
#include "internal.h"
#include "sound/tape.h"

#define PICTURE_SECONDS (1 / 60.0)
/// How long a playing picture waits for the solver before it is shown with the playhead held back.
/// A slow picture leaves the solver more ticks to make up, and so it gets longer for them.
#define CATCH_UP_SECONDS 0.08
#define CATCH_UP_PICTURES 2
/// How long a hasty picture must have stood before it is worth a better one, which can be given up
/// only between two passes.
#define STILL_SECONDS 0.15
/// A longer gap was no slow picture, but a machine asleep or a stopped process.
#define LONGEST_STRIDE_SECONDS 3.0
#define SOUND_AHEAD_SECONDS 0.5

/// A turn gives the time at which the next is due, unless orders come sooner.
#define AT_ONCE 0.0

/// Takes a transport that time has moved, unless the window has changed its own meanwhile.
static bool commit(Worker *worker, Transport moved) {
    Transport *shared = &desk_hold(worker->desk)->transport;
    bool is_taken = shared->changes == moved.changes;
    if (is_taken) {
        *shared = worker->orders.transport = moved;
    }
    desk_release(worker->desk);
    return is_taken;
}

static void tell_speaker(Worker *worker, bool is_moving) {
    const Orders *orders = desk_hold(worker->desk);
    const Transport *transport = &orders->transport;
    int end = worker->report.status.end;
    double lead = worker->clock - scrim_clock_seconds();
    is_moving = is_moving && transport_is_running(transport) && !orders->is_muted &&
                transport->changes == worker->orders.transport.changes;
    Course course = {.seconds = transport->playhead / SCRIM_TICKS_PER_SECOND, .end = end};
    if (is_moving) {
        course.speed = transport->speed;
        course.delay = fmax(lead, 0);
    }
    if (transport->has_loop && transport->loop_start < end) {
        course.loop_from = transport->loop_start;
        course.loop_to = transport->loop_end < end ? transport->loop_end : end;
    }
    speaker_follow(worker->options.speaker, course_after(course, fmax(-lead, 0)));
    desk_release(worker->desk);
}

static void feed_speaker(Worker *worker) {
    if (!worker->orders.is_muted) {
        speaker_feed(worker->options.speaker, worker->cutscene,
                     SOUND_AHEAD_SECONDS + 2 * worker->report.status.draw_seconds);
    }
}

/// A slice of the work that the playhead's picture waits for. True if none is left.
static bool reach_playhead(Worker *worker) {
    Transport transport = worker->orders.transport;
    const Status *status = &worker->report.status;
    int tick = transport_tick(&transport);
    double deadline = scrim_clock_seconds() + SLICE_SECONDS;
    if (!worker_run_script(worker, tick, deadline)) {
        worker_tell_progress(worker, "Running the script", (double)worker->headway.visited / tick);
        return false;
    }
    if (worker->faults[FAULT_RUN].code && tick > status->end) {
        transport.playhead = status->end;
        commit(worker, transport);
        return false;
    }
    if (!worker_solve_cloth(worker, tick, deadline)) {
        worker_tell_progress(worker, "Solving cloth", (status->solved + 1.0) / (tick + 1));
        return false;
    }
    return true;
}

/// Moves the playhead by the time that has passed, or as far as the script and the solver get.
static bool move_playhead(Worker *worker) {
    const Status *status = &worker->report.status;
    double now = scrim_clock_seconds();
    double deadline = now + fmax(CATCH_UP_SECONDS, CATCH_UP_PICTURES * status->draw_seconds);
    double seconds = fmin(now - worker->clock, LONGEST_STRIDE_SECONDS);
    Transport from = worker->orders.transport, to = from;
    transport_advance(&to, seconds, status->end);
    // Slow motion blends toward the next tick.
    bool keeps_up = worker_run_script(worker, transport_tick(&to) + (to.speed < 1), deadline);
    to = from; // The script may have come to its end on the way.
    transport_advance(&to, seconds, status->end);
    int reached = keeps_up ? transport_tick(&to) : worker->headway.visited;
    if (!worker_solve_cloth(worker, reached, deadline)) {
        reached = status->solved;
    }
    keeps_up = reached >= transport_tick(&to);
    if (!keeps_up) {
        to = from;
        to.playhead = fmax(from.playhead, reached);
    }
    worker->clock = now;
    bool is_moved = commit(worker, to);
    tell_speaker(worker, keeps_up);
    return is_moved;
}

static bool is_picture_current(const Worker *worker) {
    const Preview *preview = &worker->preview;
    return preview->is_current && preview->playhead == worker->orders.transport.playhead &&
           preview->outlook_changes == worker->orders.outlook.changes;
}

static double play(Worker *worker) {
    if (worker->clock == 0) {
        // The clock starts after the first picture, which may have had shaders to compile.
        if (!is_picture_current(worker)) {
            worker_draw(worker);
        }
        tell_speaker(worker, false);
        feed_speaker(worker);
        worker->clock = scrim_clock_seconds() + speaker_latency(worker->options.speaker);
        tell_speaker(worker, true);
    }
    if (scrim_clock_seconds() < worker->clock + PICTURE_SECONDS) {
        return worker->clock + PICTURE_SECONDS;
    }
    if (move_playhead(worker)) {
        feed_speaker(worker);
        worker_draw(worker);
        worker_run_ahead(worker, scrim_clock_seconds() + SLICE_SECONDS / 3);
        worker_outline(worker, false);
    }
    return AT_ONCE;
}

static double rest(Worker *worker) {
    Preview *preview = &worker->preview;
    if (!is_picture_current(worker)) {
        worker_draw(worker);
        return AT_ONCE;
    }
    worker_follow_pointer(worker);
    // The outline after a load waits for one slice, which is most often the whole of the script.
    bool has_run = worker_run_ahead(worker, scrim_clock_seconds() + SLICE_SECONDS);
    worker_outline(worker, has_run);
    if (preview->finish != FINISH_WHOLE) {
        if (scrim_clock_seconds() < preview->drawn_at + STILL_SECONDS) {
            return has_run ? preview->drawn_at + STILL_SECONDS : AT_ONCE;
        }
        worker_refine(worker);
        return AT_ONCE;
    }
    int solved = worker->report.status.solved;
    bool is_done = has_run && worker_solve_ahead(worker, scrim_clock_seconds() + SLICE_SECONDS);
    if (solved != worker->report.status.solved &&
        (is_done || scrim_clock_seconds() > worker->published_at + STILL_SECONDS)) {
        worker_publish(worker);
    }
    return is_done ? INFINITY : AT_ONCE;
}

static double take_turn(Worker *worker) {
    const Orders *orders = &worker->orders;
    if (orders->transport.changes != worker->done.transport.changes) {
        worker->done.transport = orders->transport;
        worker->clock = 0;
    }
    if (worker_load(worker)) {
        return AT_ONCE;
    }
    if (!worker->cutscene) {
        worker->done.answers = orders->answers;
        worker_end_task(worker);
        return INFINITY;
    }
    if (!reach_playhead(worker)) {
        worker->clock = 0;
        tell_speaker(worker, false);
        worker_outline(worker, false);
        return AT_ONCE;
    }
    if (orders->outlook.width < 1 || orders->outlook.height < 1) {
        worker->clock = 0;
        return INFINITY;
    }
    if (orders->answers != worker->done.answers) {
        worker_answer(worker);
        return AT_ONCE;
    }
    double due = transport_is_running(&orders->transport) ? play(worker) : rest(worker);
    worker_end_task(worker); // It lasts until its picture is there.
    worker_watch_files(worker);
    return due;
}

static void *work(void *context) {
    Worker *worker = context;
    while (!(worker->orders = desk_read(worker->desk)).quits) {
        desk_wait(worker->desk, take_turn(worker));
    }
    preview_free(&worker->preview);
    scrim_cutscene_close(worker->cutscene);
    return NULL;
}

/// A thread of its own, so that a save is seen in the middle of a reload.
static void *look_out(void *context) {
    Worker *worker = context;
    while (!desk_read(worker->desk).quits) {
        bool has_changed = false;
        ScrimError error;
        if (!scrim_watcher_wait(worker->watcher, INFINITY, &has_changed, &error)) {
            scrim_report(worker->options.cutscene.warnings, "%s", error.message);
        }
        if (has_changed) {
            desk_hold(worker->desk)->saves++;
            desk_release(worker->desk);
        }
    }
    return NULL;
}

Worker *worker_start(Desk *desk, const WorkerOptions *options, ScrimError *error) {
    Worker *worker = scrim_allocate(1, sizeof *worker);
    if (!(worker || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    worker->desk = desk;
    worker->options = *options;
    worker->must_load = true;
    worker->report.status.end = SCRIM_NEVER;
    if ((worker->watcher = scrim_watcher_create(error)) &&
        (worker->has_lookout = thread_start(&worker->lookout, look_out, worker, error)) &&
        (worker->has_thread = thread_start(&worker->thread, work, worker, error))) {
        return worker;
    }
    worker_stop(worker);
    return NULL;
}

void worker_stop(Worker *worker) {
    if (!worker) {
        return;
    }
    desk_hold(worker->desk)->quits = true;
    desk_release(worker->desk);
    if (worker->has_lookout) {
        scrim_watcher_wake(worker->watcher);
        pthread_join(worker->lookout, NULL);
    }
    if (worker->has_thread) {
        pthread_join(worker->thread, NULL);
    }
    scrim_watcher_destroy(worker->watcher);
    scrim_file_list_free(&worker->unopened);
    report_free(&worker->report);
    scrim_free(worker);
}
