/// What a surface is made of: glTF's metallic-roughness material, as plain data.
#ifndef SCRIM_MODEL_MATERIAL_H
#define SCRIM_MODEL_MATERIAL_H

#include <scrim/base.h>

typedef struct ScrimImage {
    uint64_t id; ///< From scrim_unique_id.
    int width, height;
    const uint8_t *pixels; ///< RGBA, from the top row. The slot that uses it says if it is sRGB.
} ScrimImage;

typedef enum ScrimWrap { SCRIM_WRAP_REPEAT, SCRIM_WRAP_CLAMP, SCRIM_WRAP_MIRROR } ScrimWrap;

typedef struct ScrimTexture {
    const ScrimImage *image; ///< NULL for an empty slot.
    ScrimWrap wrap_u, wrap_v;
    bool nearest; ///< Magnified as blocks.
    int uv_set;   ///< 0 or 1.
    /// The coordinates to sample are uv_origin + u * u_axis + v * v_axis.
    ScrimVec2 u_axis, v_axis, uv_origin;
} ScrimTexture;

typedef enum ScrimTextureSlot {
    SCRIM_TEXTURE_COLOR,              ///< sRGB, with alpha.
    SCRIM_TEXTURE_METALLIC_ROUGHNESS, ///< Roughness in green, metallic in blue.
    SCRIM_TEXTURE_NORMAL,
    SCRIM_TEXTURE_OCCLUSION, ///< In red.
    SCRIM_TEXTURE_EMISSIVE,  ///< sRGB.
    SCRIM_TEXTURE_SLOT_COUNT,
} ScrimTextureSlot;

typedef enum ScrimAlphaMode {
    SCRIM_ALPHA_OPAQUE,
    SCRIM_ALPHA_MASK,
    SCRIM_ALPHA_BLEND,
} ScrimAlphaMode;

/// Colours are linear.
typedef struct ScrimMaterial {
    ScrimVec3 color;
    float alpha;
    float metallic, roughness;
    float specular; ///< Scales a non-metal's reflection, as in KHR_materials_specular.
    ScrimVec3 emissive;
    ScrimVec3 sheen; ///< The soft glow of fibres at a grazing angle, as in KHR_materials_sheen.
    float sheen_roughness;
    float normal_scale, occlusion_strength;
    ScrimAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    ScrimTexture textures[SCRIM_TEXTURE_SLOT_COUNT];
} ScrimMaterial;

/// glTF's default: white, fully metallic and fully rough.
static inline ScrimMaterial scrim_material_default(void) {
    return (ScrimMaterial){.color = {1, 1, 1},
                           .alpha = 1,
                           .metallic = 1,
                           .roughness = 1,
                           .specular = 1,
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .alpha_cutoff = 0.5f};
}

#endif
