/// A cutscene's sound.
#ifndef SCRIM_HOST_SOUND_H
#define SCRIM_HOST_SOUND_H

#include <scrim/host.h>
#include <scrim/stage/assets.h>

enum { SCRIM_SAMPLES_PER_TICK = SCRIM_SAMPLE_RATE / SCRIM_TICKS_PER_SECOND };

/// Fills `samples` with `count` pairs of left and right, from -1 to 1, at SCRIM_SAMPLE_RATE. Pair 0
/// is at the start of tick 0. A pair is the same in any range and in any order of asking.
///
/// The playhead stays, but the script runs up to two ticks past the range if it has yet to. A
/// viewer's answer cannot come before that, so ask only a little ahead while a question is open.
bool scrim_cutscene_mix(ScrimCutscene *cutscene, int64_t first, int count, float *samples,
                        ScrimError *error);

/// Whether a sound starts before this pair. It runs the script that far.
bool scrim_cutscene_has_sound(ScrimCutscene *cutscene, int64_t end);

#endif
