// How long a text takes to read, and lips for a line that has not been recorded. They follow its
// rhythm: its vowels where the script is Latin, and a syllable for each sign or two elsewhere.
#include "speech.h"

#include <scrim/base/utf8.h>
#include <scrim/stage/dialogue.h>

#include <string.h>

/// A beat is the time of one Latin letter. The others are seconds.
#define BEATS_PER_SECOND 15.0
#define NOTICING 0.5
#define SHORTEST_READING 1.2

/// What the mouth does for one character.
typedef struct Sign {
    double beats;
    Vowel vowel; ///< VOWEL_COUNT keeps the last one's shape.
    float opening;
    bool is_syllable; ///< It starts with a consonant of its own.
} Sign;

static bool is_within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

static Sign read_ascii(char letter) {
    static const char VOWELS[] = "aiueoAIUEOyYwW";
    static const Vowel OTHERS[] = {VOWEL_IH, VOWEL_IH, VOWEL_OU, VOWEL_OU};
    const char *found = strchr(VOWELS, letter);
    int place = found ? (int)(found - VOWELS) : -1;
    if (found) {
        return place < 2 * VOWEL_COUNT ? (Sign){1.4, place % VOWEL_COUNT, 1, false}
                                       : (Sign){1, OTHERS[place - 2 * VOWEL_COUNT], 0.8f, false};
    }
    if (is_within(letter, '0', '9')) {
        return (Sign){3, letter % VOWEL_COUNT, 0.9f, true};
    }
    if (strchr("mbpfvMBPFV", letter)) {
        return (Sign){1.1, VOWEL_COUNT, 0, false};
    }
    if (is_within(letter | 0x20, 'a', 'z')) {
        return (Sign){0.7, VOWEL_COUNT, 0.2f, false};
    }
    return (Sign){strchr(".,;:!?", letter) ? 2.5 : 0.6, VOWEL_COUNT, 0, false};
}

static Sign read_sign(uint32_t code, int place) {
    if (code < 0x80) {
        return read_ascii((char)code);
    }
    // Combining accents, joiners and variation selectors take no time of their own.
    if (is_within(code, 0x300, 0x36f) || is_within(code, 0x200b, 0x200f) ||
        is_within(code, 0xfe00, 0xfe0f)) {
        return (Sign){0, VOWEL_COUNT, 0, false};
    }
    // Punctuation, symbols and emoji are not spoken.
    if (code < 0xc0 || is_within(code, 0x2000, 0x303f) || is_within(code, 0xff00, 0xff20) ||
        is_within(code, 0x1f000, 0x1faff)) {
        return (Sign){2.5, VOWEL_COUNT, 0, false};
    }
    Vowel vowel = (Vowel)(scrim_hash_integer(0, code) % VOWEL_COUNT);
    // From here on are kana, ideographs and Hangul.
    if (code >= 0x3040) {
        return (Sign){2.5, vowel, 0.9f, true};
    }
    return code < 0x250 || place % 2 ? (Sign){1.3, vowel, 0.9f, false}
                                     : (Sign){0.9, VOWEL_COUNT, 0.1f, false};
}

typedef struct Line {
    wchar_t codes[MOST_CHARACTERS];
    int count;
    double beats, seconds;
} Line;

static void read_line(const char *text, Line *line) {
    line->count = scrim_utf8_decode(text, line->codes, MOST_CHARACTERS);
    line->beats = 0;
    for (int place = 0; place < line->count; place++) {
        line->beats += read_sign((uint32_t)line->codes[place], place).beats;
    }
    line->seconds = fmax(NOTICING + line->beats / BEATS_PER_SECOND, SHORTEST_READING);
}

double scrim_reading_seconds(const char *text) {
    Line line;
    read_line(text, &line);
    return line.seconds;
}

const ScrimSpeech *scrim_speech_from_text(const char *text, ScrimArena *arena, ScrimError *error) {
    enum { BREATH_TICKS = 4 };
    Line line;
    read_line(text, &line);
    int count = (int)(line.seconds * SCRIM_TICKS_PER_SECOND) + 1;
    Lips *aims = scrim_allocate((size_t)count, sizeof *aims);
    if (!(aims || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    // It fills the reading time, but a short word is not drawn out to over twice its length.
    double ticks_per_beat = fmin((count - 2 * BREATH_TICKS) / fmax(line.beats, 1),
                                 2 * SCRIM_TICKS_PER_SECOND / BEATS_PER_SECOND);
    double start = BREATH_TICKS;
    Vowel vowel = VOWEL_EE;
    for (int place = 0; place < line.count; place++) {
        Sign sign = read_sign((uint32_t)line.codes[place], place);
        double ticks = sign.beats * ticks_per_beat;
        // Syllables of one strength would look like chewing.
        float stress = 1 - (float)(scrim_hash_integer(1, (uint64_t)place) % 32) / 100;
        vowel = sign.vowel < VOWEL_COUNT ? sign.vowel : vowel;
        for (int tick = (int)ceil(start); tick < start + ticks && tick < count; tick++) {
            bool is_consonant = sign.is_syllable && tick < start + 0.4 * ticks;
            aims[tick].vowels[vowel] = is_consonant ? 0.1f : stress * sign.opening;
        }
        start += ticks;
    }
    const ScrimSpeech *speech = scrim_speech_make(aims, count, arena, error);
    scrim_free(aims);
    return speech;
}
