/// Cloth on a model's own bones and skin. All of it is in the model's space, at rest.
#ifndef SCRIM_CAST_RIG_H
#define SCRIM_CAST_RIG_H

#include <scrim/animation.h>
#include <scrim/cast/humanoid.h>
#include <scrim/cloth.h>

/// Takes a finished rest pose to the one that garments are cut in: upright, on straight legs. It is
/// false, and changes nothing, for a body that rests so already or is no humanoid.
bool scrim_pose_stand(ScrimPose *pose, const ScrimHumanoid *humanoid);

typedef struct ScrimChainOptions {
    const int *roots; ///< Nodes, none of which lies below another.
    int root_count;
    /// With links, each root gives one strand, and side branches ride on it.
    ScrimLinks links;
    /// Metres from each last bone to its tip; or, below 0, as far as the bone's own mesh goes.
    float leaf_length;
    /// NULL, or for each node whether it may be in a chain. The others ride on one.
    const bool *is_listed;
} ScrimChainOptions;

/// Chains of bones, as strands. The first strands are those of the roots, in their order.
typedef struct ScrimChains {
    int node;           ///< The bone that carries them all, or -1 for the model itself.
    ScrimAffine offset; ///< The model's space at rest, in that node's.
    ScrimClothShape shape;
    int point_count;
    /// For each point, the bone that it moves; or -1 for an added tip or a branch's first point.
    const int *nodes;
    const ScrimAffine *rest; ///< For each node of the model.
    const bool *is_loose;    ///< For each node: whether it is a root, or hangs from one.
    const int *points;       ///< For each node, the point that moves it, or -1.
} ScrimChains;

const ScrimChains *scrim_chains_make(const ScrimModel *model, const ScrimChainOptions *options,
                                     ScrimArena *arena, ScrimError *error);

/// Writes the `pin_moves` of a ScrimClothInput with which each pin follows its root bone.
void scrim_chains_move_pins(const ScrimChains *chains, const ScrimPose *pose, ScrimAffine *moves);

/// Gives the bones of a finished pose the positions and rotations of the cloth, and finishes what
/// hangs from them. `skin` is from scrim_cloth_skin, taken into the cloth's own space.
void scrim_chains_drive(const ScrimChains *chains, const ScrimAffine *skin, ScrimPose *pose);

typedef struct ScrimVertexPlace {
    int piece, vertex;
} ScrimVertexPlace;

/// A part of a model's surface.
typedef struct ScrimPatch {
    const ScrimGeometry *geometry;
    const ScrimVertexPlace *vertices; ///< For each of its points.
    const struct ScrimGarmentPin
        *pins; ///< In place of those, if its points are none of the model's.
} ScrimPatch;

/// The triangles that these nodes mostly move. `is_chosen` has a flag for each node.
const ScrimPatch *scrim_patch_make(const ScrimModel *model, const bool *is_chosen,
                                   ScrimArena *arena, ScrimError *error);
/// Writes where each of its points is in a finished pose.
void scrim_patch_pose(const ScrimPatch *patch, const ScrimPose *pose, ScrimVec3 *points);

/// Points that each hold to the nearest triangle of a skinned body.
typedef struct ScrimAdhesion ScrimAdhesion;

/// `is_loose` is NULL, or flags the nodes whose triangles are no part of the body.
const ScrimAdhesion *scrim_adhesion_bake(const ScrimModel *model, const bool *is_loose,
                                         const ScrimVec3 *points, int point_count,
                                         ScrimArena *arena, ScrimError *error);
/// What takes the surroundings of one point from rest to a finished pose.
ScrimAffine scrim_adhesion_move(const ScrimAdhesion *adhesion, int point, const ScrimPose *pose);

#endif
