#include "cutscene.h"

void scrim_follower_start(Follower *follower, ScrimProgress progress, const ScrimCutscene *followed,
                          int wanted) {
    *follower = (Follower){
        .is_following = true, .progress = progress, .followed = followed, .wanted = wanted};
}

bool scrim_follower_finish(Follower *follower, bool was_well, ScrimError *error) {
    bool has_given_up = follower->has_given_up;
    *follower = (Follower){0};
    return has_given_up ? SCRIM_FAIL(error, SCRIM_ERROR_GIVEN_UP, "loading was given up")
                        : was_well;
}

static bool goes_on(Follower *follower, int tick) {
    const ScrimProgress *progress = &follower->progress;
    if (progress->report && !follower->has_given_up) {
        follower->has_given_up =
            !progress->report(progress->context, tick < 0 ? 0 : tick, follower->wanted);
    }
    return !follower->has_given_up;
}

bool scrim_follower_lets_script_run(void *follower) {
    const ScrimCutscene *followed = ((Follower *)follower)->followed;
    return goes_on(follower, followed && followed->stage ? scrim_stage_tick(followed->stage) : 0);
}

bool scrim_follower_lets_cloth_run(void *follower, int tick, int wanted) {
    (void)wanted;
    return goes_on(follower, tick);
}
