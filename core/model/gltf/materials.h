/// Images, textures and materials.
#ifndef SCRIM_MODEL_GLTF_MATERIALS_H
#define SCRIM_MODEL_GLTF_MATERIALS_H

#include "data.h"

typedef struct GltfImage {
    const ScrimImage *decoded;
    bool has_mean;
    ScrimVec4 mean;
} GltfImage;

typedef struct GltfMaterial {
    const ScrimMaterial *material;
    /// A mesh has two sets of coordinates. The first is TEXCOORD_0, and the second is this one,
    /// which is 0 while no texture needs another.
    uint32_t second_uv_set;
} GltfMaterial;

/// NULL on failure.
GltfImage *gltf_read_image(GltfReader *reader, int index);

/// The texture that a textureInfo object names, for this material. An empty one for NULL.
ScrimTexture gltf_read_texture(GltfReader *reader, const json_t *info, GltfMaterial *material);
/// The mean of that texture, taken as sRGB with alpha. White for NULL.
ScrimVec4 gltf_texture_mean(GltfReader *reader, const json_t *info);

/// A primitive's material, or the default one. NULL on failure.
const GltfMaterial *gltf_read_material(GltfReader *reader, const json_t *primitive);

#endif
