/// What can be worked out from a mesh's triangles: its bounds, normals and tangents.
#ifndef SCRIM_MODEL_SURFACE_H
#define SCRIM_MODEL_SURFACE_H

#include <scrim/model.h>

ScrimBounds surface_bounds(const ScrimVec3 *points, int count);

/// The unit normal of a counter-clockwise triangle.
ScrimVec3 surface_flat_normal(const ScrimVec3 corners[3]);

/// Twice the triangle's area in the texture. The sign tells whether the picture is mirrored on it.
float surface_uv_area(ScrimVec2 a, ScrimVec2 b, ScrimVec2 c);

/// Fills zeroed `tangents` for this normal map, in glTF's convention: the tangent points to the
/// right of the picture, and the bitangent to its top.
void surface_tangents(const ScrimMesh *mesh, const ScrimTexture *normal_map, ScrimVec4 *tangents);

#endif
