/// The cloth workloads as plain numbers, so that Scrim and its peers get the same ones. This header
/// is C++ too.
#ifndef SCRIM_BENCH_CLOTH_WORKLOAD_H
#define SCRIM_BENCH_CLOTH_WORKLOAD_H

#include <stdbool.h>

enum { POINT_COUNT = 2048, MOST_CAPSULES = 9, LAST_TICK = 720, SUBSTEPS = 5 };

#define SEGMENT_LENGTH 0.03 ///< m
#define DENSITY (1.0 / 30)  ///< kg/m
#define BEND_STIFFNESS 1e-4 ///< N m^2
#define DAMPING 1.0         ///< Per second.
#define POINT_RADIUS 0.005  ///< m
#define FRICTION 0.2

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Capsule {
    Point from, to; ///< In the world. The distance between them never changes.
    double radius;
} Capsule;

/// Where the cloth's parent and the colliders are on one tick.
typedef struct Moment {
    Point centre;
    double yaw; ///< Radians.
    Capsule capsules[MOST_CAPSULES];
} Moment;

typedef struct Workload {
    const char *name;
    int strand_length; ///< Points.
    bool is_ring;
    int capsule_count;
    int blend_tick;            ///< Of a `blend_pose` clip, or 0 for none. Only Scrim has one.
    Point points[POINT_COUNT]; ///< At rest, in the parent's space, strand after strand.
    Moment moments[LAST_TICK + 1];
} Workload;

/// 128 strands of 16 points on a swaying head, over swinging arms.
void make_hair(Workload *workload);
/// A ring of 64 strands of 32 points, over walking legs.
void make_skirt(Workload *workload);

/// A solver under test.
typedef struct ClothDriver {
    /// Gives a run at tick 0.
    void *(*open)(const Workload *workload, int threads);
    /// Does all the work of every tick up to this one.
    void (*run_to)(void *run, int tick);
    /// In the world, in the workload's order.
    void (*read_points)(void *run, Point *points);
    void (*close)(void *run);
} ClothDriver;

extern const ClothDriver SCRIM_DRIVER, SCRIM_SCALAR_DRIVER, JOLT_DRIVER;

/// The core's memory for this workload's cloth: what a whole run holds with it, less without it.
double measure_cloth_bytes(const Workload *workload);

#endif
