/// What is laid over an animated pose: a look, a reach, expressions and node constraints. Nothing
/// here allocates. Points and rotations are in the model's space.
#ifndef SCRIM_ANIMATION_ACTING_H
#define SCRIM_ANIMATION_ACTING_H

#include <scrim/animation.h>
#include <scrim/model/acting.h>

enum { SCRIM_BEND_JOINTS = 4 };

/// New rotations for a few nodes of a pose, kept apart so that the pose can be read without them.
typedef struct ScrimBend {
    int count;
    int nodes[SCRIM_BEND_JOINTS];
    ScrimQuat rotations[SCRIM_BEND_JOINTS]; ///< Relative to their parents.
    /// For eyes that move by expressions: their weights leftward and downward, and the share of the
    /// pose's own that these replace.
    ScrimVec2 glance;
    float glance_share;
} ScrimBend;

/// Where a node would be with this bend. The pose must be finished. Node -1 is the model's root.
ScrimAffine scrim_bend_global(const ScrimBend *bend, const ScrimPose *pose, int node);
/// Moves a bend this share of the way to another of the same nodes. An empty one starts as the
/// pose is.
void scrim_bend_blend(ScrimBend *bend, const ScrimBend *to, const ScrimPose *pose, float share);
/// Writes it into the pose's locals and expressions.
void scrim_bend_apply(const ScrimBend *bend, ScrimPose *pose);

/// Whether a node is `ancestor` or hangs from it.
bool scrim_node_descends(const ScrimModel *model, int node, int ancestor);

/// The same turn, as seen from within a space whose axes are these.
ScrimQuat scrim_turn_within(ScrimBasis space, ScrimQuat turn);

/// The nodes that a look turns. All but the head may be -1. At rest the face is toward +Z.
typedef struct ScrimHead {
    int neck, head;
    int eyes[2]; ///< Left and right.
} ScrimHead;

typedef struct ScrimLook {
    ScrimVec3 point;
    float head, eyes;         ///< The share of the way that the head turns, and then the eyes.
    float max_yaw, max_pitch; ///< Radians that the head may turn from the way the chest faces.
} ScrimLook;

/// The neck must be above the head, and the eyes below it.
ScrimBend scrim_head_look(const ScrimHead *head, const ScrimPose *pose, const ScrimLook *look);

/// Turns the eyes alone this share of the way to a line of sight, along which +Z is straight ahead.
/// The pose need not be finished.
void scrim_pose_gaze(ScrimPose *pose, const int eyes[2], ScrimVec3 way, float share);

/// Three nodes, each of which hangs from the one before, maybe by way of others.
typedef struct ScrimLimb {
    int upper, lower, end;
    bool is_leg, is_right;
    bool has_shoulder;
    int shoulder; ///< Above an arm. It comes forward in a reach across the body.
} ScrimLimb;

typedef struct ScrimReach {
    ScrimVec3 point;
    bool has_pole, has_rotation;
    ScrimVec3 pole; ///< What the elbow or the knee points toward.
    /// Of the end. Without it a hand follows its forearm, and a foot stays as it was.
    ScrimQuat rotation;
} ScrimReach;

/// Puts the limb's end on the point, or as near as the limb's lengths allow.
ScrimBend scrim_limb_reach(const ScrimLimb *limb, const ScrimPose *pose, const ScrimReach *reach);

static inline int scrim_expression_count(const ScrimModel *model) {
    return model->acting ? model->acting->expression_count : 0;
}

/// The expression with this name, or else the one that its file calls so, or -1.
int scrim_expression_find(const ScrimModel *model, const char *name);

/// Moves the expression of this name, or else every morph of this name, this share of the way to a
/// weight. An unknown name does nothing.
void scrim_pose_express(ScrimPose *pose, const char *name, float weight, float share);

/// Turns the weights of the pose's expressions into those that are shown, by VRM's rules for binary
/// and overriding expressions, and adds their morphs to the pose's. Call it once for a pose.
void scrim_expressions_apply(ScrimPose *pose);
/// One of the model's materials, as the expressions that are shown leave it.
ScrimMaterial scrim_expressions_material(const ScrimPose *pose, const ScrimMaterial *material);

/// Sets the local rotation of each constrained node. It reads no globals, and leaves them stale.
void scrim_constraints_apply(ScrimPose *pose);

#endif
