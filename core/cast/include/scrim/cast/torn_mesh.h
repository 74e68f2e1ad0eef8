/// Parts a skinned mesh where the cloth that moves it is torn.
#ifndef SCRIM_CAST_TORN_MESH_H
#define SCRIM_CAST_TORN_MESH_H

#include <scrim/cast.h>

typedef struct ScrimTearing {
    const ScrimClothShape *shape;
    ScrimClothTears tears;
    int joint_count;
    /// For each joint, the point that moves it, or -1. NULL if each joint is the point itself.
    const int *points;
} ScrimTearing;

/// Gives a mesh with the same triangles, each of which follows only one side of each tear; or the
/// mesh itself, if all do so already; or NULL when memory runs out.
const ScrimMesh *scrim_mesh_tear(const ScrimMesh *mesh, const ScrimTearing *tearing,
                                 ScrimArena *arena);

#endif
