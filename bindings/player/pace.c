#include "pace.h"

#include <scrim/base.h>

static const double SHARES[] = {1, 0.75, 0.5, 0.375, 0.25, 0.125};

#define LATE_SECONDS (1 / 24.0)
/// Well under LATE_SECONDS, so that the size does not go back and forth.
#define EASY_SECONDS (1 / 36.0)

/// Below this height too little can be seen, and pictures are dropped instead.
enum { LEAST_HEIGHT = 240 };
/// One late picture proves nothing, since it may have compiled a shader.
enum { LATE_STREAK = 2, EASY_STREAK = 12 };

static int level_for(const Pace *pace, int height) {
    int level = pace->level < SCRIM_COUNT(SHARES) ? pace->level : SCRIM_COUNT(SHARES) - 1;
    while (level > 0 && height * SHARES[level] < LEAST_HEIGHT) {
        level--;
    }
    return level;
}

double pace_share(const Pace *pace, int height) {
    return SHARES[level_for(pace, height)];
}

/// As if all of the time went on pixels.
static double foresee(double seconds, int level, int other_level) {
    double ratio = SHARES[other_level] / SHARES[level];
    return seconds * ratio * ratio;
}

void pace_note(Pace *pace, int height, double seconds) {
    int level = level_for(pace, height), next = level;
    if (seconds > LATE_SECONDS) {
        pace->streak = pace->streak < 0 ? pace->streak - 1 : -1;
    } else if (level > 0 && foresee(seconds, level, level - 1) < EASY_SECONDS) {
        pace->streak = pace->streak > 0 ? pace->streak + 1 : 1;
    } else {
        pace->streak = 0;
    }
    if (pace->streak <= -LATE_STREAK) {
        while (next < SCRIM_COUNT(SHARES) - 1 && foresee(seconds, level, next) > LATE_SECONDS) {
            next++;
        }
        *pace = (Pace){.level = next};
    } else if (pace->streak >= EASY_STREAK) {
        *pace = (Pace){.level = level - 1};
    }
}
