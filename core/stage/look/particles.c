// Particles as a function of time. Nothing is simulated and nothing is kept: each frame looks back
// over the ticks on which a living particle can have been born, and finds its sources as they were.
#include "camera/view.h"
#include "internal.h"
#include "look/flight.h"
#include "look/sources.h"

/// The fractions of its multiples lie as evenly as any can.
static const double GOLDEN_RATIO = 0.6180339887498949;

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
    SCRIM_ARRAY(Brood) births; ///< In the order of their ticks.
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

static bool add_birth(Census *census, Scene *then, Brood birth) {
    Litter *litter = &birth.litter;
    if (litter->count <= 0 || litter->start + litter->span + litter->values.life <= census->now) {
        return true;
    }
    if ((census->count += litter->count) > SCRIM_MOST_PARTICLES) {
        return refuse(census, birth.source);
    }
    if (isnan(litter->values.gravity.x)) {
        litter->values.gravity = scrim_scene_values(then, STAGE_OBJECT)->values.stage.gravity;
    }
    return SCRIM_PUSH(census->births, birth) || SCRIM_FAIL_MEMORY(census->error);
}

/// For the step that is `serial` ticks into a source's existence. A running sum of the rate would
/// reach back to its first tick, so each step rounds its own share, up or down in an even sequence.
static Brood at_rate(Brood birth, int serial, double start, double span) {
    Litter *litter = &birth.litter;
    uint64_t random = litter->seed;
    double dither = serial * GOLDEN_RATIO + scrim_random_next(&random);
    litter->count = (int)(litter->values.rate * span + dither - floor(dither));
    litter->seed = scrim_hash_integer(litter->seed, (uint64_t)serial);
    litter->start = start;
    litter->span = span;
    return birth;
}

static Brood at_once(Brood birth, int serial, double start, int count) {
    birth.litter.count = count;
    birth.litter.seed = scrim_hash_integer(~birth.litter.seed, (uint64_t)serial);
    birth.litter.start = start;
    return birth;
}

/// A tick's rate governs the step from it to the next.
static bool look_at(Census *census, Scene *then, Source *source) {
    const double step = 1.0 / SCRIM_TICKS_PER_SECOND;
    Brood birth = {.litter = {.values = scrim_source_values(source, then),
                              .lighting = source->lighting},
                   .source = source,
                   .tick = then->tick};
    const EmitterValues *values = &birth.litter.values;
    birth.litter.seed = scrim_hash_integer(source->seed, (uint64_t)values->seed);
    int serial = then->tick - scrim_scene_record(then, source->object)->made_tick;
    double start = seconds_at(census, then->tick);
    int risen = values->burst - source->burst;
    source->burst = values->burst;
    bool is_well = add_birth(census, then, at_once(birth, serial, start, risen));
    for (int early = serial == 0 ? (int)lround(values->warm_up / step) : 0; early > 0; early--) {
        is_well = is_well &&
                  add_birth(census, then, at_rate(birth, -early, start - early * step, step));
    }
    if (!is_well || then->tick == census->tick) {
        return is_well;
    }
    birth.moves = true;
    return add_birth(census, then,
                     at_rate(birth, serial, start, seconds_at(census, then->tick + 1) - start));
}

static bool find_births(Census *census) {
    double longest = 0;
    for (int index = 0; index < census->sources.count; index++) {
        longest = fmax(longest, census->sources.items[index].longest_life);
    }
    for (int tick = tick_before(census, longest); tick <= census->tick; tick++) {
        Scene *then = scrim_hindsight_scene(census->stage, tick, census->error);
        if (!then) {
            return false;
        }
        double ago = census->now - seconds_at(census, tick + (tick < census->tick));
        for (int index = 0; index < census->sources.count; index++) {
            Source *source = &census->sources.items[index];
            if (ago <= source->longest_life && !look_at(census, then, source)) {
                return false;
            }
        }
    }
    return true;
}

/// Nothing is strewn along a teleport.
static void note_end(Brood *birth, Scene *then) {
    ScrimPlace to = scrim_source_place(birth->source, then);
    int declared = scrim_scene_object(then, birth->source->object)->teleport;
    if (!(declared < 0 ? scrim_place_jumped(birth->litter.from, to) : declared)) {
        birth->litter.to = to;
    }
}

/// For the births of one tick. Places come last, since a pose costs far more than a rate.
static bool place_births(Census *census, Brood *births, int count) {
    int tick = births->tick;
    Scene *then = scrim_hindsight_scene(census->stage, tick, census->error);
    for (Brood *birth = births; then && birth < births + count; birth++) {
        birth->litter.from = birth->litter.to = scrim_source_place(birth->source, then);
    }
    if (then && tick < census->tick) {
        then = scrim_hindsight_scene(census->stage, tick + 1, census->error);
    }
    for (Brood *birth = births; then && birth < births + count; birth++) {
        if (birth->moves) {
            note_end(birth, then);
        }
    }
    return then != NULL;
}

static bool fly_births(Census *census, ScrimFrame *frame) {
    if (!SCRIM_RESERVE(frame->particles, frame->particles.count + census->count)) {
        return SCRIM_FAIL_MEMORY(census->error);
    }
    Brood *births = census->births.items;
    double step = census->tick > 0 ? census->now - seconds_at(census, census->tick - 1) : 0;
    for (int first = 0, after = 0; first < census->births.count; first = after) {
        while (after < census->births.count && births[after].tick == births[first].tick) {
            after++;
        }
        if (!place_births(census, births + first, after - first)) {
            return false;
        }
        for (int index = first; index < after; index++) {
            scrim_litter_fly(&births[index].litter, census->now, step, frame);
        }
    }
    return true;
}

bool scrim_describe_particles(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Census census = {.stage = stage, .tick = stage->scene.tick, .error = error};
    census.now = seconds_at(&census, census.tick);
    bool is_well = scrim_sources_list(stage, frame, &census.sources, error) &&
                   (census.sources.count == 0 || (find_births(&census) && fly_births(&census, frame)));
    scrim_free(census.sources.items);
    scrim_free(census.births.items);
    return is_well;
}
