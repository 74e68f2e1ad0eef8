// VRMC_materials_mtoon.
#include "materials.h"

// In the order of ScrimOutlineMode.
static const char *const OUTLINE_MODES[] = {"none", "worldCoordinates", "screenCoordinates", NULL};
static const ScrimVec3 BLACK = {0, 0, 0}, WHITE = {1, 1, 1};
static const float QUEUE_RANGE = 9;

static const char *const TEXTURE_KEYS[SCRIM_TEXTURE_SLOT_COUNT] = {
    [SCRIM_TEXTURE_SHADE] = "shadeMultiplyTexture",
    [SCRIM_TEXTURE_SHADE_SHIFT] = "shadingShiftTexture",
    [SCRIM_TEXTURE_MATCAP] = "matcapTexture",
    [SCRIM_TEXTURE_RIM] = "rimMultiplyTexture",
    [SCRIM_TEXTURE_OUTLINE_WIDTH] = "outlineWidthMultiplyTexture",
    [SCRIM_TEXTURE_UV_SPEED] = "uvAnimationMaskTexture",
};

static void read_lighting(GltfReader *reader, const json_t *source, ScrimToon *toon) {
    // The specification's text makes the default black, and its schema white.
    toon->shade = gltf_color(reader, source, "shadeColorFactor", WHITE);
    toon->shade_shift = gltf_number(reader, source, "shadingShiftFactor", 0);
    toon->shade_shift_map =
        gltf_number(reader, gltf_object(reader, source, "shadingShiftTexture"), "scale", 1);
    toon->sharpness = gltf_share(reader, source, "shadingToonyFactor", 0.9f);
    toon->evenness = gltf_share(reader, source, "giEqualizationFactor", 0.9f);
    toon->matcap = gltf_color(reader, source, "matcapFactor", WHITE);
    toon->rim = gltf_color(reader, source, "parametricRimColorFactor", BLACK);
    toon->rim_power = gltf_number(reader, source, "parametricRimFresnelPowerFactor", 5);
    toon->rim_lift = gltf_number(reader, source, "parametricRimLiftFactor", 0);
    toon->rim_lighting = gltf_share(reader, source, "rimLightingMixFactor", 1);
}

static void read_outline(GltfReader *reader, const json_t *source, ScrimToon *toon) {
    toon->outline_mode =
        gltf_choice(reader, source, "outlineWidthMode", OUTLINE_MODES, SCRIM_OUTLINE_NONE);
    toon->outline_width = scrim_max(gltf_number(reader, source, "outlineWidthFactor", 0), 0);
    toon->outline = gltf_color(reader, source, "outlineColorFactor", BLACK);
    toon->outline_lighting = gltf_share(reader, source, "outlineLightingMixFactor", 1);
}

static void read_order(GltfReader *reader, const json_t *source, ScrimMaterial *material) {
    bool hides = gltf_flag(reader, source, "transparentWithZWrite");
    float offset = gltf_number(reader, source, "renderQueueOffsetNumber", 0);
    if (material->alpha_mode == SCRIM_ALPHA_BLEND) {
        material->hiding = hides ? SCRIM_HIDES_EVERYWHERE : SCRIM_HIDES_NOWHERE;
        material->queue =
            (int)scrim_clamp(offset, hides ? 0 : -QUEUE_RANGE, hides ? QUEUE_RANGE : 0);
    }
}

void gltf_read_toon(GltfReader *reader, const json_t *source, GltfMaterial *entry,
                    ScrimMaterial *material) {
    const json_t *extension = gltf_extension(reader, source, "VRMC_materials_mtoon");
    if (!extension) {
        return;
    }
    // A toon material is also marked as unlit, for programs that lack MToon.
    material->is_toon = true;
    material->unlit = false;
    material->textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS] = (ScrimTexture){0};
    material->textures[SCRIM_TEXTURE_OCCLUSION] = (ScrimTexture){0};
    for (int slot = SCRIM_TEXTURE_SHADE; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        material->textures[slot] =
            gltf_read_texture(reader, gltf_object(reader, extension, TEXTURE_KEYS[slot]), entry);
    }
    ScrimToon *toon = &material->toon;
    read_lighting(reader, extension, toon);
    read_outline(reader, extension, toon);
    read_order(reader, extension, material);
    toon->uv_scroll.x = gltf_number(reader, extension, "uvAnimationScrollXSpeedFactor", 0);
    toon->uv_scroll.y = gltf_number(reader, extension, "uvAnimationScrollYSpeedFactor", 0);
    toon->uv_spin = gltf_number(reader, extension, "uvAnimationRotationSpeedFactor", 0);
}
