// Laying an author's values over a material.
#include "look/material.h"

#include "asset_store.h"

static const float PLAIN_GREY = 0.6f, PLAIN_ROUGHNESS = 0.6f, USUAL_TOLERANCE = 0.3f;

/// Where one value lies in MaterialValues, and in ScrimMaterial.
typedef struct Pairing {
    size_t given, own;
} Pairing;

#define PAIR(member)                                                                               \
    { offsetof(MaterialValues, member), offsetof(ScrimMaterial, member) }

static const Pairing NUMBERS[] = {
    PAIR(alpha),        PAIR(alpha_cutoff),    PAIR(roughness), PAIR(metallic),
    PAIR(specular),     PAIR(sheen_roughness), PAIR(clearcoat), PAIR(clearcoat_roughness),
    PAIR(normal_scale), PAIR(scatter),         PAIR(pores),     PAIR(translucency),
    PAIR(anisotropy),   PAIR(catchlight)};
static const Pairing COLORS[] = {PAIR(color), PAIR(emissive), PAIR(sheen), PAIR(specular_color),
                                 PAIR(scatter_color)};

ScrimMaterial scrim_plain_material(void) {
    ScrimMaterial material = scrim_material_default();
    material.color = scrim_vec3(PLAIN_GREY, PLAIN_GREY, PLAIN_GREY);
    material.roughness = PLAIN_ROUGHNESS;
    material.metallic = 0;
    return material;
}

void scrim_material_values_make_plain(MaterialValues *values) {
    values->color = (ScrimDouble3){0.6, 0.6, 0.6};
    values->emissive = values->sheen = (ScrimDouble3){0};
    values->roughness = 0.6;
    values->metallic = 0;
    values->alpha = values->specular = 1;
}

/// A toon's shade keeps its share of the lit colour. Where that was black, the share is a half.
static float follow_color(float shade, float old_color, float new_color) {
    return new_color * (old_color > 1e-4f ? shade / old_color : 0.5f);
}

void scrim_material_dye(ScrimMaterial *material, ScrimVec3 color) {
    ScrimVec3 *shade = &material->toon.shade;
    if (material->is_toon) {
        *shade = scrim_vec3(follow_color(shade->x, material->color.x, color.x),
                            follow_color(shade->y, material->color.y, color.y),
                            follow_color(shade->z, material->color.z, color.z));
    }
    material->color = color;
}

static const void *load_image(const void *path, Asset *asset, ScrimError *error) {
    return scrim_image_load(path, &asset->arena, error);
}

/// A new map lies where the one that it replaces did.
static bool take_map(const MaterialValues *values, const char *path, ScrimAssets *assets,
                     ScrimTexture *texture, ScrimError *error) {
    if (!texture->image) {
        *texture = (ScrimTexture){.u_axis = {1, 0}, .v_axis = {0, 1}};
    }
    if (values->flip_maps || !isnan(values->map_repeat)) {
        float repeat = isnan(values->map_repeat) ? 1 : (float)values->map_repeat;
        *texture = (ScrimTexture){.uv_set = texture->uv_set,
                                  .u_axis = {repeat, 0},
                                  .v_axis = {0, values->flip_maps ? -repeat : repeat},
                                  .uv_origin = {0, values->flip_maps ? repeat : 0}};
    }
    texture->image = scrim_assets_obtain(
        assets, scrim_hash_text(scrim_asset_key(ASSET_IMAGE), path), load_image, path, error);
    return texture->image != NULL;
}

/// The factor of a material's first map becomes 1, so that the map shows as it was painted.
static void make_way_for_maps(const MaterialValues *values, ScrimMaterial *material) {
    const ScrimVec3 white = {1, 1, 1};
    const ScrimTexture *had = material->textures;
    bool had_gloss = had[SCRIM_TEXTURE_METALLIC_ROUGHNESS].image != NULL;
    if (values->color_map && !had[SCRIM_TEXTURE_COLOR].image) {
        scrim_material_dye(material, white);
    }
    if (values->emissive_map && !had[SCRIM_TEXTURE_EMISSIVE].image) {
        material->emissive = white;
    }
    if (values->sheen_map && !had[SCRIM_TEXTURE_SHEEN].image) {
        material->sheen = white;
    }
    if (values->roughness_map && !had_gloss && !had[SCRIM_TEXTURE_ROUGHNESS].image) {
        material->roughness = 1;
    }
    if (values->metallic_map && !had_gloss && !had[SCRIM_TEXTURE_METALLIC].image) {
        material->metallic = 1;
    }
    if (values->specular_map && !had[SCRIM_TEXTURE_SPECULAR].image) {
        material->specular = 1;
    }
    if (values->clearcoat_map && !had[SCRIM_TEXTURE_CLEARCOAT].image) {
        material->clearcoat = 1;
    }
}

static bool take_files(const MaterialValues *values, ScrimAssets *assets, ScrimMaterial *material,
                       ScrimError *error) {
    ScrimTexture *textures = material->textures;
    const struct {
        const char *field, *path;
        ScrimTexture *texture;
        int channel;
    } maps[] = {{"color_map", values->color_map, &textures[SCRIM_TEXTURE_COLOR], 0},
                {"normal_map", values->normal_map, &textures[SCRIM_TEXTURE_NORMAL], 0},
                {"roughness_map", values->roughness_map, &textures[SCRIM_TEXTURE_ROUGHNESS], 1},
                {"metallic_map", values->metallic_map, &textures[SCRIM_TEXTURE_METALLIC], 2},
                {"occlusion_map", values->occlusion_map, &textures[SCRIM_TEXTURE_OCCLUSION], 0},
                {"emissive_map", values->emissive_map, &textures[SCRIM_TEXTURE_EMISSIVE], 0},
                {"specular_map", values->specular_map, &textures[SCRIM_TEXTURE_SPECULAR], 0},
                {"sheen_map", values->sheen_map, &textures[SCRIM_TEXTURE_SHEEN], 0},
                {"clearcoat_map", values->clearcoat_map, &textures[SCRIM_TEXTURE_CLEARCOAT], 0},
                {"shading_map", values->shading_map, &textures[SCRIM_TEXTURE_SHADING], 0},
                {"skin_masks", values->skin_masks, &material->skin_masks, 0}};
    for (int index = 0; index < SCRIM_COUNT(maps); index++) {
        if (!maps[index].path) {
            continue;
        }
        if (!take_map(values, maps[index].path, assets, maps[index].texture, error)) {
            scrim_error_prefix(error, "for %s, ", maps[index].field);
            return false;
        }
        maps[index].texture->channel = maps[index].channel;
    }
    if (values->normal_map) {
        material->flips_green = values->flip_maps != values->flip_green;
    }
    if (values->reflection &&
        !(material->reflection = scrim_assets_panorama(assets, values->reflection, error))) {
        scrim_error_prefix(error, "for reflection, ");
        return false;
    }
    return true;
}

static void take_factors(const MaterialValues *values, ScrimMaterial *material) {
    if (!isnan(values->color.x)) {
        scrim_material_dye(material, scrim_vec3_from_double3(values->color));
    }
    if ((!isnan(values->sheen.x) || values->sheen_map) && material->sheen_roughness == 0) {
        material->sheen_roughness = 0.5f;
    }
    for (int index = 0; index < SCRIM_COUNT(NUMBERS); index++) {
        double given = *(const double *)((const char *)values + NUMBERS[index].given);
        float *own = (float *)((char *)material + NUMBERS[index].own);
        *own = isnan(given) ? *own : (float)given;
    }
    for (int index = 0; index < SCRIM_COUNT(COLORS); index++) {
        ScrimDouble3 given = *(const ScrimDouble3 *)((const char *)values + COLORS[index].given);
        ScrimVec3 *own = (ScrimVec3 *)((char *)material + COLORS[index].own);
        *own = isnan(given.x) ? *own : scrim_vec3_from_double3(given);
    }
}

static void take_mask(const MaterialValues *values, ScrimShadingMask *mask) {
    if (!isnan(values->shading_color.x)) {
        mask->color = scrim_vec3_from_double3(values->shading_color);
        mask->tolerance = mask->tolerance > 0 ? mask->tolerance : USUAL_TOLERANCE;
    }
    if (!isnan(values->shading_tolerance) && mask->tolerance > 0) {
        mask->tolerance = (float)values->shading_tolerance;
    }
}

bool scrim_material_values_apply(const MaterialValues *values, ScrimAssets *assets,
                                 ScrimMaterial *material, ScrimError *error) {
    make_way_for_maps(values, material);
    if (!take_files(values, assets, material, error)) {
        return false;
    }
    if (!isnan(values->alpha_cutoff)) {
        material->alpha_mode = SCRIM_ALPHA_MASK;
    }
    if (values->shading >= 0) {
        scrim_material_shade(material, (ScrimShading)values->shading);
    }
    if (values->grain >= 0) {
        material->grain = (ScrimGrain)values->grain;
    }
    material->is_mirror |= values->mirror;
    take_mask(values, &material->mask);
    take_factors(values, material);
    return true;
}

void scrim_material_values_update(MaterialValues *values, const ScrimMaterial *material) {
    for (int index = 0; index < SCRIM_COUNT(NUMBERS); index++) {
        double *given = (double *)((char *)values + NUMBERS[index].given);
        *given =
            isnan(*given) ? NAN : *(const float *)((const char *)material + NUMBERS[index].own);
    }
    for (int index = 0; index < SCRIM_COUNT(COLORS); index++) {
        ScrimDouble3 *given = (ScrimDouble3 *)((char *)values + COLORS[index].given);
        ScrimVec3 own = *(const ScrimVec3 *)((const char *)material + COLORS[index].own);
        *given = isnan(given->x) ? *given : (ScrimDouble3){own.x, own.y, own.z};
    }
}
