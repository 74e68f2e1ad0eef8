/// A tailor's dummy: a small skinned humanoid, 1.7 m tall unless it is scaled.
#ifndef SCRIM_TEST_DUMMY_H
#define SCRIM_TEST_DUMMY_H

#include "support.h"

#include <scrim/cast.h>

/// A zeroed one gives a T pose that faces +Z.
typedef struct DummyStyle {
    float size;           ///< Scales the whole; 0 means 1.
    float armature_scale; ///< Of the root node, which the bones' offsets undo; 0 means 1.
    float arm_drop;       ///< Degrees below the horizontal.
    float yaw;            ///< Degrees.
    float leg_lift;       ///< Degrees forward.
    float build;          ///< Scales its width and depth; 0 means 1.
    float legs;           ///< Scales the length of its legs, down from the hips; 0 means 1.
    bool pouch;           ///< A rigid lump behind the left hip.
    bool plate;           ///< A rigid plate over the left shoulder, which swings with the arm.
    bool boxy;            ///< A trunk that reaches the head, and leaves no neck.
    bool sword;           ///< A rigid blade in the right hand.
} DummyStyle;

typedef struct Dummy {
    ScrimModel model; ///< Its arena owns all of the dummy.
    ScrimHumanoid humanoid;
    ScrimPose *pose;
} Dummy;

Dummy *dummy_create(DummyStyle style);
void dummy_destroy(Dummy *dummy);

/// Turns a bone, given by its humanoid name, about an axis of its parent, and finishes the pose.
void dummy_turn(Dummy *dummy, const char *bone, ScrimVec3 axis, float degrees);

/// A capsule in the model's space, in the dummy's pose.
ScrimShape dummy_capsule(const Dummy *dummy, const ScrimBodyCapsule *capsule);
/// From a point to the nearest capsule; negative inside.
float dummy_body_distance(const Dummy *dummy, const ScrimBody *body, ScrimVec3 point);
/// From a point to the nearest vertex of the posed skin.
float dummy_skin_distance(const Dummy *dummy, ScrimVec3 point);

#endif
