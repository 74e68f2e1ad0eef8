// What the worker tells the window of its state.
#include "internal.h"

#include <string.h>

/// A task that ends sooner would only flicker.
#define NOTICED_SECONDS 0.2
#define PROGRESS_SECONDS 0.05

void worker_publish(Worker *worker) {
    worker->published_at = scrim_clock_seconds();
    desk_publish(worker->desk, &worker->report);
}

void worker_tell_progress(Worker *worker, const char *task, double progress) {
    double now = scrim_clock_seconds();
    if (worker->task_began == 0) {
        worker->task_began = now;
    }
    if (now - worker->task_began > NOTICED_SECONDS &&
        now - worker->published_at > PROGRESS_SECONDS) {
        worker->report.status.task = task;
        worker->report.status.progress = fmin(fmax(progress, 0), 1);
        worker_publish(worker);
    }
}

void worker_end_task(Worker *worker) {
    worker->task_began = 0;
    if (worker->report.status.task) {
        worker->report.status.task = NULL;
        worker_publish(worker);
    }
}

void worker_set_fault(Worker *worker, FaultKind kind, const ScrimError *error) {
    ScrimError *fault = &worker->faults[kind];
    if (!error && !fault->code) {
        return;
    }
    if (error && (!fault->code || strcmp(fault->message, error->message) != 0)) {
        scrim_report(worker->options.errors, "%s", error->message);
    }
    *fault = error ? *error : (ScrimError){0};
    Status *status = &worker->report.status;
    status->has_fault = false;
    status->is_last_good = worker->cutscene && worker->faults[FAULT_LOAD].code;
    for (int shown = 0; shown < FAULT_COUNT && !status->has_fault; shown++) {
        if (worker->faults[shown].code) {
            status->has_fault = true;
            scrim_fault_from_error(&worker->faults[shown], &status->fault);
        }
    }
    worker_publish(worker);
}
