/// Tells the caller of an open or a reload how far it has come, and lets them give it up.
#ifndef SCRIM_HOST_FOLLOWER_H
#define SCRIM_HOST_FOLLOWER_H

#include <scrim/host.h>

/// A stage and its Lua state ask it for as long as they live. A zeroed one always lets them go on.
typedef struct Follower {
    bool is_following, has_given_up;
    ScrimProgress progress;
    const ScrimCutscene *followed;
    int wanted; ///< A tick.
} Follower;

void scrim_follower_start(Follower *follower, ScrimProgress progress, const ScrimCutscene *followed,
                          int wanted);
/// Passes on how the work went. Work that was given up has failed, even if a script caught that.
bool scrim_follower_finish(Follower *follower, bool was_well, ScrimError *error);

/// For scrim_lua_set_patience, and for a stage's ScrimPatience.
bool scrim_follower_lets_script_run(void *follower);
bool scrim_follower_lets_cloth_run(void *follower, int tick, int wanted);

#endif
