// Materials. Exporters often stray a little past a factor's range, so factors are clamped to it.
#include "materials.h"

// In the order of ScrimAlphaMode.
static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};
static const ScrimVec3 BLACK = {0, 0, 0}, WHITE = {1, 1, 1};
static const float BRIGHTEST = 1e9f;

typedef enum Channel { RED, GREEN, BLUE, ALPHA } Channel;

float gltf_share(GltfReader *reader, const json_t *owner, const char *key, float fallback) {
    return scrim_clamp(gltf_number(reader, owner, key, fallback), 0, 1);
}

static ScrimVec3 clamp_color(ScrimVec3 color, float most) {
    return scrim_vec3_min(scrim_vec3_max(color, BLACK), scrim_vec3_scale(WHITE, most));
}

ScrimVec3 gltf_color(GltfReader *reader, const json_t *owner, const char *key, ScrimVec3 fallback) {
    return clamp_color(gltf_vec3(reader, owner, key, fallback), 1);
}

static void read_core(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                      ScrimMaterial *material) {
    const json_t *pbr = gltf_object(reader, source, "pbrMetallicRoughness");
    const json_t *infos[] = {
        [SCRIM_TEXTURE_COLOR] = gltf_object(reader, pbr, "baseColorTexture"),
        [SCRIM_TEXTURE_METALLIC_ROUGHNESS] = gltf_object(reader, pbr, "metallicRoughnessTexture"),
        [SCRIM_TEXTURE_NORMAL] = gltf_object(reader, source, "normalTexture"),
        [SCRIM_TEXTURE_OCCLUSION] = gltf_object(reader, source, "occlusionTexture"),
        [SCRIM_TEXTURE_EMISSIVE] = gltf_object(reader, source, "emissiveTexture"),
    };
    for (int slot = 0; slot < SCRIM_COUNT(infos); slot++) {
        material->textures[slot] = gltf_read_texture(reader, infos[slot], entry);
    }
    float color[4] = {1, 1, 1, 1};
    gltf_numbers(reader, pbr, "baseColorFactor", 4, color);
    material->color = clamp_color(scrim_vec3(color[0], color[1], color[2]), 1);
    material->alpha = scrim_clamp(color[3], 0, 1);
    material->metallic = gltf_share(reader, pbr, "metallicFactor", material->metallic);
    material->roughness = gltf_share(reader, pbr, "roughnessFactor", material->roughness);
    material->normal_scale = gltf_number(reader, infos[SCRIM_TEXTURE_NORMAL], "scale", 1);
    material->occlusion_strength =
        gltf_share(reader, infos[SCRIM_TEXTURE_OCCLUSION], "strength", 1);
    material->emissive = gltf_vec3(reader, source, "emissiveFactor", BLACK);
    material->alpha_mode =
        gltf_choice(reader, source, "alphaMode", ALPHA_MODES, SCRIM_ALPHA_OPAQUE);
    material->alpha_cutoff = gltf_number(reader, source, "alphaCutoff", material->alpha_cutoff);
    material->double_sided = gltf_flag(reader, source, "doubleSided");
}

/// The texture that is this member of an extension. If it holds one number, that is in `channel`.
static ScrimTexture read_map(GltfReader *reader, const json_t *extension, const char *key,
                             Channel channel, GltfMaterial *entry) {
    ScrimTexture texture = gltf_read_texture(reader, gltf_object(reader, extension, key), entry);
    texture.channel = (int)channel;
    return texture;
}

static void read_emission(GltfReader *reader, const json_t *source, ScrimMaterial *material) {
    const json_t *glow = gltf_extension(reader, source, "KHR_materials_emissive_strength");
    const json_t *old_glow =
        gltf_extension(reader, source, "VRMC_materials_hdr_emissiveMultiplier");
    float strength = gltf_number(reader, glow, "emissiveStrength",
                                 gltf_number(reader, old_glow, "emissiveMultiplier", 1));
    material->emissive = clamp_color(scrim_vec3_scale(material->emissive, strength), BRIGHTEST);
}

static void read_specular(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                          ScrimMaterial *material) {
    const json_t *specular = gltf_extension(reader, source, "KHR_materials_specular");
    material->specular = gltf_share(reader, specular, "specularFactor", 1);
    // This colour alone may be over 1.
    material->specular_color =
        clamp_color(gltf_vec3(reader, specular, "specularColorFactor", WHITE), BRIGHTEST);
    material->textures[SCRIM_TEXTURE_SPECULAR] =
        read_map(reader, specular, "specularTexture", ALPHA, entry);
    material->textures[SCRIM_TEXTURE_SPECULAR_COLOR] =
        read_map(reader, specular, "specularColorTexture", RED, entry);
}

static void read_sheen(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                       ScrimMaterial *material) {
    const json_t *sheen = gltf_extension(reader, source, "KHR_materials_sheen");
    material->sheen = gltf_color(reader, sheen, "sheenColorFactor", BLACK);
    material->sheen_roughness = gltf_share(reader, sheen, "sheenRoughnessFactor", 0);
    material->textures[SCRIM_TEXTURE_SHEEN] =
        read_map(reader, sheen, "sheenColorTexture", RED, entry);
    material->textures[SCRIM_TEXTURE_SHEEN_ROUGHNESS] =
        read_map(reader, sheen, "sheenRoughnessTexture", ALPHA, entry);
}

static void read_clearcoat(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                           ScrimMaterial *material) {
    const json_t *coat = gltf_extension(reader, source, "KHR_materials_clearcoat");
    material->clearcoat = gltf_share(reader, coat, "clearcoatFactor", 0);
    material->clearcoat_roughness = gltf_share(reader, coat, "clearcoatRoughnessFactor", 0);
    material->clearcoat_normal_scale =
        gltf_number(reader, gltf_object(reader, coat, "clearcoatNormalTexture"), "scale", 1);
    material->textures[SCRIM_TEXTURE_CLEARCOAT] =
        read_map(reader, coat, "clearcoatTexture", RED, entry);
    material->textures[SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS] =
        read_map(reader, coat, "clearcoatRoughnessTexture", GREEN, entry);
    material->textures[SCRIM_TEXTURE_CLEARCOAT_NORMAL] =
        read_map(reader, coat, "clearcoatNormalTexture", RED, entry);
}

const GltfMaterial *gltf_read_material(GltfReader *reader, const json_t *primitive) {
    const json_t *materials = gltf_list(reader, "materials");
    int index = gltf_index(reader, primitive, "material", materials);
    // The default one has the entry after the file's own.
    GltfMaterial *entry = &reader->materials[index < 0 ? gltf_length(materials) : index];
    ScrimMaterial *material = entry->material ? NULL : GLTF_KEEP(reader, NULL, ScrimMaterial, 1);
    if (material) {
        const json_t *source = json_array_get(materials, index);
        *material = scrim_material_default();
        read_core(reader, source, entry, material);
        material->unlit = gltf_extension(reader, source, "KHR_materials_unlit") != NULL;
        read_emission(reader, source, material);
        read_specular(reader, source, entry, material);
        read_sheen(reader, source, entry, material);
        read_clearcoat(reader, source, entry, material);
        gltf_read_toon(reader, source, entry, material);
        if (reader->is_vrm0) {
            gltf_read_vrm0_material(reader, index, material);
        }
        material->name = source ? gltf_keep_text(reader, gltf_text(reader, source, "name")) : NULL;
        entry->material = material;
    }
    return reader->failed ? NULL : entry;
}
