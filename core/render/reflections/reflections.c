#include "lighting/prefilter.h"
#include "passes/passes.h"

#include <scrim/frame/lightmaps.h>
#include <scrim/frame/reflections.h>

/// As in reflections/probes.glsl.
enum { SLOT = 29, BLOCK_SLOT = 32 };

typedef struct ReflectionBlock {
    int32_t count;
    float most_gain, padding[2];
    struct {
        ScrimVec4 position, low, high;
    } probes[SCRIM_MAX_REFLECTION_PROBES];
} ReflectionBlock;

enum { ATLAS_PIXELS = SCRIM_ATLAS_WIDTH * SCRIM_ATLAS_HEIGHT };

static const uint64_t SWITCH = SCRIM_ON(SCRIM_LIGHTING_REFLECTION_PROBES);

/// A pixel beside a lamp's glow has far more ambient light than the probe, but no brighter a view.
static const float MOST_GAIN = 3;

static bool filter_probe(const ScrimReflections *reflections, int probe, ScrimSkyImage image,
                         ScrimVec4 *atlas) {
    size_t count = (size_t)image.width * image.height;
    for (size_t index = 0; index < count; index++) {
        ScrimVec3 light = scrim_light_unpack(reflections->pixels[probe * count + index]);
        image.pixels[index] = scrim_matrix_row(light, 1, 1);
    }
    return scrim_prefilter(image, image.width < SCRIM_PREFILTER_WIDTH / 2, atlas);
}

static void upload(ScrimReflectionState *state, ScrimGpu *gpu,
                   const ScrimReflections *reflections) {
    int width = reflections->width;
    ScrimSkyImage image = {width, width / 2,
                           scrim_allocate((size_t)width * width / 2, sizeof(ScrimVec4))};
    ScrimVec4 *atlases = scrim_allocate((size_t)reflections->count * ATLAS_PIXELS, sizeof *atlases);
    bool has_memory = image.pixels && atlases;
    for (int probe = 0; has_memory && probe < reflections->count; probe++) {
        has_memory =
            filter_probe(reflections, probe, image, atlases + (size_t)probe * ATLAS_PIXELS);
    }
    if (has_memory) {
        ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                               .width = SCRIM_ATLAS_WIDTH,
                               .height = SCRIM_ATLAS_HEIGHT,
                               .layers = reflections->count};
        scrim_gpu_texture_fill(gpu, &state->atlases, shape, atlases);
    } else {
        scrim_gpu_fail_memory(gpu);
    }
    state->digest = scrim_gpu_failed(gpu) ? 0 : reflections->digest;
    scrim_free(image.pixels);
    scrim_free(atlases);
}

static ReflectionBlock describe_probes(const ScrimFrame *frame) {
    const ScrimReflections *reflections = frame->bake->reflections;
    // Such a lightmap cannot tell ambient light from a sun's, which would brighten nothing.
    bool is_full = frame->bake->lightmaps && frame->bake->lightmaps->holds_direct;
    ReflectionBlock block = {.count = reflections->count, .most_gain = is_full ? 1 : MOST_GAIN};
    for (int index = 0; index < reflections->count; index++) {
        const ScrimReflectionSite *site = &reflections->sites[index];
        ScrimVec3 position = scrim_double3_relative(site->position, frame->camera.position);
        block.probes[index].position = scrim_matrix_row(position, 1, site->blend);
        block.probes[index].low = scrim_matrix_row(scrim_vec3_add(position, site->box.low), 1, 0);
        block.probes[index].high = scrim_matrix_row(scrim_vec3_add(position, site->box.high), 1, 0);
    }
    return block;
}

static bool mirrors_its_surroundings(const ScrimMaterial *material) {
    return !material->is_toon && !material->unlit && !material->reflection &&
           (material->specular > 0 || material->metallic > 0 || material->clearcoat > 0);
}

void scrim_reflections_prepare(ScrimGraph *graph) {
    ScrimReflectionState *state = &graph->reflections;
    const ScrimFrame *frame = graph->scene.frame;
    if (!frame->bake || !frame->bake->reflections) {
        return;
    }
    if (state->digest != frame->bake->reflections->digest) {
        upload(state, graph->gpu, frame->bake->reflections);
    }
    ReflectionBlock block = describe_probes(frame);
    scrim_uniforms_set(graph->gpu, &state->block, BLOCK_SLOT, &block, sizeof block);
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        item->switches.lighting |= mirrors_its_surroundings(&item->draw->material) ? SWITCH : 0;
    }
}

void scrim_reflections_bind_item(ScrimGraph *graph, int item) {
    if (graph->scene.items.items[item].switches.lighting & SWITCH) {
        scrim_gpu_bind_texture(graph->gpu, SLOT, &graph->reflections.atlases,
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
}

void scrim_reflections_free(ScrimReflectionState *state, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&state->atlases);
        scrim_gpu_buffer_free(&state->block);
    }
    *state = (ScrimReflectionState){0};
}
