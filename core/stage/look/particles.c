// Particles as a function of time. Nothing is simulated and nothing is kept: each frame looks back
// over the ticks on which a living particle can have been born, and finds its sources as they were.
#include "camera/view.h"
#include "internal.h"
#include "look/flight.h"
#include "look/sources.h"

/// A running sum of a rate would reach back to its source's first tick, so it starts afresh after
/// this many. That costs a changing rate less than one particle, and a steady rate nothing.
enum { SUMMED_TICKS = 240 };

typedef struct Brood {
    Litter litter;
    Source *source;
    int tick;
    bool moves; ///< It spans the step to the next tick.
} Brood;

typedef struct Census {
    ScrimStage *stage;
    int tick; ///< The playhead's.
    double now;
    Sources sources;
    SCRIM_ARRAY(Brood) broods; ///< In the order of their ticks.
    int count;                 ///< Of their particles.
    ScrimError *error;
} Census;

static double seconds_at(const Census *census, int tick) {
    return scrim_scene_scaled_seconds(&census->stage->scene, tick);
}

/// The last tick that is at least this long ago, or else tick 0.
static int tick_before(const Census *census, double seconds) {
    int low = 0, high = census->tick;
    while (low < high) {
        int middle = high - (high - low) / 2;
        bool is_long_ago = census->now - seconds_at(census, middle) >= seconds;
        low = is_long_ago ? middle : low;
        high = is_long_ago ? high : middle - 1;
    }
    return low;
}

static bool refuse(const Census *census, const Source *source) {
    const Object *record = scrim_scene_record(&census->stage->scene, source->object);
    scrim_error_set(census->error, SCRIM_ERROR_LIMIT,
                    "%s \"%s\": at %.2f s the stage would have over %d particles, which is the "
                    "limit; lower an emitter's rate, burst or life",
                    SCRIM_OBJECT_KINDS[record->kind].name, record->name,
                    (double)census->tick / SCRIM_TICKS_PER_SECOND, SCRIM_MOST_PARTICLES);
    scrim_error_locate(census->error, record->source);
    return false;
}

static bool add_brood(Census *census, Scene *then, Brood brood) {
    Litter *litter = &brood.litter;
    if (litter->count <= 0 || litter->start + litter->span + litter->values.life <= census->now) {
        return true;
    }
    if ((census->count += litter->count) > SCRIM_MOST_PARTICLES) {
        return refuse(census, brood.source);
    }
    if (isnan(litter->values.gravity.x)) {
        litter->values.gravity = scrim_scene_values(then, STAGE_OBJECT)->values.stage.gravity;
    }
    return SCRIM_PUSH(census->broods, brood) || SCRIM_FAIL_MEMORY(census->error);
}

/// What a source would owe at this age, if it had always had the litter's rate.
static double owed_at(const Litter *litter, double age) {
    uint64_t random = litter->seed;
    double due = litter->values.rate * age + scrim_random_next(&random);
    return due - floor(due);
}

/// For the step that is `serial` ticks into a source's existence.
static Brood at_rate(Brood brood, int serial, double start, double span) {
    Litter *litter = &brood.litter;
    double due = brood.source->owed + litter->values.rate * span;
    litter->count = (int)due;
    brood.source->owed = due - litter->count;
    litter->seed = scrim_hash_integer(litter->seed, (uint64_t)serial);
    litter->start = start;
    litter->span = span;
    return brood;
}

static Brood at_once(Brood brood, int serial, double start, int count) {
    brood.litter.count = count;
    brood.litter.seed = scrim_hash_integer(~brood.litter.seed, (uint64_t)serial);
    brood.litter.start = start;
    return brood;
}

static bool warm_up(Census *census, Scene *then, Brood brood, double start) {
    const double step = 1.0 / SCRIM_TICKS_PER_SECOND;
    int steps = (int)lround(brood.litter.values.warm_up / step);
    brood.source->owed = owed_at(&brood.litter, -steps * step);
    for (int serial = -steps; serial < 0; serial++) {
        if (!add_brood(census, then, at_rate(brood, serial, start + serial * step, step))) {
            return false;
        }
    }
    return true;
}

/// A tick's rate governs the step from it to the next.
static bool look_at(Census *census, Scene *then, Source *source) {
    Brood brood = {
        .litter = {.values = scrim_source_values(source, then), .lighting = source->lighting},
        .source = source,
        .tick = then->tick};
    const EmitterValues *values = &brood.litter.values;
    brood.litter.seed = scrim_hash_integer(source->seed, (uint64_t)values->seed);
    int made = scrim_scene_record(then, source->object)->made_tick, serial = then->tick - made;
    double start = seconds_at(census, then->tick);
    int risen = values->burst - source->burst;
    source->burst = values->burst;
    if (!add_brood(census, then, at_once(brood, serial, start, risen)) ||
        (serial == 0 && !warm_up(census, then, brood, start))) {
        return false;
    }
    if (serial % SUMMED_TICKS == 0) {
        source->owed = owed_at(&brood.litter, start - seconds_at(census, made));
    }
    brood.moves = true;
    return then->tick == census->tick ||
           add_brood(census, then,
                     at_rate(brood, serial, start, seconds_at(census, then->tick + 1) - start));
}

/// Where the sum starts that holds the oldest particle that can be alive.
static int find_first_tick(const Census *census, const Source *source) {
    int made = scrim_scene_record(&census->stage->scene, source->object)->made_tick;
    int serial = tick_before(census, source->longest_life) - made;
    return serial < 0 ? made : made + serial - serial % SUMMED_TICKS;
}

static bool find_broods(Census *census) {
    Source *sources = census->sources.items;
    int first = census->tick;
    for (Source *source = sources; source < sources + census->sources.count; source++) {
        source->first_tick = find_first_tick(census, source);
        first = source->first_tick < first ? source->first_tick : first;
    }
    for (int tick = first; tick <= census->tick; tick++) {
        Scene *then = scrim_hindsight_scene(census->stage, tick, census->error);
        if (!then) {
            return false;
        }
        for (Source *source = sources; source < sources + census->sources.count; source++) {
            if (tick >= source->first_tick && !look_at(census, then, source)) {
                return false;
            }
        }
    }
    return true;
}

/// Nothing is strewn along a teleport.
static void note_end(Brood *brood, Scene *then) {
    ScrimPlace to = scrim_source_place(brood->source, then);
    int declared = scrim_scene_object(then, brood->source->object)->teleport;
    if (!(declared < 0 ? scrim_place_jumped(brood->litter.from, to) : declared)) {
        brood->litter.to = to;
    }
}

/// For the broods of one tick. Places come last, since a pose costs far more than a rate.
static bool place_broods(Census *census, Brood *broods, int count) {
    int tick = broods->tick;
    Scene *then = scrim_hindsight_scene(census->stage, tick, census->error);
    for (Brood *brood = broods; then && brood < broods + count; brood++) {
        brood->litter.from = brood->litter.to = scrim_source_place(brood->source, then);
    }
    if (then && tick < census->tick) {
        then = scrim_hindsight_scene(census->stage, tick + 1, census->error);
    }
    for (Brood *brood = broods; then && brood < broods + count; brood++) {
        if (brood->moves) {
            note_end(brood, then);
        }
    }
    return then != NULL;
}

static bool fly_broods(Census *census, ScrimFrame *frame) {
    if (!SCRIM_RESERVE(frame->particles, frame->particles.count + census->count)) {
        return SCRIM_FAIL_MEMORY(census->error);
    }
    Brood *broods = census->broods.items;
    double step = census->tick > 0 ? census->now - seconds_at(census, census->tick - 1) : 0;
    for (int first = 0, after = 0; first < census->broods.count; first = after) {
        while (after < census->broods.count && broods[after].tick == broods[first].tick) {
            after++;
        }
        if (!place_broods(census, broods + first, after - first)) {
            return false;
        }
        for (int index = first; index < after; index++) {
            scrim_litter_fly(&broods[index].litter, census->now, step, frame);
        }
    }
    return true;
}

bool scrim_describe_particles(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Census census = {.stage = stage, .tick = stage->scene.tick, .error = error};
    census.now = seconds_at(&census, census.tick);
    bool is_well =
        scrim_sources_list(stage, frame, &census.sources, error) &&
        (census.sources.count == 0 || (find_broods(&census) && fly_broods(&census, frame)));
    scrim_free(census.sources.items);
    scrim_free(census.broods.items);
    return is_well;
}
