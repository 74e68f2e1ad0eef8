// The lights and the maps, as shadows.glsl declares them.
#include "passes/passes.h"

// Texels of a map that fills its tile. It hides their corners.
static const float LEAST_BLUR = 2.2f;
// A tapered filter must be this much wider than an even disc, to blur as much.
static const float TAPERING = 1.2f;
// Radians by which the taps turn in each sub-sample, to fall between those of the others.
static const float TURN = 1.7f;
// A live picture is blended with those before it, which stand in for sub-samples.
static const int LIVE_TURNS = 8;

// For each quality. A draft has no other sub-samples to fill the gaps between a wide blur's taps.
static const struct {
    float search, filter, wide;
} TAPS[] = {{24, 16, 64}, {24, 32, 32}, {40, 64, 64}};

typedef struct Map {
    ScrimVec4 to_map[3];
    ScrimVec2 middle;
    float layer, scale;
    float depth_scale, depth_offset, nearest, growth;
    float least_blur, widest_blur, bias, bias_limit;
    float reach_scale, roundness, far, strength;
    ScrimVec3 centre;
    float half_side;
    float fade_start, padding[3];
} Map;

typedef struct Light {
    ScrimVec4 place;
    int32_t first_map, last_map;
    float distance_scale;
    int32_t is_cube;
} Light;

typedef struct ShadowBlock {
    ScrimVec3 floor_corner;
    float floor_shadow;
    ScrimVec3 floor_size;
    float mask_distance;
    ScrimVec2 turn;
    float texel, search_taps, filter_taps, wide_taps;
    int32_t masked, padding;
    Light lights[SCRIM_MOST_SHADOWED_LIGHTS];
} ShadowBlock;

static ScrimVec4 row_along(ScrimVec3 axis, ScrimVec3 origin) {
    return scrim_matrix_row(axis, 1, -scrim_vec3_dot(axis, origin));
}

static float nearest_depth(const ScrimShadowMap *map, ScrimVec2 mapping) {
    if (map->nearest > map->farthest) {
        return 1;
    }
    return mapping.y + mapping.x * (map->is_lamp ? -1 / map->nearest : map->nearest);
}

// Blurs follow the reach and not the tile, so they do not jump when a sun's map takes a step.
static Map describe_map(const ScrimShadowMap *map, ScrimDouble3 camera) {
    ScrimVec3 origin = scrim_double3_relative(map->origin, camera);
    ScrimVec3 shift = scrim_double3_relative(map->origin, map->middle);
    ScrimVec2 depth = scrim_map_depth_mapping(map);
    float half = map->tile.side / 2.0f, scale = half / map->half_side;
    float region = map->radius > 0 ? map->used_radius : map->is_lamp ? INFINITY : map->reach;
    return (Map){.to_map = {row_along(map->axes.x, origin), row_along(map->axes.y, origin),
                            row_along(map->axes.z, origin)},
                 .middle = {(float)map->tile.x + half + scale * scrim_vec3_dot(shift, map->axes.x),
                            (float)map->tile.y + half + scale * scrim_vec3_dot(shift, map->axes.y)},
                 .layer = (float)map->tile.layer,
                 .scale = scale,
                 .depth_scale = depth.x,
                 .depth_offset = depth.y,
                 .nearest = nearest_depth(map, depth),
                 .growth = TAPERING * map->spread * scale / depth.x,
                 .least_blur = LEAST_BLUR * map->reach / map->half_side,
                 .widest_blur = scrim_map_widest_blur(map) * scale,
                 .bias = map->bias,
                 .bias_limit = map->bias_limit,
                 .reach_scale = 1 / region,
                 .roundness = map->radius > 0,
                 .centre = map->used_centre,
                 .far = map->far,
                 .strength = map->strength,
                 .half_side = half,
                 .fade_start = map->fade_start};
}

void scrim_shadows_upload_maps(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    Map maps[SCRIM_MOST_SHADOW_MAPS] = {0};
    for (int index = 0; index < shadows->map_count; index++) {
        maps[index] = describe_map(&shadows->maps[index], graph->scene.frame->camera.position);
    }
    scrim_uniforms_set(graph->gpu, &shadows->map_block, SCRIM_BLOCK_SHADOWS + 1, maps, sizeof maps);
}

static Light describe_light(const ScrimShadowedLight *shadowed, ScrimDouble3 camera) {
    const ScrimLight *light = shadowed->light;
    if (!light) {
        return (Light){.last_map = -1};
    }
    return (Light){
        .place = light->type == SCRIM_LIGHT_SUN
                     ? scrim_matrix_row(light->direction, -1, 0)
                     : scrim_matrix_row(scrim_double3_relative(light->position, camera), 1, 1),
        .first_map = shadowed->first_map,
        .last_map =
            shadowed->first_map + shadowed->map_count - (shadowed->is_cube ? SCRIM_CUBE_FACES : 1),
        .distance_scale = 1 / shadowed->distance,
        .is_cube = shadowed->is_cube};
}

void scrim_shadows_upload_lights(ScrimGraph *graph) {
    ScrimShadows *shadows = &graph->shadows;
    const ScrimScene *scene = &graph->scene;
    float turn = TURN * (float)(graph->sub_sample + graph->history.age % LIVE_TURNS);
    ShadowBlock block = {.turn = {cosf(turn), sinf(turn)},
                         .texel = 1.0f / (float)shadows->side,
                         .search_taps = TAPS[scene->options.quality].search,
                         .filter_taps = TAPS[scene->options.quality].filter,
                         .wide_taps = TAPS[scene->options.quality].wide,
                         .masked = scrim_shadows_masked(shadows)};
    if (!scrim_bounds_is_empty(shadows->shadowed_floor)) {
        block.floor_corner = shadows->shadowed_floor.low;
        block.floor_shadow = scene->frame->floor_shadow;
        block.floor_size = scrim_vec3_subtract(shadows->shadowed_floor.high, block.floor_corner);
    }
    for (int number = 0; number < SCRIM_MOST_SHADOWED_LIGHTS; number++) {
        block.lights[number] =
            describe_light(&shadows->lights[number], scene->frame->camera.position);
        if (number < SCRIM_SHADOW_SECOND_SUN) {
            block.mask_distance = scrim_max(block.mask_distance, shadows->lights[number].distance);
        }
    }
    scrim_uniforms_set(graph->gpu, &shadows->block, SCRIM_BLOCK_SHADOWS, &block, sizeof block);
}
