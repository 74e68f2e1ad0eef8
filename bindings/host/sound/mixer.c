// The mix: each tick's voices are summed, and a limiter keeps the sum within full scale. Each step
// reads a fixed few ticks around its own, so what is kept here only saves work.
#include "cutscene.h"
#include "sampler.h"

#include <string.h>

/// The limiter ducks in the tick before a peak, and recovers over this many.
enum { RELEASE_TICKS = 12 };
enum { KEPT_TICKS = 16, NO_TICK = INT_MIN };

typedef struct Heard {
    int tick;
    ScrimVoices voices;
} Heard;

typedef struct Summed {
    int tick;
    float pairs[SCRIM_SAMPLES_PER_TICK][2];
    float ceiling; ///< The highest gain, up to 1, at which they fit.
} Summed;

typedef struct Mixer {
    ScrimListener *listener;
    Sampler sampler;
    Heard heard[KEPT_TICKS];
    Summed summed[KEPT_TICKS];
} Mixer;

void scrim_mixer_destroy(Mixer *mixer) {
    for (int index = 0; mixer && index < KEPT_TICKS; index++) {
        scrim_free(mixer->heard[index].voices.items);
    }
    scrim_listener_destroy(mixer ? mixer->listener : NULL);
    scrim_free(mixer);
}

static Mixer *create_mixer(ScrimStage *stage, ScrimError *error) {
    Mixer *mixer = scrim_allocate(1, sizeof *mixer);
    if (!(mixer || SCRIM_FAIL_MEMORY(error)) ||
        !(mixer->listener = scrim_listener_create(stage, error))) {
        scrim_free(mixer);
        return NULL;
    }
    scrim_sampler_prepare(&mixer->sampler);
    for (int index = 0; index < KEPT_TICKS; index++) {
        mixer->heard[index].tick = mixer->summed[index].tick = NO_TICK;
    }
    return mixer;
}

static const ScrimVoices *hear(Mixer *mixer, int tick, ScrimError *error) {
    Heard *heard = &mixer->heard[(unsigned)tick % KEPT_TICKS];
    if (heard->tick != tick) {
        bool is_heard = scrim_listener_hear(mixer->listener, tick, &heard->voices, error);
        heard->tick = is_heard ? tick : NO_TICK;
    }
    return heard->tick == tick ? &heard->voices : NULL;
}

static const ScrimVoice *find_same(const ScrimVoices *voices, const ScrimVoice *voice) {
    for (int index = 0; voices && index < voices->count; index++) {
        if (voices->items[index].order == voice->order) {
            return &voices->items[index];
        }
    }
    return NULL;
}

static const Summed *sum(Mixer *mixer, int tick, ScrimError *error) {
    Summed *summed = &mixer->summed[(unsigned)tick % KEPT_TICKS];
    if (summed->tick == tick) {
        return summed;
    }
    // From two ticks before to one after. What a later tick spills back needs nothing beyond it.
    const ScrimVoices *around[5] = {0};
    for (int index = 0; index < 4; index++) {
        if (!(around[index] = hear(mixer, tick - 2 + index, error))) {
            return NULL;
        }
    }
    memset(summed->pairs, 0, sizeof summed->pairs);
    for (int own = 1; own < 4; own++) {
        for (int index = 0; index < around[own]->count; index++) {
            const ScrimVoice *voice = &around[own]->items[index];
            Passage passage = {find_same(around[own - 1], voice), voice,
                               find_same(around[own + 1], voice)};
            scrim_sampler_play(&mixer->sampler, passage, 2 - own, summed->pairs);
        }
    }
    float peak = 1;
    for (int sample = 0; sample < SCRIM_SAMPLES_PER_TICK; sample++) {
        const float *pair = summed->pairs[sample];
        peak = scrim_max(peak, scrim_max(fabsf(pair[0]), fabsf(pair[1])));
    }
    summed->ceiling = 1 / peak;
    summed->tick = tick;
    return summed;
}

/// The limiter's gain as a tick begins. It suits the ticks on both sides, and so does any gain on
/// the straight way to the next.
static bool find_gain(Mixer *mixer, int tick, float *gain, ScrimError *error) {
    *gain = 1;
    for (int past = tick > RELEASE_TICKS ? tick - RELEASE_TICKS : 0; past <= tick; past++) {
        const Summed *summed = sum(mixer, past, error);
        if (!summed) {
            return false;
        }
        // It holds for two ticks more, so that it does not follow the cycles of a low note.
        float recovered = scrim_max((float)(tick - past - 3), 0) / (RELEASE_TICKS - 2);
        *gain = scrim_min(*gain, scrim_lerp(summed->ceiling, 1, recovered));
    }
    return true;
}

static bool mix_tick(Mixer *mixer, int tick, int first, int count, float *samples,
                     ScrimError *error) {
    float from, to;
    const Summed *summed = NULL;
    if (!find_gain(mixer, tick, &from, error) || !find_gain(mixer, tick + 1, &to, error) ||
        !(summed = sum(mixer, tick, error))) {
        return false;
    }
    for (int sample = first; sample < first + count; sample++) {
        float gain = scrim_lerp(from, to, (float)sample / SCRIM_SAMPLES_PER_TICK);
        *samples++ = scrim_clamp(gain * summed->pairs[sample][0], -1, 1);
        *samples++ = scrim_clamp(gain * summed->pairs[sample][1], -1, 1);
    }
    return true;
}

bool scrim_cutscene_mix(ScrimCutscene *cutscene, int64_t first, int count, float *samples,
                        ScrimError *error) {
    const double latest = SCRIM_MAX_SECONDS - 1;
    if (first < 0 || count < 0 || (double)first + count > latest * SCRIM_SAMPLE_RATE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "sound can be mixed only from 0 to %g s",
                          latest);
    }
    Mixer **mixer = &cutscene->film.mixer;
    if (!*mixer && !(*mixer = create_mixer(cutscene->stage, error))) {
        return false;
    }
    for (int done = 0, part; done < count; done += part) {
        int tick = (int)((first + done) / SCRIM_SAMPLES_PER_TICK);
        int within = (int)((first + done) % SCRIM_SAMPLES_PER_TICK);
        part = SCRIM_SAMPLES_PER_TICK - within;
        part = part < count - done ? part : count - done;
        if (!mix_tick(*mixer, tick, within, part, samples + 2 * (size_t)done, error)) {
            return false;
        }
    }
    return true;
}

bool scrim_cutscene_has_sound(ScrimCutscene *cutscene, int64_t end) {
    double tick = fmin((double)(end - 1) / SCRIM_SAMPLES_PER_TICK,
                       SCRIM_MAX_SECONDS * SCRIM_TICKS_PER_SECOND);
    return end > 0 && scrim_stage_has_sound(cutscene->stage, (int)tick);
}
