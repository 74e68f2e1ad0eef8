// The thread that runs the deck, and what other threads tell it.
#include "deck.h"

#include <scrim/base/clock.h>

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/// Of a pause, before the device is let sleep.
enum { WAKEFUL_SECONDS = 5 };

struct Speaker {
    Tape *tape;
    Deck *deck;
    pthread_t thread;
    pthread_mutex_t lock; ///< For all below.
    pthread_cond_t changed;
    Course course;
    double told_at;
    double latency;
    bool is_closing;
};

static bool is_idle(const Speaker *speaker) {
    return speaker->course.speed <= 0 && !speaker->is_closing;
}

/// A short pause leaves the device running, since some take a moment to start. The lock is held.
static void await_motion(Speaker *speaker) {
    struct timespec bedtime = {.tv_sec = time(NULL) + WAKEFUL_SECONDS};
    while (is_idle(speaker) &&
           pthread_cond_timedwait(&speaker->changed, &speaker->lock, &bedtime) == 0) {
    }
    if (!is_idle(speaker)) {
        return;
    }
    pthread_mutex_unlock(&speaker->lock);
    deck_set_asleep(speaker->deck, true);
    pthread_mutex_lock(&speaker->lock);
    while (is_idle(speaker)) {
        pthread_cond_wait(&speaker->changed, &speaker->lock);
    }
    bool is_closing = speaker->is_closing;
    pthread_mutex_unlock(&speaker->lock);
    deck_set_asleep(speaker->deck, is_closing);
    pthread_mutex_lock(&speaker->lock);
}

static void *play(void *context) {
    Speaker *speaker = context;
    pthread_mutex_lock(&speaker->lock);
    for (double last = scrim_clock_seconds(); !speaker->is_closing;) {
        double now = scrim_clock_seconds();
        Course course = course_after(speaker->course, now - speaker->told_at);
        pthread_mutex_unlock(&speaker->lock);
        bool is_busy = deck_run(speaker->deck, course, now - last);
        double latency = deck_latency(speaker->deck);
        last = now;
        if (is_busy) {
            nanosleep(&(struct timespec){.tv_nsec = (long)(DECK_PERIOD * 1e9)}, NULL);
        }
        pthread_mutex_lock(&speaker->lock);
        speaker->latency = latency;
        if (!is_busy) {
            await_motion(speaker);
        }
    }
    pthread_mutex_unlock(&speaker->lock);
    return NULL;
}

static void destroy(Speaker *speaker) {
    pthread_cond_destroy(&speaker->changed);
    pthread_mutex_destroy(&speaker->lock);
    deck_destroy(speaker->deck);
    tape_destroy(speaker->tape);
    scrim_free(speaker);
}

/// The sound libraries that OpenAL tries each complain on standard error of what they cannot find,
/// and share no switch for that. Whoever asks OpenAL for its log still gets it.
static bool open_deck(Speaker *speaker) {
    int errors = getenv("ALSOFT_LOGLEVEL") ? -1 : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = errors < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    speaker->deck = deck_create(alcOpenDevice(NULL), NULL, speaker->tape);
    if (errors >= 0) {
        dup2(errors, STDERR_FILENO);
        close(errors);
    }
    speaker->latency = speaker->deck ? deck_latency(speaker->deck) : 0;
    return speaker->deck != NULL;
}

Speaker *speaker_open(void) {
    Speaker *speaker = scrim_allocate(1, sizeof *speaker);
    if (!speaker) {
        return NULL;
    }
    speaker->course.end = SCRIM_NEVER;
    pthread_mutex_init(&speaker->lock, NULL);
    pthread_cond_init(&speaker->changed, NULL);
    if (!(speaker->tape = tape_create()) || !open_deck(speaker) ||
        pthread_create(&speaker->thread, NULL, play, speaker) != 0) {
        destroy(speaker);
        return NULL;
    }
    return speaker;
}

void speaker_close(Speaker *speaker) {
    if (!speaker) {
        return;
    }
    pthread_mutex_lock(&speaker->lock);
    speaker->is_closing = true;
    pthread_cond_signal(&speaker->changed);
    pthread_mutex_unlock(&speaker->lock);
    pthread_join(speaker->thread, NULL);
    destroy(speaker);
}

void speaker_follow(Speaker *speaker, Course course) {
    if (!speaker) {
        return;
    }
    pthread_mutex_lock(&speaker->lock);
    speaker->course = course;
    speaker->told_at = scrim_clock_seconds();
    pthread_cond_signal(&speaker->changed);
    pthread_mutex_unlock(&speaker->lock);
}

double speaker_latency(Speaker *speaker) {
    if (!speaker) {
        return 0;
    }
    pthread_mutex_lock(&speaker->lock);
    double latency = speaker->latency;
    pthread_mutex_unlock(&speaker->lock);
    return latency;
}

void speaker_feed(Speaker *speaker, ScrimCutscene *cutscene, double seconds_ahead) {
    if (!speaker) {
        return;
    }
    pthread_mutex_lock(&speaker->lock);
    Course course = course_after(speaker->course, scrim_clock_seconds() - speaker->told_at);
    pthread_mutex_unlock(&speaker->lock);
    tape_record(speaker->tape, cutscene, course, seconds_ahead);
}

void speaker_refresh(Speaker *speaker) {
    if (speaker) {
        tape_expire(speaker->tape);
    }
}
