#include "passes/passes.h"

// As in volumes/summed.glsl.
enum { SLOT_DIFFUSE = SCRIM_SLOT_LIGHTING + 3, SLOT_SPECULAR };

/// With any of these, a lamp's light is more than one diffuse and one specular colour can tell.
static const uint64_t OTHER_MODELS = SCRIM_WITH(ALPHA_BLEND) | SCRIM_WITH(SHEEN) |
                                     SCRIM_WITH(UNLIT) | SCRIM_WITH(TOON) | SCRIM_WITH(CLEARCOAT) |
                                     SCRIM_WITH(SKIN) | SCRIM_WITH(HAIR) | SCRIM_WITH(EYE) |
                                     SCRIM_WITH(PORES) | SCRIM_WITH(GRAINED) | SCRIM_WITH(CONFINED);

static bool is_plain(const ScrimItem *item) {
    return !(item->switches.material & OTHER_MODELS) && !item->switches.skin;
}

ScrimSurfaceKind scrim_volumes_kind(const ScrimGraph *graph, int index) {
    const ScrimItem *item = &graph->scene.items.items[index];
    if (scrim_foliage_number(&graph->volumes.foliage, index) >= 0) {
        return SCRIM_SURFACE_FOLIAGE;
    }
    if (!is_plain(item) || item->switches.material & SCRIM_WITH(TRANSLUCENT)) {
        return SCRIM_SURFACE_ON_GRID;
    }
    return item->draw->lighting < 0 ? SCRIM_SURFACE_OF_SET : SCRIM_SURFACE_OF_ACTOR;
}

static bool is_lit_solid(const ScrimItem *item) {
    return !(item->switches.material & (SCRIM_WITH(ALPHA_BLEND) | SCRIM_WITH(UNLIT)));
}

uint64_t scrim_volumes_switches(const ScrimGraph *graph, int index) {
    if (!graph->volumes.has_lamps || !is_lit_solid(&graph->scene.items.items[index])) {
        return 0;
    }
    switch (scrim_volumes_kind(graph, index)) {
    case SCRIM_SURFACE_ON_GRID:
        return graph->volumes.has_forced_lamps ? SCRIM_ON(SCRIM_LIGHTING_FORCED_SUMMED) : 0;
    case SCRIM_SURFACE_OF_ACTOR:
        return SCRIM_ON(SCRIM_LIGHTING_STAGE_SUMMED);
    default:
        return SCRIM_ON(SCRIM_LIGHTING_ALL_SUMMED);
    }
}

static bool reaches(const ScrimLight *lamp, const ScrimCamera *camera, ScrimBounds bounds) {
    ScrimVec3 place = scrim_double3_relative(lamp->position, camera->position);
    ScrimVec3 nearest = scrim_vec3_max(bounds.low, scrim_vec3_min(bounds.high, place));
    return lamp->range <= 0 || scrim_vec3_distance(place, nearest) < lamp->range;
}

// A lamp that reaches none of the solids that are left on the grid, as one on another storey, must
// not take a place on their tiles. Those out of view count too, so that the camera has no say.
static void choose_lamps_of_solids(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    const ScrimLights *lights = &graph->lighting.lights;
    ScrimLamps *lamps = &graph->lighting.lamps;
    for (int light = 0; light < lights->count; light++) {
        lamps->is_off_solids[light] = lights->all[light].type != SCRIM_LIGHT_SUN;
    }
    bool has_solids = false;
    for (int index = 0; index < scene->items.count; index++) {
        const ScrimItem *item = &scene->items.items[index];
        if (!is_lit_solid(item) || scrim_volumes_kind(graph, index) != SCRIM_SURFACE_ON_GRID) {
            continue;
        }
        has_solids = true;
        for (int light = 0; light < lights->count; light++) {
            const ScrimLight *lamp = &lights->all[light];
            lamps->is_off_solids[light] &= scrim_light_forces_standard(lamp) ||
                                           !reaches(lamp, &scene->frame->camera, item->bounds);
        }
    }
    for (int light = 0; light < lights->count; light++) {
        lamps->has_solids_grid |= has_solids && lamps->is_off_solids[light];
    }
}

static void number_foliage(ScrimGraph *graph) {
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->draw->material.shading == SCRIM_SHADING_FOLIAGE && item->draw->lighting < 0 &&
            is_plain(item)) {
            scrim_foliage_add(graph, index);
        }
    }
    scrim_foliage_upload(graph);
}

void scrim_volumes_prepare(ScrimGraph *graph) {
    ScrimVolumes *volumes = &graph->volumes;
    const ScrimLights *lights = &graph->lighting.lights;
    volumes->has_lamps = volumes->has_forced_lamps = graph->lighting.lamps.has_solids_grid = false;
    scrim_foliage_clear(&volumes->foliage);
    if (!graph->scene.options.light_prepass) {
        return;
    }
    for (int index = 0; index < lights->count; index++) {
        bool is_lamp = lights->all[index].type != SCRIM_LIGHT_SUN;
        volumes->has_lamps |= is_lamp;
        volumes->has_forced_lamps |= is_lamp && scrim_light_forces_standard(&lights->all[index]);
    }
    number_foliage(graph);
    choose_lamps_of_solids(graph);
}

void scrim_volumes_bind(ScrimGraph *graph) {
    const ScrimVolumes *volumes = &graph->volumes;
    if (graph->pass->reads & graph->written & SCRIM_USE(LAMP_LIGHT)) {
        scrim_gpu_bind_texture(graph->gpu, SLOT_DIFFUSE, &volumes->diffuse, (ScrimGpuSampler){0});
        scrim_gpu_bind_texture(graph->gpu, SLOT_SPECULAR, &volumes->specular, (ScrimGpuSampler){0});
    }
}

const ScrimGpuTexture *scrim_volumes_target(ScrimGraph *graph, ScrimGpuTexture *texture,
                                            ScrimGpuFormat format) {
    const ScrimRenderOptions *options = &graph->scene.options;
    ScrimGpuShape shape = {.format = format, .width = options->width, .height = options->height};
    scrim_gpu_texture_shape(graph->gpu, texture, shape);
    return texture;
}

void scrim_volumes_free(ScrimVolumes *volumes, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&volumes->surfaces);
        scrim_gpu_texture_free(&volumes->motion);
        scrim_gpu_texture_free(&volumes->diffuse);
        scrim_gpu_texture_free(&volumes->specular);
    }
    scrim_foliage_free(&volumes->foliage);
}
