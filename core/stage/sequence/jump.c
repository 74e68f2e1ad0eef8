// Jumping within a playback. The timeline is played to the landing point within the one tick, with
// its events silent, so that each hand-over and each step of root motion sees the poses of its own
// moment. A jump back does that from the start.
#include "internal.h"

static ClockReading read_run(const ScrimStage *stage, const Run *run) {
    return scrim_clock_read(run->clock, stage->scene.tick);
}

/// The ticks to the next on which anything starts or is summed.
static double stride_from(const ScrimStage *stage, Run *run) {
    if (stage->journal.trails || stage->director.scales_time) {
        return 1;
    }
    return fmax(ceil(scrim_run_next_time(run) - read_run(stage, run).reach), 1);
}

static bool start_here(ScrimStage *stage, Run *run, bool passing, ScrimError *error) {
    if (!scrim_run_start_due(stage, run, passing, error)) {
        return false;
    }
    scrim_stage_settle_placings(stage, false);
    if (passing) {
        scrim_stage_keep_placings(stage, run->playback);
    }
    return true;
}

/// Passes this many ticks, less the whole rounds of a loop.
static bool pass(ScrimStage *stage, Run *run, double left, int *steps, ScrimError *error) {
    for (; left > 0; ++*steps) {
        double now = read_run(stage, run).now, stride = fmin(stride_from(stage, run), left);
        left -= stride;
        if (run->loops && run->end > 0 && now + stride + HALF_TICK >= run->end) {
            left = round(fmod(left, run->end));
        }
        if (!scrim_stage_pace_jump(stage, error) || !scrim_stage_extend_trails(stage, error) ||
            !scrim_playback_set_clock(stage, run->playback, now + stride, 1, error) ||
            !start_here(stage, run, left > 0, error)) {
            return false;
        }
    }
    return true;
}

static bool jump_to(ScrimStage *stage, Jump *jump, double time, int *steps, ScrimError *error) {
    const Playback *playback = &stage->director.playbacks.items[jump->playback];
    Run *run = playback->run;
    double now = read_run(stage, run).now, left = round(time - now);
    bool is_ready;
    jump->is_back = left < 0;
    if (jump->is_back) {
        left = round(time);
        is_ready = scrim_playback_rewind(stage, jump->playback, error) &&
                   start_here(stage, run, left > 0, error);
    } else {
        scrim_stage_keep_placings(stage, jump->playback);
        is_ready = scrim_playback_set_clock(stage, jump->playback, now, 1, error);
    }
    return is_ready && pass(stage, run, left, steps, error) &&
           scrim_playback_set_clock(stage, jump->playback, read_run(stage, run).now,
                                    playback->is_paused ? 0 : 1, error);
}

static bool find_landing(const Playback *playback, ScrimNamedNumber moment, double *time,
                         ScrimError *error) {
    if (playback->is_stopped) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "this playback has been stopped; play its timeline again");
    }
    if (moment.name) {
        return scrim_timeline_find_marker(playback->run->timeline, moment.name, time, error);
    }
    *time = moment.number * SCRIM_TICKS_PER_SECOND;
    return (moment.number >= 0 && moment.number <= SCRIM_MAX_SECONDS) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the time must be from 0 to %g s, not %g",
                      SCRIM_MAX_SECONDS, moment.number);
}

bool scrim_stage_jump(ScrimStage *stage, int playback, ScrimNamedNumber moment, ScrimSource source,
                      int *steps, ScrimError *error) {
    double time;
    *steps = 0;
    if (!scrim_stage_may_change(stage, error) ||
        !find_landing(&stage->director.playbacks.items[playback], moment, &time, error)) {
        scrim_error_prefix(error, "jump: ");
        scrim_error_locate(error, source);
        return false;
    }
    Jump jump = {.playback = playback, .first_cue = stage->journal.cues.count, .scale = -1};
    stage->director.jump = &jump;
    bool has_landed = jump_to(stage, &jump, time, steps, error);
    stage->director.jump = NULL;
    if (has_landed && scrim_stage_pace_landing(stage, playback, error)) {
        return true;
    }
    scrim_playback_abandon(stage, playback);
    return false;
}
