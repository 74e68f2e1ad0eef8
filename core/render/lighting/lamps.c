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
    float leak, unbaked, padding;
} Light;

static Light describe_light(const ScrimLights *lights, int index, const ScrimCamera *camera) {
    const ScrimLight *light = &lights->all[index];
    Light packed = {.position = scrim_double3_relative(light->position, camera->position),
                    .range_scale = light->range > 0 ? 1 / (light->range * light->range) : 0,
                    .direction = light->direction,
                    .radiance = index == lights->key ? scrim_vec3(-1, 0, 0) : light->radiance,
                    .cone_offset = 1,
                    .leak = light->leak,
                    .unbaked = scrim_light_is_baked(light) ? 0 : 1};
    if (light->type == SCRIM_LIGHT_SPOT) {
        float outer = cosf(light->outer_angle);
        packed.cone_scale = 1 / scrim_max(cosf(light->inner_angle) - outer, 1e-5f);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

enum { TILES = SCRIM_GRID_SIDE * SCRIM_GRID_SIDE };

static void describe_tiles(const ScrimLamps *lamps, ScrimVec4 *texels,
                           ScrimVec4 (*describe)(const ScrimLightTile *tile, const void *context),
                           const void *context) {
    static const ScrimLightTile EMPTY = {0};
    bool has_grid = lamps->lamp_count > 0 && lamps->grid;
    for (int row = 0; row < SCRIM_GRID_SIDE; row++) {
        for (int column = 0; column < SCRIM_GRID_SIDE; column++) {
            texels[row * SCRIM_GRID_SIDE + column] =
                describe(has_grid ? &lamps->grid->tiles[row][column] : &EMPTY, context);
        }
    }
}

static ScrimGpuShape shape_for(int grids) {
    return (ScrimGpuShape){
        .format = SCRIM_GPU_RGBA32F, .width = SCRIM_GRID_SIDE, .height = grids * SCRIM_GRID_SIDE};
}

void scrim_lamps_fill_map(const ScrimLamps *lamps, ScrimGpu *gpu, ScrimGpuTexture *map,
                          ScrimVec4 (*describe)(const ScrimLightTile *tile, const void *context),
                          const void *context) {
    ScrimVec4 *texels = scrim_allocate(TILES, sizeof *texels);
    if (!texels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    describe_tiles(lamps, texels, describe, context);
    scrim_gpu_texture_fill(gpu, map, shape_for(1), texels);
    scrim_free(texels);
}

// Presets' lamps go last, where an actor's shader cuts them off.
static ScrimVec4 describe_places(const ScrimLightTile *tile, const void *context) {
    const ScrimLamps *lamps = context;
    float found[SCRIM_TILE_LIGHTS] = {-1, -1, -1, -1};
    int front = 0, back = tile->count;
    for (int index = 0; index < tile->count; index++) {
        int place = lamps->places[tile->lights[index]];
        found[place < lamps->first_extra ? front++ : --back] = (float)place;
    }
    return (ScrimVec4){found[0], found[1], found[2], found[3]};
}

// A grid passes over a dark lamp.
static void build_solids_grid(ScrimLamps *lamps, ScrimLights lights, const ScrimCamera *camera) {
    for (int index = 0; index < lights.count; index++) {
        if (lamps->is_off_solids[index]) {
            lights.all[index].radiance = (ScrimVec3){0};
        }
    }
    scrim_light_grid_build(lamps->grid, camera, lights.all, lights.count);
}

static void make_grid(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                      const ScrimCamera *camera) {
    int grids = lamps->has_solids_grid ? 2 : 1;
    lamps->grid = lamps->grid ? lamps->grid : scrim_allocate(1, sizeof *lamps->grid);
    ScrimVec4 *texels = lamps->grid ? scrim_allocate((size_t)grids * TILES, sizeof *texels) : NULL;
    if (!texels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    scrim_light_grid_build(lamps->grid, camera, lights->all, lights->count);
    describe_tiles(lamps, texels, describe_places, lamps);
    if (lamps->has_solids_grid) {
        build_solids_grid(lamps, *lights, camera);
        describe_tiles(lamps, texels + TILES, describe_places, lamps);
    }
    lamps->camera_tile =
        (ScrimVec2){(float)((camera->position.x - lamps->grid->x) / SCRIM_TILE_METRES),
                    (float)((camera->position.z - lamps->grid->z) / SCRIM_TILE_METRES)};
    scrim_gpu_texture_fill(gpu, &lamps->index_map, shape_for(grids), texels);
    scrim_free(texels);
}

void scrim_lamps_prepare(ScrimLamps *lamps, ScrimGpu *gpu, const ScrimLights *lights,
                         const int *shadows, const ScrimCamera *camera) {
    Light list[SCRIM_RENDER_MAX_LIGHTS] = {0};
    lamps->sun_count = lamps->lamp_count = 0;
    for (int index = lights->sun_count; index < lights->count; index++) {
        if (lights->all[index].type == SCRIM_LIGHT_SUN) {
            list[lamps->sun_count++] = describe_light(lights, index, camera);
        }
    }
    for (int are_extra = 0; are_extra < 2; are_extra++) {
        lamps->first_extra = lamps->sun_count + lamps->lamp_count;
        for (int index = lights->sun_count; index < lights->count; index++) {
            const ScrimLight *light = &lights->all[index];
            if (light->type != SCRIM_LIGHT_SUN && light->is_extra == are_extra) {
                int place = lamps->places[index] = lamps->sun_count + lamps->lamp_count++;
                list[place] = describe_light(lights, index, camera);
                list[place].shadow = shadows[index];
            }
        }
    }
    scrim_uniforms_set(gpu, &lamps->list, SCRIM_BLOCK_LIGHTING + 1, list, sizeof list);
    if (lamps->lamp_count > 0) {
        make_grid(lamps, gpu, lights, camera);
    } else {
        lamps->camera_tile = (ScrimVec2){0};
    }
}

ScrimOwnLamps scrim_lamps_of(const ScrimLamps *lamps, const ScrimLights *lights,
                             const ScrimActorLighting *actor) {
    ScrimOwnLamps own = {.places = {-1, -1, -1, -1}};
    int count = 0;
    for (int index = 0; actor && index < lights->count && count < SCRIM_TILE_LIGHTS; index++) {
        const ScrimLight *light = &lights->all[index];
        float share = light->owner == 0 ? 1 - actor->screened : light->owner == actor->id;
        if (light->is_extra && light->type != SCRIM_LIGHT_SUN && share > 0) {
            own.places[count] = (float)lamps->places[index];
            own.shares[count++] = share;
        }
    }
    return own;
}
