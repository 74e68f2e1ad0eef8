/// Images, textures and materials.
#ifndef SCRIM_MODEL_GLTF_MATERIALS_H
#define SCRIM_MODEL_GLTF_MATERIALS_H

#include "../image.h"
#include "data.h"

typedef struct GltfMaterial {
    const ScrimMaterial *material;
    /// A mesh has two sets of coordinates. The first is TEXCOORD_0, and the second is this one,
    /// which is 0 while no texture needs another.
    uint32_t second_uv_set;
} GltfMaterial;

/// NULL on failure.
const ScrimImage *gltf_read_image(GltfReader *reader, int index);

/// The texture that a textureInfo object names, for this material. An empty one for NULL.
ScrimTexture gltf_read_texture(GltfReader *reader, const json_t *info, GltfMaterial *material);
/// The texture whose index is this member, on the first set of coordinates and with no transform.
ScrimTexture gltf_read_plain_texture(GltfReader *reader, const json_t *owner, const char *key);

/// A number clamped to lie from 0 to 1, and a colour whose channels are.
float gltf_share(GltfReader *reader, const json_t *owner, const char *key, float fallback);
ScrimVec3 gltf_color(GltfReader *reader, const json_t *owner, const char *key, ScrimVec3 fallback);

/// Makes it a toon material, if its source has VRMC_materials_mtoon.
void gltf_read_toon(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                    ScrimMaterial *material);
/// Replaces the file's material of this index, if a VRM 0.x gives it one of VRM's own shaders.
void gltf_read_vrm0_material(GltfReader *reader, int index, ScrimMaterial *material);

/// A primitive's material, or the default one. NULL on failure.
const GltfMaterial *gltf_read_material(GltfReader *reader, const json_t *primitive);

#endif
