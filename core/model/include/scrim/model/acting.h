/// What a VRM file says of how its character acts: expressions, eyes and node constraints.
#ifndef SCRIM_MODEL_ACTING_H
#define SCRIM_MODEL_ACTING_H

#include <scrim/model/material.h>

typedef struct ScrimMorphBind {
    int weight;   ///< Among the model's morph weights.
    float amount; ///< What the whole expression adds to it.
} ScrimMorphBind;

/// What an expression can change in a material.
typedef enum ScrimMaterialPart {
    SCRIM_MATERIAL_COLOR, ///< With alpha. The other colours have none.
    SCRIM_MATERIAL_EMISSIVE,
    SCRIM_MATERIAL_SHADE,
    SCRIM_MATERIAL_MATCAP,
    SCRIM_MATERIAL_RIM,
    SCRIM_MATERIAL_OUTLINE,
    SCRIM_MATERIAL_U, ///< The scale and the offset, in x and y, of its textures' coordinates.
    SCRIM_MATERIAL_V,
} ScrimMaterialPart;

typedef struct ScrimMaterialBind {
    const ScrimMaterial *material; ///< As the model's pieces have it.
    ScrimMaterialPart part;
    ScrimVec4 target; ///< Its value under the whole expression. A colour is linear.
} ScrimMaterialBind;

/// The preset expressions that others can hold back.
typedef enum ScrimExpressionGroup {
    SCRIM_GROUP_BLINK,
    SCRIM_GROUP_LOOK,
    SCRIM_GROUP_MOUTH,
    SCRIM_GROUP_NONE,
} ScrimExpressionGroup;

typedef enum ScrimOverride {
    SCRIM_OVERRIDE_NONE,
    SCRIM_OVERRIDE_BLOCK,
    SCRIM_OVERRIDE_BLEND,
} ScrimOverride;

typedef struct ScrimExpression {
    const char *name;      ///< A preset's is VRM 1.0's, in snake case: "blink_left".
    const char *file_name; ///< As the file spells it.
    bool is_binary;
    ScrimExpressionGroup group;
    ScrimOverride overrides[SCRIM_GROUP_NONE]; ///< What it does to each group.
    int morph_bind_count, material_bind_count;
    const ScrimMorphBind *morph_binds;
    const ScrimMaterialBind *material_binds;
} ScrimExpression;

/// An angle of up to `input` degrees gives its share of `output`, in degrees or as a weight.
typedef struct ScrimRangeMap {
    float input, output;
} ScrimRangeMap;

typedef struct ScrimEyes {
    bool use_expressions; ///< They move by "look_left" and the like, and not by bones.
    bool has_offset;
    ScrimVec3 offset; ///< The point between the eyes, in the head bone's space.
    ScrimRangeMap inner, outer, down, up;
} ScrimEyes;

typedef enum ScrimConstraintKind {
    SCRIM_CONSTRAINT_ROLL,
    SCRIM_CONSTRAINT_AIM,
    SCRIM_CONSTRAINT_ROTATION,
} ScrimConstraintKind;

/// Gives `node` a rotation that follows from `source`, as in VRMC_node_constraint.
typedef struct ScrimConstraint {
    ScrimConstraintKind kind;
    int node, source;
    ScrimVec3 axis; ///< That it rolls about or aims, in its own space.
    float weight;
} ScrimConstraint;

/// In a VRM animation, the node whose position along X is the weight of an expression.
typedef struct ScrimExpressionNode {
    const char *name;
    int node;
} ScrimExpressionNode;

typedef struct ScrimActing {
    int expression_count, constraint_count, expression_node_count;
    const ScrimExpression *expressions;
    const ScrimEyes *eyes;              ///< NULL if the file says nothing of them.
    const ScrimConstraint *constraints; ///< Each comes after all that it depends on.
    const ScrimExpressionNode *expression_nodes;
    int gaze_node; ///< In a VRM animation, the node that turns +Z to the line of sight; or -1.
} ScrimActing;

#endif
