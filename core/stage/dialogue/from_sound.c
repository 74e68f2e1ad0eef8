// Lips from a recording. Loudness opens them, and the spectrum's shape says which vowel they make:
// the first formant rises as the jaw drops, and the second as the tongue comes forward.
#include "speech.h"

#include <stdlib.h>

/// The spectrum is taken at the same frequencies whatever the recording's rate, in hertz.
enum { LOWEST = 200, SPACING = 40, BINS = 80 };
#define WINDOW_SECONDS 0.03

/// A syllable is compared with the loudest within this many ticks, so that a murmur still shows.
enum { PHRASE_TICKS = 30 };

/// Of one tick. Levels are decibels.
typedef struct Hearing {
    float level;
    float height; ///< The centre of the first formant's band, in octaves above 500 Hz.
    float front;  ///< The level where a front vowel has its second formant, over a back vowel's.
} Hearing;

static const Hearing VOWELS[VOWEL_COUNT] = {
    [VOWEL_AA] = {.height = 0.52f, .front = -14}, [VOWEL_IH] = {.height = -0.85f, .front = 20},
    [VOWEL_OU] = {.height = -0.6f, .front = -9},  [VOWEL_EE] = {.height = -0.08f, .front = 8},
    [VOWEL_OH] = {.height = 0.08f, .front = -16},
};

/// A difference of this many decibels in `front` counts as one of an octave in `height`.
#define DECIBELS_PER_OCTAVE 25.0f

typedef struct Ear {
    const ScrimSound *sound;
    int width; ///< Of the window, in samples.
    double *window;
    double steps[BINS]; ///< Twice the cosine of each frequency's angle in one sample.
} Ear;

static float decibels(double power) {
    return (float)(10 * scrim_log(power + 1e-20) / scrim_log(10));
}

/// Goertzel's recurrence, for all frequencies at once.
static void measure_spectrum(const Ear *ear, int tick, double *powers) {
    const ScrimSound *sound = ear->sound;
    int64_t first = (int64_t)tick * sound->rate / SCRIM_TICKS_PER_SECOND - ear->width / 2;
    double last[BINS] = {0}, before[BINS] = {0};
    for (int index = first < 0 ? (int)-first : 0;
         index < ear->width && first + index < sound->frame_count; index++) {
        const float *frame = &sound->samples[(first + index) * sound->channel_count];
        double sample = ear->window[index] * (frame[0] + frame[sound->channel_count - 1]);
        for (int bin = 0; bin < BINS; bin++) {
            double next = sample + ear->steps[bin] * last[bin] - before[bin];
            before[bin] = last[bin];
            last[bin] = next;
        }
    }
    for (int bin = 0; bin < BINS; bin++) {
        double hertz = LOWEST + SPACING * bin;
        double power = last[bin] * last[bin] + before[bin] * before[bin] -
                       ear->steps[bin] * last[bin] * before[bin];
        // A voice falls off by about 6 dB an octave, which says nothing of the mouth.
        double tilt = hertz * hertz / (hertz * hertz + 1000.0 * 1000.0);
        powers[bin] = 2 * hertz < sound->rate ? fmax(power, 0) * tilt : 0;
    }
}

static Hearing hear(const Ear *ear, int tick) {
    double powers[BINS], total = 0, low = 0, moment = 0, back = 0, front = 0;
    measure_spectrum(ear, tick, powers);
    for (int bin = 0; bin < BINS; bin++) {
        int hertz = LOWEST + SPACING * bin;
        // Much of the lowest is the hum of an m, and of the highest the hiss of an s. Neither opens
        // the mouth.
        total += powers[bin] * (hertz < 300 ? 0.6 : hertz < 2000 ? 1 : 0.1);
        // It leans low, or a second formant in this band would pass for a first.
        double first = hertz <= 1000 ? powers[bin] / hertz : 0;
        low += first;
        moment += first * hertz;
        back += hertz >= 700 && hertz <= 1400 ? powers[bin] : 0;
        front += hertz >= 1700 ? powers[bin] : 0;
    }
    float height = low > 0 ? (float)(scrim_log(moment / low / 500) / scrim_log(2)) : 0;
    return (Hearing){decibels(total), height,
                     scrim_clamp(decibels(front) - decibels(back), -20, 20)};
}

static bool hear_all(const ScrimSound *sound, Hearing *ticks, int count, ScrimArena *scratch) {
    Ear ear = {.sound = sound, .width = (int)(WINDOW_SECONDS * sound->rate) + 1};
    if (!(ear.window = SCRIM_NEW(scratch, double, (size_t)ear.width))) {
        return false;
    }
    for (int index = 0; index < ear.width; index++) {
        ear.window[index] = (1 - scrim_cos(2 * SCRIM_PI * (index + 0.5) / ear.width)) / ear.width;
    }
    for (int bin = 0; bin < BINS; bin++) {
        ear.steps[bin] = 2 * scrim_cos(2 * SCRIM_PI * (LOWEST + SPACING * bin) / sound->rate);
    }
    for (int tick = 0; tick < count; tick++) {
        ticks[tick] = hear(&ear, tick);
    }
    return true;
}

/// The levels of a whole recording, against which each tick is judged.
typedef struct Levels {
    float voice; ///< Of its strong syllables.
    float gate;  ///< At and below this, nobody speaks.
} Levels;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Levels find_levels(const Hearing *ticks, int count, float *sorted) {
    const float FAINTEST_VOICE = -90; // Below this is only the dither of a silent file.
    for (int tick = 0; tick < count; tick++) {
        sorted[tick] = ticks[tick].level;
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_floats);
    // Ranks, so that neither one pop nor a long silence sways them.
    int peak = count > 6 ? count - 6 : count - 1, spoken = peak;
    while (spoken > 0 && sorted[spoken - 1] > sorted[peak] - 20) {
        spoken--;
    }
    float voice = sorted[count - 1 - (count - spoken) / 6], room = sorted[count / 20];
    float gate = scrim_clamp(room + 7, voice - 38, voice - 10);
    return (Levels){voice, scrim_max(gate, FAINTEST_VOICE)};
}

static float opening_at(const Hearing *ticks, int count, int tick, Levels levels) {
    float loudest = ticks[tick].level;
    for (int other = tick - PHRASE_TICKS; other <= tick + PHRASE_TICKS; other++) {
        loudest = other >= 0 && other < count ? scrim_max(loudest, ticks[other].level) : loudest;
    }
    float full = scrim_lerp(levels.voice, loudest, 0.6f);
    float shut = scrim_max(full - 25, levels.gate);
    float share = scrim_clamp((ticks[tick].level - shut) / scrim_max(full - shut, 8), 0, 1);
    return share * sqrtf(share);
}

/// Shares the opening among the vowels, the nearest taking most.
static Lips shape_lips(Hearing heard, float opening) {
    Lips lips;
    float sum = 0;
    for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
        float height = heard.height - VOWELS[vowel].height;
        float front = (heard.front - VOWELS[vowel].front) / DECIBELS_PER_OCTAVE;
        float distance = height * height + front * front + 0.03f;
        lips.vowels[vowel] = 1 / (distance * distance * distance);
        sum += lips.vowels[vowel];
    }
    for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
        lips.vowels[vowel] *= opening / sum;
    }
    return lips;
}

const ScrimSpeech *scrim_speech_from_sound(const ScrimSound *sound, ScrimArena *arena,
                                           ScrimError *error) {
    int count = (int)((int64_t)sound->frame_count * SCRIM_TICKS_PER_SECOND / sound->rate) + 1;
    ScrimArena scratch = {0};
    Hearing *ticks = SCRIM_NEW(&scratch, Hearing, (size_t)count);
    float *sorted = SCRIM_NEW(&scratch, float, (size_t)count);
    Lips *aims = SCRIM_NEW(&scratch, Lips, (size_t)count);
    const ScrimSpeech *speech = NULL;
    if ((ticks && sorted && aims && hear_all(sound, ticks, count, &scratch)) ||
        SCRIM_FAIL_MEMORY(error)) {
        Levels levels = find_levels(ticks, count, sorted);
        for (int tick = 0; tick < count; tick++) {
            aims[tick] = shape_lips(ticks[tick], opening_at(ticks, count, tick, levels));
        }
        speech = scrim_speech_make(aims, count, arena, error);
    }
    scrim_arena_free(&scratch);
    return speech;
}
