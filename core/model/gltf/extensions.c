#include "steps.h"

#include <string.h>

static const char *const SUPPORTED[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    NULL,
};

/// What makes a plain file of one that needs an extension, as arguments to glTF Transform.
static const struct {
    const char *name, *meaning, *command;
} CONVERSIONS[] = {
    {"KHR_draco_mesh_compression", "Draco meshes", "copy"},
    {"KHR_texture_basisu", "KTX2 textures", "ktxdecompress"},
    {"EXT_texture_avif", "AVIF textures", "png --formats avif"},
    {"KHR_materials_pbrSpecularGlossiness", "specular-glossiness materials", "metalrough"},
};

static bool refuse(GltfReader *reader, const json_t *list, const char *name) {
    for (int row = 0; row < SCRIM_COUNT(CONVERSIONS); row++) {
        if (strcmp(CONVERSIONS[row].name, name) == 0) {
            return GLTF_REFUSE(reader, list, NULL,
                               "%s (%s) is not supported; export the model without it, or convert "
                               "it with: npx @gltf-transform/cli %s IN.glb OUT.glb",
                               name, CONVERSIONS[row].meaning, CONVERSIONS[row].command);
        }
    }
    return GLTF_REFUSE(reader, list, NULL, "%.100s is not supported; export the model without it",
                       name);
}

static bool check_extensions(GltfReader *reader, const char *key, bool are_required) {
    const json_t *list = gltf_array(reader, reader->root, key);
    for (int position = 0; position < gltf_length(list); position++) {
        const char *name = json_string_value(json_array_get(list, position));
        if (!name) {
            return GLTF_FAIL(reader, list, NULL, "must hold only strings");
        }
        if (scrim_names_find(SUPPORTED, name) < 0) {
            if (are_required) {
                return refuse(reader, list, name);
            }
            gltf_warn(reader, list, NULL, "%.100s is not supported, so it is ignored", name);
        }
    }
    return !reader->failed;
}

static bool check_version(GltfReader *reader) {
    const json_t *asset = gltf_object(reader, reader->root, "asset");
    const char *version = gltf_text(reader, asset, "version");
    const char *least = gltf_text(reader, asset, "minVersion");
    if (!version) {
        return GLTF_FAIL(reader, NULL, NULL,
                         "it is JSON but not a glTF model, since it has no asset.version");
    }
    if (strncmp(version, "2.", 2) != 0) {
        return GLTF_REFUSE(reader, asset, "version", "is %.20s; export it as glTF 2.0", version);
    }
    if (least && strcmp(least, "2.0") != 0) {
        return GLTF_REFUSE(reader, asset, "minVersion", "is %.20s; export it as glTF 2.0", least);
    }
    return true;
}

bool gltf_check_requirements(GltfReader *reader) {
    return check_version(reader) && check_extensions(reader, "extensionsRequired", true) &&
           check_extensions(reader, "extensionsUsed", false);
}
