#include "sampler.h"

/// A sound that is cut into fades over this many samples, so that it does not click.
enum { DECLICK = SCRIM_SAMPLE_RATE / 500 };
/// Faster than this a sound is only noise, and dear to filter.
enum { FASTEST = 16 };

/// How a voice plays, by the samples from the start of its tick.
typedef struct Stroke {
    double place, speed; ///< In the sound, in samples.
    double start, end;   ///< Outside these places it is silent.
    int first, last;     ///< The same, in samples from the start of its tick.
    bool fades_in, fades_out;
    double volume, last_volume;
} Stroke;

void scrim_sampler_prepare(Sampler *sampler) {
    sampler->sinc[0] = 1;
    for (int index = 1; index < SINC_CROSSINGS * SINC_STEPS; index++) {
        double angle = SCRIM_PI * index / SINC_STEPS, along = angle / SINC_CROSSINGS;
        double blackman = 0.42 + 0.5 * scrim_cos(along) + 0.08 * scrim_cos(2 * along);
        sampler->sinc[index] = (float)(blackman * scrim_sin(angle) / angle);
    }
}

static bool joins(const ScrimVoice *earlier, const ScrimVoice *later) {
    return earlier && later && fabs(later->from - earlier->to) < 0.01 / SCRIM_SAMPLE_RATE;
}

/// The nearest sample. A place that is halfway goes the same way on every tick.
static double nearest(double place) {
    return floor(place + 0.501);
}

static Stroke plan_stroke(Passage passage) {
    const ScrimVoice *voice = passage.voice;
    bool has_come = joins(passage.before, voice), goes_on = joins(voice, passage.after);
    double own = voice->to - voice->from;
    // Its last tick may be cut short by the end of its clip, which does not slow it down.
    double step = has_come && !goes_on ? fmax(own, passage.before->to - passage.before->from) : own;
    bool runs_out = voice->end - voice->to < step;
    Stroke stroke = {.place = voice->from * SCRIM_SAMPLE_RATE,
                     .speed = step * SCRIM_TICKS_PER_SECOND,
                     .start = nearest(voice->start * SCRIM_SAMPLE_RATE),
                     .end =
                         fmin(nearest(voice->end * SCRIM_SAMPLE_RATE), voice->sound->frame_count),
                     .first = voice->is_opening ? -SCRIM_SAMPLES_PER_TICK : 0,
                     .last = (int)lround(SCRIM_SAMPLES_PER_TICK * (goes_on    ? 1
                                                                   : runs_out ? 2
                                                                              : own / step)),
                     .fades_in = !has_come && !voice->is_opening && voice->from > voice->start,
                     .fades_out = !goes_on && !runs_out,
                     .volume = voice->volume,
                     .last_volume = voice->volume};
    if (goes_on || (voice->is_fading && !passage.after)) {
        stroke.last_volume = goes_on ? passage.after->volume : 0;
    }
    if (fabs(stroke.speed - 1) < 1e-7) {
        stroke.speed = 1;
        stroke.place = nearest(stroke.place);
    }
    return stroke;
}

static double volume_at(const Stroke *stroke, const ScrimSound *sound, int sample, double place) {
    double share = fmin(fmax((double)sample / SCRIM_SAMPLES_PER_TICK, 0), 1);
    double left = stroke->end < sound->frame_count ? stroke->end - place : DECLICK;
    left = fmin(left, stroke->fades_out ? stroke->last - sample : DECLICK);
    left = fmin(left, stroke->fades_in ? sample + 1 : DECLICK);
    return (stroke->volume + (stroke->last_volume - stroke->volume) * share) *
           (fmin(left, DECLICK) / DECLICK);
}

/// Reads between samples. A library's resampler will not do here, since it carries state from one
/// block to the next, and a tick must not depend on what was mixed before it.
static ScrimVec2 read_between(const Sampler *sampler, const ScrimSound *sound, double place,
                              double speed) {
    double band = 0.92 / fmax(speed, 1), reach = SINC_CROSSINGS / band;
    int last = (int)fmin(place + reach, sound->frame_count - 1);
    ScrimVec2 sum = {0, 0};
    for (int frame = (int)fmax(ceil(place - reach), 0); frame <= last; frame++) {
        double entry = fabs(frame - place) * band * SINC_STEPS;
        const float *sinc = &sampler->sinc[(int)entry];
        float weight = (float)band * scrim_lerp(sinc[0], sinc[1], (float)(entry - (int)entry));
        const float *samples = &sound->samples[frame * sound->channel_count];
        sum.x += weight * samples[0];
        sum.y += weight * samples[sound->channel_count - 1];
    }
    return sum;
}

void scrim_sampler_play(const Sampler *sampler, Passage passage, int shift, float (*pairs)[2]) {
    const ScrimSound *sound = passage.voice->sound;
    Stroke stroke = plan_stroke(passage);
    int base = shift * SCRIM_SAMPLES_PER_TICK;
    for (int sample = base > stroke.first ? base : stroke.first;
         sample < base + SCRIM_SAMPLES_PER_TICK && sample < stroke.last; sample++) {
        double place = stroke.place + sample * stroke.speed;
        if (place < stroke.start - 1e-3 || place >= stroke.end - 1e-3 || stroke.speed > FASTEST) {
            continue;
        }
        ScrimVec2 pair;
        if (stroke.speed == 1) {
            const float *samples = &sound->samples[(int)place * sound->channel_count];
            pair = (ScrimVec2){samples[0], samples[sound->channel_count - 1]};
        } else {
            pair = read_between(sampler, sound, place, stroke.speed);
        }
        float volume = (float)volume_at(&stroke, sound, sample, place);
        pairs[sample - base][0] += volume * pair.x;
        pairs[sample - base][1] += volume * pair.y;
    }
}
