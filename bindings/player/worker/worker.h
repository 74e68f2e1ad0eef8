/// The thread that owns the cutscene and the renderer. It loads, runs, solves and draws in short
/// slices, and looks at the desk between them, so that newer orders take over from older ones.
#ifndef SCRIM_PLAYER_WORKER_H
#define SCRIM_PLAYER_WORKER_H

#include "desk.h"
#include "sound/speaker.h"

typedef struct WorkerOptions {
    const char *script;
    ScrimCutsceneOptions cutscene;
    ScrimReporter errors;    ///< Gets each fault as it comes, on the worker's thread.
    Speaker *speaker;        ///< Or NULL.
    ScrimRenderOptions film; ///< But for the size and the view, which are the outlook's.
} WorkerOptions;

typedef struct Worker Worker;

/// It also watches the cutscene's files. All that it is given must outlast it.
Worker *worker_start(Desk *desk, const WorkerOptions *options, ScrimError *error);
void worker_stop(Worker *worker);

#endif
