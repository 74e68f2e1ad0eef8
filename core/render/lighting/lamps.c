#include "lighting/lamps.h"

// As in lights.glsl.
typedef struct Light {
    ScrimVec3 position;
    float range_scale;
    ScrimVec3 direction;
    float cone_scale;
    ScrimVec3 radiance;
    float cone_offset;
    int32_t shadow;
    float leak, padding[2];
} Light;

static Light describe_light(const ScrimLights *lights, int index, const ScrimCamera *camera) {
    const ScrimLight *light = &lights->all[index];
    Light packed = {.position = scrim_double3_relative(light->position, camera->position),
                    .range_scale = light->range > 0 ? 1 / (light->range * light->range) : 0,
                    .direction = light->direction,
                    .radiance = index == lights->key ? scrim_vec3(-1, 0, 0) : light->radiance,
                    .cone_offset = 1,
                    .leak = light->leak};
    if (light->type == SCRIM_LIGHT_SPOT) {
        float outer = cosf(light->outer_angle);
        packed.cone_scale = 1 / scrim_max(cosf(light->inner_angle) - outer, 1e-5f);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

void scrim_lamps_fill_map(const ScrimLamps *lamps, ScrimGpu *gpu, ScrimGpuTexture *map,
                          ScrimVec4 (*describe)(const ScrimLightTile *tile, const void *context),
                          const void *context) {
    static const ScrimLightTile EMPTY = {0};
    ScrimVec4 *texels = scrim_allocate(SCRIM_GRID_SIDE * SCRIM_GRID_SIDE, sizeof *texels);
    if (!texels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    bool has_grid = lamps->lamp_count > 0 && lamps->grid;
    for (int row = 0; row < SCRIM_GRID_SIDE; row++) {
        for (int column = 0; column < SCRIM_GRID_SIDE; column++) {
            texels[row * SCRIM_GRID_SIDE + column] =
                describe(has_grid ? &lamps->grid->tiles[row][column] : &EMPTY, context);
        }
    }
    ScrimGpuShape shape = {
        .format = SCRIM_GPU_RGBA32F, .width = SCRIM_GRID_SIDE, .height = SCRIM_GRID_SIDE};
    scrim_gpu_texture_fill(gpu, map, shape, texels);
    scrim_free(texels);
}

static ScrimVec4 describe_places(const ScrimLightTile *tile, const void *context) {
    const int *places = context;
    float found[SCRIM_TILE_LIGHTS];
    for (int index = 0; index < SCRIM_TILE_LIGHTS; index++) {
        found[index] = index < tile->count ? (float)places[tile->lights[index]] : -1;
    }
    return (ScrimVec4){found[0], found[1], found[2], found[3]};
}

static void make_grid(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                      const ScrimCamera *camera, const int *places) {
    lamps->grid = lamps->grid ? lamps->grid : scrim_allocate(1, sizeof *lamps->grid);
    if (!lamps->grid) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    scrim_light_grid_build(lamps->grid, camera, lights->all, lights->count);
    lamps->camera_tile =
        (ScrimVec2){(float)((camera->position.x - lamps->grid->x) / SCRIM_TILE_METRES),
                    (float)((camera->position.z - lamps->grid->z) / SCRIM_TILE_METRES)};
    scrim_lamps_fill_map(lamps, gpu, &lamps->index_map, describe_places, places);
}

void scrim_lamps_prepare(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                         const int *shadows, const ScrimCamera *camera) {
    Light list[SCRIM_RENDER_MAX_LIGHTS] = {0};
    int places[SCRIM_COUNT(lights->all)] = {0};
    lamps->sun_count = lamps->lamp_count = 0;
    for (int index = lights->sun_count; index < lights->count; index++) {
        if (lights->all[index].type == SCRIM_LIGHT_SUN) {
            list[lamps->sun_count++] = describe_light(lights, index, camera);
        }
    }
    for (int index = lights->sun_count; index < lights->count; index++) {
        if (lights->all[index].type != SCRIM_LIGHT_SUN) {
            places[index] = lamps->sun_count + lamps->lamp_count++;
            list[places[index]] = describe_light(lights, index, camera);
            list[places[index]].shadow = shadows[index];
        }
    }
    scrim_uniforms_set(gpu, &lamps->list, SCRIM_BLOCK_LIGHTING + 1, list, sizeof list);
    if (lamps->lamp_count > 0) {
        make_grid(lamps, gpu, lights, camera, places);
    } else {
        lamps->camera_tile = (ScrimVec2){0};
    }
}
