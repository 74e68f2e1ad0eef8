#include "journal.h"

#include <string.h>

enum { MOST_OBJECTS = 250000, MOST_MEGABYTES = 1024 };

void scrim_journal_free(Journal *journal) {
    scrim_free(journal->commands.items);
    scrim_free(journal->objects.items);
    scrim_free(journal->cues.items);
    scrim_free(journal->events.items);
    scrim_free(journal->markers.items);
    scrim_free(journal->colliders.items);
    scrim_free(journal->skins.items);
    scrim_free(journal->awake.items);
    scrim_free(journal->names);
    scrim_arena_free(&journal->arena);
}

bool scrim_journal_check_size(const Journal *journal, ScrimError *error) {
    size_t size = journal->arena.size + (size_t)journal->commands.count * sizeof(Command) +
                  (size_t)journal->cues.count * sizeof(Cue) +
                  (size_t)(journal->events.count + journal->markers.count) * sizeof(ScrimEvent);
    return size <= (size_t)MOST_MEGABYTES << 20 ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "the script's changes fill the %d MB of memory that a stage keeps for them; "
                      "use keys in place of a :set on every tick",
                      MOST_MEGABYTES);
}

/// Where this name is in the table, or the empty place where it would go.
static int *name_place(const Journal *journal, const char *name, size_t length) {
    uint64_t mask = (uint64_t)journal->name_capacity - 1;
    for (uint64_t index = scrim_hash_bytes(0, name, length);; index++) {
        int *place = &journal->names[index & mask];
        const char *held = *place < 0 ? NULL : journal->objects.items[*place]->name;
        if (!held || (strncmp(held, name, length) == 0 && !held[length])) {
            return place;
        }
    }
}

static void enter_name(Journal *journal, int object) {
    const char *name = journal->objects.items[object]->name;
    *name_place(journal, name, strlen(name)) = object;
}

static bool make_room_for_name(Journal *journal) {
    if (journal->objects.count < journal->name_capacity / 2) {
        return true;
    }
    int capacity = journal->name_capacity > 0 ? 2 * journal->name_capacity : 64;
    int *names = scrim_allocate((size_t)capacity, sizeof *names);
    if (!names) {
        return false;
    }
    scrim_free(journal->names);
    journal->names = memset(names, -1, (size_t)capacity * sizeof *names);
    journal->name_capacity = capacity;
    for (int object = 0; object < journal->objects.count; object++) {
        enter_name(journal, object);
    }
    return true;
}

int scrim_journal_find(const Journal *journal, const char *name, size_t length) {
    return journal->names ? *name_place(journal, name, length) : -1;
}

bool scrim_journal_add_object(Journal *journal, const Object *object, ScrimError *error) {
    if (journal->objects.count > MOST_OBJECTS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "a cutscene can make at most %d objects",
                          MOST_OBJECTS);
    }
    Object *copy = scrim_arena_copy(&journal->arena, object, 1, sizeof *object);
    if (!copy || !make_room_for_name(journal) ||
        !SCRIM_RESERVE(journal->awake, journal->awake.count + 1) ||
        !SCRIM_PUSH(journal->objects, copy)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    copy->namesake = scrim_journal_find(journal, copy->name, strlen(copy->name));
    copy->removal = SCRIM_NEVER;
    enter_name(journal, journal->objects.count - 1);
    if (!copy->still) {
        journal->awake.items[journal->awake.count++] = journal->objects.count - 1;
    }
    return true;
}

static int count_awake_up_to(const Journal *journal, int object) {
    int low = 0, high = journal->awake.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (journal->awake.items[middle] <= object) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool scrim_journal_wake(Journal *journal, int object) {
    Numbers *awake = &journal->awake;
    // The stage itself comes first, so there is always one before.
    int place = count_awake_up_to(journal, object);
    if (awake->items[place - 1] == object) {
        return true;
    }
    if (!SCRIM_RESERVE(*awake, awake->count + 1)) {
        return false;
    }
    memmove(awake->items + place + 1, awake->items + place,
            (size_t)(awake->count++ - place) * sizeof *awake->items);
    awake->items[place] = object;
    return true;
}

int scrim_journal_next_awake(const Journal *journal, int object) {
    const Numbers *awake = &journal->awake;
    if (object + 1 < awake->count && awake->items[object + 1] == object + 1) {
        return object + 1;
    }
    int place = count_awake_up_to(journal, object);
    return place < awake->count ? awake->items[place] : journal->objects.count;
}

int scrim_cue_holder(const Cue *cue) {
    bool is_aimed = cue->target.object >= 0 && cue->kind != SCRIM_CLIP_LIGHTING;
    return is_aimed ? cue->target.object : STAGE_OBJECT;
}

double scrim_cue_seconds(const Cue *cue, int tick) {
    return scrim_span_age(&cue->span, scrim_clock_read(cue->clock, tick).now) /
           SCRIM_TICKS_PER_SECOND;
}

CueStep scrim_cue_step(const Cue *cue, int tick) {
    ClockReading time = scrim_clock_read(cue->clock, tick);
    return (CueStep){(fmin(time.now, cue->span.end) - cue->span.start) / SCRIM_TICKS_PER_SECOND,
                     (fmin(time.next, cue->span.end) - cue->span.start) / SCRIM_TICKS_PER_SECOND};
}

ClipValues scrim_cue_values_at(const Cue *cue, double seconds) {
    ClipValues values = {0};
    scrim_properties_reset(SCRIM_CLIP_KINDS[cue->kind]->table, &values);
    scrim_settings_apply(cue->settings, seconds, 1, &values);
    return values;
}

ClipValues scrim_cue_values(const Cue *cue, int tick) {
    return scrim_cue_values_at(cue, scrim_cue_seconds(cue, tick));
}
