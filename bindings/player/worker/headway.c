// Running the script and solving the cloth, up to the playhead and beyond it.
#include "internal.h"

/// Of a cutscene whose end is not in sight, so that an endless one lets the worker rest.
enum {
    SCRIPT_AHEAD_TICKS = 600 * SCRIM_TICKS_PER_SECOND,
    CLOTH_AHEAD_TICKS = 60 * SCRIM_TICKS_PER_SECOND,
};

/// How far cloth may trail a script that reads it.
enum { TRAILING_TICKS = 2 * SCRIM_TICKS_PER_SECOND };

#define OUTLINE_SECONDS 0.1
enum { OUTLINE_REST_FACTOR = 10 };

/// Takes the script one tick further, or finds where it stops.
static void visit_next(Worker *worker) {
    ScrimCutscene *cutscene = worker->cutscene;
    int *end = &worker->report.status.end;
    ScrimError error;
    bool ended = false;
    int64_t cloth_ticks = scrim_stage_stats(scrim_cutscene_stage(cutscene)).cloth_ticks;
    if (!scrim_cutscene_seek(cutscene, worker->headway.visited, &error) ||
        !scrim_cutscene_advance(cutscene, &ended, &error) ||
        (ended && !scrim_cutscene_duration(cutscene, end, &error))) {
        *end = worker->headway.visited;
        worker_set_fault(worker, FAULT_RUN, &error);
    } else if (!ended) {
        worker->headway.visited++;
    }
    if (*end != SCRIM_NEVER) {
        worker->headway.outlined = -1;
    }
    if (scrim_stage_stats(scrim_cutscene_stage(cutscene)).cloth_ticks > cloth_ticks) {
        worker->cloth_read_at = (int)fmax(worker->cloth_read_at, worker->headway.visited);
    }
}

/// When a script reads cloth, all that is missing is solved in one piece that nothing can take over
/// from. So where it has been seen to, the cloth is kept close behind it, in slices.
static bool keep_cloth_close(Worker *worker, double deadline) {
    int visited = worker->headway.visited;
    return visited >= worker->cloth_read_at ||
           scrim_stage_solved(scrim_cutscene_stage(worker->cutscene)) > visited - TRAILING_TICKS ||
           worker_solve_cloth(worker, visited, deadline);
}

bool worker_run_script(Worker *worker, int tick, double deadline) {
    while (worker->headway.visited < tick && worker->report.status.end == SCRIM_NEVER) {
        if (scrim_clock_seconds() > deadline || !keep_cloth_close(worker, deadline)) {
            return false;
        }
        visit_next(worker);
    }
    return true;
}

bool worker_run_ahead(Worker *worker, double deadline) {
    const ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    int horizon = transport_tick(&worker->orders.transport) + SCRIPT_AHEAD_TICKS;
    while (worker->headway.visited < horizon && worker->report.status.end == SCRIM_NEVER) {
        int question = scrim_stage_awaited_question(stage);
        if (question >= 0 &&
            scrim_stage_question(stage, question).asked <= worker->headway.visited) {
            break;
        }
        if (!worker_run_script(worker, worker->headway.visited + 1, deadline)) {
            return false;
        }
    }
    return true;
}

static void note_solver_time(Status *status, ScrimStageStats before, ScrimStageStats after) {
    int64_t ticks = after.cloth_ticks - before.cloth_ticks;
    status->has_cloth = after.cloth_ticks > 0;
    if (ticks > 0) {
        status->solve_seconds = (after.cloth_seconds - before.cloth_seconds) / (double)ticks;
    }
}

bool worker_solve_cloth(Worker *worker, int tick, double deadline) {
    ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    Status *status = &worker->report.status;
    ScrimStageStats before = scrim_stage_stats(stage);
    ScrimError error;
    int reached = scrim_stage_solved(stage);
    bool is_late = false;
    while (reached < tick && !is_late && !worker->headway.cloth_fails) {
        // The picture that needs this cloth meets the same error, and shows it.
        worker->headway.cloth_fails = !scrim_stage_solve(stage, tick, 1, &reached, &error);
        is_late = scrim_clock_seconds() > deadline;
    }
    status->solved = scrim_stage_solved(stage);
    note_solver_time(status, before, scrim_stage_stats(stage));
    return reached >= tick || worker->headway.cloth_fails;
}

bool worker_solve_ahead(Worker *worker, double deadline) {
    int tick = worker->report.status.end;
    if (tick == SCRIM_NEVER) {
        int horizon = transport_tick(&worker->orders.transport) + CLOTH_AHEAD_TICKS;
        bool is_asking = scrim_stage_awaited_question(scrim_cutscene_stage(worker->cutscene)) >= 0;
        tick = is_asking || worker->headway.visited < horizon ? worker->headway.visited : horizon;
    }
    return worker_solve_cloth(worker, tick, deadline);
}

void worker_outline(Worker *worker, bool is_urgent) {
    double start = scrim_clock_seconds();
    if (worker->headway.outlined == worker->headway.visited ||
        (!is_urgent && start < worker->outline_due)) {
        return;
    }
    worker->headway.outlined = worker->headway.visited;
    ScrimError error;
    ScrimOutline *outline = scrim_stage_outline(scrim_cutscene_stage(worker->cutscene), &error);
    if (!outline) {
        worker_set_fault(worker, FAULT_DRAW, &error);
        return;
    }
    worker->report.outline = outline;
    worker->report.has_new_outline = true;
    worker_publish(worker);
    double took = worker->published_at - start;
    worker->outline_due = start + fmax(OUTLINE_SECONDS, OUTLINE_REST_FACTOR * took);
}
