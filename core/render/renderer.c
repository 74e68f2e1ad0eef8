#include "groups/groups.h"
#include "passes/passes.h"

struct ScrimRenderer {
    ScrimGraph graph;
    SCRIM_ARRAY(uint8_t) bytes; ///< The final view, as the device holds it.
};

const char *const SCRIM_VIEW_NAMES[] = {
    "final",         "linear",    "shadow_mask", "normal",       "cloth",
    "depth",         "motion",    "lights",      "summed_light", "shadow_maps",
    "shadow_choice", "penumbra",  "occlusion",   "albedo",       "scatter",
    "skin_masks",    "particles", "defocus",     "bloom",        "lightmaps",
    "probes",        "levels",    NULL};

const char *const SCRIM_QUALITY_NAMES[] = {"draft", "good", "final", NULL};

static const int SUB_SAMPLES[] = {
    [SCRIM_QUALITY_DRAFT] = 1, [SCRIM_QUALITY_GOOD] = 4, [SCRIM_QUALITY_FINAL] = 16};

ScrimRenderOptions scrim_render_options_default(void) {
    return (ScrimRenderOptions){.width = 1280,
                                .height = 720,
                                .view = SCRIM_VIEW_FINAL,
                                .culling = true,
                                .visible_set = true,
                                .shadow_culling = true,
                                .penumbra = true,
                                .multi_draw = true,
                                .shadow_atlas_cache = true,
                                .quality = SCRIM_QUALITY_GOOD,
                                .subtitles = true};
}

ScrimRenderer *scrim_renderer_create(ScrimError *error) {
    ScrimRenderer *renderer = scrim_allocate(1, sizeof *renderer);
    if (!renderer) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    renderer->graph.gpu = scrim_gpu_create(error);
    if (!renderer->graph.gpu) {
        scrim_free(renderer);
        return NULL;
    }
    return renderer;
}

// With a NULL device, which is about to be destroyed, it frees host memory alone.
static void free_parts(ScrimGraph *graph, const ScrimGpu *gpu) {
    scrim_assets_free(&graph->assets, gpu);
    scrim_groups_free(&graph->scene.groups, gpu);
    scrim_lightmaps_free(&graph->scene.lightmaps, gpu);
    scrim_probes_free(&graph->probes, gpu);
    scrim_lighting_free(&graph->lighting, gpu);
    scrim_volumes_free(&graph->volumes, gpu);
    scrim_reflections_free(&graph->reflections, gpu);
    scrim_shadows_free(&graph->shadows, gpu);
    scrim_materials_free(&graph->materials, gpu);
    scrim_skin_free(&graph->skin, gpu);
    scrim_effects_free(&graph->effects, gpu);
}

void scrim_renderer_destroy(ScrimRenderer *renderer) {
    if (!renderer) {
        return;
    }
    free_parts(&renderer->graph, NULL);
    scrim_gpu_destroy(renderer->graph.gpu);
    scrim_history_free(&renderer->graph.history);
    scrim_free(renderer->graph.scene.items.items);
    scrim_free(renderer->graph.programs.items);
    scrim_free(renderer->bytes.items);
    scrim_free(renderer);
}

void scrim_renderer_forget(ScrimRenderer *renderer) {
    renderer->graph.history.age = 0;
}

const char *scrim_renderer_describe(const ScrimRenderer *renderer) {
    return scrim_gpu_abilities(renderer->graph.gpu)->description;
}

static bool check_request(const ScrimFrame *frame, const ScrimRenderOptions *options,
                          ScrimError *error) {
    int count = options->sub_samples;
    if (count < 0 || count > SCRIM_RENDER_MAX_SUB_SAMPLES || (count & (count - 1)) != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a picture cannot have %d sub-samples: it takes 1, 2, 4, 8 or 16", count);
    }
    if ((unsigned)options->view >= SCRIM_COUNT(SCRIM_VIEW_NAMES) - 1) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "there is no view %d", (int)options->view);
    }
    if ((unsigned)options->quality >= SCRIM_COUNT(SUB_SAMPLES)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "there is no quality %d",
                          (int)options->quality);
    }
    int light_count = scrim_lights_count(
        frame, scrim_frustum_make(&frame->camera, options->width, options->height));
    if (light_count > SCRIM_RENDER_MAX_LIGHTS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "%d lights reach the view, and the limit is %d: give lamps a shorter "
                          "range, or hide those that the shot does not need",
                          light_count, SCRIM_RENDER_MAX_LIGHTS);
    }
    if (!(frame->camera.lens > 0) || !(frame->camera.subject >= 0)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a camera cannot have a lens of %g mm and a subject %g m away",
                          frame->camera.lens, frame->camera.subject);
    }
    if (!(frame->camera.opening >= 0) ||
        (frame->camera.opening > 0 && !(frame->camera.focus > 0))) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a camera cannot be at f/%g and focus %g m away",
                          1 / frame->camera.opening, frame->camera.focus);
    }
    return true;
}

static bool read_picture(ScrimRenderer *renderer, ScrimPicture *picture) {
    ScrimGraph *graph = &renderer->graph;
    const ScrimGpuTexture *texture = &graph->textures[SCRIM_RESOURCE_PICTURE];
    picture->is_linear = graph->scene.options.view == SCRIM_VIEW_LINEAR;
    if (texture->shape.format == SCRIM_GPU_RGBA32F) {
        scrim_gpu_texture_read(graph->gpu, texture, picture->pixels);
        return true;
    }
    int count = picture->width * picture->height;
    if (!SCRIM_RESERVE(renderer->bytes, 4 * count)) {
        return false;
    }
    scrim_gpu_texture_read(graph->gpu, texture, renderer->bytes.items);
    float values[256];
    for (int byte = 0; byte < SCRIM_COUNT(values); byte++) {
        values[byte] = byte / 255.0f;
    }
    const uint8_t *bytes = renderer->bytes.items;
    for (int index = 0; index < count; index++, bytes += 4) {
        picture->pixels[index] =
            (ScrimVec4){values[bytes[0]], values[bytes[1]], values[bytes[2]], 1};
    }
    return true;
}

static int count_sub_samples(const ScrimRenderOptions *options) {
    if (options->is_live || !scrim_view_is_lit(options->view)) {
        return 1;
    }
    return options->sub_samples ? options->sub_samples : SUB_SAMPLES[options->quality];
}

static bool draw(ScrimRenderer *renderer, const ScrimFrame *frame,
                 const ScrimRenderOptions *options, ScrimPicture *picture, ScrimError *error) {
    ScrimGraph *graph = &renderer->graph;
    ScrimRenderOptions settled = *options;
    settled.sub_samples = count_sub_samples(options);
    scrim_gpu_allow_multi_draw(graph->gpu, options->multi_draw);
    return scrim_graph_run(graph, frame, &settled, error) &&
           (scrim_gpu_failed(graph->gpu) || read_picture(renderer, picture) ||
            SCRIM_FAIL_MEMORY(error));
}

// After a failure nobody knows which uploads arrived, so the next picture starts afresh.
static void forget_uploads(ScrimRenderer *renderer) {
    free_parts(&renderer->graph, renderer->graph.gpu);
    scrim_gpu_buffer_free(&renderer->graph.posed);
    scrim_gpu_buffer_free(&renderer->graph.history.posed);
}

bool scrim_renderer_draw(ScrimRenderer *renderer, const ScrimFrame *frame,
                         const ScrimRenderOptions *options, ScrimPicture *picture,
                         ScrimRenderStats *stats, ScrimError *error) {
    ScrimGpu *gpu = renderer->graph.gpu;
    if (!check_request(frame, options, error) ||
        !scrim_picture_resize(picture, options->width, options->height, error) ||
        !scrim_gpu_begin(gpu, error)) {
        return false;
    }
    bool drawn = draw(renderer, frame, options, picture, error);
    if (drawn && options->view == SCRIM_VIEW_CLOTH) {
        scrim_frame_draw_lines(frame, picture);
    }
    if (!drawn || scrim_gpu_failed(gpu)) {
        scrim_renderer_forget(renderer);
    }
    if (scrim_gpu_failed(gpu)) {
        forget_uploads(renderer);
    }
    scrim_assets_age(&renderer->graph.assets, gpu);
    if (stats) {
        scrim_groups_read_stats(&renderer->graph);
        ScrimGpuCounts counts = scrim_gpu_counts(gpu);
        *stats = renderer->graph.stats;
        stats->driver_calls = counts.calls;
        stats->bindings = counts.bindings;
        stats->uploaded_bytes = counts.uploaded_bytes;
    }
    return scrim_gpu_end(gpu, error) && drawn;
}
