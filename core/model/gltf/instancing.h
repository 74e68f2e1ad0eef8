/// EXT_mesh_gpu_instancing.
#ifndef SCRIM_MODEL_GLTF_INSTANCING_H
#define SCRIM_MODEL_GLTF_INSTANCING_H

#include "reader.h"

/// 0 for a node that draws its mesh once, in the ordinary way.
int gltf_count_instances(GltfReader *reader, const json_t *node);
/// Their places in the node's space, which the model keeps. NULL on failure.
const ScrimAffine *gltf_read_instances(GltfReader *reader, const json_t *node, int count);

#endif
