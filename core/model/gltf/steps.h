/// The steps of a load, in their order. Each gives whether nothing has failed.
#ifndef SCRIM_MODEL_GLTF_STEPS_H
#define SCRIM_MODEL_GLTF_STEPS_H

#include "json.h"

/// Refuses a file that needs a version or an extension which is not read.
bool gltf_check_requirements(GltfReader *reader);
/// The tree of nodes, without what they carry.
bool gltf_read_nodes(GltfReader *reader);
/// Skins, and the meshes, morph weights and lights of the default scene.
bool gltf_read_scene(GltfReader *reader);
bool gltf_read_animations(GltfReader *reader);
/// Which way a VRM faces, and its table of humanoid bones.
bool gltf_read_vrm(GltfReader *reader);
/// Expressions, how the eyes look, and node constraints.
bool gltf_read_acting(GltfReader *reader);
bool gltf_read_springs(GltfReader *reader);

#endif
