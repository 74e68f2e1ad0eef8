// A source is kept supplied with a queue of ticks, and its pitch is the playhead's speed. When the
// playhead jumps, that source fades out and another starts at the new place. The device's clock is
// not the playhead's, so the pitch is also bent, too little to hear, to keep the two together.
#include "deck.h"

#include <AL/al.h>
#include <AL/alext.h>

#include <string.h>

enum { HEAD_COUNT = 6, QUEUE_LENGTH = 32 };

/// Seconds of real time that are queued; and that must be, even if only with silence.
static const double QUEUE_SECONDS = 0.2, LEAST_QUEUE_SECONDS = 0.06;
/// A source's gain falls for the first of these, and by the second the device has caught up.
static const double FADE_SECONDS = 0.02, RETIRING_SECONDS = 0.1;
/// Seconds of real time by which the playhead may stray from its course before that is a jump, and
/// by which the sound may stray from the playhead.
static const double JUMP_SECONDS = 0.015, LOST_SECONDS = 0.12;
/// A lag is averaged over the first, since a device reports its place in steps, and is made up over
/// the second. The pitch bends by 9 cents at most.
static const double AVERAGING_SECONDS = 0.5, CATCHING_SECONDS = 3, MOST_BEND = 0.005;

/// OpenAL Soft's own, for a device that names none.
static const double USUAL_PERIOD = 0.02;

/// A source, and what it has queued.
typedef struct Head {
    ALuint source, buffers[QUEUE_LENGTH];
    /// Where each buffer starts, in pairs from the cutscene's start. It lasts to the end of a tick.
    int64_t starts[QUEUE_LENGTH];
    int oldest, count;
    int64_t next;
    float sequel[SPLICE_LENGTH][2]; ///< Of the last buffer.
    double lag;                     ///< Seconds of real time behind the playhead.
    double retiring;                ///< Seconds until it has faded out and is free.
} Head;

struct Deck {
    ALCdevice *device;
    ALCcontext *context;
    Tape *tape;
    LPALGETSOURCEDVSOFT get_doubles;
    Head heads[HEAD_COUNT];
    Head *playing; ///< Or NULL.
    Course course; ///< Of the last run.
    double period; ///< Seconds that the device mixes at a time.
};

/// The last resampler is the best. Left and right go to their own speakers.
static void prepare_head(Head *head) {
    alGenSources(1, &head->source);
    alGenBuffers(QUEUE_LENGTH, head->buffers);
    alSourcei(head->source, AL_SOURCE_RESAMPLER_SOFT, alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1);
    alSourcei(head->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
}

Deck *deck_create(ALCdevice *device, const ALCint *attributes, Tape *tape) {
    Deck *deck = device ? scrim_allocate(1, sizeof *deck) : NULL;
    if (!deck) {
        (void)(device && alcCloseDevice(device));
        return NULL;
    }
    *deck = (Deck){device, alcCreateContext(device, attributes), .tape = tape};
    if (deck->context && alcMakeContextCurrent(deck->context)) {
        void *address = alGetProcAddress("alGetSourcedvSOFT");
        ALCint refresh = 0;
        memcpy((void *)&deck->get_doubles, (const void *)&address, sizeof address);
        alcGetIntegerv(device, ALC_REFRESH, 1, &refresh);
        deck->period = refresh > 0 ? 1.0 / refresh : USUAL_PERIOD;
        for (int index = 0; index < HEAD_COUNT; index++) {
            prepare_head(&deck->heads[index]);
        }
    }
    if (!deck->get_doubles || alGetError() != AL_NO_ERROR) {
        deck_destroy(deck);
        return NULL;
    }
    return deck;
}

void deck_destroy(Deck *deck) {
    if (!deck) {
        return;
    }
    for (int index = 0; index < HEAD_COUNT && deck->heads[index].source; index++) {
        alDeleteSources(1, &deck->heads[index].source);
        alDeleteBuffers(QUEUE_LENGTH, deck->heads[index].buffers);
    }
    if (deck->context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(deck->context);
    }
    alcCloseDevice(deck->device);
    scrim_free(deck);
}

void deck_set_asleep(Deck *deck, bool is_asleep) {
    void *address =
        alcGetProcAddress(deck->device, is_asleep ? "alcDevicePauseSOFT" : "alcDeviceResumeSOFT");
    LPALCDEVICEPAUSESOFT change;
    memcpy((void *)&change, (const void *)&address, sizeof address);
    if (change) {
        change(deck->device);
    }
}

/// Gives the seconds into its queue that have been mixed, and those until that point is heard.
static void measure(const Deck *deck, const Head *head, double *offset, double *latency) {
    double values[2] = {0};
    deck->get_doubles(head->source, AL_SEC_OFFSET_LATENCY_SOFT, values);
    *offset = values[0];
    *latency = values[1];
}

/// A source starts with the device's next mix, which on average is half a period away.
static double starting_time(const Deck *deck) {
    double offset, latency;
    measure(deck, &deck->heads[0], &offset, &latency);
    return latency + deck->period / 2;
}

double deck_latency(const Deck *deck) {
    return starting_time(deck) + 2 * DECK_PERIOD;
}

static int tick_of(int64_t pair) {
    return (int)(pair / SCRIM_SAMPLES_PER_TICK);
}

/// Fades from how the last buffer would have gone on. Where this does go on from that, nothing
/// changes; at a loop's end, a reload or a gap, there is no click.
static void queue_snippet(Head *head, const Snippet *snippet) {
    int skipped = (int)(head->next % SCRIM_SAMPLES_PER_TICK),
        count = SCRIM_SAMPLES_PER_TICK - skipped;
    float pairs[SCRIM_SAMPLES_PER_TICK + SPLICE_LENGTH][2];
    memcpy(pairs, snippet->pairs + skipped, (size_t)count * sizeof *pairs);
    memcpy(pairs + count, snippet->sequel, sizeof snippet->sequel);
    for (int pair = 0; pair < SPLICE_LENGTH; pair++) {
        float share = (float)scrim_ease(SCRIM_EASE_SMOOTH, (pair + 0.5) / SPLICE_LENGTH);
        for (int side = 0; side < 2; side++) {
            pairs[pair][side] = scrim_lerp(head->sequel[pair][side], pairs[pair][side], share);
        }
    }
    memcpy(head->sequel, pairs + count, sizeof head->sequel);
    int place = (head->oldest + head->count++) % QUEUE_LENGTH;
    head->starts[place] = head->next;
    alBufferData(head->buffers[place], AL_FORMAT_STEREO_FLOAT32, pairs,
                 count * (ALsizei)sizeof *pairs, SCRIM_SAMPLE_RATE);
    alSourceQueueBuffers(head->source, 1, &head->buffers[place]);
}

/// The buffer that is playing may be all but over, and so counts for nothing.
static int count_ticks(const Deck *deck, Course course, double seconds) {
    return 1 + (int)ceil(fmax(seconds, 2 * deck->period) * course.speed * SCRIM_TICKS_PER_SECOND);
}

/// A source that started before its sound was mixed would have silence to get through first.
static bool is_ready(const Deck *deck, Course course, int tick) {
    Snippet snippet;
    for (int left = count_ticks(deck, course, LEAST_QUEUE_SECONDS); left > 0; left--) {
        if (tick < course.end && !tape_read(deck->tape, tick, &snippet)) {
            return false;
        }
        tick = course_next_tick(course, tick);
    }
    return true;
}

static void supply(const Deck *deck, Head *head, Course course) {
    int least = count_ticks(deck, course, LEAST_QUEUE_SECONDS),
        most = count_ticks(deck, course, QUEUE_SECONDS);
    while (head->count < most && head->count < QUEUE_LENGTH) {
        Snippet snippet;
        int tick = tick_of(head->next);
        if (!tape_read(deck->tape, tick < course.end ? tick : -1, &snippet) &&
            head->count >= least) {
            return;
        }
        queue_snippet(head, &snippet);
        head->next = (int64_t)course_next_tick(course, tick) * SCRIM_SAMPLES_PER_TICK;
    }
}

static void take_back_buffers(Head *head) {
    ALint played = 0;
    ALuint buffers[QUEUE_LENGTH];
    alGetSourcei(head->source, AL_BUFFERS_PROCESSED, &played);
    alSourceUnqueueBuffers(head->source, played, buffers);
    head->oldest = (head->oldest + played) % QUEUE_LENGTH;
    head->count -= played;
}

static void start(Deck *deck, Course course) {
    Head *head = deck->heads;
    while (head < deck->heads + HEAD_COUNT && head->retiring > 0) {
        head++;
    }
    // It is better a little early than with its first sound cut off.
    double wait = starting_time(deck);
    if (head == deck->heads + HEAD_COUNT || course.delay > wait + DECK_PERIOD) {
        return;
    }
    head->next = llround(fmax(course_after(course, wait).seconds, 0) * SCRIM_SAMPLE_RATE);
    if (!is_ready(deck, course, tick_of(head->next))) {
        return;
    }
    head->oldest = head->count = 0;
    head->lag = 0;
    memset(head->sequel, 0, sizeof head->sequel);
    supply(deck, head, course);
    alSourcef(head->source, AL_GAIN, 1);
    alSourcef(head->source, AL_PITCH, (float)course.speed);
    alSourcePlay(head->source);
    deck->playing = head;
}

/// Seconds from one moment of the cutscene on to another, the short way round a loop.
static double span(Course course, double from, double to) {
    double length = scrim_seconds_from_ticks(course.loop_to - course.loop_from);
    double slack = course.speed * LOST_SECONDS;
    bool are_within = fmin(from, to) >= scrim_seconds_from_ticks(course.loop_from) - slack &&
                      fmax(from, to) <= scrim_seconds_from_ticks(course.loop_to) + slack;
    return length > 0 && are_within ? remainder(to - from, length) : to - from;
}

/// In seconds of real time. It is infinite for a source that has run dry.
static double find_lag(const Deck *deck, const Head *head, Course course) {
    double offset, latency;
    ALint state = 0;
    measure(deck, head, &offset, &latency);
    alGetSourcei(head->source, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING) {
        return INFINITY;
    }
    // What has been mixed runs up to a period ahead of what is being sent out.
    double mixed = (double)head->starts[head->oldest] / SCRIM_SAMPLE_RATE + offset;
    Course then = course_after(course, latency + deck->period / 2);
    return span(course, mixed, then.seconds) / course.speed - then.delay;
}

/// Whether what is queued is still the way that the playhead will go.
static bool is_queue_right(const Head *head, Course course) {
    for (int index = 0; index < head->count; index++) {
        int tick = tick_of(head->starts[(head->oldest + index) % QUEUE_LENGTH]);
        int64_t next = index + 1 < head->count
                           ? head->starts[(head->oldest + index + 1) % QUEUE_LENGTH]
                           : head->next;
        if (tick_of(next) != course_next_tick(course, tick)) {
            return false;
        }
    }
    return true;
}

/// False if it has to start afresh.
static bool keep_up(const Deck *deck, Head *head, Course course, double elapsed) {
    double expected = course_after(deck->course, elapsed).seconds;
    if (course.speed != deck->course.speed ||
        fabs(span(course, expected, course.seconds)) > JUMP_SECONDS * course.speed) {
        return false;
    }
    take_back_buffers(head);
    double lag = find_lag(deck, head, course);
    if (fabs(lag) > LOST_SECONDS || !is_queue_right(head, course)) {
        return false;
    }
    head->lag += (lag - head->lag) * fmin(elapsed / AVERAGING_SECONDS, 1);
    double bend = fmin(fmax(head->lag / CATCHING_SECONDS, -MOST_BEND), MOST_BEND);
    alSourcef(head->source, AL_PITCH, (float)(course.speed * (1 + bend)));
    supply(deck, head, course);
    return true;
}

static void retire(Head *head, double elapsed) {
    head->retiring -= elapsed;
    double gain = 1 - (RETIRING_SECONDS - head->retiring) / FADE_SECONDS;
    alSourcef(head->source, AL_GAIN, (float)fmax(gain, 0));
    if (head->retiring <= 0) {
        alSourceStop(head->source);
        alSourcei(head->source, AL_BUFFER, 0);
    }
}

bool deck_run(Deck *deck, Course course, double elapsed) {
    bool is_busy = course.speed > 0;
    if (deck->playing && !keep_up(deck, deck->playing, course, elapsed)) {
        deck->playing->retiring = RETIRING_SECONDS;
        deck->playing = NULL;
    }
    for (Head *head = deck->heads; head < deck->heads + HEAD_COUNT; head++) {
        if (head->retiring > 0) {
            // A late run must not stop a source that the device has had no time to fade.
            retire(head, fmin(elapsed, 2 * DECK_PERIOD));
            is_busy = true;
        }
    }
    if (!deck->playing && course.speed > 0) {
        start(deck, course);
    }
    deck->course = course;
    return is_busy;
}
