#include "generated.h"

const char *const SCRIM_GENERATED_MOTIONS[] = {"idle",  "walk", "run", "turn",
                                               "twirl", "wave", "bow", NULL};

const Generator SCRIM_GENERATORS[] = {
    {8, scrim_gesture_idle, false},  {1.1, scrim_gesture_walk, true},
    {0.7, scrim_gesture_run, true},  {2.2, scrim_gesture_turn, false},
    {3, scrim_gesture_twirl, false}, {3, scrim_gesture_wave, false},
    {3.4, scrim_gesture_bow, false},
};

/// The harmonic mean of the slopes on either side, which keeps a cubic monotone (Fritsch and
/// Butland).
static float slope_at(const ScrimVec2 *keys, int count, int key) {
    if (key == 0 || key == count - 1) {
        return 0;
    }
    float before = (keys[key].y - keys[key - 1].y) / (keys[key].x - keys[key - 1].x);
    float after = (keys[key + 1].y - keys[key].y) / (keys[key + 1].x - keys[key].x);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float scrim_curve(const ScrimVec2 *keys, int count, float time) {
    int key = 0;
    while (key + 2 < count && time >= keys[key + 1].x) {
        key++;
    }
    float span = keys[key + 1].x - keys[key].x, t = scrim_clamp((time - keys[key].x) / span, 0, 1);
    float leaving = slope_at(keys, count, key), arriving = slope_at(keys, count, key + 1);
    return scrim_lerp(keys[key].y, keys[key + 1].y, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
}
