// Motions on the spot. All start and end in one pose, so that any can follow any other.
#include "generated.h"

enum { LEFT = SCRIM_SIDE_LEFT, RIGHT = SCRIM_SIDE_RIGHT };

/// Standing at ease. `weight` goes from -1, on the right leg, to 1, on the left.
static Gesture at_ease(float weight, float breath) {
    Gesture gesture = {
        .pelvis = {0.055f * weight, 0, 0},
        // The hip of the leg that bears rises, and the shoulder above it drops.
        .hips = {0, -4 * weight, 6 * weight},
        .chest = {-1.3f * breath, 1.5f * weight, -3.2f * weight},
        .head = {-0.4f * breath, 0, 1.6f * weight},
    };
    for (ScrimSide side = 0; side < 2; side++) {
        float bearing = side_sign(side) * weight;
        gesture.feet[side] = (FootGesture){.inward = 0.014f, .toe_out = 8};
        gesture.arms[side] = (ArmGesture){.shrug = 1.4f * breath,
                                          .swing = -5 - breath,
                                          .spread = 5 + 4.5f * bearing + 0.5f * breath,
                                          .twist = 12,
                                          .elbow = 18 + 2 * breath + 2 * bearing,
                                          .roll = 14,
                                          .wrist = 4,
                                          .waggle = 4,
                                          .curl = 1 + 0.08f * breath};
    }
    // No one stands quite evenly.
    gesture.feet[RIGHT].forward = 0.02f;
    gesture.feet[RIGHT].toe_out = 11;
    gesture.arms[RIGHT].elbow += 3;
    gesture.arms[RIGHT].curl += 0.15f;
    return gesture;
}

/// From 0 to 1 and back, this many times in all.
static float breathing(float seconds, float duration, float breaths) {
    return (1 - ripple(breaths * seconds / duration)) / 2;
}

/// Moves an arm toward another gesture. The hand has a share of its own, so that it can trail.
static void lead_arm(ArmGesture *arm, ArmGesture goal, float upper, float elbow, float hand) {
    arm->shrug = scrim_lerp(arm->shrug, goal.shrug, upper);
    arm->swing = scrim_lerp(arm->swing, goal.swing, upper);
    arm->spread = scrim_lerp(arm->spread, goal.spread, upper);
    arm->twist = scrim_lerp(arm->twist, goal.twist, upper);
    arm->elbow = scrim_lerp(arm->elbow, goal.elbow, elbow);
    arm->roll = scrim_lerp(arm->roll, goal.roll, elbow);
    arm->wrist = scrim_lerp(arm->wrist, goal.wrist, hand);
    arm->waggle = scrim_lerp(arm->waggle, goal.waggle, hand);
    arm->curl = scrim_lerp(arm->curl, goal.curl, hand);
}

Gesture scrim_gesture_idle(float seconds, float duration) {
    float weight =
        CURVE(seconds, {0, 0}, {1.3f, 0.75f}, {3.2f, 0.9f}, {4.9f, -0.6f}, {6.6f, -0.7f}, {8, 0});
    Gesture gesture = at_ease(weight, breathing(seconds, duration, 2));
    float glance =
        CURVE(seconds, {0.6f, 0}, {1.5f, -5}, {3.3f, -4}, {4.2f, 6}, {6.2f, 4.5f}, {7.4f, 0});
    gesture.head.yaw += glance;
    gesture.head.pitch += CURVE(seconds, {3.1f, 0}, {3.7f, 2.2f}, {4.6f, -0.8f}, {7.5f, 0});
    gesture.chest.yaw += 0.2f * glance;
    // The leg that rests lets its heel come off the floor.
    gesture.feet[RIGHT].pitch = CURVE(seconds, {0.8f, 0}, {1.9f, 5}, {3.2f, 6}, {4, 0});
    gesture.pelvis.z += 0.006f * breathing(seconds, duration, 1);
    return gesture;
}

/// Takes a foot around the origin, heel first, between two times.
static void step_round(FootGesture *foot, float seconds, float start, float end, float degrees) {
    float share = (seconds - start) / (end - start);
    foot->orbit += CURVE(share, {0.12f, 0}, {0.9f, degrees});
    foot->lift += CURVE(share, {0.1f, 0}, {0.5f, 0.035f}, {0.92f, 0});
    foot->pitch += CURVE(share, {-0.25f, 0}, {0.3f, 20}, {0.8f, 7}, {1.15f, 0});
    foot->inward -= CURVE(share, {0.12f, 0}, {0.55f, 0.03f}, {0.9f, 0});
}

/// Half a turn to the left, in four steps. The eyes go first, then the shoulders, then the hips.
Gesture scrim_gesture_turn(float seconds, float duration) {
    float weight = CURVE(seconds, {0, 0}, {0.35f, -0.8f}, {0.8f, 0.8f}, {1.2f, -0.8f}, {1.6f, 0.7f},
                         {2.2f, 0});
    Gesture gesture = at_ease(weight, breathing(seconds, duration, 1));
    gesture.heading = CURVE(seconds, {0.1f, 0}, {0.6f, 42}, {1, 100}, {1.4f, 152}, {1.95f, 180});
    gesture.head.yaw += CURVE(seconds, {0, 0}, {0.5f, 42}, {1, 40}, {1.5f, 18}, {1.95f, 0});
    gesture.head.pitch += CURVE(seconds, {0, 0}, {0.45f, 4}, {1.5f, 0});
    float lead = CURVE(seconds, {0.05f, 0}, {0.6f, 1}, {1.1f, 0.9f}, {1.9f, -0.1f}, {2.2f, 0});
    gesture.chest.yaw += 14 * lead;
    gesture.pelvis.y -= 0.008f * lead;
    step_round(&gesture.feet[LEFT], seconds, 0.2f, 0.62f, 75);
    step_round(&gesture.feet[RIGHT], seconds, 0.6f, 1.04f, 105);
    step_round(&gesture.feet[LEFT], seconds, 1.02f, 1.44f, 105);
    step_round(&gesture.feet[RIGHT], seconds, 1.42f, 1.86f, 75);
    // The arms are left behind, and then swing past.
    float lag = CURVE(seconds, {0.1f, 0}, {0.7f, 1}, {1.2f, 0.5f}, {1.75f, -0.5f}, {2.2f, 0});
    for (ScrimSide side = 0; side < 2; side++) {
        gesture.arms[side].swing += 7 * side_sign(side) * lag;
        gesture.arms[side].spread += 5 * lead;
        gesture.arms[side].elbow += 9 * lead;
    }
    return gesture;
}

/// A wind-up, one whole turn to the left on the ball of the left foot, and a soft landing.
Gesture scrim_gesture_twirl(float seconds, float duration) {
    float weight =
        CURVE(seconds, {0, 0}, {0.4f, -0.5f}, {0.8f, 0.5f}, {1.9f, 0.5f}, {2.35f, -0.4f}, {3, 0});
    Gesture gesture = at_ease(weight, breathing(seconds, duration, 1));
    float wind =
        CURVE(seconds, {0, 0}, {0.45f, -1}, {0.85f, 0.45f}, {1.6f, 0}, {2.25f, 0.4f}, {3, 0});
    float rise = CURVE(seconds, {0.55f, 0}, {0.95f, 1}, {1.75f, 1}, {2.2f, 0});
    gesture.spin = CURVE(seconds, {0.66f, 0}, {1, 78}, {1.6f, 285}, {2.08f, 360});
    gesture.poise = CURVE(seconds, {0.4f, 0}, {0.9f, 0.6f}, {1.75f, 0.6f}, {2.4f, 0});
    gesture.pelvis.y += CURVE(seconds, {0, 0}, {0.48f, -0.05f}, {1, 0.06f}, {1.7f, 0.06f},
                              {2.22f, -0.04f}, {2.9f, 0});
    gesture.hips.yaw += 12 * wind;
    gesture.chest.yaw += 30 * wind;
    gesture.chest.pitch +=
        CURVE(seconds, {0, 0}, {0.48f, 7}, {1.05f, -5}, {1.7f, -4}, {2.28f, 5}, {3, 0});
    gesture.chest.roll -= 3 * rise;
    // A dancer's head stays behind, whips round, and arrives first.
    gesture.head.yaw +=
        CURVE(seconds, {0, 0}, {0.45f, -14}, {0.7f, 2}, {1, -26}, {1.5f, 42}, {2.1f, 3}, {2.7f, 0});
    gesture.head.pitch -= 6 * rise;
    gesture.head.roll -= 6 * rise;
    gesture.feet[LEFT].pitch = 32 * rise;
    FootGesture *tucked = &gesture.feet[RIGHT];
    float tuck = CURVE(seconds, {0.66f, 0}, {1.1f, 1}, {1.6f, 1}, {2.08f, 0});
    tucked->lift = CURVE(seconds, {0.62f, 0}, {1.05f, 0.15f}, {1.6f, 0.16f}, {2.1f, 0});
    tucked->pitch = CURVE(seconds, {0.45f, 0}, {1, 68}, {1.65f, 68}, {2.3f, 0});
    tucked->forward -= 0.2f * tuck;
    tucked->inward += 0.05f * tuck;
    tucked->toe_out += 14 * tuck;
    static const ArmGesture FLUNG[] = {{.swing = -6,
                                        .spread = 68,
                                        .twist = -8,
                                        .elbow = 22,
                                        .roll = 10,
                                        .wrist = -16,
                                        .curl = 0.55f},
                                       {.swing = 4,
                                        .spread = 54,
                                        .twist = 4,
                                        .elbow = 26,
                                        .roll = 14,
                                        .wrist = -20,
                                        .curl = 0.6f}};
    float opening = CURVE(seconds, {0.1f, 0}, {0.5f, 0.3f}, {1.1f, 1}, {1.75f, 0.95f}, {2.75f, 0});
    float trailing = CURVE(seconds, {0.4f, 0}, {0.8f, -0.7f}, {1.3f, 0.8f}, {2.2f, 1.2f}, {3, 0});
    for (ScrimSide side = 0; side < 2; side++) {
        lead_arm(&gesture.arms[side], FLUNG[side], opening, opening, trailing);
        gesture.arms[side].swing -= 16 * side_sign(side) * wind;
        gesture.arms[side].elbow += CURVE(seconds, {0, 0}, {0.5f, 24}, {1.1f, 0});
    }
    return gesture;
}

/// With the right hand.
Gesture scrim_gesture_wave(float seconds, float duration) {
    float warmth = CURVE(seconds, {0, 0}, {0.7f, 1}, {2.1f, 1}, {3, 0});
    Gesture gesture = at_ease(0.7f * warmth, breathing(seconds, duration, 1));
    float waving = CURVE(seconds, {0.45f, 0}, {0.8f, 1}, {1.75f, 0.9f}, {2.25f, 0});
    float beat = (seconds - 0.72f) / 0.48f;
    ArmGesture raised = {.shrug = 2,
                         .swing = 30,
                         .spread = 46 - 2.5f * waving * ripple(beat + 0.06f),
                         .twist = -52 - 13 * waving * ripple(beat),
                         .elbow = 106 - 11 * waving * ripple(beat),
                         .roll = 32,
                         .wrist = -12,
                         .waggle = 15 * waving * ripple(beat - 0.13f),
                         .curl = 0.2f};
    // The elbow bends before the arm rises, and straightens after it has dropped.
    lead_arm(&gesture.arms[RIGHT], raised,
             CURVE(seconds, {0.1f, 0}, {0.72f, 1.03f}, {1.1f, 1}, {2.05f, 0.97f}, {2.75f, 0}),
             CURVE(seconds, {0, 0}, {0.55f, 1}, {2.2f, 1}, {2.85f, -0.04f}, {3, 0}),
             CURVE(seconds, {0, 0}, {0.28f, -0.8f}, {0.7f, 1}, {2.3f, 1}, {2.95f, 0}));
    gesture.chest.yaw -= 4 * warmth;
    gesture.chest.roll += 0.4f * waving * ripple(beat - 0.1f) - 1.2f * warmth;
    gesture.head.roll += CURVE(seconds, {0.2f, 0}, {0.9f, 5}, {1.9f, 6}, {2.8f, 0});
    gesture.head.pitch += CURVE(seconds, {0.1f, 0}, {0.6f, -4}, {1.6f, -1}, {2.8f, 0});
    return gesture;
}

/// The right hand comes to the waist and the left sweeps out. The head is last down and first up.
Gesture scrim_gesture_bow(float seconds, float duration) {
    Gesture gesture = at_ease(0, breathing(seconds, duration, 1));
    float depth = CURVE(seconds, {0, 0}, {0.35f, -0.05f}, {1.3f, 0.96f}, {1.85f, 1}, {2.9f, -0.02f},
                        {3.4f, 0});
    gesture.hips.pitch += 26 * depth;
    gesture.chest.pitch += 46 * depth;
    gesture.head.pitch +=
        CURVE(seconds, {0, 0}, {0.45f, -4}, {1.45f, 58}, {1.8f, 60}, {2.7f, 2}, {3.3f, 0});
    // The hips go back, or the body would topple.
    gesture.pelvis.z -= 0.095f * depth;
    gesture.pelvis.y -= 0.008f * depth;
    float upper = CURVE(seconds, {0.15f, 0}, {1.1f, 1}, {2.1f, 1}, {3.15f, 0});
    float elbow = CURVE(seconds, {0.05f, 0}, {0.95f, 1}, {2.25f, 1}, {3.3f, 0});
    float hand = CURVE(seconds, {0.3f, 0}, {1.25f, 1}, {2.3f, 1}, {3.4f, 0});
    ArmGesture across = {
        .swing = 24, .spread = 9, .twist = 72, .elbow = 104, .wrist = 8, .curl = 0.6f};
    ArmGesture swept = {.swing = -2,
                        .spread = 36,
                        .twist = -10,
                        .elbow = 14,
                        .roll = -30,
                        .wrist = -12,
                        .curl = 0.5f};
    lead_arm(&gesture.arms[RIGHT], across, upper, elbow, hand);
    lead_arm(&gesture.arms[LEFT], swept, upper, elbow, hand);
    return gesture;
}
