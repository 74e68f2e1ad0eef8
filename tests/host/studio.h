/// Scripts and sound files made in the scratch folder, and opened as a game would.
#ifndef SCRIM_TEST_STUDIO_H
#define SCRIM_TEST_STUDIO_H

#include "support.h"

#include <scrim/host/sound.h>

#include <sndfile.h>

enum { SECOND = SCRIM_SAMPLE_RATE };

/// A sample of a sound, at a time and in a channel.
typedef double Signal(double seconds, int channel);

/// `format` is libsndfile's.
void record(const char *name, SF_INFO format, double seconds, Signal *signal);
SF_INFO float_wav(int rate, int channels);

/// Opens the body of a script, which is on line 2 of scene.lua, and closes the one before it. It
/// has `stage`, `clip`, `keys`, `timeline` and `play(clips, options)`. Its questions stay open.
ScrimCutscene *try_script(const char *body, ScrimError *error);
ScrimCutscene *script(const char *format, ...) SCRIM_PRINTF(1);
/// For the end of a group of tests.
int close_script(void **fixture);

/// Those of the last script, a line each.
const char *warnings(void);

void seek(ScrimCutscene *cutscene, double seconds);

/// The first seconds of the mix, until the next call.
typedef struct Pair {
    float left, right;
} Pair;
const Pair *mix(ScrimCutscene *cutscene, double seconds);

#endif
