/// Meshes that are cheaper to draw. Each shares what it can with the one that it is made from, and
/// is NULL when memory runs out.
#ifndef SCRIM_MODEL_SIMPLIFY_H
#define SCRIM_MODEL_SIMPLIFY_H

#include <scrim/model/mesh.h>

/// The mesh as these joints and morph weights leave it, with neither. `joints` may be NULL.
const ScrimMesh *scrim_mesh_frozen(const ScrimMesh *mesh, const ScrimAffine *joints,
                                   const float *weights, ScrimArena *arena);

/// Takes triangles away until this share is left, or the surface would move by `most_flaw` times
/// its size. The vertices and the seams of textures stay. `flaw` gets how far the surface did move,
/// in the mesh's units.
const ScrimMesh *scrim_mesh_simplified(const ScrimMesh *mesh, float least_share, float most_flaw,
                                       float *flaw, ScrimArena *arena);

#endif
