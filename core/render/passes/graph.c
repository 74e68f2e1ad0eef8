#include "passes/passes.h"

static const ScrimPass *const PASSES[] = {
    &SCRIM_PASS_DEFORM,    &SCRIM_PASS_CULL,     &SCRIM_PASS_PREPASS,   &SCRIM_PASS_SHADOW,
    &SCRIM_PASS_OCCLUSION, &SCRIM_PASS_MASK,     &SCRIM_PASS_MIRROR,    &SCRIM_PASS_VOLUMES,
    &SCRIM_PASS_FOLIAGE,   &SCRIM_PASS_OPAQUE,   &SCRIM_PASS_SCATTER,   &SCRIM_PASS_BACKGROUND,
    &SCRIM_PASS_FLOOR,     &SCRIM_PASS_BLENDED,  &SCRIM_PASS_PARTICLES, &SCRIM_PASS_SIFT,
    &SCRIM_PASS_GATHER,    &SCRIM_PASS_DEFOCUS,  &SCRIM_PASS_EDGES,     &SCRIM_PASS_SMEAR,
    &SCRIM_PASS_SHUTTER,   &SCRIM_PASS_TEMPORAL, &SCRIM_PASS_BLOOM};

enum { PASS_COUNT = SCRIM_COUNT(PASSES) };

/// Live pictures go round this many places within a pixel.
enum { LIVE_PLACES = 8 };

/// The making of one picture.
typedef struct Run {
    ScrimGraph *graph;
    const ScrimPass *view; ///< Or NULL, for a picture of light.
    bool runs[PASS_COUNT];
    bool is_given_up;
} Run;

static const ScrimPass *const VIEWS[] = {
    [SCRIM_VIEW_SHADOW_MASK] = &SCRIM_SHOW_SHADOW_MASK,
    [SCRIM_VIEW_NORMAL] = &SCRIM_SHOW_NORMAL,
    [SCRIM_VIEW_DEPTH] = &SCRIM_SHOW_DEPTH,
    [SCRIM_VIEW_MOTION] = &SCRIM_SHOW_MOTION,
    [SCRIM_VIEW_LIGHTS] = &SCRIM_SHOW_LIGHTS,
    [SCRIM_VIEW_SUMMED_LIGHT] = &SCRIM_SHOW_SUMMED_LIGHT,
    [SCRIM_VIEW_SHADOW_MAPS] = &SCRIM_SHOW_SHADOW_MAPS,
    [SCRIM_VIEW_SHADOW_CHOICE] = &SCRIM_SHOW_SHADOW_CHOICE,
    [SCRIM_VIEW_PENUMBRA] = &SCRIM_SHOW_PENUMBRA,
    [SCRIM_VIEW_OCCLUSION] = &SCRIM_SHOW_OCCLUSION,
    [SCRIM_VIEW_ALBEDO] = &SCRIM_SHOW_ALBEDO,
    [SCRIM_VIEW_SCATTER] = &SCRIM_SHOW_SCATTER,
    [SCRIM_VIEW_SKIN_MASKS] = &SCRIM_SHOW_SKIN_MASKS,
    [SCRIM_VIEW_PARTICLES] = &SCRIM_SHOW_PARTICLES,
    [SCRIM_VIEW_DEFOCUS] = &SCRIM_SHOW_DEFOCUS,
    [SCRIM_VIEW_BLOOM] = &SCRIM_SHOW_BLOOM,
    [SCRIM_VIEW_LEVELS] = &SCRIM_SHOW_LEVELS,
    [SCRIM_VIEW_LIGHTMAPS] = &SCRIM_SHOW_LIGHTMAPS,
    [SCRIM_VIEW_PROBES] = &SCRIM_SHOW_PROBES,
};

static const ScrimRecipe SHOW = {.vertex = "screen.vert.glsl", .fragment = "show.frag.glsl"};

static void show(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = scrim_graph_target(
                                                graph, SCRIM_RESOURCE_PICTURE, SCRIM_GPU_RGBA32F)});
    scrim_graph_draw_screen(graph, &SHOW, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

static const ScrimPass PASS_SHOW = {
    .name = "show", .reads = SCRIM_USE(SHOWN), .writes = SCRIM_USE(PICTURE), .run = show};

const ScrimGpuTexture *scrim_graph_target(ScrimGraph *graph, ScrimResource resource,
                                          ScrimGpuFormat format) {
    const ScrimRenderOptions *options = &graph->scene.options;
    ScrimGpuShape shape = {.format = format, .width = options->width, .height = options->height};
    scrim_gpu_texture_shape(graph->gpu, &graph->textures[resource], shape);
    return &graph->textures[resource];
}

static bool is_target(const ScrimGpuPass *targets, const ScrimGpuTexture *texture) {
    bool is_one = texture == targets->color || texture == targets->depth;
    for (int index = 0; index < SCRIM_GPU_MORE_COLORS; index++) {
        is_one |= texture == targets->more_colors[index];
    }
    return is_one;
}

void scrim_graph_begin(ScrimGraph *graph, ScrimGpuPass targets) {
    scrim_gpu_pass(graph->gpu, &targets);
    for (int resource = 0; resource <= SCRIM_RESOURCE_SHOWN; resource++) {
        const ScrimGpuTexture *texture = &graph->textures[resource];
        if (graph->pass->reads & graph->written & 1u << resource && !is_target(&targets, texture)) {
            scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_RESOURCES + resource, texture,
                                   (ScrimGpuSampler){0});
        }
    }
}

void scrim_graph_begin_view(ScrimGraph *graph, ScrimVec4 clear, bool draws_items) {
    scrim_graph_begin(
        graph,
        (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_SHOWN, SCRIM_GPU_RGBA16F),
                       .depth = draws_items ? &graph->textures[SCRIM_RESOURCE_DEPTH] : NULL,
                       .clears_color = true,
                       .clear = clear});
}

static bool is_wanted(const ScrimGraph *graph, const ScrimPass *pass) {
    return pass->writes & graph->needed && (!pass->is_wanted || pass->is_wanted(graph));
}

// A pass runs only if one after it reads what it writes.
static void choose_passes(Run *run) {
    ScrimGraph *graph = run->graph;
    graph->needed = (run->view ? run->view : &SCRIM_PASS_DEVELOP)->reads;
    for (int index = PASS_COUNT - 1; index >= 0; index--) {
        run->runs[index] = is_wanted(graph, PASSES[index]);
        graph->needed |= run->runs[index] ? PASSES[index]->reads : 0;
    }
}

static void run_pass(Run *run, const ScrimPass *pass) {
    ScrimGraph *graph = run->graph;
    const ScrimRenderOptions *options = &graph->scene.options;
    const ScrimRenderPatience *patience = &options->patience;
    if (!pass->run || run->is_given_up || scrim_gpu_failed(graph->gpu)) {
        return;
    }
    graph->pass = pass;
    pass->run(graph);
    graph->written |= pass->writes;
    if (options->after_pass || patience->goes_on) {
        scrim_gpu_finish(graph->gpu);
    }
    if (options->after_pass) {
        options->after_pass(options->context, pass->name);
    }
    run->is_given_up = patience->goes_on && !patience->goes_on(patience->context);
}

/// From the first of these in the list, up to but without the second, which may be NULL.
static void run_passes(Run *run, const ScrimPass *first, const ScrimPass *after) {
    bool has_begun = false;
    for (int index = 0; index < PASS_COUNT && PASSES[index] != after; index++) {
        has_begun |= PASSES[index] == first;
        if (has_begun && run->runs[index]) {
            run_pass(run, PASSES[index]);
        }
    }
}

static void prepare(ScrimGraph *graph) {
    graph->written = 0;
    graph->stats = (ScrimRenderStats){0};
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        graph->stats.instances += item->is_seen && !item->batch;
    }
    scrim_graph_place_items(graph);
    scrim_materials_prepare(graph);
    scrim_mirrors_prepare(graph);
    scrim_probes_relight(graph);
    scrim_skin_prepare(graph);
    scrim_lighting_arrange(graph);
    scrim_shadows_prepare(graph);
    scrim_volumes_prepare(graph);
    scrim_lighting_prepare(graph);
    scrim_lightmaps_prepare(graph);
    scrim_probes_prepare(graph);
    scrim_reflections_prepare(graph);
    scrim_effects_prepare(graph);
}

static ScrimViewBlock shifted_view(const ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    int age = graph->history.age;
    return age > 0
               ? scrim_frustum_view(&scene->frustum, age % LIVE_PLACES, LIVE_PLACES)
               : scrim_frustum_view(&scene->frustum, graph->sub_sample, scene->options.sub_samples);
}

/// Poses the scene once, and draws the slice's share of the sub-samples.
static void draw_slice(Run *run) {
    ScrimGraph *graph = run->graph;
    prepare(graph);
    choose_passes(run);
    run_passes(run, PASSES[0], &SCRIM_PASS_CULL);
    ScrimRenderStats shared = graph->stats;
    int count = scrim_graph_slice_samples(graph);
    for (int index = 0; index < count; index++) {
        graph->sub_sample = graph->history.slice * count + index;
        graph->stats = shared;
        graph->sub_sample_view = shifted_view(graph);
        scrim_graph_set_view(graph, graph->sub_sample_view);
        run_passes(run, &SCRIM_PASS_CULL, &SCRIM_PASS_DEFOCUS);
    }
    run_passes(run, &SCRIM_PASS_DEFOCUS, &SCRIM_PASS_SHUTTER);
}

static void finish_picture(Run *run) {
    run_passes(run, &SCRIM_PASS_SHUTTER, NULL);
    if (run->view) {
        run_pass(run, run->view);
    }
    run_pass(run, run->view ? &PASS_SHOW : &SCRIM_PASS_DEVELOP);
}

static bool make_scene(ScrimGraph *graph, const ScrimFrame *frame,
                       const ScrimRenderOptions *options, ScrimError *error) {
    return scrim_scene_make(&graph->scene, frame, options, &graph->assets, graph->gpu, error);
}

bool scrim_graph_run(ScrimGraph *graph, const ScrimFrame *frame, const ScrimRenderOptions *options,
                     ScrimError *error) {
    ScrimHistory *history = &graph->history;
    Run run = {.graph = graph, .view = VIEWS[options->view]};
    if (!make_scene(graph, frame, options, error) ||
        !(scrim_history_plan(history, &graph->scene) || SCRIM_FAIL_MEMORY(error))) {
        return false;
    }
    for (int slice = 0; slice < history->shutter.slices && !run.is_given_up; slice++) {
        history->slice = slice;
        if (history->shutter.ticks > 0 &&
            !((scrim_history_enter_slice(history, frame, &options->past) ||
               SCRIM_FAIL_MEMORY(error)) &&
              make_scene(graph, &history->moment, options, error))) {
            return false;
        }
        draw_slice(&run);
    }
    finish_picture(&run);
    if (run.is_given_up) {
        return SCRIM_FAIL(error, SCRIM_ERROR_GIVEN_UP, "the picture is no longer wanted");
    }
    return scrim_history_keep(history, frame, options) || SCRIM_FAIL_MEMORY(error);
}
