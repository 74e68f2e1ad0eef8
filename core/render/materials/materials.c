#include "materials/outline.h"
#include "materials/reflectance.h"
#include "materials/switches.h"
#include "passes/passes.h"

#include <float.h>

enum {
    FIRST_TOON_SLOT = SCRIM_TEXTURE_SHADE,
    /// A toon's own maps are bound where those that it never has would be.
    TOON_SHIFT = FIRST_TOON_SLOT - SCRIM_TEXTURE_ROUGHNESS,
    FAR_SIDES_SLOT = SCRIM_SLOT_LIGHTING - 2,
    REFLECTANCE_SLOT = SCRIM_SLOT_LIGHTING - 1,
};

static const uint64_t MAPS = SCRIM_ON(SCRIM_TEXTURE_SLOT_COUNT) - 1;

typedef struct TextureMapping {
    ScrimVec2 u_axis, v_axis, origin;
    float uv_set, channel;
} TextureMapping;

typedef struct MaterialBlock {
    ScrimVec3 color;
    float alpha;
    ScrimVec3 emissive;
    float metallic;
    ScrimVec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    ScrimVec3 specular_color;
    float alpha_cutoff;
    ScrimVec3 scatter_color;
    float scatter;
    ScrimVec3 mask_color;
    float mask_tolerance;
    float mask_roughness, mask_specular, green_sign, padding;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, pores;
    float translucency, anisotropy, catchlight, grain;
    TextureMapping mappings[FIRST_TOON_SLOT];
} MaterialBlock;

typedef struct ToonBlock {
    ScrimVec3 shade;
    float shade_shift;
    ScrimVec3 matcap;
    float shade_shift_map;
    ScrimVec3 rim;
    float rim_power;
    ScrimVec3 outline;
    float outline_lighting;
    ScrimOutlineWidth outline_width;
    float rim_lift;
    ScrimVec2 uv_offset;
    float uv_turn, rim_lighting;
    float softness, evenness;
    ScrimVec2 padding;
    TextureMapping mappings[SCRIM_TEXTURE_SLOT_COUNT - FIRST_TOON_SLOT];
} ToonBlock;

static void describe_mappings(const ScrimTexture *textures, int count, TextureMapping *mappings) {
    for (int index = 0; index < count; index++) {
        const ScrimTexture *texture = &textures[index];
        mappings[index] = (TextureMapping){texture->u_axis, texture->v_axis, texture->uv_origin,
                                           (float)texture->uv_set, (float)texture->channel};
    }
}

static void describe_material(const ScrimItem *item, MaterialBlock *block) {
    const ScrimMaterial folded =
        scrim_material_folded(&item->draw->material, item->switches.material);
    const ScrimMaterial *material = &folded;
    *block = (MaterialBlock){
        .color = material->color,
        .alpha = material->alpha,
        .emissive = material->emissive,
        .metallic = material->metallic,
        .sheen = material->sheen,
        .sheen_roughness = material->sheen_roughness,
        .roughness = material->roughness,
        .specular = material->specular,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .specular_color = material->specular_color,
        .alpha_cutoff = material->alpha_cutoff,
        .scatter_color = material->scatter_color,
        .scatter = material->scatter,
        .mask_color = material->mask.color,
        .mask_tolerance = material->mask.tolerance > 0 ? material->mask.tolerance : FLT_MAX,
        .mask_roughness = material->mask.roughness,
        .mask_specular = material->mask.specular,
        .green_sign = material->flips_green ? -1 : 1,
        .clearcoat = material->clearcoat,
        .clearcoat_roughness = material->clearcoat_roughness,
        .clearcoat_normal_scale = material->clearcoat_normal_scale,
        .pores = material->pores,
        .translucency = material->translucency,
        .anisotropy = material->anisotropy,
        .catchlight = material->catchlight,
        .grain = (float)(item->draw->mesh->tangents ? material->grain : SCRIM_GRAIN_DOWN)};
    describe_mappings(material->textures, SCRIM_COUNT(block->mappings), block->mappings);
}

static void describe_toon(const ScrimScene *scene, const ScrimMaterial *material,
                          ToonBlock *block) {
    const ScrimToon *toon = &material->toon;
    float time = (float)scene->frame->time;
    *block = (ToonBlock){.shade = toon->shade,
                         .shade_shift = toon->shade_shift,
                         .matcap = toon->matcap,
                         .shade_shift_map = toon->shade_shift_map,
                         .rim = toon->rim,
                         .rim_power = scrim_max(toon->rim_power, 1e-5f),
                         .outline = toon->outline,
                         .outline_lighting = toon->outline_lighting,
                         .outline_width = scrim_outline_width(&scene->frustum, toon),
                         .rim_lift = toon->rim_lift,
                         .uv_offset = {toon->uv_scroll.x * time, toon->uv_scroll.y * time},
                         .uv_turn = toon->uv_spin * time,
                         .rim_lighting = toon->rim_lighting,
                         .softness = 1 - toon->sharpness,
                         .evenness = toon->evenness};
    describe_mappings(material->textures + FIRST_TOON_SLOT, SCRIM_COUNT(block->mappings),
                      block->mappings);
}

static void make_reflectance(ScrimGpu *gpu, ScrimGpuTexture *texture) {
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = SCRIM_REFLECTANCE_SIDE,
                           .height = SCRIM_REFLECTANCE_SIDE};
    ScrimVec4 *table = scrim_allocate((size_t)shape.width * shape.height, sizeof *table);
    if (!table) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    scrim_reflectance_tabulate(table);
    scrim_gpu_texture_fill(gpu, texture, shape, table);
    scrim_free(table);
}

static ScrimGpuSampler choose_sampler(const ScrimTexture *texture) {
    static const ScrimGpuWrap WRAPS[] = {[SCRIM_WRAP_REPEAT] = SCRIM_GPU_REPEAT,
                                         [SCRIM_WRAP_CLAMP] = SCRIM_GPU_CLAMP,
                                         [SCRIM_WRAP_MIRROR] = SCRIM_GPU_MIRROR};
    return (ScrimGpuSampler){texture->nearest ? SCRIM_GPU_MIPMAPS_BLOCKY : SCRIM_GPU_MIPMAPS,
                             WRAPS[texture->wrap_u], WRAPS[texture->wrap_v]};
}

static uint64_t digest_look(const ScrimItem *item) {
    uint64_t digest = scrim_hash_integer((uint64_t)item->block << 32, item->toon_block);
    uint64_t maps = item->switches.material & MAPS;
    for (int slot = 0; maps >> slot; slot++) {
        if (maps & SCRIM_ON(slot)) {
            const ScrimTexture *texture = &item->draw->material.textures[slot];
            ScrimGpuSampler sampler = choose_sampler(texture);
            digest = scrim_hash_bytes(scrim_hash_integer(digest, texture->image->id), &sampler,
                                      sizeof sampler);
        }
    }
    return digest;
}

static void prepare_item(ScrimGraph *graph, ScrimItem *item) {
    const ScrimMaterial *material = &item->draw->material;
    item->switches.material = scrim_material_switches(&graph->scene, item->draw);
    MaterialBlock block;
    describe_material(item, &block);
    item->block = scrim_pool_add(&graph->materials.blocks, graph->gpu, &block);
    if (material->is_toon) {
        ToonBlock toon;
        describe_toon(&graph->scene, material, &toon);
        item->toon_block = scrim_pool_add(&graph->materials.toons, graph->gpu, &toon);
    }
    item->look = digest_look(item);
}

void scrim_materials_prepare(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    ScrimMaterials *materials = &graph->materials;
    if (!materials->reflectance.name) {
        make_reflectance(graph->gpu, &materials->reflectance);
    }
    scrim_pool_begin(&materials->blocks, sizeof(MaterialBlock),
                     scrim_gpu_align(sizeof(MaterialBlock)));
    scrim_pool_begin(&materials->toons, sizeof(ToonBlock), scrim_gpu_align(sizeof(ToonBlock)));
    for (int index = 0; index < scene->items.count; index++) {
        prepare_item(graph, &scene->items.items[index]);
    }
    scrim_pool_end(&materials->blocks, graph->gpu);
    scrim_pool_end(&materials->toons, graph->gpu);
    if (!scrim_scene_sort(scene)) {
        scrim_gpu_fail_memory(graph->gpu);
    }
}

void scrim_materials_bind_map(ScrimGraph *graph, const ScrimMaterial *material,
                              ScrimTextureSlot map, int slot) {
    const ScrimTexture *texture = &material->textures[map];
    const ScrimGpuTexture *image =
        map == SCRIM_TEXTURE_COLOR && material->shading == SCRIM_SHADING_FOLIAGE
            ? scrim_assets_cutout(&graph->assets, graph->gpu, texture->image)
            : scrim_assets_image(&graph->assets, graph->gpu, texture->image,
                                 scrim_texture_slot_is_srgb(map));
    if (image) {
        scrim_gpu_bind_texture(graph->gpu, slot, image, choose_sampler(texture));
    } else {
        scrim_gpu_fail_memory(graph->gpu);
    }
}

void scrim_materials_bind(ScrimGraph *graph, int index, uint64_t switches) {
    ScrimGpu *gpu = graph->gpu;
    const ScrimItem *item = &graph->scene.items.items[index];
    const ScrimMaterial *material = &item->draw->material;
    scrim_gpu_bind_uniforms(gpu, SCRIM_BLOCK_MATERIALS,
                            scrim_pool_range(&graph->materials.blocks, item->block));
    if (switches & SCRIM_WITH(TOON)) {
        scrim_gpu_bind_uniforms(gpu, SCRIM_BLOCK_MATERIALS + 1,
                                scrim_pool_range(&graph->materials.toons, item->toon_block));
    }
    scrim_gpu_bind_texture(gpu, REFLECTANCE_SLOT, &graph->materials.reflectance,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    if (switches & SCRIM_WITH(SKIN) && switches & SCRIM_WITH(TRANSLUCENT)) {
        scrim_gpu_bind_texture(gpu, FAR_SIDES_SLOT, &graph->materials.far_sides,
                               (ScrimGpuSampler){0});
    }
    for (int slot = 0; (switches & MAPS) >> slot; slot++) {
        if (switches & SCRIM_ON(slot)) {
            scrim_materials_bind_map(graph, material, slot,
                                     slot < FIRST_TOON_SLOT ? slot : slot - TOON_SHIFT);
        }
    }
}

// A block that a shader declares must be bound even if nothing reads it.
void scrim_materials_bind_any(ScrimGraph *graph, uint64_t switches) {
    const ScrimMaterials *materials = &graph->materials;
    scrim_gpu_bind_uniforms(graph->gpu, SCRIM_BLOCK_MATERIALS,
                            scrim_pool_range(&materials->blocks, 0));
    if (switches & SCRIM_WITH(TOON)) {
        scrim_gpu_bind_uniforms(graph->gpu, SCRIM_BLOCK_MATERIALS + 1,
                                scrim_pool_range(&materials->toons, 0));
    }
}

uint64_t scrim_materials_cutting(const ScrimItem *item) {
    const uint64_t cut_out = SCRIM_WITH(ALPHA_MASK) | SCRIM_WITH(ALPHA_BLEND);
    const uint64_t alpha = SCRIM_WITH(COLOR_MAP) | SCRIM_WITH(VERTEX_COLORS) | SCRIM_WITH(TOON) |
                           SCRIM_WITH(MAPPED_UVS) | SCRIM_WITH(MOVING_UVS) |
                           SCRIM_WITH(UV_SPEED_MAP);
    return item->switches.material & cut_out ? item->switches.material & (cut_out | alpha) : 0;
}

bool scrim_item_scatters(const ScrimItem *item) {
    return item->is_seen && item->scatters;
}

bool scrim_graph_has_skin(const ScrimGraph *graph) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        if (scrim_item_scatters(&graph->scene.items.items[index])) {
            return true;
        }
    }
    return false;
}

void scrim_materials_free(ScrimMaterials *materials, const ScrimGpu *gpu) {
    scrim_pool_free(&materials->blocks, gpu);
    scrim_pool_free(&materials->toons, gpu);
    if (gpu) {
        scrim_gpu_texture_free(&materials->reflectance);
        scrim_gpu_texture_free(&materials->far_sides);
        scrim_gpu_texture_free(&materials->leaving);
        scrim_gpu_texture_free(&materials->reach);
        scrim_gpu_texture_free(&materials->spread);
    }
}
