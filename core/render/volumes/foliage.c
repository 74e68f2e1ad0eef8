#include "motion/vectors.h"
#include "passes/passes.h"

#include <string.h>

// As in foliage/table.glsl and prepass.frag.glsl, which no shader has both of.
enum { BLOCK_FOLIAGE = 28 };

typedef struct LeafBlock {
    int32_t number, padding;
    int32_t wrap_u, wrap_v;
} LeafBlock;

/// All that a simple material may have.
static const uint64_t SIMPLE = SCRIM_WITH(COLOR_MAP) | SCRIM_WITH(MAPPED_UVS) |
                               SCRIM_WITH(ALPHA_MASK) | SCRIM_WITH(TRANSLUCENT);

void scrim_foliage_clear(ScrimFoliage *foliage) {
    foliage->leaf_count = foliage->map_count = foliage->items.count = 0;
}

static bool is_same_map(const ScrimMaterial *first, const ScrimMaterial *second) {
    const ScrimTexture *one = &first->textures[SCRIM_TEXTURE_COLOR];
    const ScrimTexture *other = &second->textures[SCRIM_TEXTURE_COLOR];
    return one->image == other->image && one->wrap_u == other->wrap_u &&
           one->wrap_v == other->wrap_v && one->nearest == other->nearest;
}

/// Or -1 if there is no room.
static int place_map(ScrimFoliage *foliage, const ScrimMaterial *material) {
    for (int place = 0; place < foliage->map_count; place++) {
        if (is_same_map(foliage->maps[place], material)) {
            return place;
        }
    }
    if (foliage->map_count == SCRIM_FOLIAGE_MAPS) {
        return -1;
    }
    foliage->maps[foliage->map_count] = material;
    return foliage->map_count++;
}

static bool is_same_leaf(const ScrimLeaf *one, const ScrimLeaf *other) {
    return one->map == other->map && one->translucency == other->translucency &&
           one->specular == other->specular && scrim_vec3_distance(one->color, other->color) == 0 &&
           scrim_vec3_distance(one->emissive, other->emissive) == 0 &&
           scrim_vec3_distance(one->specular_color, other->specular_color) == 0;
}

/// The same.
static int place_leaf(ScrimFoliage *foliage, const ScrimLeaf *leaf) {
    for (int place = 0; place < foliage->leaf_count; place++) {
        if (is_same_leaf(&foliage->leaves[place], leaf)) {
            return place;
        }
    }
    if (foliage->leaf_count == SCRIM_FOLIAGE_MATERIALS) {
        return -1;
    }
    foliage->leaves[foliage->leaf_count] = *leaf;
    return foliage->leaf_count++;
}

static ScrimFoliageItem describe_item(ScrimFoliage *foliage, const ScrimItem *item) {
    const ScrimMaterial *material = &item->draw->material;
    uint64_t switches = item->switches.material;
    bool is_simple = !(switches & ~SIMPLE) && material->metallic == 0 && !material->reflection;
    int map = -1;
    if (is_simple && switches & SCRIM_WITH(COLOR_MAP)) {
        map = place_map(foliage, material);
        is_simple = map >= 0;
    }
    float passed = switches & SCRIM_WITH(TRANSLUCENT) ? material->translucency : 0;
    ScrimLeaf whole = {material->color,          (float)map,        material->emissive, passed,
                       material->specular_color, material->specular};
    // The light volumes need no more than this, so the rest takes no further places.
    ScrimLeaf part = {.map = -1, .translucency = passed};
    return (ScrimFoliageItem){place_leaf(foliage, is_simple ? &whole : &part), is_simple};
}

void scrim_foliage_add(ScrimGraph *graph, int item) {
    ScrimFoliage *foliage = &graph->volumes.foliage;
    if (!SCRIM_RESERVE(foliage->items, item + 1)) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    while (foliage->items.count < item) {
        foliage->items.items[foliage->items.count++] = (ScrimFoliageItem){.number = -1};
    }
    foliage->items.items[foliage->items.count++] =
        describe_item(foliage, &graph->scene.items.items[item]);
}

static void describe_leaf(const void *context, int number, void *result) {
    const ScrimFoliage *foliage = context;
    LeafBlock *block = result;
    int map = (int)foliage->leaves[number].map;
    block->number = number;
    if (map >= 0) {
        block->wrap_u = (int32_t)foliage->maps[map]->textures[SCRIM_TEXTURE_COLOR].wrap_u;
        block->wrap_v = (int32_t)foliage->maps[map]->textures[SCRIM_TEXTURE_COLOR].wrap_v;
    }
}

void scrim_foliage_upload(ScrimGraph *graph) {
    ScrimFoliage *foliage = &graph->volumes.foliage;
    if (foliage->leaf_count > 0) {
        scrim_gpu_buffer_fill(graph->gpu, &foliage->table, foliage->leaves, sizeof foliage->leaves);
        scrim_blocks_fill(&foliage->blocks, graph->gpu, foliage->leaf_count, sizeof(LeafBlock),
                          describe_leaf, foliage);
    }
}

// A pixel cannot tell where its baked light is, nor the way that its triangle faces, which a second
// sun's shadow needs.
static bool is_lit_as_set(const ScrimGraph *graph, int index) {
    const ScrimItem *item = &graph->scene.items.items[index];
    ScrimSwitches plain = {
        .material = item->switches.material,
        .lighting = scrim_lighting_switches(graph, -1) | scrim_volumes_switches(graph, index),
        .shadows = graph->shadows.switches & ~SCRIM_ON(SCRIM_SHADOWS_SECOND_SUN_SHADOW)};
    return memcmp(&item->switches, &plain, sizeof plain) == 0;
}

bool scrim_foliage_is_deferred(const ScrimGraph *graph, int item) {
    const ScrimFoliage *foliage = &graph->volumes.foliage;
    return scrim_foliage_number(foliage, item) >= 0 && foliage->items.items[item].is_simple &&
           graph->needed & SCRIM_USE(COLOR) && is_lit_as_set(graph, item) &&
           (!foliage->yields_to_motion ||
            scrim_vectors_is_still(graph, &graph->scene.items.items[item]));
}

void scrim_foliage_bind_item(ScrimGraph *graph, int item) {
    const ScrimFoliage *foliage = &graph->volumes.foliage;
    scrim_blocks_bind(&foliage->blocks, graph->gpu, BLOCK_FOLIAGE,
                      scrim_foliage_number(foliage, item));
}

void scrim_foliage_bind_table(ScrimGraph *graph) {
    scrim_gpu_bind_uniforms(graph->gpu, BLOCK_FOLIAGE,
                            scrim_gpu_whole(graph->volumes.foliage.table));
}

void scrim_foliage_bind_maps(ScrimGraph *graph, int first_slot) {
    const ScrimFoliage *foliage = &graph->volumes.foliage;
    for (int place = 0; place < foliage->map_count; place++) {
        scrim_materials_bind_map(graph, foliage->maps[place], SCRIM_TEXTURE_COLOR,
                                 first_slot + place);
    }
}

void scrim_foliage_free(ScrimFoliage *foliage) {
    scrim_free(foliage->items.items);
    foliage->items.items = NULL;
    foliage->items.count = foliage->items.capacity = 0;
}
