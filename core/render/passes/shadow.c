// The depth of what each light reaches first, in each of its maps.
//
// The maps are drawn once for each slice of the shutter, after the pre-pass of its first
// sub-sample, whose depth says which of the set's instances can shade anything in view. If a later
// sub-sample sees further, the instances that shade what it sees are added.
#include "groups/groups.h"
#include "passes/passes.h"

// A blended surface casts a shadow where it is at least this opaque.
static const float SOLID_ALPHA = 0.5f;

static const ScrimRecipe CASTER = {.vertex = "shadows/caster.vert.glsl",
                                   .fragment = "materials/depth.frag.glsl",
                                   .is_of_depth = true};
static const ScrimRecipe CULL = {.compute = "shadows/casters.comp.glsl"};

// As in casters.comp.glsl.
enum { BLOCK_CULL = 35, SLOT_MASK = SCRIM_SLOT_OWN + 1 };

typedef struct CullBlock {
    ScrimVec4 hole;
    int32_t is_masked, padding[3];
} CullBlock;

// As in caster.vert.glsl.
typedef struct CasterBlock {
    ScrimVec4 to_clip[4];
    ScrimEye middle;
} CasterBlock;

// Which of a map's casters are drawn: bits.
enum { THE_SET = 1, THE_REST = 2 };

// One map, and what it draws.
typedef struct Job {
    const ScrimShadowMap *map;
    const ScrimCaster *casters;
    int count;
    bool has_set;
} Job;

static Job next_job(const ScrimGraph *graph, int number, int *next) {
    const ScrimShadows *shadows = &graph->shadows;
    Job job = {.map = &shadows->maps[number]};
    for (; *next < shadows->casters.count && shadows->casters.items[*next].map == number; ++*next) {
        const ScrimCaster *caster = &shadows->casters.items[*next];
        job.casters = job.count++ ? job.casters : caster;
        job.has_set |= graph->scene.items.items[caster->item].batch != NULL;
    }
    return job;
}

static void draw_casters(ScrimGraph *graph, Job job, int which) {
    CasterBlock block = {.middle = scrim_eye_at(job.map->middle)};
    scrim_map_project(job.map, block.to_clip);
    scrim_graph_set_block(graph, &block, sizeof block);
    for (int index = 0; index < job.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[job.casters[index].item];
        if (which & (item->batch ? THE_SET : THE_REST)) {
            // A wall with one side still stops light from the other.
            scrim_graph_draw_item(
                graph, job.casters[index].item, &CASTER,
                (ScrimSwitches){.material = scrim_materials_cutting(item)},
                (ScrimGpuPipeline){.faces = SCRIM_GPU_BOTH, .writes_depth = true});
            graph->stats.shadow_instances += !item->batch;
        }
    }
}

static ScrimShadowCache *cache_of(ScrimGraph *graph, const ScrimShadowMap *map) {
    return &graph->shadows.caches[scrim_shadows_sun_of(&graph->shadows, map)];
}

static bool masks_receivers(const ScrimGraph *graph) {
    return graph->scene.options.shadow_culling && scrim_scene_has_set(&graph->scene) &&
           graph->shadows.lights[SCRIM_SHADOW_SUN].light;
}

// A cache that is being filled must hold more than this picture needs, so it has no mask.
static void bind_receivers(ScrimGraph *graph, const ScrimShadowMap *map) {
    ScrimShadows *shadows = &graph->shadows;
    float unread = scrim_map_unread_reach(map) / map->half_side;
    CullBlock block = {{-unread, -unread, unread, unread}, .is_masked = true};
    if (map->caching == SCRIM_CACHING_FILL) {
        block = (CullBlock){0};
    } else {
        int sun = scrim_shadows_sun_of(shadows, map) ? SCRIM_SHADOW_SECOND_SUN : SCRIM_SHADOW_SUN;
        scrim_receivers_mask(graph, map, shadows->lights[sun].distance);
    }
    if (map->caching == SCRIM_CACHING_SCROLL) {
        block.hole = scrim_cache_square(cache_of(graph, map), map);
    }
    scrim_gpu_bind_texture(graph->gpu, SLOT_MASK,
                           block.is_masked ? &shadows->receivers.mask : &shadows->white,
                           (ScrimGpuSampler){0});
    scrim_uniforms_set(graph->gpu, &shadows->cull_block, BLOCK_CULL, &block, sizeof block);
}

// A lamp's map owes nothing to the camera, so that it can be kept.
static void cull_set(ScrimGraph *graph, const ScrimShadowMap *map) {
    ScrimCullView view = {.origin = map->middle,
                          .culls = graph->scene.options.shadow_culling,
                          .is_finest = map->is_lamp,
                          .tally = SCRIM_TALLY_SHADOWS};
    scrim_map_project(map, view.to_clip);
    if (map->is_lamp) {
        view.plane = scrim_matrix_row(map->axes.z, -1, scrim_map_last_receiver(map));
    } else if (masks_receivers(graph)) {
        bind_receivers(graph, map);
        view.recipe = &CULL;
    }
    scrim_groups_cull(graph, &view);
}

static void begin_tile(ScrimGraph *graph, ScrimTile tile, bool clears) {
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.depth = &graph->shadows.atlas,
                                               .layer = tile.layer,
                                               .area = {tile.x, tile.y, tile.side, tile.side},
                                               .clears_depth = clears});
}

static void fill_cache(ScrimGraph *graph, Job job) {
    ScrimGpuTexture *texture = &cache_of(graph, job.map)->texture;
    int side = job.map->tile.side;
    scrim_gpu_texture_shape(
        graph->gpu, texture,
        (ScrimGpuShape){.format = SCRIM_GPU_DEPTH, .width = side, .height = side});
    scrim_gpu_pass(graph->gpu, &(ScrimGpuPass){.depth = texture, .clears_depth = true});
    draw_casters(graph, job, THE_SET);
}

static void draw_map(ScrimGraph *graph, Job job) {
    const ScrimShadowMap *map = job.map;
    if (scrim_map_is_last_cascade(map)) {
        scrim_cache_note(cache_of(graph, map), &graph->scene, map);
    }
    if (job.has_set) {
        cull_set(graph, map);
    }
    if (map->caching == SCRIM_CACHING_FILL) {
        fill_cache(graph, job);
    }
    begin_tile(graph, map->tile, true);
    if (map->caching != SCRIM_CACHING_NONE) {
        scrim_cache_scroll(graph, cache_of(graph, map), map);
    }
    draw_casters(graph, job, map->caching == SCRIM_CACHING_FILL ? THE_REST : THE_SET | THE_REST);
}

// Each of these two is true if it took the instance stream.
static bool draw_all(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    bool has_set = false;
    shadows->kept_count = 0;
    for (int number = 0, next = 0; number < shadows->map_count; number++) {
        Job job = next_job(graph, number, &next);
        has_set |= job.has_set;
        if (!job.map->is_kept) {
            draw_map(graph, job);
        }
        if (job.map->is_lamp) {
            shadows->kept[shadows->kept_count++] = job.map->digest;
        }
    }
    return has_set;
}

static bool draw_more(ScrimGraph *graph) {
    bool has_set = false;
    for (int number = 0, next = 0; number < graph->shadows.map_count; number++) {
        Job job = next_job(graph, number, &next);
        if (job.has_set && !job.map->is_lamp && job.map->caching != SCRIM_CACHING_FILL) {
            cull_set(graph, job.map);
            begin_tile(graph, job.map->tile, false);
            draw_casters(graph, job, THE_SET);
            has_set = true;
        }
    }
    return has_set;
}

static void draw_as_lights(ScrimGraph *graph, bool (*draw)(ScrimGraph *graph)) {
    ScrimViewBlock view = {.solid_alpha = SOLID_ALPHA};
    scrim_uniforms_set(graph->gpu, &graph->shadows.view_block, SCRIM_BLOCK_VIEW, &view,
                       sizeof view);
    if (draw(graph)) {
        scrim_groups_restore_camera(graph);
    }
    scrim_graph_set_view(graph, graph->sub_sample_view);
}

static bool has_maps(const ScrimGraph *graph) {
    return graph->shadows.map_count > 0;
}

// The stats start afresh in each sub-sample, and each has the use of the first one's maps.
static void draw_maps(ScrimGraph *graph) {
    ScrimRenderStats *stats = &graph->stats, *spent = &graph->shadows.spent, before = *stats;
    if (graph->sub_sample % scrim_graph_slice_samples(graph) == 0) {
        if (masks_receivers(graph)) {
            scrim_receivers_measure(graph);
        }
        draw_as_lights(graph, draw_all);
        spent->draw_calls = stats->draw_calls - before.draw_calls;
        spent->shadow_instances = stats->shadow_instances - before.shadow_instances;
        return;
    }
    if (masks_receivers(graph) && scrim_receivers_measure_more(graph)) {
        draw_as_lights(graph, draw_more);
    }
    stats->draw_calls += spent->draw_calls;
    stats->shadow_instances += spent->shadow_instances;
}

const ScrimPass SCRIM_PASS_SHADOW = {.name = "shadow",
                                     .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                     .writes = SCRIM_USE(SHADOW_MAPS),
                                     .is_wanted = has_maps,
                                     .run = draw_maps};
