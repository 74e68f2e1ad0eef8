/// Plays one voice into one tick's samples.
#ifndef SCRIM_HOST_SAMPLER_H
#define SCRIM_HOST_SAMPLER_H

#include <scrim/host/sound.h>
#include <scrim/stage/dialogue.h>

/// Of the kernel: its zero crossings on each side, and its entries between two of those.
enum { SINC_CROSSINGS = 16, SINC_STEPS = 256 };

typedef struct Sampler {
    float sinc[SINC_CROSSINGS * SINC_STEPS + 2];
} Sampler;

/// A voice on one tick, and the same on the ticks before and after; each of those may be NULL.
typedef struct Passage {
    const ScrimVoice *before, *voice, *after;
} Passage;

void scrim_sampler_prepare(Sampler *sampler);

/// Adds a passage to the tick that is `shift` ticks after its own: -1, 0 or 1. A clip starts and
/// ends on the nearest tick, so some of its samples may lie in the ticks on either side.
void scrim_sampler_play(const Sampler *sampler, Passage passage, int shift, float (*pairs)[2]);

#endif
