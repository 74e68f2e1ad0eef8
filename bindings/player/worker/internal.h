/// What the worker's files share. All of it runs on the worker's thread.
#ifndef SCRIM_PLAYER_WORKER_INTERNAL_H
#define SCRIM_PLAYER_WORKER_INTERNAL_H

#include "pace.h"
#include "worker.h"

#include <scrim/watch.h>

/// The longest that the worker goes without a look at the desk, where it can help it.
#define SLICE_SECONDS 0.012

/// In the order in which they are shown, since only one is.
typedef enum FaultKind { FAULT_LOAD, FAULT_RUN, FAULT_DRAW, FAULT_COUNT } FaultKind;

/// How far the present cutscene has got. A load starts it afresh.
typedef struct Headway {
    int visited;      ///< The script has run at least this far.
    int outlined;     ///< What `visited` was for the last outline, or -1.
    int watched;      ///< How many files were last given to the watcher, or -1.
    bool cloth_fails; ///< So there is no use in solving ahead.
} Headway;

typedef enum Finish {
    FINISH_SMALL, ///< One sub-sample, of fewer pixels than are shown.
    FINISH_ROUGH, ///< One sub-sample.
    FINISH_WHOLE, ///< As it would be exported.
} Finish;

typedef struct Preview {
    ScrimRenderer *renderer;
    ScrimFrame frame;
    ScrimPicture picture;
    SCRIM_ARRAY(uint8_t) bytes;
    Pace pace;
    // What the sheets show.
    bool is_current, is_free;
    Finish finish;
    double playhead;
    unsigned outlook_changes, transport_changes;
    int shot;       ///< Its number.
    ScrimVec2 bars; ///< Of the letterbox, on the screen.
    Spot pointer;
    uint64_t words_digest;
    double drawn_at;
} Preview;

struct Worker {
    Desk *desk;
    WorkerOptions options;
    pthread_t thread, lookout;
    bool has_thread, has_lookout;
    ScrimWatcher *watcher;

    Orders orders; ///< As of this turn.
    Orders done;   ///< Its counts are those of the requests that have been met.
    Report report;
    double published_at, task_began, outline_due;

    ScrimCutscene *cutscene;
    ScrimFileList unopened; ///< The files of an open that failed.
    bool must_load;
    Headway headway;
    int cloth_read_at; ///< The latest tick on which any version of the script has read cloth.
    ScrimError faults[FAULT_COUNT];
    Preview preview;
    double clock; ///< When the playhead was where the transport has it; or 0 if it stands still.
};

// status.c

void worker_publish(Worker *worker);
/// Shows the task once it has lasted for long enough to be noticed. Call it as often as you like.
void worker_tell_progress(Worker *worker, const char *task, double progress);
void worker_end_task(Worker *worker);
/// NULL clears it.
void worker_set_fault(Worker *worker, FaultKind kind, const ScrimError *error);

// loading.c

/// Meets the requests to load. False if there were none.
bool worker_load(Worker *worker);
/// Answers the question that is open at the playhead, if there is one.
void worker_answer(Worker *worker);
void worker_watch_files(Worker *worker);

// headway.c. Each works until its tick or its deadline, and says whether it is done.

bool worker_run_script(Worker *worker, int tick, double deadline);
bool worker_solve_cloth(Worker *worker, int tick, double deadline);
/// As far as the script can go without an answer.
bool worker_run_ahead(Worker *worker, double deadline);
bool worker_solve_ahead(Worker *worker, double deadline);
/// Unless it is urgent, it keeps outlines to a small share of the worker's time.
void worker_outline(Worker *worker, bool is_urgent);

// preview.c

/// Draws all the sheets of the playhead, in haste.
void worker_draw(Worker *worker);
/// Takes their picture to its next finish, unless newer orders take over.
void worker_refine(Worker *worker);
/// Draws the subtitles and the question again, if the pointer has moved.
void worker_follow_pointer(Worker *worker);
/// Of the question at the stage's playhead, from 1; or 0.
int worker_option_at(Worker *worker, Spot spot);
void preview_free(Preview *preview);

#endif
