// What each kind of shading starts from, and the way from one material to another.
#include <scrim/model/material.h>

typedef struct Start {
    float roughness, specular, sheen;
    float scatter, pores, translucency, anisotropy, catchlight;
} Start;

/// Skin and the cornea bend light less than glTF's 1.5 does, and so reflect 2.8% and 2.5% of it.
static const Start STARTS[] = {
    [SCRIM_SHADING_SKIN] = {0.5f, 0.7f, .scatter = 0.0012f, .pores = 0.5f, .translucency = 1},
    [SCRIM_SHADING_HAIR] = {0.35f, 1, .translucency = 0.3f, .anisotropy = 0.85f},
    [SCRIM_SHADING_FABRIC] = {0.85f, 0.3f, .sheen = 0.25f, .translucency = 0.2f},
    [SCRIM_SHADING_EYE] = {0.08f, 0.63f, .catchlight = 1},
    [SCRIM_SHADING_FOLIAGE] = {0.6f, 0.5f, .translucency = 0.35f},
};

static bool has_roughness_map(const ScrimMaterial *material) {
    return material->textures[SCRIM_TEXTURE_ROUGHNESS].image ||
           material->textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS].image;
}

/// A factor that multiplies a map belongs with that map, and stays.
static void take_gloss(ScrimMaterial *material, const Start *start) {
    material->roughness = has_roughness_map(material) ? material->roughness : start->roughness;
    if (!material->textures[SCRIM_TEXTURE_SPECULAR].image) {
        material->specular = start->specular;
    }
    if (!material->textures[SCRIM_TEXTURE_METALLIC].image &&
        !material->textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS].image) {
        material->metallic = 0;
    }
    if (start->sheen > 0 && scrim_vec3_length(material->sheen) == 0) {
        material->sheen = scrim_vec3(start->sheen, start->sheen, start->sheen);
        material->sheen_roughness = 0.5f;
    }
}

/// Cards of hair are painted from top to bottom. Blending cannot sort them, so their middles are
/// made solid, and the renderer blends only their fringes.
static void take_cards(ScrimMaterial *material) {
    material->grain = SCRIM_GRAIN_V;
    if (material->alpha_mode == SCRIM_ALPHA_BLEND && material->alpha == 1) {
        material->alpha_mode = SCRIM_ALPHA_MASK;
        material->alpha_cutoff = 0.6f;
    }
}

void scrim_material_shade(ScrimMaterial *material, ScrimShading shading) {
    if (material->is_toon || material->unlit) {
        // Neither has a gloss of its own, so its file's may be anything.
        material->is_toon = material->unlit = false;
        material->metallic = 0;
        material->roughness = 0.8f;
    }
    if (shading == material->shading) {
        return;
    }
    const Start *start = &STARTS[shading];
    if (material->shading == SCRIM_SHADING_STANDARD) {
        material->mask.roughness = material->roughness;
        material->mask.specular = material->specular;
    }
    if (shading != SCRIM_SHADING_STANDARD) {
        take_gloss(material, start);
    }
    if (shading == SCRIM_SHADING_HAIR && material->alpha_mode != SCRIM_ALPHA_OPAQUE) {
        take_cards(material);
    }
    if (shading == SCRIM_SHADING_FOLIAGE) {
        material->alpha_mode = SCRIM_ALPHA_MASK;
        material->double_sided = true;
    }
    material->shading = shading;
    material->scatter = start->scatter;
    material->pores = start->pores;
    material->translucency = start->translucency;
    material->anisotropy = start->anisotropy;
    material->catchlight = start->catchlight;
}

#define MEMBER(name) offsetof(ScrimMaterial, name)

void scrim_material_blend(ScrimMaterial *material, const ScrimMaterial *other, float share) {
    static const size_t NUMBERS[] = {
        MEMBER(alpha),        MEMBER(metallic),        MEMBER(roughness),
        MEMBER(specular),     MEMBER(sheen_roughness), MEMBER(clearcoat),
        MEMBER(scatter),      MEMBER(pores),           MEMBER(clearcoat_roughness),
        MEMBER(translucency), MEMBER(anisotropy),      MEMBER(catchlight),
        MEMBER(normal_scale), MEMBER(alpha_cutoff)};
    static const size_t COLORS[] = {
        MEMBER(color),       MEMBER(specular_color), MEMBER(emissive),
        MEMBER(sheen),       MEMBER(scatter_color),  MEMBER(toon.shade),
        MEMBER(toon.matcap), MEMBER(toon.rim),       MEMBER(toon.outline)};
    for (int index = 0; index < SCRIM_COUNT(NUMBERS); index++) {
        float *number = (float *)((char *)material + NUMBERS[index]);
        *number =
            scrim_lerp(*number, *(const float *)((const char *)other + NUMBERS[index]), share);
    }
    for (int index = 0; index < SCRIM_COUNT(COLORS); index++) {
        ScrimVec3 *color = (ScrimVec3 *)((char *)material + COLORS[index]);
        *color = scrim_vec3_lerp(*color, *(const ScrimVec3 *)((const char *)other + COLORS[index]),
                                 share);
    }
}

bool scrim_material_needs_tangents(const ScrimMaterial *material) {
    return material->textures[SCRIM_TEXTURE_NORMAL].image ||
           material->textures[SCRIM_TEXTURE_CLEARCOAT_NORMAL].image ||
           (material->anisotropy > 0 && material->grain != SCRIM_GRAIN_DOWN);
}

bool scrim_texture_slot_is_srgb(ScrimTextureSlot slot) {
    return slot == SCRIM_TEXTURE_COLOR || slot == SCRIM_TEXTURE_EMISSIVE ||
           slot == SCRIM_TEXTURE_SPECULAR_COLOR || slot == SCRIM_TEXTURE_SHEEN ||
           slot == SCRIM_TEXTURE_SHADE || slot == SCRIM_TEXTURE_MATCAP || slot == SCRIM_TEXTURE_RIM;
}
