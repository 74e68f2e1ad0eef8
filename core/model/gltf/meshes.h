/// Meshes. Each triangle primitive of the file becomes one ScrimMesh.
#ifndef SCRIM_MODEL_GLTF_MESHES_H
#define SCRIM_MODEL_GLTF_MESHES_H

#include "materials.h"

typedef struct GltfPrimitive {
    const ScrimMesh *mesh;
    const ScrimMaterial *material;
    int joints_needed; ///< One more than the highest joint that moves a vertex.
} GltfPrimitive;

typedef struct GltfMesh {
    int primitive_count, morph_count;
    const GltfPrimitive *primitives;
    const float *weights;
    const char *const *morph_names;
} GltfMesh;

/// NULL on failure.
const GltfMesh *gltf_read_mesh(GltfReader *reader, int index);

/// A primitive on its way to being a mesh. The mesh's vertices are not the file's: unused ones are
/// dropped, and others are doubled where triangles cannot share a normal or a tangent.
typedef struct GltfDraft {
    GltfReader *reader;
    const json_t *primitive, *attributes;
    const GltfMaterial *material;
    ScrimArena scratch; ///< Freed when the primitive is done.
    int file_vertex_count;
    bool makes_normals, makes_tangents;
    uint32_t *sources; ///< The file's vertex for each of the mesh's.
    ScrimMesh *mesh;
    int joints_needed;
} GltfDraft;

/// The values of a member of `owner` that has one for each of the file's vertices. NULL if it is
/// absent, and on failure.
const GltfAccessor *gltf_read_attribute(GltfDraft *draft, const json_t *owner, const char *key,
                                        int shape);
/// The same for the mesh's first or second set of texture coordinates.
const GltfAccessor *gltf_read_uvs(GltfDraft *draft, int uv_set);

typedef enum GltfMode { GLTF_TRIANGLES = 4, GLTF_STRIP, GLTF_FAN } GltfMode;

/// Sets the draft's `sources`, and its mesh's indices and counts.
bool gltf_build_topology(GltfDraft *draft, GltfMode mode);
/// Then fills in the mesh's vertices and its `morph_count` morphs.
bool gltf_build_vertices(GltfDraft *draft);

#endif
