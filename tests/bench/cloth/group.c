// The cloth group: the time of a tick, and how well the cloth keeps its length and stays outside.
#include "bench.h"
#include "workload.h"

enum { FIRST_TICK = 120, LAP_TICKS = 20, LAPS = (LAST_TICK - FIRST_TICK) / LAP_TICKS, ROUNDS = 7 };

static Workload hair, skirt;

typedef struct Trial {
    const char *peer; ///< What goes before its lines' names.
    const ClothDriver *driver;
    const Workload *workload;
    const char *variant; ///< If there is none, its quality is measured too.
    int threads, rounds;
} Trial;

static const Trial TRIALS[] = {
    {"", &SCRIM_DRIVER, &hair, "", 1, ROUNDS},
    {"", &SCRIM_DRIVER, &hair, "_two_threads", 2, ROUNDS},
    {"", &SCRIM_SCALAR_DRIVER, &hair, "_scalar", 1, 2}, // It is slow.
    {"", &SCRIM_DRIVER, &skirt, "", 1, ROUNDS},
#ifdef SCRIM_BENCH_JOLT
    {"jolt_", &JOLT_DRIVER, &hair, "", 1, ROUNDS},
    {"jolt_", &JOLT_DRIVER, &hair, "_two_threads", 2, ROUNDS},
    {"jolt_", &JOLT_DRIVER, &skirt, "", 1, ROUNDS},
#endif
};

/// Every round does the same work in a lap, so the lap's best time is its least disturbed one.
static void time_round(const Trial *trial, double *best_laps) {
    void *run = trial->driver->open(trial->workload, trial->threads);
    trial->driver->run_to(run, FIRST_TICK);
    for (int lap = 0; lap < LAPS; lap++) {
        double start = clock_us(trial->threads);
        trial->driver->run_to(run, FIRST_TICK + (lap + 1) * LAP_TICKS);
        double time = clock_us(trial->threads) - start;
        best_laps[lap] = best_laps[lap] > 0 ? fmin(best_laps[lap], time) : time;
    }
    trial->driver->close(run);
}

static Point between(Point from, Point to) {
    return (Point){to.x - from.x, to.y - from.y, to.z - from.z};
}

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double distance(Point a, Point b) {
    return sqrt(dot(between(a, b), between(a, b)));
}

static double depth_in(const Capsule *capsule, Point point) {
    Point axis = between(capsule->from, capsule->to), offset = between(capsule->from, point);
    double share = fmin(fmax(dot(offset, axis) / fmax(dot(axis, axis), 1e-12), 0), 1);
    Point nearest = {axis.x * share, axis.y * share, axis.z * share};
    return capsule->radius + POINT_RADIUS - distance(offset, nearest);
}

/// Unlike fmax, it does not hide a NaN.
static double worse(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

/// From the points alone, so that every solver is judged alike.
static void report_quality(const Trial *trial) {
    static Point points[POINT_COUNT];
    const Workload *workload = trial->workload;
    void *run = trial->driver->open(workload, trial->threads);
    double stretch = 0, depth = 0;
    for (int tick = FIRST_TICK; tick <= LAST_TICK; tick++) {
        trial->driver->run_to(run, tick);
        trial->driver->read_points(run, points);
        for (int index = 0; index < POINT_COUNT; index++) {
            if (index % workload->strand_length == 0) {
                continue;
            }
            double length = distance(points[index - 1], points[index]);
            stretch = worse(stretch, fabs(length / SEGMENT_LENGTH - 1));
            for (int capsule = 0; capsule < workload->capsule_count; capsule++) {
                depth = worse(depth,
                              depth_in(&workload->moments[tick].capsules[capsule], points[index]));
            }
        }
    }
    trial->driver->close(run);
    report(100 * stretch, "%s%s_stretch_percent", trial->peer, workload->name);
    report(1000 * depth, "%s%s_penetration_mm", trial->peer, workload->name);
}

/// The time of the one tick on which the body snaps to the other end of its stride.
static double time_blend_pose(const Workload *workload) {
    enum { SNAP_TICK = 135, HALF_STRIDE = 30 };
    static Workload snapping;
    snapping = *workload;
    snapping.blend_tick = SNAP_TICK;
    snapping.moments[SNAP_TICK] = workload->moments[SNAP_TICK + HALF_STRIDE];
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        void *run = SCRIM_DRIVER.open(&snapping, 1);
        SCRIM_DRIVER.run_to(run, SNAP_TICK - 1);
        double start = clock_us(1);
        SCRIM_DRIVER.run_to(run, SNAP_TICK);
        best = fmin(best, clock_us(1) - start);
        SCRIM_DRIVER.close(run);
    }
    return best;
}

void bench_cloth(void) {
    make_hair(&hair);
    make_skirt(&skirt);
    double best_laps[SCRIM_COUNT(TRIALS)][LAPS] = {0};
    // The trials take turns, so that a slow spell of the machine falls on all of them.
    for (int round = 0; round < ROUNDS; round++) {
        for (int index = 0; index < SCRIM_COUNT(TRIALS); index++) {
            if (round < TRIALS[index].rounds) {
                time_round(&TRIALS[index], best_laps[index]);
            }
        }
    }
    for (int index = 0; index < SCRIM_COUNT(TRIALS); index++) {
        const Trial *trial = &TRIALS[index];
        double total = 0;
        for (int lap = 0; lap < LAPS; lap++) {
            total += best_laps[index][lap];
        }
        report(total / (LAPS * LAP_TICKS), "%s%s%s_us", trial->peer, trial->workload->name,
               trial->variant);
        if (!trial->variant[0]) {
            report_quality(trial);
        }
    }
    report(time_blend_pose(&hair) / 1000, "hair_blend_pose_ms");
    report(time_blend_pose(&skirt) / 1000, "skirt_blend_pose_ms");
    report(fmax(measure_cloth_bytes(&hair), measure_cloth_bytes(&skirt)) / POINT_COUNT,
           "cloth_bytes_per_point");
}
