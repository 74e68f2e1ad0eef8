// Opening and reloading the cutscene, and answering its questions, which may take a reload.
#include "internal.h"

typedef SCRIM_ARRAY(ScrimChoice) Answers;

static ScrimFileList *files_of(Worker *worker) {
    return worker->cutscene ? scrim_cutscene_files(worker->cutscene) : &worker->unopened;
}

void worker_watch_files(Worker *worker) {
    ScrimFileList *list = files_of(worker);
    if (list->files.count == worker->headway.watched) {
        return;
    }
    worker->headway.watched = list->files.count;
    ScrimError error;
    if (!scrim_watcher_set(worker->watcher, list, &error)) {
        scrim_report(worker->options.cutscene.warnings, "%s", error.message);
    }
}

static bool is_still_wanted(void *context, int tick, int playhead) {
    Worker *worker = context;
    worker_tell_progress(worker, "Loading", (double)tick / (playhead + 1));
    Orders now = desk_read(worker->desk);
    return !now.quits && now.saves == worker->done.saves;
}

static bool open_cutscene(Worker *worker, const Answers *answers, ScrimError *error) {
    ScrimCutsceneOptions options = worker->options.cutscene;
    options.viewer = true;
    options.progress = (ScrimProgress){is_still_wanted, worker};
    options.choice_count = answers ? answers->count : options.choice_count;
    worker->report.status.task = "Loading";
    worker->report.status.progress = 0;
    worker->task_began = scrim_clock_seconds();
    worker_publish(worker);
    scrim_file_list_free(&worker->unopened);
    scrim_file_list_begin(&worker->unopened);
    worker->cutscene = scrim_cutscene_open(worker->options.script, &options, error);
    scrim_file_list_end(&worker->unopened);
    return worker->cutscene != NULL;
}

/// The new script must get as far as the old one's playhead, which looking ahead has moved.
static bool reload_cutscene(Worker *worker, const Answers *answers, ScrimError *error) {
    int tick = transport_tick(&worker->orders.transport), visited = worker->headway.visited;
    ScrimReloadOptions options = {.progress = {is_still_wanted, worker},
                                  .replaces_choices = answers != NULL,
                                  .choices = answers ? answers->items : NULL,
                                  .choice_count = answers ? answers->count : 0};
    return scrim_cutscene_seek(worker->cutscene, tick < visited ? tick : visited, error) &&
           scrim_cutscene_reload(worker->cutscene, &options, error);
}

static void start_afresh(Worker *worker) {
    int tick = scrim_stage_tick(scrim_cutscene_stage(worker->cutscene));
    worker->headway = (Headway){.visited = tick, .outlined = -1};
    worker->preview.is_current = false;
    worker->outline_due = 0;
    worker->report.status.end = SCRIM_NEVER;
    worker_set_fault(worker, FAULT_RUN, NULL);
    speaker_refresh(worker->options.speaker);
}

/// With no `answers` it keeps those that there are. False if it was given up.
static bool load(Worker *worker, const Answers *answers) {
    ScrimError error;
    bool is_loaded = worker->cutscene ? reload_cutscene(worker, answers, &error)
                                      : open_cutscene(worker, answers, &error);
    bool is_given_up = !is_loaded && error.code == SCRIM_ERROR_GIVEN_UP;
    worker->must_load = is_given_up;
    worker->clock = 0;
    if (is_loaded) {
        start_afresh(worker);
    }
    if (!is_given_up) {
        worker_set_fault(worker, FAULT_LOAD, is_loaded ? NULL : &error);
        worker->headway.watched = -1;
        worker_watch_files(worker);
    }
    return !is_given_up;
}

bool worker_load(Worker *worker) {
    const Orders *orders = &worker->orders;
    Orders *done = &worker->done;
    bool is_saved = orders->saves != done->saves, forgets = orders->amnesias != done->amnesias;
    bool is_asked = forgets || orders->reloads != done->reloads;
    done->saves = orders->saves;
    done->reloads = orders->reloads;
    if (!worker->must_load && !is_asked &&
        !(is_saved && scrim_file_list_changed(files_of(worker)))) {
        return false;
    }
    if (load(worker, forgets ? &(Answers){0} : NULL)) {
        done->amnesias = orders->amnesias;
        worker->report.status.loads += !worker->faults[FAULT_LOAD].code;
    }
    return true;
}

/// Later answers are dropped, since they were given to another story.
static bool load_with_answer(Worker *worker, int number, ScrimChoice answer) {
    const ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    Answers answers = {0};
    bool has_room = SCRIM_RESERVE(answers, number + 1);
    for (; has_room && answers.count <= number; answers.count++) {
        answers.items[answers.count] =
            answers.count < number ? scrim_stage_choice(stage, answers.count) : answer;
    }
    bool is_done = !has_room || load(worker, &answers);
    scrim_free(answers.items);
    return is_done;
}

/// In a pause, the viewer would otherwise still be looking at the question.
static void show_outcome(Worker *worker, int tick) {
    Transport *transport = &desk_hold(worker->desk)->transport;
    if (transport->changes == worker->orders.transport.changes) {
        transport_seek(transport, tick, SCRIM_NEVER);
    }
    desk_release(worker->desk);
}

void worker_answer(Worker *worker) {
    const Orders *orders = &worker->orders;
    ScrimStage *stage = scrim_cutscene_stage(worker->cutscene);
    int tick = transport_tick(&orders->transport);
    int number = scrim_stage_open_question(stage, tick);
    ScrimError error;
    worker->done.answers = orders->answers;
    if (number < 0 || !scrim_cutscene_seek(worker->cutscene, tick, &error)) {
        return;
    }
    int option = orders->option ? orders->option : worker_option_at(worker, orders->click);
    ScrimQuestion question = scrim_stage_question(stage, number);
    if (option < 1 || option > question.option_count) {
        return;
    }
    // A plain answer counts from the first tick that the script has not seen. If that is not the
    // next one, or the question had its answer, only a reload can put this one at the playhead.
    if (scrim_stage_answer(stage, option, &error)) {
        worker->headway.outlined = -1;
        worker->preview.is_current = false;
        speaker_refresh(worker->options.speaker);
    }
    question = scrim_stage_question(stage, number);
    ScrimChoice answer = {option, scrim_seconds_from_ticks(tick + 1 - question.asked)};
    if ((question.answer == option && question.answered == tick + 1) ||
        load_with_answer(worker, number, answer)) {
        show_outcome(worker, tick + 1);
    } else {
        worker->done.answers--; // A save came in between, so it is tried again after that.
    }
}
