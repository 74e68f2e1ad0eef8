#include "materials/switches.h"

const char *const SCRIM_MATERIAL_SWITCHES[] = {"COLOR_MAP",
                                               "METALLIC_ROUGHNESS_MAP",
                                               "NORMAL_MAP",
                                               "OCCLUSION_MAP",
                                               "EMISSIVE_MAP",
                                               "ROUGHNESS_MAP",
                                               "METALLIC_MAP",
                                               "SPECULAR_MAP",
                                               "SPECULAR_COLOR_MAP",
                                               "SHEEN_MAP",
                                               "SHEEN_ROUGHNESS_MAP",
                                               "CLEARCOAT_MAP",
                                               "CLEARCOAT_ROUGHNESS_MAP",
                                               "CLEARCOAT_NORMAL_MAP",
                                               "SHADING_MAP",
                                               "SHADE_MAP",
                                               "SHADE_SHIFT_MAP",
                                               "MATCAP_MAP",
                                               "RIM_MAP",
                                               "OUTLINE_WIDTH_MAP",
                                               "UV_SPEED_MAP",
                                               "MAPPED_UVS",
                                               "MOVING_UVS",
                                               "VERTEX_COLORS",
                                               "ALPHA_MASK",
                                               "ALPHA_BLEND",
                                               "SHEEN",
                                               "UNLIT",
                                               "TOON",
                                               "TOON_RIM",
                                               "CLEARCOAT",
                                               "SKIN",
                                               "HAIR",
                                               "EYE",
                                               "PORES",
                                               "GRAINED",
                                               "TRANSLUCENT",
                                               "CONFINED",
                                               "MIRROR",
                                               NULL};

/// Any lit surface may read the table of reflectance, two atlases of the environment, the light
/// grid, the shadow maps and their mask.
enum { COMMON_TEXTURES = 6 };

/// From the one that would be missed most.
static const ScrimTextureSlot BY_WORTH[] = {SCRIM_TEXTURE_COLOR,
                                            SCRIM_TEXTURE_NORMAL,
                                            SCRIM_TEXTURE_CLEARCOAT_NORMAL,
                                            SCRIM_TEXTURE_EMISSIVE,
                                            SCRIM_TEXTURE_SHADING,
                                            SCRIM_TEXTURE_METALLIC_ROUGHNESS,
                                            SCRIM_TEXTURE_ROUGHNESS,
                                            SCRIM_TEXTURE_METALLIC,
                                            SCRIM_TEXTURE_OCCLUSION,
                                            SCRIM_TEXTURE_CLEARCOAT,
                                            SCRIM_TEXTURE_SHEEN,
                                            SCRIM_TEXTURE_SPECULAR,
                                            SCRIM_TEXTURE_SPECULAR_COLOR,
                                            SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS,
                                            SCRIM_TEXTURE_SHEEN_ROUGHNESS};

static const ScrimTextureSlot OF_TOON[] = {
    SCRIM_TEXTURE_COLOR, SCRIM_TEXTURE_NORMAL,        SCRIM_TEXTURE_EMISSIVE,
    SCRIM_TEXTURE_SHADE, SCRIM_TEXTURE_SHADE_SHIFT,   SCRIM_TEXTURE_MATCAP,
    SCRIM_TEXTURE_RIM,   SCRIM_TEXTURE_OUTLINE_WIDTH, SCRIM_TEXTURE_UV_SPEED};

static bool is_black(ScrimVec3 color) {
    return color.x <= 0 && color.y <= 0 && color.z <= 0;
}

static bool is_mapped(const ScrimTexture *texture) {
    return texture->uv_set != 0 || texture->uv_origin.x != 0 || texture->uv_origin.y != 0 ||
           texture->u_axis.x != 1 || texture->u_axis.y != 0 || texture->v_axis.x != 0 ||
           texture->v_axis.y != 1;
}

static uint64_t toon_switches(const ScrimToon *toon) {
    bool moves = toon->uv_scroll.x != 0 || toon->uv_scroll.y != 0 || toon->uv_spin != 0;
    return SCRIM_WITH(TOON) | (is_black(toon->rim) ? 0 : SCRIM_WITH(TOON_RIM)) |
           (moves ? SCRIM_WITH(MOVING_UVS) : 0);
}

/// Whether a shader with these switches would make use of the map.
static bool is_of_use(const ScrimDraw *draw, ScrimTextureSlot slot, uint64_t switches) {
    switch (slot) {
    case SCRIM_TEXTURE_NORMAL:
        return draw->mesh->tangents;
    case SCRIM_TEXTURE_CLEARCOAT_NORMAL:
        return draw->mesh->tangents && switches & SCRIM_WITH(CLEARCOAT);
    case SCRIM_TEXTURE_CLEARCOAT:
    case SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS:
        return switches & SCRIM_WITH(CLEARCOAT);
    case SCRIM_TEXTURE_SHEEN:
    case SCRIM_TEXTURE_SHEEN_ROUGHNESS:
        return switches & SCRIM_WITH(SHEEN);
    case SCRIM_TEXTURE_SHADING:
        return switches & SCRIM_WITH(CONFINED);
    default:
        return true;
    }
}

/// Adds the first `room` of these slots that have a map.
static uint64_t add_maps(const ScrimDraw *draw, uint64_t switches, const ScrimTextureSlot *slots,
                         int count, int room) {
    for (int index = 0; index < count && room > 0; index++) {
        const ScrimTexture *texture = &draw->material.textures[slots[index]];
        if (texture->image && is_of_use(draw, slots[index], switches)) {
            switches |= SCRIM_ON(slots[index]) | (is_mapped(texture) ? SCRIM_WITH(MAPPED_UVS) : 0);
            room--;
        }
    }
    return switches;
}

static uint64_t on_if(bool condition, uint64_t switches) {
    return condition ? switches : 0;
}

static bool is_translucent(const ScrimMaterial *material, ScrimQuality quality) {
    if (material->shading == SCRIM_SHADING_SKIN) {
        return material->translucency > 0 && material->scatter > 0 &&
               material->alpha_mode != SCRIM_ALPHA_BLEND && quality != SCRIM_QUALITY_DRAFT;
    }
    // What has only one side is the outside of a solid.
    return material->translucency > 0 &&
           (material->double_sided || material->shading == SCRIM_SHADING_HAIR);
}

static uint64_t kind_switches(const ScrimDraw *draw, ScrimQuality quality) {
    const ScrimMaterial *material = &draw->material;
    bool is_skin = material->shading == SCRIM_SHADING_SKIN;
    bool is_hair = material->shading == SCRIM_SHADING_HAIR;
    bool has_mask = material->mask.tolerance > 0 || material->textures[SCRIM_TEXTURE_SHADING].image;
    return on_if(is_skin, SCRIM_WITH(SKIN)) | on_if(is_hair, SCRIM_WITH(HAIR)) |
           on_if(material->is_mirror, SCRIM_WITH(MIRROR)) |
           on_if(material->catchlight > 0, SCRIM_WITH(EYE)) |
           on_if(material->pores > 0 && draw->mesh->uvs[0] && quality != SCRIM_QUALITY_DRAFT,
                 SCRIM_WITH(PORES)) |
           on_if(is_hair || (material->anisotropy > 0 && !is_skin), SCRIM_WITH(GRAINED)) |
           on_if(is_translucent(material, quality), SCRIM_WITH(TRANSLUCENT)) |
           on_if(has_mask && material->shading != SCRIM_SHADING_STANDARD, SCRIM_WITH(CONFINED));
}

/// What a fragment shader's other textures leave for a material's maps.
static int room_for_maps(const ScrimScene *scene, const ScrimDraw *draw) {
    int far_sides = draw->material.shading == SCRIM_SHADING_SKIN;
    int skin_masks = draw->material.skin_masks.image != NULL;
    int lightmap = draw->mesh->lightmap_places != NULL;
    int reflection_probes = scene->frame->bake && scene->frame->bake->reflections;
    int summed_light = scene->options.light_prepass ? 2 : 0;
    return SCRIM_GPU_MAX_TEXTURES - COMMON_TEXTURES - far_sides - skin_masks - lightmap -
           reflection_probes - summed_light - draw->material.is_mirror;
}

uint64_t scrim_material_switches(const ScrimScene *scene, const ScrimDraw *draw) {
    const ScrimMaterial *material = &draw->material;
    uint64_t switches = on_if(material->alpha_mode == SCRIM_ALPHA_MASK, SCRIM_WITH(ALPHA_MASK)) |
                        on_if(material->alpha_mode == SCRIM_ALPHA_BLEND, SCRIM_WITH(ALPHA_BLEND));
    if (material->is_toon) {
        return add_maps(draw, switches | toon_switches(&material->toon), OF_TOON,
                        SCRIM_COUNT(OF_TOON), SCRIM_COUNT(OF_TOON));
    }
    switches |= on_if(draw->mesh->colors, SCRIM_WITH(VERTEX_COLORS)) |
                on_if(!is_black(material->sheen), SCRIM_WITH(SHEEN)) |
                on_if(material->clearcoat > 0, SCRIM_WITH(CLEARCOAT)) |
                (material->unlit ? SCRIM_WITH(UNLIT) : kind_switches(draw, scene->options.quality));
    return add_maps(draw, switches, BY_WORTH, SCRIM_COUNT(BY_WORTH), room_for_maps(scene, draw));
}

/// The mean of a map that is left out, and else white.
static ScrimVec4 missing_texel(const ScrimMaterial *material, uint64_t switches,
                               ScrimTextureSlot slot) {
    const ScrimImage *image = material->textures[slot].image;
    return image && !(switches & SCRIM_ON(slot))
               ? scrim_image_mean(image, scrim_texture_slot_is_srgb(slot))
               : (ScrimVec4){1, 1, 1, 1};
}

static float missing_number(const ScrimMaterial *material, uint64_t switches,
                            ScrimTextureSlot slot) {
    ScrimVec4 mean = missing_texel(material, switches, slot);
    return (float[]){mean.x, mean.y, mean.z, mean.w}[material->textures[slot].channel];
}

static ScrimVec3 tinted(ScrimVec3 color, ScrimVec4 texel) {
    return scrim_vec3_multiply(color, scrim_vec3(texel.x, texel.y, texel.z));
}

ScrimMaterial scrim_material_folded(const ScrimMaterial *material, uint64_t switches) {
    ScrimMaterial folded = *material;
    if (material->is_toon) {
        return folded;
    }
    folded.roughness *= missing_number(material, switches, SCRIM_TEXTURE_ROUGHNESS);
    folded.metallic *= missing_number(material, switches, SCRIM_TEXTURE_METALLIC);
    folded.specular *= missing_number(material, switches, SCRIM_TEXTURE_SPECULAR);
    folded.specular_color = tinted(folded.specular_color,
                                   missing_texel(material, switches, SCRIM_TEXTURE_SPECULAR_COLOR));
    folded.sheen = tinted(folded.sheen, missing_texel(material, switches, SCRIM_TEXTURE_SHEEN));
    folded.sheen_roughness *= missing_number(material, switches, SCRIM_TEXTURE_SHEEN_ROUGHNESS);
    folded.clearcoat *= missing_number(material, switches, SCRIM_TEXTURE_CLEARCOAT);
    folded.clearcoat_roughness *=
        missing_number(material, switches, SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS);
    return folded;
}
