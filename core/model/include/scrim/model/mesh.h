/// Triangles, as plain data.
#ifndef SCRIM_MODEL_MESH_H
#define SCRIM_MODEL_MESH_H

#include <scrim/base.h>

enum { SCRIM_MAX_INFLUENCES = 8 };

/// The joints that move one vertex, heaviest first. The weights add up to 1; unused ones are 0.
typedef struct ScrimInfluences {
    uint16_t joints[SCRIM_MAX_INFLUENCES];
    float weights[SCRIM_MAX_INFLUENCES];
} ScrimInfluences;

/// What a weight of 1 adds to each vertex. Any of the arrays may be NULL.
typedef struct ScrimMorph {
    const ScrimVec3 *positions, *normals, *tangents;
    ScrimBounds reach; ///< Around the changes of position, and zero.
} ScrimMorph;

typedef struct ScrimMesh {
    uint64_t id; ///< From scrim_unique_id.
    int vertex_count, index_count, morph_count;
    const uint32_t *indices; ///< Three for each triangle, counter-clockwise from the front.
    const ScrimVec3 *positions, *normals;
    /// w is the bitangent's sign. NULL only if its material needs none.
    const ScrimVec4 *tangents;
    const ScrimVec2 *uvs[2];           ///< Each may be NULL.
    const ScrimVec4 *colors;           ///< Linear, with alpha; or NULL.
    const ScrimInfluences *influences; ///< Or NULL.
    const ScrimMorph *morphs;
    const ScrimVec3 *lightmap_places; ///< Only in a renderer's copy of a baked mesh; else NULL.
    ScrimBounds bounds;               ///< Around `positions`.
} ScrimMesh;

/// A mesh that shares all else with this one, and has tangents for this set of coordinates; or NULL
/// when memory runs out.
const ScrimMesh *scrim_mesh_with_tangents(const ScrimMesh *mesh, int uv_set, ScrimArena *arena);

/// Meshes for props. Each gives NULL when memory runs out.
const ScrimMesh *scrim_mesh_sphere(ScrimArena *arena); ///< Of radius 1.
const ScrimMesh *scrim_mesh_box(ScrimArena *arena);    ///< With sides of 1.
const ScrimMesh *scrim_mesh_square(ScrimArena *arena); ///< With sides of 1, facing +Y.
/// Of radius 1, with no length. It is skinned: joint 0 holds the half below y = 0 and joint 1 the
/// half above, so moving them apart along Y gives a capsule of any length.
const ScrimMesh *scrim_mesh_capsule(ScrimArena *arena);

#endif
