/// What a surface is made of: glTF's metallic-roughness material or VRM's MToon, as plain data.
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
    int channel;  ///< From 0 for red to 3 for alpha, in a slot that holds one number in any.
    /// The coordinates to sample are uv_origin + u * u_axis + v * v_axis.
    ScrimVec2 u_axis, v_axis, uv_origin;
} ScrimTexture;

typedef enum ScrimTextureSlot {
    SCRIM_TEXTURE_COLOR,              ///< sRGB, with alpha.
    SCRIM_TEXTURE_METALLIC_ROUGHNESS, ///< Roughness in green, metallic in blue.
    SCRIM_TEXTURE_NORMAL,
    SCRIM_TEXTURE_OCCLUSION, ///< In red.
    SCRIM_TEXTURE_EMISSIVE,  ///< sRGB.
    // Each of these multiplies the factor of its name. The colours are sRGB.
    SCRIM_TEXTURE_ROUGHNESS, ///< In place of the green above.
    SCRIM_TEXTURE_METALLIC,  ///< In place of the blue above.
    SCRIM_TEXTURE_SPECULAR,
    SCRIM_TEXTURE_SPECULAR_COLOR,
    SCRIM_TEXTURE_SHEEN,
    SCRIM_TEXTURE_SHEEN_ROUGHNESS,
    SCRIM_TEXTURE_CLEARCOAT,
    SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS,
    SCRIM_TEXTURE_CLEARCOAT_NORMAL,
    SCRIM_TEXTURE_SHADING, ///< Where the material's kind of shading applies.
    // The rest are a toon material's.
    SCRIM_TEXTURE_SHADE,         ///< sRGB.
    SCRIM_TEXTURE_SHADE_SHIFT,   ///< In red.
    SCRIM_TEXTURE_MATCAP,        ///< sRGB. It is looked up by the normal as the camera sees it.
    SCRIM_TEXTURE_RIM,           ///< sRGB. It multiplies the matcap and the rim.
    SCRIM_TEXTURE_OUTLINE_WIDTH, ///< In green.
    SCRIM_TEXTURE_UV_SPEED,      ///< In blue.
    SCRIM_TEXTURE_SLOT_COUNT,
} ScrimTextureSlot;

typedef enum ScrimAlphaMode {
    SCRIM_ALPHA_OPAQUE,
    SCRIM_ALPHA_MASK,
    SCRIM_ALPHA_BLEND,
} ScrimAlphaMode;

/// Where a blended surface hides the blended ones behind it that are drawn after it.
typedef enum ScrimHiding {
    SCRIM_HIDES_WHERE_SOLID,
    SCRIM_HIDES_EVERYWHERE, ///< These are drawn before all other blended surfaces.
    SCRIM_HIDES_NOWHERE,
} ScrimHiding;

typedef enum ScrimOutlineMode {
    SCRIM_OUTLINE_NONE,
    SCRIM_OUTLINE_WORLD,  ///< Its width is in metres.
    SCRIM_OUTLINE_SCREEN, ///< Its width is a share of the picture's height.
} ScrimOutlineMode;

/// What VRMC_materials_mtoon adds to a material.
typedef struct ScrimToon {
    ScrimVec3 shade;       ///< The colour of the side away from a light.
    float shade_shift;     ///< Added to the cosine of a light's angle, so more is more lit.
    float shade_shift_map; ///< What its texture adds to that where it is white.
    float sharpness;       ///< Of the edge of the shade: 1 is a step.
    float evenness;        ///< Of the environment's light: at 1 the normal makes no difference.
    ScrimVec3 matcap;      ///< Multiplies its texture.
    ScrimVec3 rim;
    float rim_power, rim_lift;
    float rim_lighting; ///< At 0 the rim and the matcap glow, and at 1 they only reflect.
    ScrimVec3 outline;
    float outline_width;
    float outline_reach;    ///< Metres past which a screen outline shrinks, or 0 for no limit.
    float outline_lighting; ///< At 1 the outline's colour is multiplied by the lit surface's.
    ScrimVec2 uv_scroll;    ///< Per second.
    float uv_spin;          ///< Radians per second, about the middle.
    ScrimOutlineMode outline_mode;
} ScrimToon;

/// How light meets a surface that is neither toon nor unlit.
typedef enum ScrimShading {
    SCRIM_SHADING_STANDARD,
    SCRIM_SHADING_SKIN,
    SCRIM_SHADING_HAIR,
    SCRIM_SHADING_FABRIC,
    SCRIM_SHADING_EYE,
    SCRIM_SHADING_FOLIAGE,
} ScrimShading;

/// The way that hairs or threads run over a surface.
typedef enum ScrimGrain {
    SCRIM_GRAIN_DOWN, ///< Downhill, which needs no texture coordinates.
    SCRIM_GRAIN_U,
    SCRIM_GRAIN_V,
} ScrimGrain;

/// Confines a kind of shading to a part of a mesh, as does SCRIM_TEXTURE_SHADING.
typedef struct ScrimShadingMask {
    ScrimVec3 color;           ///< It applies where the base colour is like this one.
    float tolerance;           ///< How unlike that may be. At 0 the colour does not matter.
    float roughness, specular; ///< Of the rest of the mesh, which has standard shading.
} ScrimShadingMask;

/// Colours are linear.
typedef struct ScrimMaterial {
    const char *name; ///< Or NULL.
    ScrimShading shading;
    ScrimVec3 color;
    float alpha;
    float metallic, roughness;
    float specular;           ///< Scales a non-metal's reflection, as in KHR_materials_specular.
    ScrimVec3 specular_color; ///< Tints that reflection where it is seen head on.
    ScrimVec3 emissive;
    ScrimVec3 sheen; ///< The soft glow of fibres at a grazing angle, as in KHR_materials_sheen.
    float sheen_roughness;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale; ///< KHR_materials_clearcoat.
    float scatter;           ///< The mean metres that light moves sideways under skin.
    ScrimVec3 scatter_color; ///< The share of that for each channel.
    float pores;             ///< The depth of skin's own fine relief.
    float translucency;      ///< How much light from behind comes through.
    float anisotropy;        ///< How far highlights stretch across the grain.
    ScrimGrain grain;
    float catchlight; ///< The brightness of the highlight that an eye always has.
    ScrimShadingMask mask;
    float normal_scale, occlusion_strength;
    ScrimAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    bool is_mirror;   ///< Its largest flat face reflects the scene, and not just the environment.
    bool flips_green; ///< Its normal map's green points against the mesh's bitangent.
    bool is_toon;     ///< Then `toon` takes the place of metal, gloss, sheen and occlusion.
    ScrimHiding hiding;
    int queue; ///< Blended surfaces are drawn from the least, and then from the farthest.
    ScrimToon toon;
    ScrimTexture textures[SCRIM_TEXTURE_SLOT_COUNT];
    /// For skin, linear: where it blushes, as cheeks in red, ears in green and nose in blue, and
    /// where it sweats, in alpha. It is empty on most materials.
    ScrimTexture skin_masks;
    /// What it mirrors in place of its surroundings, or NULL.
    const struct ScrimPanorama *reflection;
} ScrimMaterial;

/// glTF's default: white, fully metallic and fully rough.
static inline ScrimMaterial scrim_material_default(void) {
    return (ScrimMaterial){.color = {1, 1, 1},
                           .alpha = 1,
                           .metallic = 1,
                           .roughness = 1,
                           .specular = 1,
                           .specular_color = {1, 1, 1},
                           .clearcoat_normal_scale = 1,
                           .scatter_color = {1, 0.45f, 0.3f},
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .alpha_cutoff = 0.5f};
}

/// Gives it this kind of shading, and the values that suit that kind.
void scrim_material_shade(ScrimMaterial *material, ScrimShading shading);

/// Moves its numbers and colours this share of the way to another's. Nothing else changes.
void scrim_material_blend(ScrimMaterial *material, const ScrimMaterial *other, float share);

/// Whether its mesh must have tangents.
bool scrim_material_needs_tangents(const ScrimMaterial *material);

/// Whether the colours in this slot are stored as sRGB.
bool scrim_texture_slot_is_srgb(ScrimTextureSlot slot);

/// Reads a PNG, JPEG or WebP file.
const ScrimImage *scrim_image_load(const char *path, ScrimArena *arena, ScrimError *error);

/// About its mean colour, in linear light, from a thousand of its pixels.
ScrimVec4 scrim_image_mean(const ScrimImage *image, bool is_srgb);

#endif
