/// A mesh on the device, and what is needed to bound it in any pose.
#ifndef SCRIM_RENDER_MESHES_H
#define SCRIM_RENDER_MESHES_H

#include "shelves.h"

#include <scrim/model.h>

/// The part of a vertex that morphs and joints change, as in vertices.glsl.
typedef struct ScrimVertex {
    ScrimVec4 position, normal, tangent;
} ScrimVertex;

/// Stream 0 is ScrimVertex, and stream 1 is texture coordinates and colours. Stream 3 has four
/// vectors for each instance, which say where it is.
extern const ScrimGpuLayout SCRIM_MESH_LAYOUT;

/// Where all meshes are. A zeroed one is empty.
typedef struct ScrimMeshShelves {
    ScrimShelf vertices, indices;
} ScrimMeshShelves;

typedef struct ScrimDeviceMesh {
    ScrimMeshShelves *shelves;
    ScrimSpan vertex_span, index_span;
    int vertex_count;
    ScrimGpuBuffer influences;
    int influence_count; ///< For each vertex: as many as any of them has.
    int morph_count;
    ScrimGpuBuffer *morphs;    ///< Each is empty until it is first used.
    int joint_count;           ///< One more than the last joint that moves a vertex.
    ScrimBounds *joint_bounds; ///< Around the vertices that each joint moves.
} ScrimDeviceMesh;

/// Its streams start at its first vertex, and its indices count from there. Its buffers may hold
/// other meshes too, so a command must take `first_index` and `index_count` from here.
ScrimGpuGeometry scrim_device_mesh_geometry(const ScrimDeviceMesh *copy);
/// Its ScrimVertex, which may be bound as storage.
ScrimGpuRange scrim_device_mesh_vertices(const ScrimDeviceMesh *copy);

/// Each is false if memory runs out.
bool scrim_device_mesh_upload(ScrimDeviceMesh *copy, ScrimMeshShelves *shelves, ScrimGpu *gpu,
                              const ScrimMesh *mesh);
bool scrim_device_mesh_upload_morph(ScrimDeviceMesh *copy, ScrimGpu *gpu, const ScrimMesh *mesh,
                                    int morph);
/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_device_mesh_free(ScrimDeviceMesh *copy, const ScrimGpu *gpu);
/// Gives the device back the memory that freed meshes leave at the ends of the shelves.
void scrim_mesh_shelves_trim(ScrimMeshShelves *shelves, ScrimGpu *gpu);

/// A box that holds the mesh once it is morphed, skinned and placed. `joints` may be NULL.
ScrimBounds scrim_device_mesh_bounds(const ScrimDeviceMesh *copy, const ScrimMesh *mesh,
                                     const float *weights, const ScrimAffine *joints,
                                     ScrimAffine place);

#endif
