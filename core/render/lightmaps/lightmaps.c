#include "groups/groups.h"
#include "passes/passes.h"

#include <scrim/frame/bake.h>
#include <scrim/frame/lightmaps.h>

/// As in lightmaps/atlas.glsl.
enum { SLOT = 25, LAYERS = 4 };

static const uint64_t LIGHTMAP = SCRIM_ON(SCRIM_LIGHTING_LIGHTMAP);

ScrimVec4 scrim_lightmaps_pixel(const ScrimLightmapTexel *texel, ScrimVec3 light) {
    return scrim_matrix_row(light, 1, texel->is_inland ? 1 : 0);
}

static void describe_atlas(const ScrimLightmaps *maps, int height, ScrimVec4 *lights) {
    ScrimVec4 *slopes = lights + (size_t)maps->width * height;
    ScrimVec4 *reaches = slopes + (size_t)maps->width * height;
    ScrimVec4 *pockets = reaches + (size_t)maps->width * height;
    for (int index = 0; index < maps->width * maps->height; index++) {
        const ScrimLightmapTexel *texel = &maps->texels[index];
        ScrimVec3 slope = scrim_vec3(texel->slope[0], texel->slope[1], texel->slope[2]);
        lights[index] = scrim_lightmaps_pixel(texel, texel->light);
        slopes[index] = scrim_matrix_row(slope, SCRIM_LIGHTMAP_SLOPE_STEP, 0);
        ScrimLightmapPocket pocket = texel->pocket;
        pockets[index] = scrim_matrix_row(scrim_vec3(pocket.x, pocket.y, pocket.radius), 1.0f / 255,
                                          pocket.source);
        const float step = SCRIM_LIGHTMAP_REACH_STEP;
        reaches[index] =
            (ScrimVec4){step * (float)texel->reaches[0], step * (float)texel->reaches[1],
                        step * (float)texel->reaches[2], step * (float)texel->reaches[3]};
    }
    for (int index = 0; index < maps->area_count; index++) {
        ScrimChartArea area = maps->areas[index];
        lights[(height - 1 - index / maps->width) * maps->width + index % maps->width] =
            (ScrimVec4){area.x, area.y, area.width, area.height};
    }
}

static void upload(ScrimLightmapState *state, ScrimGpu *gpu, const ScrimBake *bake) {
    const ScrimLightmaps *maps = bake->lightmaps;
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = maps->width,
                           .height = maps->height +
                                     scrim_lightmap_table_rows(maps->area_count, maps->width),
                           .layers = LAYERS};
    ScrimVec4 *pixels = scrim_allocate((size_t)shape.width * shape.height * LAYERS, sizeof *pixels);
    if (!pixels) {
        scrim_gpu_fail_memory(gpu);
        return;
    }
    describe_atlas(maps, shape.height, pixels);
    scrim_gpu_texture_fill(gpu, &state->texture, shape, pixels);
    scrim_free(pixels);
    state->light = 0;
    state->uploaded = scrim_gpu_failed(gpu) ? 0 : bake->id;
}

static bool has_unbaked_lamp(const ScrimFrame *frame) {
    for (int index = 0; index < frame->lights.count; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (light->type != SCRIM_LIGHT_SUN && light->owner == 0 && !scrim_light_is_baked(light)) {
            return true;
        }
    }
    return false;
}

/// A full lightmap leaves only the lamps that no bake holds, which come from the light grid.
static void drop_baked_lights(ScrimSwitches *switches, bool keeps_lamps) {
    switches->lighting &=
        ~(SCRIM_ON(SCRIM_LIGHTING_SUN) | SCRIM_ON(SCRIM_LIGHTING_SECOND_SUN) |
          SCRIM_ON(SCRIM_LIGHTING_MORE_SUNS) | SCRIM_ON(SCRIM_LIGHTING_ALL_SUMMED) |
          SCRIM_ON(SCRIM_LIGHTING_STAGE_SUMMED) | SCRIM_ON(SCRIM_LIGHTING_FORCED_SUMMED));
    if (keeps_lamps) {
        switches->lighting |= SCRIM_ON(SCRIM_LIGHTING_LAMPS_BAKED);
    } else {
        switches->lighting &= ~SCRIM_ON(SCRIM_LIGHTING_LAMPS);
        switches->shadows = 0;
    }
}

void scrim_lightmaps_prepare(ScrimGraph *graph) {
    ScrimLightmapState *state = &graph->scene.lightmaps;
    const ScrimBake *bake = graph->scene.frame->bake;
    bool is_baked = state->version && bake && bake->lightmaps;
    scrim_groups_set_spares(graph, 0, is_baked ? state->spares : NULL, state->version);
    if (!is_baked) {
        return;
    }
    if (state->uploaded != bake->id) {
        upload(state, graph->gpu, bake);
    }
    bool keeps_lamps = has_unbaked_lamp(graph->scene.frame);
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        if (!item->batch || !item->draw->mesh->lightmap_places) {
            continue;
        }
        item->switches.lighting |= LIGHTMAP;
        if (!item->draw->material.reflection) {
            item->switches.lighting |= SCRIM_ON(SCRIM_LIGHTING_LIGHTMAP_REFLECTION);
        }
        if (bake->lightmaps->holds_direct) {
            drop_baked_lights(&item->switches, keeps_lamps);
        }
    }
}

void scrim_lightmaps_bind_item(ScrimGraph *graph, int item) {
    if (graph->scene.items.items[item].switches.lighting & LIGHTMAP) {
        scrim_gpu_bind_texture(graph->gpu, SLOT, &graph->scene.lightmaps.texture,
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
}

void scrim_lightmaps_free(ScrimLightmapState *state, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&state->texture);
    }
    scrim_arena_free(&state->arena);
    *state = (ScrimLightmapState){0};
}

static void show_lightmaps(ScrimGraph *graph) {
    static const ScrimRecipe SHOW = {.vertex = "lightmaps/show.vert.glsl",
                                     .fragment = "lightmaps/show.frag.glsl"};
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, true);
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (item->is_seen && !scrim_item_is_blended(item)) {
            scrim_lightmaps_bind_item(graph, index);
            scrim_graph_draw_item(graph, index, &SHOW,
                                  (ScrimSwitches){.lighting = item->switches.lighting & LIGHTMAP},
                                  (ScrimGpuPipeline){.faces = scrim_item_faces(item),
                                                     .depth_test = SCRIM_GPU_AS_NEAR});
        }
    }
}

const ScrimPass SCRIM_SHOW_LIGHTMAPS = {.name = "lightmaps",
                                        .reads = SCRIM_USE(POSED) | SCRIM_USE(DEPTH),
                                        .writes = SCRIM_USE(SHOWN),
                                        .run = show_lightmaps};
