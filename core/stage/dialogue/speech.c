#include "speech.h"

/// Lips cannot jump, and start to move before their sound. Five ticks still keep syllables apart.
static const float SMOOTHING[] = {1 / 9.0f, 2 / 9.0f, 3 / 9.0f, 2 / 9.0f, 1 / 9.0f};

enum { CLOSING_TICKS = 4 };

const ScrimSpeech *scrim_speech_make(const Lips *aims, int count, ScrimArena *arena,
                                     ScrimError *error) {
    ScrimSpeech *speech = SCRIM_NEW(arena, ScrimSpeech, 1);
    if (!speech || !(speech->ticks = scrim_arena_allocate(arena, (size_t)count, VOWEL_COUNT))) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    speech->count = count;
    for (int tick = 0; tick < count; tick++) {
        float ends = scrim_min(scrim_min(tick, count - 1 - tick) / CLOSING_TICKS, 1);
        for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
            float sum = 0;
            for (int tap = 0; tap < SCRIM_COUNT(SMOOTHING); tap++) {
                int other = tick + tap - SCRIM_COUNT(SMOOTHING) / 2;
                sum += other >= 0 && other < count ? SMOOTHING[tap] * aims[other].vowels[vowel] : 0;
            }
            speech->ticks[tick][vowel] = (uint8_t)lroundf(UINT8_MAX * ends * sum);
        }
    }
    return speech;
}

Lips scrim_speech_at(const ScrimSpeech *speech, double seconds) {
    Lips lips = {0};
    double place = seconds * SCRIM_TICKS_PER_SECOND;
    for (Vowel vowel = 0; place > 0 && place < speech->count - 1 && vowel < VOWEL_COUNT; vowel++) {
        int tick = (int)place;
        lips.vowels[vowel] = scrim_lerp(speech->ticks[tick][vowel], speech->ticks[tick + 1][vowel],
                                        (float)(place - tick)) /
                             UINT8_MAX;
    }
    return lips;
}
