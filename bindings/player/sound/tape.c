#include "tape.h"

#include <pthread.h>
#include <string.h>

/// Ticks that are kept: 34 s, in 17 MB. Half of them may lie ahead of the playhead.
enum { SLOT_COUNT = 2048, MOST_AHEAD = SLOT_COUNT / 2, NO_TICK = -1 };

typedef struct Slot {
    int tick;
    int edition;      ///< Of the cutscene that it was mixed from.
    int round;        ///< Of recording, in which it was last wanted.
    Snippet *snippet; ///< Made for its first tick that is not silent.
    bool is_silent;
} Slot;

struct Tape {
    pthread_mutex_t lock; ///< Held to change a slot's tick or sound, and by other threads to read.
    Slot slots[SLOT_COUNT];
    int edition, round;
};

Course course_after(Course course, double seconds) {
    double from = scrim_seconds_from_ticks(course.loop_from),
           to = scrim_seconds_from_ticks(course.loop_to);
    bool loops = to > from && course.seconds < to;
    course.seconds += course.speed * fmax(seconds - course.delay, 0);
    course.delay = fmax(course.delay - seconds, 0);
    if (loops && course.seconds >= to) {
        course.seconds = from + fmod(course.seconds - from, to - from);
    }
    return course;
}

int course_next_tick(Course course, int tick) {
    return course.loop_to > course.loop_from && tick + 1 == course.loop_to ? course.loop_from
                                                                           : tick + 1;
}

Tape *tape_create(void) {
    Tape *tape = scrim_allocate(1, sizeof *tape);
    if (!tape) {
        return NULL;
    }
    pthread_mutex_init(&tape->lock, NULL);
    for (int index = 0; index < SLOT_COUNT; index++) {
        tape->slots[index].tick = NO_TICK;
    }
    return tape;
}

void tape_destroy(Tape *tape) {
    if (!tape) {
        return;
    }
    for (int index = 0; index < SLOT_COUNT; index++) {
        scrim_free(tape->slots[index].snippet);
    }
    pthread_mutex_destroy(&tape->lock);
    scrim_free(tape);
}

/// The ticks ahead are two runs at most, before and after a loop's end. So with a pair of slots
/// for each remainder, none of them pushes out another.
static Slot *find_slot(Tape *tape, int tick) {
    Slot *pair = &tape->slots[(size_t)(tick % MOST_AHEAD) * 2];
    if (pair[0].tick == tick || pair[1].tick == tick) {
        return &pair[pair[1].tick == tick];
    }
    return &pair[pair[1].round < pair[0].round];
}

/// False for silence.
static bool mix(ScrimCutscene *cutscene, int tick, Snippet *snippet) {
    int64_t first = (int64_t)tick * SCRIM_SAMPLES_PER_TICK, next = first + SCRIM_SAMPLES_PER_TICK;
    ScrimError error; // The playhead meets the same one when it gets there.
    return scrim_cutscene_has_sound(cutscene, next + SCRIM_SAMPLES_PER_TICK) &&
           scrim_cutscene_mix(cutscene, first, SCRIM_SAMPLES_PER_TICK, *snippet->pairs, &error) &&
           scrim_cutscene_mix(cutscene, next, SPLICE_LENGTH, *snippet->sequel, &error);
}

static void fill(Tape *tape, Slot *slot, ScrimCutscene *cutscene, int tick) {
    Snippet snippet;
    bool has_sound = mix(cutscene, tick, &snippet);
    pthread_mutex_lock(&tape->lock);
    if (has_sound && (slot->snippet || (slot->snippet = scrim_allocate(1, sizeof snippet)))) {
        *slot->snippet = snippet;
    }
    slot->is_silent = !has_sound || !slot->snippet;
    slot->tick = tick;
    slot->edition = tape->edition;
    pthread_mutex_unlock(&tape->lock);
}

void tape_record(Tape *tape, ScrimCutscene *cutscene, Course course, double seconds_ahead) {
    double speed = course.speed > 0 ? course.speed : 1;
    int count = (int)fmin(ceil(seconds_ahead * speed * SCRIM_TICKS_PER_SECOND) + 1, MOST_AHEAD);
    int tick = (int)fmax(floor(course.seconds * SCRIM_TICKS_PER_SECOND), 0);
    tape->round++;
    for (; count > 0 && tick < course.end; count--, tick = course_next_tick(course, tick)) {
        Slot *slot = find_slot(tape, tick);
        slot->round = tape->round;
        if (slot->tick != tick || slot->edition != tape->edition) {
            fill(tape, slot, cutscene, tick);
        }
    }
}

void tape_expire(Tape *tape) {
    tape->edition++;
}

bool tape_read(Tape *tape, int tick, Snippet *snippet) {
    bool is_found = false;
    memset(snippet, 0, sizeof *snippet);
    pthread_mutex_lock(&tape->lock);
    for (int way = 0; tick >= 0 && way < 2; way++) {
        const Slot *slot = &tape->slots[tick % MOST_AHEAD * 2 + way];
        if (slot->tick == tick && !slot->is_silent) {
            *snippet = *slot->snippet;
        }
        is_found |= slot->tick == tick;
    }
    pthread_mutex_unlock(&tape->lock);
    return is_found;
}
