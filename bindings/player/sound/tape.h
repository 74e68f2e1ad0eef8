/// The mix, kept by the tick, between the thread that makes it and the thread that plays it.
#ifndef SCRIM_PLAYER_TAPE_H
#define SCRIM_PLAYER_TAPE_H

#include "speaker.h"

#include <scrim/host/sound.h>

/// Pairs, over which a tick's sound takes over from whatever was played before it.
enum { SPLICE_LENGTH = SCRIM_SAMPLE_RATE / 200 };

/// A tick's sound, and how that goes on.
typedef struct Snippet {
    float pairs[SCRIM_SAMPLES_PER_TICK][2];
    float sequel[SPLICE_LENGTH][2];
} Snippet;

typedef struct Tape Tape;

Tape *tape_create(void);
void tape_destroy(Tape *tape);

/// As speaker_feed and speaker_refresh, and for one thread.
void tape_record(Tape *tape, ScrimCutscene *cutscene, Course course, double seconds_ahead);
void tape_expire(Tape *tape);

/// For any thread. If the tick has not been mixed, it is false and gives silence.
bool tape_read(Tape *tape, int tick, Snippet *snippet);

/// The same course, so many seconds later.
Course course_after(Course course, double seconds);
/// The tick that is played after this one.
int course_next_tick(Course course, int tick);

#endif
