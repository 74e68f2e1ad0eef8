#include "workload.h"

#include <scrim/base.h>

static Point sum(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static double wave(double hertz, double seconds) {
    return sin(2 * SCRIM_PI * hertz * seconds);
}

/// A limb that hangs from `joint`, swung forward by this many radians.
static Capsule limb(Point joint, double length, double swing, double radius) {
    Point end = sum(joint, (Point){0, -length * cos(swing), length * sin(swing)});
    return (Capsule){joint, end, radius};
}

/// Each fills the capsules around the origin, and gives their count.
typedef int Body(double seconds, double effort, Capsule *capsules);

static int upper_body(double seconds, double effort, Capsule *capsules) {
    int count = 0;
    capsules[count++] = (Capsule){{0, 0, 0}, {0, 0, 0}, 0.1};
    capsules[count++] = (Capsule){{0, -0.08, 0}, {0, -0.2, 0}, 0.05};
    capsules[count++] = (Capsule){{0, -0.3, 0}, {0, -0.65, 0}, 0.13};
    for (int side = -1; side <= 1; side += 2) {
        double swing = side * effort * 0.5 * wave(1, seconds);
        Capsule arm = limb((Point){side * 0.19, -0.24, 0}, 0.28, swing, 0.05);
        capsules[count++] = (Capsule){{side * 0.03, -0.22, 0}, arm.from, 0.06};
        capsules[count++] = arm;
        capsules[count++] = limb(arm.to, 0.25, swing + 0.6, 0.04);
    }
    return count;
}

static int lower_body(double seconds, double effort, Capsule *capsules) {
    int count = 0;
    capsules[count++] = (Capsule){{-0.05, -0.05, 0}, {0.05, -0.05, 0}, 0.12};
    capsules[count++] = (Capsule){{0, 0.05, 0}, {0, 0.4, 0}, 0.13};
    for (int side = -1; side <= 1; side += 2) {
        double swing = side * effort * 0.5 * wave(1, seconds);
        double shin_swing = swing - effort * 0.3 * (1 + side * wave(1, seconds + 0.25));
        Capsule thigh = limb((Point){side * 0.085, -0.1, 0}, 0.42, swing, 0.08);
        Capsule shin = limb(thigh.to, 0.4, shin_swing, 0.06);
        capsules[count++] = thigh;
        capsules[count++] = shin;
        capsules[count++] = limb(shin.to, 0.15, shin_swing + SCRIM_PI / 2, 0.04);
    }
    return count;
}

/// The body sways and turns, easing in over the first second.
static void animate(Workload *workload, Body *body, double height, double widest_yaw) {
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        Moment *moment = &workload->moments[tick];
        double seconds = (double)tick / SCRIM_TICKS_PER_SECOND;
        double effort = seconds < 1 ? seconds * seconds * (3 - 2 * seconds) : 1;
        moment->centre =
            (Point){effort * 0.1 * wave(0.8, seconds), height, effort * 0.05 * wave(0.5, seconds)};
        moment->yaw = effort * widest_yaw * wave(0.7, seconds);
        workload->capsule_count = body(seconds, effort, moment->capsules);
        for (int index = 0; index < workload->capsule_count; index++) {
            Capsule *capsule = &moment->capsules[index];
            capsule->from = sum(capsule->from, moment->centre);
            capsule->to = sum(capsule->to, moment->centre);
        }
    }
}

void make_hair(Workload *workload) {
    enum { STRANDS = 128, LENGTH = POINT_COUNT / STRANDS };
    *workload = (Workload){.name = "hair", .strand_length = LENGTH};
    for (int strand = 0; strand < STRANDS; strand++) {
        // The golden angle spreads the roots evenly over the top of the head.
        double rise = 0.95 * (1 - (strand + 0.5) / STRANDS), around = 2.3999632 * strand;
        for (int index = 0; index < LENGTH; index++) {
            double reach = 0.11 + index * SEGMENT_LENGTH, level = reach * sqrt(1 - rise * rise);
            workload->points[strand * LENGTH + index] =
                (Point){level * cos(around), reach * rise, level * sin(around)};
        }
    }
    animate(workload, upper_body, 1.6, 0.6);
}

void make_skirt(Workload *workload) {
    enum { STRANDS = 64, LENGTH = POINT_COUNT / STRANDS };
    const double flare = 20 * SCRIM_RADIANS_PER_DEGREE;
    *workload = (Workload){.name = "skirt", .strand_length = LENGTH, .is_ring = true};
    for (int strand = 0; strand < STRANDS; strand++) {
        double around = 2 * SCRIM_PI * (strand + 0.5) / STRANDS;
        for (int index = 0; index < LENGTH; index++) {
            double along = index * SEGMENT_LENGTH, radius = 0.18 + along * sin(flare);
            workload->points[strand * LENGTH + index] =
                (Point){radius * sin(around), -along * cos(flare), radius * cos(around)};
        }
    }
    animate(workload, lower_body, 1, 0.3);
}
