#include "groups/groups.h"
#include "passes/passes.h"

// It is filled again after this many pictures. So it is, too, once the camera or the map has gone
// this share of the reach of the cascade before it, or the lens has changed by this share.
enum { OLDEST = 8 };
static const float MOST_CHANGE = 0.25f;

static const ScrimRecipe SCROLL = {.vertex = "screen.vert.glsl",
                                   .fragment = "shadows/scroll.frag.glsl"};

// As in scroll.frag.glsl.
typedef struct ScrollBlock {
    int32_t shift[2];
    float depth_scale, depth_offset;
} ScrollBlock;

static bool has_moving_holes(const ScrimMaterial *material) {
    const ScrimToon *toon = &material->toon;
    return material->is_toon && material->alpha_mode != SCRIM_ALPHA_OPAQUE &&
           (toon->uv_scroll.x != 0 || toon->uv_scroll.y != 0 || toon->uv_spin != 0);
}

// 0 if there is nothing to keep.
static uint64_t find_key(const ScrimScene *scene, const ScrimShadowMap *map) {
    const ScrimSet *set = scene->frame->set;
    if (!scene->options.shadow_cache || !scene->options.shadow_culling ||
        !scrim_scene_has_set(scene)) {
        return 0;
    }
    uint64_t key = scrim_hash_bytes(set->version, &map->axes, sizeof map->axes);
    key = scrim_hash_bytes(key, &map->half_side, sizeof map->half_side);
    for (int index = 0; index < set->group_count; index++) {
        if (has_moving_holes(&set->groups[index].look.material)) {
            key = scrim_hash_bytes(key, &scene->frame->time, sizeof scene->frame->time);
        }
    }
    return scrim_hash_integer(key, map->tile.side);
}

static bool is_near(ScrimDouble3 one, ScrimDouble3 other, const ScrimShadowMap *map) {
    return scrim_vec3_length(scrim_double3_relative(one, other)) < MOST_CHANGE * map->inner_reach;
}

ScrimCaching scrim_cache_plan(const ScrimShadowCache *cache, const ScrimScene *scene,
                              const ScrimShadowMap *map) {
    const ScrimCamera *camera = &scene->frame->camera;
    uint64_t key = find_key(scene, map);
    // Filling it costs more than drawing the map, so it waits for a turning sun to stop.
    if (key == 0 || key != cache->key) {
        return SCRIM_CACHING_NONE;
    }
    bool is_fresh = cache->age > 0 && cache->age < OLDEST &&
                    is_near(camera->position, cache->camera.position, map) &&
                    is_near(map->middle, cache->map.middle, map) &&
                    fabsf(camera->lens / cache->camera.lens - 1) < MOST_CHANGE;
    return is_fresh ? SCRIM_CACHING_SCROLL : SCRIM_CACHING_FILL;
}

void scrim_cache_note(ScrimShadowCache *cache, const ScrimScene *scene, const ScrimShadowMap *map) {
    cache->key = find_key(scene, map);
    cache->age = map->caching == SCRIM_CACHING_SCROLL ? cache->age + 1 : 0;
    if (map->caching == SCRIM_CACHING_FILL) {
        cache->age = 1;
        cache->map = *map;
        cache->camera = scene->frame->camera;
    }
}

// Where the cache's middle is, in the map's space.
static ScrimVec3 find_shift(const ScrimShadowCache *cache, const ScrimShadowMap *map) {
    ScrimVec3 shift = scrim_double3_relative(cache->map.middle, map->middle);
    return (ScrimVec3){scrim_vec3_dot(shift, map->axes.x), scrim_vec3_dot(shift, map->axes.y),
                       scrim_vec3_dot(shift, map->axes.z)};
}

ScrimVec4 scrim_cache_square(const ScrimShadowCache *cache, const ScrimShadowMap *map) {
    ScrimVec3 shift = scrim_vec3_scale(find_shift(cache, map), 1 / map->half_side);
    return (ScrimVec4){shift.x - 1, shift.y - 1, shift.x + 1, shift.y + 1};
}

void scrim_cache_scroll(ScrimGraph *graph, const ScrimShadowCache *cache,
                        const ScrimShadowMap *map) {
    ScrimVec3 shift = find_shift(cache, map);
    ScrimVec2 then = scrim_map_depth_mapping(&cache->map), now = scrim_map_depth_mapping(map);
    float texels_in_metre = (float)map->tile.side / (2 * map->half_side);
    ScrollBlock block = {.shift = {map->tile.x + (int)roundf(shift.x * texels_in_metre),
                                   map->tile.y + (int)roundf(shift.y * texels_in_metre)},
                         .depth_scale = now.x / then.x,
                         .depth_offset = now.y + now.x * (shift.z - then.y / then.x)};
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &cache->texture, (ScrimGpuSampler){0});
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(graph, &SCROLL, (ScrimSwitches){0},
                            (ScrimGpuPipeline){.writes_depth = true});
}
