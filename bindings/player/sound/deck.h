/// Plays a tape through OpenAL, in step with a course. It has no clock and no thread of its own.
#ifndef SCRIM_PLAYER_DECK_H
#define SCRIM_PLAYER_DECK_H

#include "tape.h"

#include <AL/alc.h>

/// Seconds from one deck_run to the next while there is sound. A late one does no harm.
#define DECK_PERIOD 0.005

typedef struct Deck Deck;

/// Takes the device, even on failure, which gives NULL. `attributes` are those of its context, or
/// NULL. A process has one deck at a time.
Deck *deck_create(ALCdevice *device, const ALCint *attributes, Tape *tape);
void deck_destroy(Deck *deck);

/// `course` is as of now, and `elapsed` is the time since the last call. False once all is quiet.
bool deck_run(Deck *deck, Course course, double elapsed);

/// Stops or restarts the device, while all is quiet. Wake it before any call but deck_destroy.
void deck_set_asleep(Deck *deck, bool is_asleep);

/// Seconds from the start of a course to its first sound, at the most.
double deck_latency(const Deck *deck);

#endif
