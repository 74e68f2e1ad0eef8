/// Poses of a model: sampling and blending animations, and skinning. Nothing here allocates after
/// a pose or a motion is made, and every result has the same bits on every machine.
#ifndef SCRIM_ANIMATION_H
#define SCRIM_ANIMATION_H

#include <scrim/model.h>

typedef struct ScrimPose {
    const ScrimModel *model;
    ScrimTransform *locals; ///< For each node, relative to its parent.
    float *weights;         ///< The model's morph weights.
    float *expressions;     ///< A weight for each of the model's VRM expressions.
    ScrimAffine *globals;   ///< For each node, in the model's space, as of scrim_pose_finish.
} ScrimPose;

/// Gives the finished rest pose, or NULL when memory runs out.
ScrimPose *scrim_pose_create(const ScrimModel *model, ScrimArena *arena);
/// Puts the locals and the weights back to rest.
void scrim_pose_reset(ScrimPose *pose);
/// Works out the globals from the locals.
void scrim_pose_finish(ScrimPose *pose);

/// An animation, matched to the nodes of the model that is to play it.
typedef struct ScrimMotion ScrimMotion;

/// Matches animation `index` of `source` to `target`, by node name if they are two models. It is
/// an error if under half of the nodes that could match do. Both models must outlast the motion.
/// Between two models, positions and scales carry over as changes from the source's rest, so the
/// target keeps its proportions.
const ScrimMotion *scrim_motion_bind(const ScrimModel *source, int index, const ScrimModel *target,
                                     ScrimArena *arena, ScrimError *error);

/// Moves what the motion animates by `weight`, from 0 to 1, of the way to its value at this time.
/// The first and last keys hold outside the keys.
void scrim_motion_apply(const ScrimMotion *motion, double seconds, float weight, ScrimPose *pose);
/// The same, but only for the nodes that are true in `mask`, unless that is NULL.
void scrim_motion_apply_masked(const ScrimMotion *motion, double seconds, float weight,
                               const bool *mask, ScrimPose *pose);

/// A copy that leaves the chosen nodes in place, or NULL when memory runs out. Their morphs play.
const ScrimMotion *scrim_motion_without(const ScrimMotion *motion, const bool *is_chosen,
                                        ScrimArena *arena);
/// Whether it has keys for this node of its target.
bool scrim_motion_drives(const ScrimMotion *motion, int node);
/// Whether the node's position changes in the course of it.
bool scrim_motion_shifts(const ScrimMotion *motion, int node);

/// Writes a matrix for each joint of the skin, which takes a vertex to the model's space.
void scrim_pose_skin(const ScrimPose *pose, const ScrimSkin *skin, ScrimAffine *matrices);

/// What takes a piece that has no skin from its mesh to the model's space.
static inline ScrimAffine scrim_pose_piece_place(const ScrimPose *pose, const ScrimPiece *piece) {
    ScrimAffine node = pose->globals[piece->node];
    return piece->instance ? scrim_affine_multiply(node, *piece->instance) : node;
}

/// Where a vertex of a piece is in the model's space, morphed and skinned.
ScrimVec3 scrim_pose_vertex(const ScrimPose *pose, const ScrimPiece *piece, int vertex);

/// What takes that vertex from its mesh to the model's space.
ScrimAffine scrim_pose_vertex_move(const ScrimPose *pose, const ScrimPiece *piece, int vertex);

/// The exact box around every posed vertex, after `basis` is applied to the model's space.
ScrimBounds scrim_pose_bounds(const ScrimPose *pose, ScrimBasis basis);

#endif
