/// What all humanoids have in common, whatever their rigs: a T pose, and postures that are turns
/// away from it.
///
/// Both are in *body space*. There the T pose stands over the origin on the floor, Y = 0, and faces
/// +Z. Its legs point straight down, its left arm and fingers along +X, and its palms down.
#ifndef SCRIM_CAST_MOTIONS_PHYSIQUE_H
#define SCRIM_CAST_MOTIONS_PHYSIQUE_H

#include "extremity.h"

enum { BONE_COUNT = SCRIM_HUMANOID_BONE_COUNT, FINGER_COUNT = 5, FINGER_BONES = 3 };

#define BODY_LEFT ((ScrimVec3){1, 0, 0})
#define BODY_UP ((ScrimVec3){0, 1, 0})
#define BODY_FORWARD ((ScrimVec3){0, 0, 1})

/// Where a rig's humanoid bones are in some pose.
typedef struct Stance {
    ScrimVec3 joints[BONE_COUNT];
    ScrimQuat rotations[BONE_COUNT]; ///< Of their nodes, whose axes may lie any way.
} Stance;

/// What a foot rolls over, from its ankle.
typedef struct Sole {
    ScrimVec3 heel, ball;
    float pad; ///< The ball is the joint of the toes, and lies this far above the floor.
    float toe_length;
} Sole;

/// A point of a foot's skin. From the ankle, it is the sum of these, as the shin, the foot and the
/// toes turn them.
typedef struct TreadPoint {
    ScrimVec3 levers[3];
} TreadPoint;

/// The skin that meets the floor, where a Sole is only a sketch of it.
typedef struct Tread {
    int count; ///< 0 if the model does not show it.
    TreadPoint points[EXTREMITY_POINTS];
    float depth, back, front; ///< In the T pose, from the ankle: down, and along Z.
} Tread;

typedef struct Physique {
    const ScrimModel *model;
    int nodes[BONE_COUNT];
    int parents[BONE_COUNT]; ///< The nearest bone above each that this rig has, or -1.
    Stance t_pose;
    ScrimVec3 pelvis; ///< Midway between the tops of the legs.
    Sole soles[2];
    Tread treads[2];
    float leg_length;
    float arm_clearance; ///< In degrees. It is measured only for generated motions.
    /// Body space in the model's.
    ScrimQuat facing;
    ScrimVec3 origin;
    bool knows_floor; ///< The file stands it on Y = 0, so its soles and floor are not guesses.
} Physique;

/// A pose of any humanoid.
typedef struct Posture {
    ScrimQuat turns[BONE_COUNT]; ///< Each from the T pose, and not from the bone's parent.
    ScrimVec3 pelvis;
} Posture;

static inline float side_sign(ScrimSide side) {
    return side == SCRIM_SIDE_LEFT ? 1.0f : -1.0f;
}

/// The thumb is finger 0, and joint 0 is at the palm.
static inline int finger_bone(ScrimSide side, int finger, int joint) {
    return scrim_bone_on_side(SCRIM_BONE_FINGERS + FINGER_BONES * finger + joint, side);
}

static inline ScrimVec3 direction_between(ScrimVec3 from, ScrimVec3 to) {
    return scrim_vec3_normalize(scrim_vec3_subtract(to, from), scrim_vec3(0, 0, 0));
}

/// Turns further, about an axis that has turned along.
static inline ScrimQuat turned(ScrimQuat turn, ScrimVec3 axis, float degrees) {
    return scrim_quat_multiply(turn,
                               scrim_quat_from_axis(axis, degrees * SCRIM_RADIANS_PER_DEGREE));
}

/// Midway between a bone on the left and its twin.
static inline ScrimVec3 middle_of(const ScrimVec3 *joints, int bone) {
    return scrim_vec3_lerp(joints[bone], joints[scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT)], 0.5f);
}

/// The axis, or its opposite, that lies nearest to a direction.
ScrimVec3 scrim_nearest_axis(ScrimVec3 direction);

// stance.c

typedef enum StanceOrigin { STANCE_AT_REST, STANCE_AS_BOUND, STANCE_IN_MOTION } StanceOrigin;

/// Finds the pose in which a rig stands most plainly: at rest, or else as its skin was bound, or
/// else in some frame of `motion`, which may be NULL. It is false if the rig never stands upright.
bool scrim_stance_find(const int *nodes, ScrimPose *pose, const ScrimMotion *motion,
                       double duration, Stance *stance, StanceOrigin *origin);

// physique.c

/// `pose` is of the performer's model, and is left at rest. An error says why it is no humanoid.
bool scrim_physique_measure(const ScrimPerformer *performer, ScrimPose *pose,
                            const ScrimMotion *motion, double duration, Physique *physique,
                            ScrimError *error);

// tread.c

/// The physique must have its T pose.
void scrim_tread_measure(const ScrimPerformer *performer, const ScrimPose *rest, ScrimSide side,
                         Physique *physique);
/// How far beneath its ankle a foot reaches: by its tread, or else by its sole.
float scrim_tread_depth(const Physique *physique, ScrimSide side, const Posture *posture);

// posture.c

/// Where each bone that the physique has is, in this posture.
void scrim_posture_joints(const Posture *posture, const Physique *physique, ScrimVec3 *joints);
/// Turns the thigh and the shin, each about its own top, until the ankle is at `goal` or the leg is
/// straight. The knee points as near to `knee_direction` as it can.
void scrim_posture_reach_foot(Posture *posture, const Physique *physique, ScrimSide side,
                              ScrimVec3 goal, ScrimVec3 knee_direction);
/// Bends the toes up if they would go through the floor.
void scrim_posture_spare_toes(Posture *posture, const Physique *physique, ScrimSide side,
                              ScrimVec3 ankle);
/// Gives a hand's fingers a natural shape: 0 is open, 1 relaxed, and 3 a loose fist.
void scrim_posture_curl_fingers(Posture *posture, ScrimSide side, float curl);
/// How far beneath its ankle a turned sole reaches.
float scrim_sole_depth(Sole sole, ScrimQuat turn);

// puppet.c

/// A joint that is no humanoid bone and hangs from none, in a rig whose limbs hang loose.
typedef struct Follower {
    int node, bone;
    ScrimAffine t_pose;    ///< In body space.
    ScrimAffine to_parent; ///< From body space.
} Follower;

/// What it takes to put one rig into any posture.
typedef struct Puppet {
    Physique physique;
    bool *is_driven; ///< For each node: the bones, all above them, and the followers.
    /// The nearest bone above each in the rig's own tree, or -1. It need not be the body's parent.
    int anchors[BONE_COUNT];
    /// From body space in the T pose to the space of each bone's parent node.
    ScrimAffine to_parents[BONE_COUNT];
    ScrimQuat parent_rotations[BONE_COUNT];
    Follower *followers;
    int follower_count;
} Puppet;

/// Fills in all but the physique. It is false if memory runs out.
bool scrim_puppet_string(Puppet *puppet, const ScrimPose *rest, ScrimArena *arena);
void scrim_puppet_pose(const Puppet *puppet, const Posture *posture, float weight, const bool *mask,
                       ScrimPose *pose);

#endif
