/// Where a render's pictures go. Each is written on a second thread while the next is drawn.
#ifndef SCRIM_CLI_OUTPUT_H
#define SCRIM_CLI_OUTPUT_H

#include "encoder.h"

#include <pthread.h>

typedef struct Output {
    const Plan *plan;
    Encoder encoder;
    ScrimPicture sheet;
    int count;            ///< Of the pictures taken.
    ScrimPicture picture; ///< The last of them. It and all below are the writer's while it runs.
    ScrimError failure;
    bool has_failed;
    bool is_writing;
    pthread_t writer;
} Output;

/// A path that cannot be written fails here, before any drawing. Close it even then.
bool output_open(Output *output, ScrimCutscene *cutscene, const Plan *plan, ScrimError *error);
/// Takes the next picture, and leaves a spare one in its place. An error may be the last one's.
bool output_take(Output *output, ScrimPicture *picture, ScrimError *error);
bool output_finish(Output *output, ScrimError *error);
/// Discards what is unfinished.
void output_close(Output *output);

#endif
