/// Triangles that keep cloth out: a prop's mesh, a part of a skinned body, or a face. They may be
/// concave and open, and may move and bend from tick to tick. Any number of cloths can share one.
#ifndef SCRIM_CLOTH_MESH_SURFACE_H
#define SCRIM_CLOTH_MESH_SURFACE_H

#include <scrim/collision.h>

typedef struct ScrimClothSurface ScrimClothSurface;

/// Cloth is kept on the side from which the triangles run counter-clockwise. The geometry must
/// outlast the surface. With a `centre`, in the geometry's space, it is a face: a shape that is
/// mostly seen whole from there, so that a direction is enough to find a triangle.
ScrimClothSurface *scrim_cloth_surface_create(const ScrimGeometry *geometry,
                                              const ScrimVec3 *centre, ScrimError *error);
void scrim_cloth_surface_destroy(ScrimClothSurface *surface);

typedef struct ScrimSurfacePose {
    ScrimPlace place; ///< It may scale and mirror. A face's centre moves with it.
    /// Where the geometry's points are, within that place; or NULL for where they were made.
    const ScrimVec3 *points;
    bool teleported; ///< It appears there, and sweeps nothing on the way from its last pose.
} ScrimSurfacePose;

/// Gives it its pose at the end of a tick, before any cloth takes that tick. It allocates nothing.
/// What a cloth then does depends on this pose and the one before, and on no earlier one. A cloth
/// that is warming up sees it standing still, and a measure sees this pose.
void scrim_cloth_surface_pose(ScrimClothSurface *surface, const ScrimSurfacePose *pose);

/// Around its way from the pose before to this one, as seen from `origin`.
ScrimBounds scrim_cloth_surface_bounds(const ScrimClothSurface *surface, ScrimDouble3 origin);

#endif
