// Bakes the lightmaps, and keeps what drawing needs of them.
#include "lightmaps/atlas.h"
#include "lightmaps/section.h"

static bool is_plain(const ScrimAtlas *atlas, int index) {
    const ScrimTexel *texel = &atlas->texels[index];
    return texel->links == (1 << SCRIM_AROUND) - 1 && !texel->is_at_edge && !texel->is_moved;
}

static bool is_inland(const ScrimAtlas *atlas, int index) {
    bool is_so = is_plain(atlas, index);
    for (int step = 0; is_so && step < SCRIM_AROUND; step++) {
        is_so = is_plain(atlas, scrim_atlas_neighbour(atlas, index, step));
    }
    return is_so;
}

static ScrimLightmapTexel keep_texel(const ScrimAtlas *atlas, int index) {
    const float BRIGHTEST = 65000;
    ScrimShine shine = atlas->ambient[index];
    ScrimVec3 slope =
        scrim_vec3_scale(shine.lean, 1 / (scrim_max(scrim_brightness(shine.light), 1e-12f) *
                                          SCRIM_LIGHTMAP_SLOPE_STEP));
    slope = scrim_vec3_scale(slope, INT8_MAX / scrim_max(scrim_vec3_length(slope), INT8_MAX));
    ScrimLightmapTexel kept = {
        scrim_vec3_min(shine.light, scrim_vec3(BRIGHTEST, BRIGHTEST, BRIGHTEST)),
        {(int8_t)lrintf(slope.x), (int8_t)lrintf(slope.y), (int8_t)lrintf(slope.z)},
        (int8_t)is_inland(atlas, index),
        {0},
        atlas->texels[index].pocket};
    for (int side = 0; side < 4; side++) {
        kept.reaches[side] = scrim_texel_reach(&atlas->texels[index], side);
    }
    return kept;
}

static bool keep_unwrap(ScrimUnwrap *kept, const ScrimUnwrap *unwrap, ScrimArena *arena) {
    size_t vertices = (size_t)unwrap->vertex_count, corners = (size_t)unwrap->index_count;
    *kept = *unwrap;
    kept->sources = scrim_arena_copy(arena, unwrap->sources, vertices, sizeof *unwrap->sources);
    kept->places = scrim_arena_copy(arena, unwrap->places, vertices, sizeof *unwrap->places);
    kept->indices = scrim_arena_copy(arena, unwrap->indices, corners, sizeof *unwrap->indices);
    return kept->sources && kept->places && kept->indices;
}

static bool keep_uses(const ScrimAtlas *atlas, ScrimLightmaps *maps, ScrimArena *arena) {
    const ScrimSet *set = atlas->set;
    ScrimUnwrap *unwraps =
        SCRIM_NEW(arena, ScrimUnwrap, (size_t)set->group_count * SCRIM_MAX_LEVELS);
    ScrimLightmapUse *uses = SCRIM_NEW(arena, ScrimLightmapUse, set->number_count);
    bool has_memory = unwraps && uses;
    for (int index = 0; has_memory && index < set->group_count; index++) {
        const ScrimGroup *group = &set->groups[index];
        const ScrimGroupPlan *plan = &atlas->plans[index];
        int levels = plan->side_count > 0 ? group->look.level_count : 0;
        for (int next = 0; levels > 0 && next < group->instance_count; next++) {
            int instance = group->first_instance + next;
            uses[set->instances[instance].number] = (ScrimLightmapUse){
                maps->unwrap_count, levels, atlas->first_patches[instance], plan->side_count};
        }
        for (int level = 0; has_memory && level < levels; level++) {
            has_memory =
                keep_unwrap(&unwraps[maps->unwrap_count++], &plan->levels[level].unwrap, arena);
        }
    }
    maps->unwraps = unwraps;
    maps->uses = uses;
    maps->use_count = set->number_count;
    return has_memory;
}

static const ScrimLightmaps *keep(const ScrimAtlas *atlas) {
    ScrimArena *arena = atlas->baking->arena;
    int count = atlas->width * atlas->height;
    ScrimLightmaps *maps = SCRIM_NEW(arena, ScrimLightmaps, 1);
    ScrimChartArea *areas = SCRIM_NEW(arena, ScrimChartArea, atlas->patch_count);
    ScrimLightmapTexel *texels = SCRIM_NEW(arena, ScrimLightmapTexel, count);
    if (!maps || !areas || !texels) {
        return NULL;
    }
    for (int index = 0; index < atlas->patch_count; index++) {
        areas[index] = atlas->patches[index].area;
    }
    for (int index = 0; index < count; index++) {
        if (atlas->texels[index].state != SCRIM_TEXEL_EMPTY) {
            texels[index] = keep_texel(atlas, index);
        }
    }
    *maps =
        (ScrimLightmaps){.holds_direct = atlas->baking->settings.lightmaps == SCRIM_LIGHTMAPS_FULL,
                         .width = atlas->width,
                         .height = atlas->height,
                         .area_count = atlas->patch_count,
                         .areas = areas,
                         .texels = texels};
    return keep_uses(atlas, maps, arena) ? maps : NULL;
}

static bool fill(ScrimAtlas *atlas, ScrimError *error) {
    int count = atlas->width * atlas->height;
    atlas->texels = SCRIM_NEW(&atlas->scratch, ScrimTexel, count);
    atlas->direct = SCRIM_NEW(&atlas->scratch, ScrimShine, count);
    atlas->ambient = SCRIM_NEW(&atlas->scratch, ScrimShine, count);
    atlas->spare = SCRIM_NEW(&atlas->scratch, ScrimShine, count);
    if (!atlas->texels || !atlas->direct || !atlas->ambient || !atlas->spare) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!scrim_atlas_place_texels(atlas, error) || !scrim_atlas_link_texels(atlas, error) ||
        !scrim_atlas_light(atlas, error)) {
        return false;
    }
    if (atlas->baking->settings.lightmaps == SCRIM_LIGHTMAPS_FULL) {
        for (int index = 0; index < count; index++) {
            atlas->ambient[index] = scrim_shine_add(atlas->ambient[index], atlas->direct[index], 1);
        }
    }
    scrim_atlas_seal(atlas, atlas->ambient);
    return scrim_atlas_stitch(atlas, atlas->ambient) || SCRIM_FAIL_MEMORY(error);
}

static bool bake_lightmaps(const ScrimBaking *baking, ScrimBake *bake, ScrimError *error) {
    ScrimAtlas *atlas = baking->atlas;
    *atlas = (ScrimAtlas){.baking = baking, .set = baking->frame->set, .tracer = baking->tracer};
    bool is_well = scrim_atlas_lay_out(atlas) || SCRIM_FAIL_MEMORY(error);
    if (is_well && atlas->patch_count > 0) {
        is_well = fill(atlas, error);
        bake->lightmaps = is_well ? keep(atlas) : NULL;
        is_well = is_well && (bake->lightmaps || SCRIM_FAIL_MEMORY(error));
    }
    return is_well;
}

static ScrimBakerNeeds needs(const ScrimBakeSettings *settings) {
    uint64_t digest = scrim_hash_integer(settings->lightmaps, (uint64_t)settings->bounces);
    return (ScrimBakerNeeds){
        settings->lightmaps != SCRIM_LIGHTMAPS_NONE, SCRIM_FROM_ALL,
        scrim_hash_bytes(digest, &settings->texel_size, sizeof settings->texel_size)};
}

const ScrimBaker scrim_lightmap_baker = {.tag = {'L', 'M', 'A', 'P'},
                                         .name = "lightmaps",
                                         .needs = needs,
                                         .bake = bake_lightmaps,
                                         .write = scrim_lightmaps_write,
                                         .read = scrim_lightmaps_read};
