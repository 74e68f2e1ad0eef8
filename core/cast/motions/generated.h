/// Motions that are worked out from a body's measures.
///
/// Each gives a *gesture* for any moment: the few dozen numbers that an animator would key. Lengths
/// are in legs and angles in degrees, so one gesture suits any body.
#ifndef SCRIM_CAST_MOTIONS_GENERATED_H
#define SCRIM_CAST_MOTIONS_GENERATED_H

#include "physique.h"

/// Forward, to the left, and with the left side up. A part's tilt does not add to another's.
typedef struct Tilt {
    float pitch, yaw, roll;
} Tilt;

/// The same numbers give mirrored arms. All zeros hang straight, just clear of the body.
typedef struct ArmGesture {
    float shrug, swing, spread; ///< Up, forward and outward.
    float twist, elbow;         ///< The twist brings a bent forearm inward.
    float roll, wrist, waggle;  ///< Thumb inward; toward the palm; toward the little finger.
    float curl;                 ///< As scrim_posture_curl_fingers takes it.
} ArmGesture;

typedef struct FootGesture {
    float orbit;           ///< Takes its place and its heading around the origin, to the left.
    float inward, forward; ///< From where it stands.
    float lift;
    float toe_out;
    float pitch; ///< Above 0 it is on its ball, and below on its heel.
} FootGesture;

typedef struct Gesture {
    /// From its place in the T pose. It sinks further if a foot would be out of reach.
    ScrimVec3 pelvis;
    Tilt hips, chest, head;
    ArmGesture arms[2];
    FootGesture feet[2];
    float heading; ///< Turns all but the feet, and counts as travel.
    float advance; ///< Moves all of it forward, and counts as travel.
    float spin;    ///< Turns all of it about the ball of the left foot.
    float poise;   ///< From 0 to 1: brings the pelvis over that ball.
} Gesture;

typedef struct Generator {
    double duration;
    Gesture (*gesture)(float seconds, float duration);
    bool is_gait; ///< It is made on the spot, so that it loops, and travels only as root motion.
} Generator;

// generated.c

/// In the order of SCRIM_GENERATED_MOTIONS.
extern const Generator SCRIM_GENERATORS[];

/// A smooth curve through keys of time and value. It never overshoots, and is level at its ends.
float scrim_curve(const ScrimVec2 *keys, int count, float time);
#define CURVE(time, ...)                                                                           \
    scrim_curve((const ScrimVec2[]){__VA_ARGS__}, SCRIM_COUNT(((const ScrimVec2[]){__VA_ARGS__})), \
                time)

/// A wave of period 1, which is 1 at 0.
static inline float ripple(float phase) {
    return (float)scrim_cos(2 * SCRIM_PI * phase);
}

// gesture.c

/// In body space.
ScrimTravel scrim_gesture_travel(const Gesture *gesture, const Physique *physique);
/// With its travel.
Posture scrim_gesture_posture(const Gesture *gesture, const Physique *physique);

// clearance.c

/// The degrees by which the arms must hang outward to clear the skin of the trunk and the thighs.
float scrim_physique_arm_clearance(const Physique *physique, const ScrimPose *rest);

// gaits.c and standing.c

Gesture scrim_gesture_walk(float seconds, float duration);
Gesture scrim_gesture_run(float seconds, float duration);
Gesture scrim_gesture_idle(float seconds, float duration);
Gesture scrim_gesture_turn(float seconds, float duration);
Gesture scrim_gesture_twirl(float seconds, float duration);
Gesture scrim_gesture_wave(float seconds, float duration);
Gesture scrim_gesture_bow(float seconds, float duration);

#endif
