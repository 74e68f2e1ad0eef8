// Walking and running. A cycle is two steps, and its phase goes from 0 to 1, starting where the
// left heel lands. The right side does the same half a cycle later.
#include "generated.h"

/// In legs: the length of a cycle, and how far ahead of its standing place a foot lands.
static const float WALK_STRIDE = 1.44f, WALK_LANDING = 0.335f;
static const float RUN_STRIDE = 2.5f, RUN_LANDING = 0.26f;

static float phase_of(float phase, ScrimSide side) {
    float shifted = phase + 0.5f * (float)side;
    return shifted - floorf(shifted);
}

static FootGesture walking_foot(float phase) {
    // A foot that is down makes no progress, and so falls behind exactly as the body advances.
    float progress = CURVE(phase, {0.56f, 0}, {0.65f, 0.07f}, {0.73f, 0.27f}, {0.85f, 0.71f},
                           {0.94f, 0.95f}, {1, 1});
    return (FootGesture){
        .inward = 0.04f - CURVE(phase, {0.6f, 0}, {0.78f, 0.018f}, {1, 0}),
        .forward = WALK_LANDING + WALK_STRIDE * (progress - phase),
        .lift = CURVE(phase, {0.55f, 0}, {0.7f, 0.055f}, {0.84f, 0.03f}, {0.93f, 0.017f}, {1, 0}),
        .toe_out = 5,
        .pitch = CURVE(phase, {0, -19}, {0.11f, 0}, {0.27f, 0}, {0.42f, 7.5f}, {0.5f, 19},
                       {0.58f, 48}, {0.665f, 68}, {0.75f, 42}, {0.86f, 4}, {1, -19}),
    };
}

/// Each joint swings a little later than the one above, as a loose limb does.
static ArmGesture walking_arm(float phase) {
    return (ArmGesture){
        .swing = -5 - 16 * ripple(phase - 0.02f),
        .spread = 5.5f + 1.5f * ripple(phase),
        .twist = 6 - 5 * ripple(phase),
        .elbow = 24 - 11 * ripple(phase - 0.08f),
        .roll = 12,
        .wrist = 4,
        .waggle = 4 + 6 * ripple(phase - 0.17f),
        .curl = 1.15f + 0.1f * ripple(phase - 0.2f),
    };
}

Gesture scrim_gesture_walk(float seconds, float duration) {
    float phase = seconds / duration;
    // The body is lowest just after a heel lands, and furthest over a foot as the other passes.
    float bob = ripple(2 * (phase - 0.025f)), sway = ripple(phase - 0.27f);
    Gesture gesture = {
        .pelvis = {0.024f * sway, -0.021f - 0.0145f * bob, 0.006f * ripple(2 * (phase - 0.14f))},
        .hips = {2 + 0.8f * bob, -6 * ripple(phase), 4.2f * ripple(phase - 0.17f)},
        .chest = {2 + 0.7f * ripple(2 * (phase - 0.1f)), 4.5f * ripple(phase - 0.02f),
                  -1.6f * ripple(phase - 0.2f)},
        .head = {0.6f * ripple(2 * (phase - 0.16f)), 0.8f * ripple(phase - 0.08f), 0.4f * sway},
        .advance = WALK_STRIDE * phase,
    };
    for (ScrimSide side = 0; side < 2; side++) {
        gesture.feet[side] = walking_foot(phase_of(phase, side));
        gesture.arms[side] = walking_arm(phase_of(phase, side));
    }
    return gesture;
}

static FootGesture running_foot(float phase) {
    float progress = CURVE(phase, {0.29f, 0}, {0.42f, 0.045f}, {0.55f, 0.2f}, {0.7f, 0.5f},
                           {0.85f, 0.85f}, {0.94f, 0.975f}, {1, 1});
    return (FootGesture){
        .inward = 0.05f - CURVE(phase, {0.32f, 0}, {0.65f, 0.04f}, {1, 0}),
        .forward = RUN_LANDING + RUN_STRIDE * (progress - phase),
        .lift = CURVE(phase, {0.28f, 0}, {0.44f, 0.16f}, {0.6f, 0.38f}, {0.74f, 0.28f},
                      {0.88f, 0.125f}, {1, 0}),
        .toe_out = 3,
        .pitch = CURVE(phase, {0, -9}, {0.06f, 0}, {0.13f, 0}, {0.23f, 14}, {0.32f, 50},
                       {0.44f, 92}, {0.57f, 108}, {0.72f, 66}, {0.87f, 10}, {1, -9}),
    };
}

static ArmGesture running_arm(float phase) {
    float back = ripple(phase + 0.1f);
    return (ArmGesture){
        .shrug = 2 + 1.5f * ripple(2 * (phase - 0.46f)),
        .swing = -8 - 34 * back,
        .spread = 10 + 4 * back,
        .twist = 12 - 7 * back,
        .elbow = 90 - 15 * ripple(phase + 0.04f),
        .roll = 10,
        .wrist = -6,
        .waggle = 4 + 7 * ripple(phase - 0.08f),
        .curl = 2.8f,
    };
}

Gesture scrim_gesture_run(float seconds, float duration) {
    float phase = seconds / duration;
    // The reverse of a walk: lowest over the planted foot, and highest in the air.
    float sink = ripple(2 * (phase - 0.15f));
    Gesture gesture = {
        .pelvis = {0.01f * ripple(phase - 0.18f), -0.05f - 0.042f * sink, 0},
        .hips = {9 - 1.5f * sink, -8 * ripple(phase + 0.1f), 4 * ripple(phase - 0.13f)},
        .chest = {9 + 1.5f * ripple(2 * (phase - 0.18f)), 11 * ripple(phase + 0.09f),
                  -1.5f * ripple(phase - 0.15f)},
        .head = {3 + 1.2f * ripple(2 * (phase - 0.24f)), 1.5f * ripple(phase + 0.04f), 0},
        .advance = RUN_STRIDE * phase,
    };
    for (ScrimSide side = 0; side < 2; side++) {
        gesture.feet[side] = running_foot(phase_of(phase, side));
        gesture.arms[side] = running_arm(phase_of(phase, side));
    }
    return gesture;
}
