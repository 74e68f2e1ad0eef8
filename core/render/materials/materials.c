#include "materials/outline.h"
#include "materials/reflectance.h"
#include "passes/passes.h"

const char *const SCRIM_MATERIAL_SWITCHES[] = {"COLOR_MAP",
                                               "METALLIC_ROUGHNESS_MAP",
                                               "NORMAL_MAP",
                                               "OCCLUSION_MAP",
                                               "EMISSIVE_MAP",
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
                                               NULL};

enum { FIRST_TOON_SLOT = SCRIM_TEXTURE_SHADE, REFLECTANCE_SLOT = SCRIM_SLOT_LIGHTING - 1 };

typedef struct TextureMapping {
    ScrimVec2 u_axis, v_axis, origin;
    float uv_set, padding;
} TextureMapping;

typedef struct MaterialBlock {
    ScrimVec3 color;
    float alpha;
    ScrimVec3 emissive;
    float metallic;
    ScrimVec3 sheen;
    float sheen_roughness;
    float roughness, specular, normal_scale, occlusion_strength;
    float alpha_cutoff, padding[3];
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
                                           (float)texture->uv_set, 0};
    }
}

static void describe_material(const void *context, int index, void *result) {
    const ScrimScene *scene = context;
    const ScrimMaterial *material = &scene->items.items[index].draw->material;
    MaterialBlock *block = result;
    *block = (MaterialBlock){.color = material->color,
                             .alpha = material->alpha,
                             .emissive = material->emissive,
                             .metallic = material->metallic,
                             .sheen = material->sheen,
                             .sheen_roughness = material->sheen_roughness,
                             .roughness = material->roughness,
                             .specular = material->specular,
                             .normal_scale = material->normal_scale,
                             .occlusion_strength = material->occlusion_strength,
                             .alpha_cutoff = material->alpha_cutoff};
    describe_mappings(material->textures, SCRIM_COUNT(block->mappings), block->mappings);
}

static void describe_toon(const void *context, int index, void *result) {
    const ScrimScene *scene = context;
    const ScrimMaterial *material = &scene->items.items[index].draw->material;
    ToonBlock *block = result;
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

static bool is_black(ScrimVec3 color) {
    return color.x <= 0 && color.y <= 0 && color.z <= 0;
}

static bool is_mapped(const ScrimTexture *texture) {
    return texture->uv_set != 0 || texture->uv_origin.x != 0 || texture->uv_origin.y != 0 ||
           texture->u_axis.x != 1 || texture->u_axis.y != 0 || texture->v_axis.x != 0 ||
           texture->v_axis.y != 1;
}

static bool is_srgb(int slot) {
    return slot == SCRIM_TEXTURE_COLOR || slot == SCRIM_TEXTURE_EMISSIVE ||
           slot == SCRIM_TEXTURE_SHADE || slot == SCRIM_TEXTURE_MATCAP || slot == SCRIM_TEXTURE_RIM;
}

static uint64_t toon_switches(const ScrimToon *toon) {
    bool moves = toon->uv_scroll.x != 0 || toon->uv_scroll.y != 0 || toon->uv_spin != 0;
    return SCRIM_WITH(TOON) | (is_black(toon->rim) ? 0 : SCRIM_WITH(TOON_RIM)) |
           (moves ? SCRIM_WITH(MOVING_UVS) : 0);
}

static uint64_t map_switches(const ScrimDraw *draw) {
    uint64_t switches = 0;
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        const ScrimTexture *texture = &draw->material.textures[slot];
        if (texture->image && (slot != SCRIM_TEXTURE_NORMAL || draw->mesh->tangents)) {
            switches |= SCRIM_ON(slot) | (is_mapped(texture) ? SCRIM_WITH(MAPPED_UVS) : 0);
        }
    }
    return switches;
}

static uint64_t find_switches(const ScrimDraw *draw) {
    const ScrimMaterial *material = &draw->material;
    uint64_t switches = map_switches(draw) |
                        (material->alpha_mode == SCRIM_ALPHA_MASK ? SCRIM_WITH(ALPHA_MASK) : 0) |
                        (material->alpha_mode == SCRIM_ALPHA_BLEND ? SCRIM_WITH(ALPHA_BLEND) : 0);
    if (material->is_toon) {
        return switches | toon_switches(&material->toon);
    }
    return switches | (draw->mesh->colors ? SCRIM_WITH(VERTEX_COLORS) : 0) |
           (is_black(material->sheen) ? 0 : SCRIM_WITH(SHEEN)) |
           (material->unlit ? SCRIM_WITH(UNLIT) : 0);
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

void scrim_materials_prepare(ScrimGraph *graph) {
    ScrimScene *scene = &graph->scene;
    ScrimMaterials *materials = &graph->materials;
    if (!materials->reflectance.name) {
        make_reflectance(graph->gpu, &materials->reflectance);
    }
    int count = scene->items.count, toon_count = 0;
    for (int index = 0; index < count; index++) {
        ScrimItem *item = &scene->items.items[index];
        item->switches.material = find_switches(item->draw);
        toon_count = item->draw->material.is_toon ? index + 1 : toon_count;
    }
    scrim_blocks_fill(&materials->blocks, graph->gpu, count, sizeof(MaterialBlock),
                      describe_material, scene);
    scrim_blocks_fill(&materials->toons, graph->gpu, toon_count, sizeof(ToonBlock), describe_toon,
                      scene);
}

static ScrimGpuSampler choose_sampler(const ScrimTexture *texture) {
    static const ScrimGpuWrap WRAPS[] = {[SCRIM_WRAP_REPEAT] = SCRIM_GPU_REPEAT,
                                         [SCRIM_WRAP_CLAMP] = SCRIM_GPU_CLAMP,
                                         [SCRIM_WRAP_MIRROR] = SCRIM_GPU_MIRROR};
    return (ScrimGpuSampler){texture->nearest ? SCRIM_GPU_MIPMAPS_BLOCKY : SCRIM_GPU_MIPMAPS,
                             WRAPS[texture->wrap_u], WRAPS[texture->wrap_v]};
}

void scrim_materials_bind(ScrimGraph *graph, int item, uint64_t switches) {
    ScrimGpu *gpu = graph->gpu;
    const ScrimMaterial *material = &graph->scene.items.items[item].draw->material;
    scrim_blocks_bind(&graph->materials.blocks, gpu, SCRIM_BLOCK_MATERIALS, item);
    if (switches & SCRIM_WITH(TOON)) {
        scrim_blocks_bind(&graph->materials.toons, gpu, SCRIM_BLOCK_MATERIALS + 1, item);
    }
    scrim_gpu_bind_texture(gpu, REFLECTANCE_SLOT, &graph->materials.reflectance,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        const ScrimTexture *texture = &material->textures[slot];
        if (!(switches & SCRIM_ON(slot))) {
            continue;
        }
        const ScrimGpuTexture *map =
            scrim_assets_image(&graph->assets, gpu, texture->image, is_srgb(slot));
        if (map) {
            scrim_gpu_bind_texture(gpu, slot, map, choose_sampler(texture));
        } else {
            scrim_gpu_fail_memory(gpu);
        }
    }
}

uint64_t scrim_materials_cutting(const ScrimItem *item) {
    const uint64_t cut_out = SCRIM_WITH(ALPHA_MASK) | SCRIM_WITH(ALPHA_BLEND);
    const uint64_t alpha = SCRIM_WITH(COLOR_MAP) | SCRIM_WITH(VERTEX_COLORS) | SCRIM_WITH(TOON) |
                           SCRIM_WITH(MAPPED_UVS) | SCRIM_WITH(MOVING_UVS) |
                           SCRIM_WITH(UV_SPEED_MAP);
    return item->switches.material & cut_out ? item->switches.material & (cut_out | alpha) : 0;
}

void scrim_materials_free(ScrimMaterials *materials, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&materials->reflectance);
    }
}
