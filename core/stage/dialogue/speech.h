/// How a mouth moves through a line of speech. It has the same bits on every machine.
#ifndef SCRIM_STAGE_SPEECH_H
#define SCRIM_STAGE_SPEECH_H

#include <scrim/stage/assets.h>

/// In the text of one clip.
enum { MOST_CHARACTERS = 2000 };

/// VRM's five, as in "father", "see", "too", "bed" and "saw".
typedef enum Vowel { VOWEL_AA, VOWEL_IH, VOWEL_OU, VOWEL_EE, VOWEL_OH, VOWEL_COUNT } Vowel;

/// The weights add up to at most 1, and all are 0 in a closed mouth.
typedef struct Lips {
    float vowels[VOWEL_COUNT];
} Lips;

/// The lips on each tick, in 255ths. So coarse a step hides the last bits of a lossy decoder.
struct ScrimSpeech {
    int count;
    uint8_t (*ticks)[VOWEL_COUNT];
};

/// Smooths the shapes that the lips aim at, one for each tick, and closes them at both ends.
const ScrimSpeech *scrim_speech_make(const Lips *aims, int count, ScrimArena *arena,
                                     ScrimError *error);
Lips scrim_speech_at(const ScrimSpeech *speech, double seconds);

const ScrimSpeech *scrim_speech_from_sound(const ScrimSound *sound, ScrimArena *arena,
                                           ScrimError *error);
/// It lasts for the text's reading time.
const ScrimSpeech *scrim_speech_from_text(const char *text, ScrimArena *arena, ScrimError *error);

#endif
