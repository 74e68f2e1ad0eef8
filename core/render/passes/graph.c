#include "passes/passes.h"

static const ScrimPass *const PASSES[] = {
    &SCRIM_PASS_DEFORM, &SCRIM_PASS_SHADOW,   &SCRIM_PASS_PREPASS,   &SCRIM_PASS_OCCLUSION,
    &SCRIM_PASS_MASK,   &SCRIM_PASS_OPAQUE,   &SCRIM_PASS_SCATTER,   &SCRIM_PASS_BACKGROUND,
    &SCRIM_PASS_FLOOR,  &SCRIM_PASS_BLENDED,  &SCRIM_PASS_PARTICLES, &SCRIM_PASS_DEFOCUS,
    &SCRIM_PASS_GATHER, &SCRIM_PASS_TEMPORAL, &SCRIM_PASS_BLOOM};

// The passes between these two run once for each sub-sample.
enum { FIRST_REPEATED = 2, AFTER_REPEATED = 13, PASS_COUNT = SCRIM_COUNT(PASSES) };

static const ScrimPass *const VIEWS[] = {
    [SCRIM_VIEW_SHADOW_MASK] = &SCRIM_SHOW_SHADOW_MASK,
    [SCRIM_VIEW_NORMAL] = &SCRIM_SHOW_NORMAL,
    [SCRIM_VIEW_DEPTH] = &SCRIM_SHOW_DEPTH,
    [SCRIM_VIEW_MOTION] = &SCRIM_SHOW_MOTION,
    [SCRIM_VIEW_LIGHTS] = &SCRIM_SHOW_LIGHTS,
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
static void choose_passes(ScrimGraph *graph, const ScrimPass *last, bool *runs) {
    graph->needed = last->reads;
    for (int index = PASS_COUNT - 1; index >= 0; index--) {
        runs[index] = is_wanted(graph, PASSES[index]);
        graph->needed |= runs[index] ? PASSES[index]->reads : 0;
    }
}

static void run_pass(ScrimGraph *graph, const ScrimPass *pass) {
    const ScrimRenderOptions *options = &graph->scene.options;
    if (!pass->run || scrim_gpu_failed(graph->gpu)) {
        return;
    }
    graph->pass = pass;
    pass->run(graph);
    graph->written |= pass->writes;
    if (options->after_pass) {
        scrim_gpu_finish(graph->gpu);
        options->after_pass(options->context, pass->name);
    }
}

static void run_passes(ScrimGraph *graph, int first, int after, const bool *runs) {
    for (int index = first; index < after; index++) {
        if (runs[index]) {
            run_pass(graph, PASSES[index]);
        }
    }
}

void scrim_graph_run(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    const ScrimPass *view = VIEWS[scene->options.view];
    bool runs[PASS_COUNT];
    choose_passes(graph, view ? view : &SCRIM_PASS_DEVELOP, runs);
    graph->written = 0;
    graph->stats = (ScrimRenderStats){0};
    run_passes(graph, 0, FIRST_REPEATED, runs);
    ScrimRenderStats shared = graph->stats;
    int count = view ? 1 : scene->options.sub_samples;
    for (graph->sub_sample = 0; graph->sub_sample < count; graph->sub_sample++) {
        graph->stats = shared;
        scrim_graph_set_view(graph, scrim_frustum_view(&scene->frustum, graph->sub_sample, count));
        run_passes(graph, FIRST_REPEATED, AFTER_REPEATED, runs);
    }
    run_passes(graph, AFTER_REPEATED, PASS_COUNT, runs);
    if (view) {
        run_pass(graph, view);
    }
    run_pass(graph, view ? &PASS_SHOW : &SCRIM_PASS_DEVELOP);
}
