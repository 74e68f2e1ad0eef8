// The group "queries": the libraries take turns at each lap, and a lap counts with its best time.
#include "bench.h"
#include "workload.h"

enum { ROUNDS = 5, LAPS = 10, LAP_QUERIES = QUERY_COUNT / LAPS, LAP_UPDATES = UPDATE_COUNT / LAPS };

typedef enum Task { RAYS, SWEEPS, OVERLAPS, MOVES, MOVED_RAYS, TASK_COUNT } Task;

static const char *const TASK_NAMES[] = {"ray", "sweep", "overlap", "move", "moved_ray"};

typedef struct Runner {
    const char *prefix;
    const QueryDriver *driver;
    void *world;
    double best_us[TASK_COUNT][LAPS];
    int hits[TASK_COUNT];
} Runner;

static Thing things[SHAPE_COUNT];
static Question questions[QUERY_COUNT];

static float random_from(uint64_t *seed, float low, float high) {
    return low +
           (high - low) * (float)(scrim_hash_integer(0, (int64_t)++ * seed) >> 40) / (1 << 24);
}

static Triple random_triple(uint64_t *seed, float low, float high) {
    float x = random_from(seed, low, high), y = random_from(seed, low, high);
    return (Triple){x, y, random_from(seed, low, high)};
}

/// Evenly over a sphere of three or four dimensions.
static ScrimQuat random_unit(uint64_t *seed, int dimensions) {
    for (;;) {
        Triple part = random_triple(seed, -1, 1);
        ScrimQuat unit = {part.x, part.y, part.z, dimensions == 4 ? random_from(seed, -1, 1) : 0};
        float squared = scrim_quat_dot(unit, unit);
        if (squared > 0.01f && squared < 1) {
            return scrim_quat_normalize(unit);
        }
    }
}

static Triple random_way(uint64_t *seed, float length) {
    ScrimQuat unit = random_unit(seed, 3);
    return (Triple){unit.x * length, unit.y * length, unit.z * length};
}

static void make_workload(void) {
    uint64_t seed = 0;
    for (int index = 0; index < SHAPE_COUNT; index++) {
        ScrimQuat turn = random_unit(&seed, 4);
        Thing *thing = &things[index];
        *thing = (Thing){.form = index % 3, .rotation = {turn.x, turn.y, turn.z, turn.w}};
        thing->half = random_triple(&seed, 0.125f, 0.5f);
        if (thing->form == FORM_CAPSULE) {
            thing->half.x = thing->half.y = thing->half.x / 2;
        }
        thing->position = random_triple(&seed, -50, 50);
        thing->step = random_way(&seed, 3.0f / 60);
    }
    for (int index = 0; index < QUERY_COUNT; index++) {
        questions[index].origin = random_triple(&seed, -50, 50);
        questions[index].direction = random_way(&seed, 1);
    }
}

static void run_lap(Runner *runner, Task task, int lap, bool is_first_round) {
    const QueryDriver *driver = runner->driver;
    Asker *ask = task == SWEEPS     ? driver->sweep
                 : task == OVERLAPS ? driver->overlap
                                    : driver->cast_rays;
    double start = clock_us(1);
    int hits = task == MOVES ? 0 : ask(runner->world, &questions[lap * LAP_QUERIES], LAP_QUERIES);
    for (int update = 1; task == MOVES && update <= LAP_UPDATES; update++) {
        driver->move(runner->world, things, lap * LAP_UPDATES + update);
    }
    double time = clock_us(1) - start, *best = &runner->best_us[task][lap];
    *best = is_first_round ? time : fmin(time, *best);
    runner->hits[task] += is_first_round ? hits : 0;
}

static void report_runner(const Runner *runner) {
    for (Task task = 0; task < TASK_COUNT; task++) {
        double total = 0;
        for (int lap = 0; lap < LAPS; lap++) {
            total += runner->best_us[task][lap];
        }
        if (task == MOVES) {
            report(total / UPDATE_COUNT, "%smove_us", runner->prefix);
        } else {
            report(1000 * total / QUERY_COUNT, "%s%s_ns", runner->prefix, TASK_NAMES[task]);
            report(runner->hits[task], "%s%s_hits", runner->prefix, TASK_NAMES[task]);
        }
    }
}

void bench_queries(void) {
    Runner runners[] = {
        {.prefix = "", .driver = &SCRIM_QUERIES},
        {.prefix = "inserted_", .driver = &SCRIM_INSERTED_QUERIES},
#ifdef SCRIM_BENCH_JOLT
        {.prefix = "jolt_", .driver = &JOLT_QUERIES},
#endif
#ifdef SCRIM_BENCH_BULLET
        {.prefix = "bullet_", .driver = &BULLET_QUERIES},
#endif
    };
    make_workload();
    for (int round = 0; round < ROUNDS; round++) {
        for (int index = 0; index < SCRIM_COUNT(runners); index++) {
            runners[index].world = runners[index].driver->open(things);
        }
        for (int lap = 0; lap < TASK_COUNT * LAPS; lap++) {
            for (int index = 0; index < SCRIM_COUNT(runners); index++) {
                run_lap(&runners[index], lap / LAPS, lap % LAPS, round == 0);
            }
        }
        for (int index = 0; index < SCRIM_COUNT(runners); index++) {
            runners[index].driver->close(runners[index].world);
        }
    }
    for (int index = 0; index < SCRIM_COUNT(runners); index++) {
        report_runner(&runners[index]);
    }
}
