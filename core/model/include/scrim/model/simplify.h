/// Meshes that are cheaper to draw. Each shares what it can with the one that it is made from, and
/// is NULL when memory runs out.
#ifndef SCRIM_MODEL_SIMPLIFY_H
#define SCRIM_MODEL_SIMPLIFY_H

#include <scrim/model/mesh.h>

/// The mesh as these joints and morph weights leave it, with neither. `joints` may be NULL.
const ScrimMesh *scrim_mesh_frozen(const ScrimMesh *mesh, const ScrimAffine *joints,
                                   const float *weights, ScrimArena *arena);

/// As few triangles, on the same vertices, as keep its surface within this share of its size.
/// `flaw` gets how far that did move, in the mesh's units.
const ScrimMesh *scrim_mesh_simplified(const ScrimMesh *mesh, float most_flaw, float *flaw,
                                       ScrimArena *arena);
/// About this share of its triangles, on the same vertices, whatever that does to its shape.
const ScrimMesh *scrim_mesh_thinned(const ScrimMesh *mesh, float share, ScrimArena *arena);

#endif
