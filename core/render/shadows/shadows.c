#include "passes/passes.h"

#include <string.h>

const char *const SCRIM_SHADOW_SWITCHES[] = {"SUN_SHADOW", "SECOND_SUN_SHADOW", "LAMP_SHADOWS",
                                             "ATLAS_SHADOWS", NULL};

// For the background's floor: metres, the sine of the sun's height, and a share of a distance.
static const float FLAT = 0.01f, LEAST_SUN_SINE = 0.05f, BLUR_SHARE = 0.05f;

static int atlas_side(const ScrimRenderOptions *options) {
    int longer = options->width > options->height ? options->width : options->height;
    if (options->quality == SCRIM_QUALITY_DRAFT) {
        return longer > 1000 ? 1024 : 512;
    }
    return longer > (options->quality == SCRIM_QUALITY_FINAL ? 1000 : 1500) ? 2048 : 1024;
}

static void add_sun(ScrimShadows *shadows, const ScrimScene *scene, const ScrimLight *light,
                    int number) {
    ScrimShadowedLight *sun = &shadows->lights[number];
    *sun = (ScrimShadowedLight){.light = light, .first_map = shadows->map_count};
    scrim_shadows_add_actors(shadows, scene, light, number == SCRIM_SHADOW_SUN);
    scrim_shadows_add_cascades(shadows, scene, sun);
    sun->map_count = shadows->map_count - sun->first_map;
}

static bool comes_before(const ScrimShadowMap *a, const ScrimShadowMap *b) {
    return a->overrules != b->overrules
               ? a->overrules
               : a->reach / (float)a->tile.side < b->reach / (float)b->tile.side;
}

// From the finest. A map that ends up after one that holds everything is never read.
static void order_maps(ScrimShadows *shadows, const ScrimShadowedLight *light) {
    ScrimShadowMap *maps = shadows->maps + light->first_map;
    int count = light->map_count - (light->is_cube ? SCRIM_CUBE_FACES : 0);
    for (int next = 1; next < count; next++) {
        ScrimShadowMap map = maps[next];
        int place = next;
        for (; place > 0 && comes_before(&map, &maps[place - 1]); place--) {
            maps[place] = maps[place - 1];
        }
        maps[place] = map;
    }
}

static void plan_maps(ScrimShadows *shadows, const ScrimScene *scene, const ScrimLights *lights) {
    memset(shadows->lights, 0, sizeof shadows->lights);
    memset(shadows->of_light, 0, sizeof shadows->of_light);
    shadows->map_count = shadows->closeup_count = shadows->subject_count = 0;
    shadows->side = atlas_side(&scene->options);
    for (int sun = 0; sun < lights->sun_count && lights->all[sun].shadow; sun++) {
        add_sun(shadows, scene, &lights->all[sun],
                sun == 0 ? SCRIM_SHADOW_SUN : SCRIM_SHADOW_SECOND_SUN);
    }
    scrim_shadows_add_lamps(shadows, scene, lights);
    scrim_shadows_pack(shadows);
    for (int index = 0; index < shadows->map_count; index++) {
        scrim_map_fit(&shadows->maps[index]);
    }
    for (int number = 0; number < SCRIM_MOST_SHADOWED_LIGHTS; number++) {
        order_maps(shadows, &shadows->lights[number]);
    }
    for (int index = 0; index < shadows->map_count; index++) {
        ScrimShadowMap *map = &shadows->maps[index];
        if (scrim_map_is_last_cascade(map)) {
            map->caching =
                scrim_cache_plan(&shadows->caches[scrim_shadows_sun_of(shadows, map)], scene, map);
        }
    }
}

// It only grows, since a new texture has lost the maps that were kept.
static void shape_atlas(ScrimShadows *shadows, ScrimGpu *gpu) {
    ScrimGpuShape shape = shadows->atlas.shape;
    if (shadows->map_count > 0 &&
        (shape.width != shadows->side || shape.layers < shadows->layer_count)) {
        shadows->kept_count = 0;
        scrim_gpu_texture_shape(gpu, &shadows->atlas,
                                (ScrimGpuShape){.format = SCRIM_GPU_DEPTH,
                                                .width = shadows->side,
                                                .height = shadows->side,
                                                .layers = shadows->layer_count});
    }
}

// What lies flat on that floor or under it, as a real floor does, is taken to cast no shadow there.
static void shadow_floor(ScrimShadows *shadows, const ScrimScene *scene, ScrimBounds bounds) {
    const ScrimLight *sun = shadows->lights[SCRIM_SHADOW_SUN].light;
    const ScrimCamera *camera = &scene->frame->camera;
    ScrimVec3 way = sun->direction;
    float level = (float)-camera->position.y;
    if (bounds.high.y < level + FLAT || way.y > -LEAST_SUN_SINE) {
        return;
    }
    // The edge is blurred by the sun's width, and by texels that grow away from the subject.
    ScrimVec3 subject = scrim_vec3_scale(scene->frustum.forward, camera->subject);
    float blur =
        sun->shadowing.softness * (level - bounds.high.y) / way.y +
        BLUR_SHARE * (camera->subject + scrim_vec3_distance(subject, scrim_bounds_centre(bounds)));
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 point = {corner & 1 ? bounds.high.x + blur : bounds.low.x - blur,
                           corner & 2 ? bounds.high.y + blur : bounds.low.y - blur,
                           corner & 4 ? bounds.high.z + blur : bounds.low.z - blur};
        point = scrim_vec3_add_scaled(point, way, (level - point.y) / way.y);
        shadows->shadowed_floor =
            scrim_bounds_include(shadows->shadowed_floor, scrim_vec3(point.x, level, point.z));
    }
}

static uint64_t switch_for(const ScrimShadows *shadows, int number, int place) {
    return shadows->lights[number].light ? SCRIM_ON(place) : 0;
}

static uint64_t find_switches(const ScrimShadows *shadows) {
    return switch_for(shadows, SCRIM_SHADOW_SUN, SCRIM_SHADOWS_SUN_SHADOW) |
           switch_for(shadows, SCRIM_SHADOW_SECOND_SUN, SCRIM_SHADOWS_SECOND_SUN_SHADOW) |
           switch_for(shadows, SCRIM_SHADOW_FIRST_SPOT, SCRIM_SHADOWS_LAMP_SHADOWS) |
           switch_for(shadows, SCRIM_SHADOW_FIRST_IN_ATLAS, SCRIM_SHADOWS_LAMP_SHADOWS) |
           switch_for(shadows, SCRIM_SHADOW_FIRST_IN_ATLAS, SCRIM_SHADOWS_ATLAS_SHADOWS);
}

void scrim_shadows_prepare(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    ScrimScene *scene = &graph->scene;
    shadows->mirrors = &graph->mirrors;
    plan_maps(shadows, scene, &graph->lighting.lights);
    shape_atlas(shadows, graph->gpu);
    if (!scrim_shadows_find_casters(shadows, scene)) {
        scrim_gpu_fail_memory(graph->gpu);
    }
    shadows->switches = find_switches(shadows);
    shadows->shadowed_floor = scrim_bounds_empty();
    for (int index = 0; index < scene->items.count; index++) {
        scene->items.items[index].switches.shadows = shadows->switches;
        if (shadows->lights[SCRIM_SHADOW_SUN].light && scene->frame->floor_shadow > 0) {
            shadow_floor(shadows, scene, scene->items.items[index].bounds);
        }
    }
    if (!shadows->white.name) {
        scrim_gpu_texture_fill(graph->gpu, &shadows->white,
                               (ScrimGpuShape){.format = SCRIM_GPU_RGBA8, .width = 1, .height = 1},
                               (const uint8_t[]){255, 255, 255, 255});
    }
    scrim_shadows_upload_maps(graph);
}

void scrim_shadows_bind(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    scrim_shadows_upload_lights(graph);
    if (scrim_graph_has(graph, SCRIM_RESOURCE_SHADOW_MAPS)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_SHADOWS, &shadows->atlas,
                               (ScrimGpuSampler){0});
    }
    bool has_mask = graph->pass->reads & graph->written & SCRIM_USE(MASK);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_SHADOWS + 1,
                           has_mask ? &graph->textures[SCRIM_RESOURCE_MASK] : &shadows->white,
                           (ScrimGpuSampler){0});
}

void scrim_shadows_free(ScrimShadows *shadows, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&shadows->white);
    }
    for (int sun = 0; sun < SCRIM_SHADOWED_SUNS; sun++) {
        shadows->caches[sun].age = 0;
    }
    scrim_free(shadows->casters.items);
    shadows->casters.items = NULL;
    shadows->casters.capacity = shadows->casters.count = shadows->kept_count = 0;
}
