/// `scrim play`: a window on a cutscene, which follows its files as they are saved.
#ifndef SCRIM_PLAYER_H
#define SCRIM_PLAYER_H

#include <scrim/host.h>

typedef struct PlayerOptions {
    const char *script;
    ScrimCutsceneOptions cutscene;
    ScrimReporter errors;    ///< Gets what is wrong with the cutscene, which the window also shows.
    ScrimRenderOptions film; ///< As it would be exported. Of its size, only the shape counts.
    int tick;
    bool is_paused;
} PlayerOptions;

/// Runs until the window is closed or the process is interrupted. A broken cutscene is no failure.
/// Call it on the main thread, before any other is started.
bool player_run(const PlayerOptions *options, ScrimError *error);

#endif
