#include "passes/passes.h"

const char *const SCRIM_LIGHTING_SWITCHES[] = {
    "RIM",           "SUN",        "SECOND_SUN",          "MORE_SUNS",
    "LAMPS",         "PANORAMA",   "ALL_SUMMED",          "STAGE_SUMMED",
    "FORCED_SUMMED", "LIGHTMAP",   "LIGHTMAP_REFLECTION", "LAMPS_BAKED",
    "PROBES",        "LATECOMERS", "REFLECTION_PROBES",   NULL};

// As in lighting.glsl.
typedef struct SurroundBlock {
    ScrimVec4 color, level, slope, kept;
} SurroundBlock;

typedef struct LightingBlock {
    ScrimVec3 key;
    int32_t listed_suns;
    ScrimVec4 rim, toward_rim, flag;
    ScrimVec4 suns[SCRIM_SHADOWED_SUNS], toward_suns[SCRIM_SHADOWED_SUNS];
    SurroundBlock ambient, reflection;
    ScrimOwnLamps own_lamps;
    ScrimVec2 camera_tile;
    float end_of_tile_lamps, padding;
} LightingBlock;

static SurroundBlock describe_surround(const ScrimSurround *surround) {
    return (SurroundBlock){
        scrim_matrix_row(surround->color, surround->map ? 1 : 0, 0),
        scrim_matrix_row(scrim_vec3_add(surround->sky, surround->ground), 0.5f, 0),
        scrim_matrix_row(scrim_vec3_subtract(surround->sky, surround->ground), 0.5f, 0),
        scrim_matrix_row(scrim_vec3_subtract(scrim_vec3(1, 1, 1), surround->removed), 1, 0)};
}

static ScrimVec4 describe_flag(const ScrimRimFlag *flag, const ScrimCamera *camera) {
    return scrim_matrix_row(scrim_double3_relative(flag->centre, camera->position), 1,
                            flag->radius > 0 ? 1 / flag->radius : 0);
}

static void describe_rig(const void *context, int index, void *result) {
    const ScrimGraph *graph = context;
    const ScrimLights *lights = &graph->lighting.lights;
    const ScrimRig *rig = &graph->lighting.rigs.items[index];
    LightingBlock *block = result;
    block->listed_suns = graph->lighting.lamps.sun_count;
    block->camera_tile = graph->lighting.lamps.camera_tile;
    block->ambient = describe_surround(&rig->ambient);
    block->reflection = describe_surround(&rig->reflection);
    const ScrimActorLighting *lighting =
        rig->actor >= 0 ? &graph->scene.frame->lightings.items[rig->actor] : NULL;
    block->own_lamps = scrim_lamps_of(&graph->lighting.lamps, lights, lighting);
    block->end_of_tile_lamps =
        (float)(lighting ? graph->lighting.lamps.first_extra : SCRIM_RENDER_MAX_LIGHTS);
    if (lighting) {
        block->key = lighting->key;
        if (lights->is_key_found) {
            ScrimVec3 kept = scrim_vec3_subtract(scrim_vec3(1, 1, 1), lighting->dimming);
            block->key = scrim_vec3_add(
                block->key, scrim_vec3_multiply(lights->all[lights->key].radiance, kept));
        }
        block->rim = scrim_matrix_row(lighting->rim, 1, 0);
        block->toward_rim = scrim_matrix_row(lighting->rim_direction, -1, lighting->flag.cut);
        block->flag = describe_flag(&lighting->flag, &graph->scene.frame->camera);
    } else if (lights->key >= 0) {
        block->key = lights->all[lights->key].radiance;
    }
    for (int sun = 0; sun < lights->sun_count; sun++) {
        block->suns[sun] =
            scrim_matrix_row(sun == lights->key ? block->key : lights->all[sun].radiance, 1, 0);
        block->toward_suns[sun] = scrim_matrix_row(lights->all[sun].direction, -1, 0);
    }
}

void scrim_lighting_arrange(ScrimGraph *graph) {
    ScrimLighting *lighting = &graph->lighting;
    const ScrimLights *lights = &lighting->lights;
    lighting->set = scrim_surround_of_set(&lighting->maps, graph->gpu, graph->scene.frame);
    const ScrimEnvironmentMap *map = lighting->set.map;
    scrim_lights_arrange(&lighting->lights, graph->scene.frame, graph->scene.frustum,
                         map ? map->sun : (ScrimSkySun){0});
    lighting->switches = (map ? SCRIM_ON(SCRIM_LIGHTING_PANORAMA) : 0) |
                         (lights->sun_count > 0 ? SCRIM_ON(SCRIM_LIGHTING_SUN) : 0) |
                         (lights->sun_count > 1 ? SCRIM_ON(SCRIM_LIGHTING_SECOND_SUN) : 0);
    for (int index = lights->sun_count; index < lights->count; index++) {
        bool is_sun = lights->all[index].type == SCRIM_LIGHT_SUN;
        lighting->switches |= SCRIM_ON(is_sun ? SCRIM_LIGHTING_MORE_SUNS : SCRIM_LIGHTING_LAMPS);
    }
}

static ScrimSurround surround_of(ScrimGraph *graph, const ScrimProbe *probe) {
    return scrim_surround_of_probe(&graph->lighting.maps, graph->gpu, probe, &graph->lighting.set);
}

/// Baked probes take the place of the set's part of it.
static ScrimSurround ambient_of(ScrimGraph *graph, const ScrimProbe *probe) {
    ScrimProbe added = *probe;
    added.removed = graph->probes.is_on ? scrim_vec3(1, 1, 1) : probe->removed;
    ScrimSurround surround = surround_of(graph, &added);
    surround.removed = probe->removed;
    return surround;
}

static int find_rig(const ScrimLighting *lighting, const ScrimDraw *draw) {
    for (int index = 1 + draw->lighting; index < lighting->rigs.count; index++) {
        const ScrimRig *rig = &lighting->rigs.items[index];
        if (rig->actor == draw->lighting && rig->mirrored == draw->material.reflection) {
            return index;
        }
    }
    return -1;
}

static bool add_rigs(ScrimGraph *graph) {
    ScrimLighting *lighting = &graph->lighting;
    const ScrimFrame *frame = graph->scene.frame;
    lighting->rigs.count = 0;
    bool has_room = SCRIM_PUSH(lighting->rigs, (ScrimRig){-1, NULL, lighting->set, lighting->set});
    for (int actor = 0; has_room && actor < frame->lightings.count; actor++) {
        const ScrimActorLighting *own = &frame->lightings.items[actor];
        ScrimRig rig = {actor, NULL, ambient_of(graph, &own->ambient),
                        surround_of(graph, &own->reflection)};
        has_room = SCRIM_PUSH(lighting->rigs, rig);
    }
    for (int index = 0; has_room && index < graph->scene.items.count; index++) {
        const ScrimDraw *draw = graph->scene.items.items[index].draw;
        if (find_rig(lighting, draw) < 0) {
            ScrimRig rig = lighting->rigs.items[1 + draw->lighting];
            rig.mirrored = draw->material.reflection;
            ScrimProbe probe = {.removed = {1, 1, 1}, .maps = {{rig.mirrored, {1, 1, 1}}}};
            rig.reflection = surround_of(graph, &probe);
            has_room = SCRIM_PUSH(lighting->rigs, rig);
        }
    }
    return has_room;
}

static uint64_t switches_of(const ScrimGraph *graph, const ScrimRig *rig) {
    const ScrimFrame *frame = graph->scene.frame;
    bool has_rim = rig->actor >= 0 && scrim_vec3_length(frame->lightings.items[rig->actor].rim) > 0;
    return (graph->lighting.switches & ~SCRIM_ON(SCRIM_LIGHTING_PANORAMA)) |
           (rig->ambient.map || rig->reflection.map ? SCRIM_ON(SCRIM_LIGHTING_PANORAMA) : 0) |
           (has_rim ? SCRIM_ON(SCRIM_LIGHTING_RIM) : 0);
}

void scrim_lighting_prepare(ScrimGraph *graph) {
    ScrimLighting *lighting = &graph->lighting;
    if (!add_rigs(graph)) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        item->rig = find_rig(lighting, item->draw);
        item->switches.lighting = scrim_volumes_switches(graph, index) |
                                  switches_of(graph, &lighting->rigs.items[item->rig]);
    }
    scrim_lamps_prepare(&lighting->lamps, graph->gpu, &lighting->lights, graph->shadows.of_light,
                        &graph->scene.frame->camera);
    scrim_blocks_fill(&lighting->blocks, graph->gpu, lighting->rigs.count, sizeof(LightingBlock),
                      describe_rig, graph);
}

static void bind_rig(ScrimGraph *graph, int index) {
    const ScrimLighting *lighting = &graph->lighting;
    const ScrimRig *rig = &lighting->rigs.items[index];
    const ScrimEnvironmentMap *ambient = rig->ambient.map, *reflection = rig->reflection.map;
    scrim_blocks_bind(&lighting->blocks, graph->gpu, SCRIM_BLOCK_LIGHTING, index);
    // One switch stands for both maps. Where only one has a map, the other's colour is black.
    if (ambient || reflection) {
        ScrimGpuSampler smooth = {.filter = SCRIM_GPU_LINEAR};
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_LIGHTING,
                               &(ambient ? ambient : reflection)->atlas, smooth);
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_LIGHTING + 1,
                               &(reflection ? reflection : ambient)->atlas, smooth);
    }
    if (lighting->lamps.grid && lighting->switches & SCRIM_ON(SCRIM_LIGHTING_LAMPS)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_LIGHTING + 2, &lighting->lamps.index_map,
                               (ScrimGpuSampler){0});
    }
}

uint64_t scrim_lighting_switches(const ScrimGraph *graph, int lighting) {
    return switches_of(graph, &graph->lighting.rigs.items[1 + lighting]);
}

void scrim_lighting_bind(ScrimGraph *graph, int lighting) {
    bind_rig(graph, 1 + lighting);
}

void scrim_lighting_bind_item(ScrimGraph *graph, int item) {
    scrim_lightmaps_bind_item(graph, item);
    scrim_reflections_bind_item(graph, item);
    scrim_probes_bind_item(graph, item);
    bind_rig(graph, graph->scene.items.items[item].rig);
}

void scrim_lighting_free(ScrimLighting *lighting, const ScrimGpu *gpu) {
    scrim_environment_free(&lighting->maps, gpu);
    scrim_free(lighting->lamps.grid);
    scrim_free(lighting->rigs.items);
    lighting->lamps.grid = NULL;
    lighting->rigs.items = NULL;
    lighting->rigs.count = lighting->rigs.capacity = 0;
}
