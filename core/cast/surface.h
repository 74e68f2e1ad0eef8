/// A humanoid at rest, as a tailor sees it: upright, facing +Z, with each triangle given to a bone.
#ifndef SCRIM_CAST_SURFACE_H
#define SCRIM_CAST_SURFACE_H

#include <scrim/cast.h>

typedef struct SurfaceTriangle {
    ScrimVec3 corners[3];
    int bone; ///< The limb or the part of the trunk that moves it most. Fingers count as the hand.
    int piece, first_index; ///< Where it is in the model.
} SurfaceTriangle;

/// Its space has the model's size, with +X to the body's left and the origin at the neck's base.
typedef struct Surface {
    const ScrimHumanoid *humanoid;
    const ScrimPose *rest;
    ScrimAffine to_model, from_model;
    float height; ///< From the soles to the neck. Other lengths are shares of it.
    int chest;    ///< The highest bone of the spine.
    int triangle_count;
    const SurfaceTriangle *triangles;
} Surface;

typedef struct SurfaceHit {
    const SurfaceTriangle *triangle; ///< NULL for a miss.
    ScrimVec3 point;
    float shares[3]; ///< Of the triangle's corners.
} SurfaceHit;

/// An error says what keeps the model from being dressed.
bool scrim_surface_make(const ScrimModel *model, const ScrimHumanoid *humanoid, ScrimArena *arena,
                        Surface *surface, ScrimError *error);

/// Makes it again as scrim_pose_stand has the body, if that rests in a stride or a crouch.
bool scrim_surface_stand(Surface *surface, ScrimArena *arena, ScrimError *error);

/// Takes a node's own space to the surface's.
ScrimAffine scrim_surface_node(const Surface *surface, int node);
/// Where a bone that the humanoid has begins.
ScrimVec3 scrim_surface_joint(const Surface *surface, int bone);

/// The last place where a ray from inside the body leaves the triangles of these bones, within
/// `reach`. Each bone is a bit of the mask.
SurfaceHit scrim_surface_exit(const Surface *surface, uint64_t bones, ScrimVec3 origin,
                              ScrimVec3 direction, float reach);

/// The nodes that move one corner of a triangle. Gives their number.
int scrim_surface_corner_nodes(const Surface *surface, const SurfaceTriangle *triangle, int corner,
                               int nodes[SCRIM_MAX_INFLUENCES],
                               float weights[SCRIM_MAX_INFLUENCES]);

#endif
