#include "passes/passes.h"

const char *const SCRIM_LIGHTING_SWITCHES[] = {"RIM",         "SUN",      "SECOND_SUN",
                                               "MORE_LIGHTS", "PANORAMA", NULL};

typedef struct LightingBlock {
    ScrimVec3 environment;
    float panorama_level;
    ScrimVec3 key;
    int32_t light_count;
    ScrimVec4 rim, toward_rim;
    ScrimVec4 suns[SCRIM_SHADOWED_SUNS], toward_suns[SCRIM_SHADOWED_SUNS];
} LightingBlock;

typedef struct Light {
    ScrimVec3 position;
    float range_scale;
    ScrimVec3 direction;
    float cone_scale;
    ScrimVec3 radiance;
    float cone_offset;
} Light;

static void describe_lighting(const void *context, int index, void *result) {
    const ScrimGraph *graph = context;
    const ScrimLights *lights = &graph->lighting.lights;
    LightingBlock *block = result;
    block->environment = graph->scene.frame->environment.color;
    block->panorama_level = scrim_frustum_panorama_level(
        &graph->scene.frustum, graph->lighting.environment.skies[0].background.shape.width);
    block->light_count = lights->count - lights->sun_count;
    if (index > 0) {
        const ScrimActorLighting *lighting = &graph->scene.frame->lightings.items[index - 1];
        block->key = lighting->key;
        block->rim = scrim_matrix_row(lighting->rim, 1, 0);
        block->toward_rim = scrim_matrix_row(lighting->rim_direction, -1, 0);
    } else if (lights->key >= 0) {
        block->key = lights->all[lights->key].radiance;
    }
    for (int sun = 0; sun < lights->sun_count; sun++) {
        block->suns[sun] =
            scrim_matrix_row(sun == lights->key ? block->key : lights->all[sun].radiance, 1, 0);
        block->toward_suns[sun] = scrim_matrix_row(lights->all[sun].direction, -1, 0);
    }
}

static Light describe_light(const ScrimGraph *graph, int index) {
    const ScrimScene *scene = &graph->scene;
    const ScrimLight *light = &graph->lighting.lights.all[index];
    Light packed = {
        .position = scrim_double3_relative(light->position, scene->frame->camera.position),
        .direction = light->direction,
        .radiance = index == graph->lighting.lights.key ? scrim_vec3(-1, 0, 0) : light->radiance,
        .cone_offset = 1};
    if (light->type == SCRIM_LIGHT_SUN) {
        packed.range_scale = -1;
    } else if (light->range > 0) {
        packed.range_scale = 1 / (light->range * light->range);
    }
    if (light->type == SCRIM_LIGHT_SPOT) {
        float outer = cosf(light->outer_angle);
        packed.cone_scale = 1 / scrim_max(cosf(light->inner_angle) - outer, 1e-5f);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

void scrim_lighting_arrange(ScrimGraph *graph) {
    ScrimLighting *lighting = &graph->lighting;
    const ScrimPanorama *panorama = graph->scene.frame->environment.panorama;
    if (!scrim_environment_prepare(&lighting->environment, graph->gpu, panorama)) {
        scrim_gpu_fail_memory(graph->gpu);
    }
    const ScrimLights *lights = &lighting->lights;
    scrim_lights_arrange(&lighting->lights, graph->scene.frame,
                         panorama ? lighting->environment.skies[0].sun : (ScrimSkySun){0});
    lighting->switches =
        (panorama ? SCRIM_ON(SCRIM_LIGHTING_PANORAMA) : 0) |
        (lights->sun_count > 0 ? SCRIM_ON(SCRIM_LIGHTING_SUN) : 0) |
        (lights->sun_count > 1 ? SCRIM_ON(SCRIM_LIGHTING_SECOND_SUN) : 0) |
        (lights->count > lights->sun_count ? SCRIM_ON(SCRIM_LIGHTING_MORE_LIGHTS) : 0);
}

void scrim_lighting_prepare(ScrimGraph *graph) {
    ScrimLighting *lighting = &graph->lighting;
    const ScrimFrame *frame = graph->scene.frame;
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        int actor = item->draw->lighting;
        bool has_rim = actor >= 0 && scrim_vec3_length(frame->lightings.items[actor].rim) > 0;
        item->switches.lighting = lighting->switches | (has_rim ? SCRIM_ON(SCRIM_LIGHTING_RIM) : 0);
    }
    Light list[SCRIM_RENDER_MAX_LIGHTS] = {0};
    for (int index = lighting->lights.sun_count; index < lighting->lights.count; index++) {
        list[index - lighting->lights.sun_count] = describe_light(graph, index);
    }
    scrim_uniforms_set(graph->gpu, &lighting->list, SCRIM_BLOCK_LIGHTING + 1, list, sizeof list);
    scrim_blocks_fill(&lighting->blocks, graph->gpu, 1 + frame->lightings.count,
                      sizeof(LightingBlock), describe_lighting, graph);
}

void scrim_lighting_bind(ScrimGraph *graph, int lighting) {
    scrim_blocks_bind(&graph->lighting.blocks, graph->gpu, SCRIM_BLOCK_LIGHTING, 1 + lighting);
    if (graph->scene.frame->environment.panorama) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_LIGHTING,
                               &graph->lighting.environment.skies[0].atlas,
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
}

void scrim_lighting_bind_item(ScrimGraph *graph, int item) {
    scrim_lighting_bind(graph, graph->scene.items.items[item].draw->lighting);
}

void scrim_lighting_free(ScrimLighting *lighting, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_environment_free(&lighting->environment);
    }
}
