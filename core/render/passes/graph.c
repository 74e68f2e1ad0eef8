#include "passes/passes.h"

static const ScrimPass *const PASSES[] = {
    &SCRIM_PASS_DEFORM,     &SCRIM_PASS_SHADOW, &SCRIM_PASS_OPAQUE,
    &SCRIM_PASS_BACKGROUND, &SCRIM_PASS_FLOOR,  &SCRIM_PASS_BLENDED,
    &SCRIM_PASS_DEFOCUS,    &SCRIM_PASS_GATHER, &SCRIM_PASS_DEVELOP,
};

// The passes between these two run once for each sub-sample.
enum { FIRST_REPEATED = 2, AFTER_REPEATED = 8, PASS_COUNT = SCRIM_COUNT(PASSES) };

static const int SLOTS[SCRIM_RESOURCE_COUNT] = {
    [SCRIM_RESOURCE_SHADOW_MAPS] = SCRIM_SLOT_SHADOW_MAPS,
    [SCRIM_RESOURCE_SCENE_COLOR] = SCRIM_SLOT_SCENE_COLOR,
    [SCRIM_RESOURCE_SCENE_DEPTH] = SCRIM_SLOT_SCENE_DEPTH,
    [SCRIM_RESOURCE_GATHERED] = SCRIM_SLOT_GATHERED,
};

typedef struct Plan {
    unsigned needed;  ///< Resources that the picture depends on.
    unsigned written; ///< Those that hold work, and must not be cleared.
} Plan;

static ScrimGpuShape texture_shape(const ScrimScene *scene, ScrimResource resource) {
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = scene->options.width,
                           .height = scene->options.height};
    if (resource == SCRIM_RESOURCE_SHADOW_MAPS) {
        shape.width = shape.height = scene->cascades[0].side;
        shape.layers = scene->lights.sun_count * SCRIM_CASCADE_COUNT;
    }
    if (resource == SCRIM_RESOURCE_SHADOW_MAPS || resource == SCRIM_RESOURCE_SCENE_DEPTH) {
        shape.format = SCRIM_GPU_DEPTH;
    }
    if (resource == SCRIM_RESOURCE_SCENE_COLOR || resource == SCRIM_RESOURCE_SCENE_DEPTH) {
        shape.multisample = scene->options.multisample;
    }
    if (resource == SCRIM_RESOURCE_PICTURE) {
        shape.format =
            scene->options.view == SCRIM_VIEW_FINAL ? SCRIM_GPU_RGBA8 : SCRIM_GPU_RGBA32F;
    }
    return shape;
}

static unsigned find_needed(const ScrimScene *scene) {
    unsigned absent = (scene->posed_size > 0 ? 0 : SCRIM_USE(POSED)) |
                      (scene->features & SCRIM_WITH(SUN_SHADOW) ? 0 : SCRIM_USE(SHADOW_MAPS)) |
                      (scene->features & SCRIM_WITH(DEFOCUS) ? 0 : SCRIM_USE(BLUR)) |
                      (scene->features & SCRIM_WITH(GATHERED) ? 0 : SCRIM_USE(GATHERED));
    unsigned needed = SCRIM_USE(PICTURE);
    for (int index = PASS_COUNT - 1; index >= 0; index--) {
        if (PASSES[index]->writes & needed) {
            needed |= (PASSES[index]->reads | PASSES[index]->writes) & ~absent;
        }
    }
    return needed;
}

static ScrimGpuPass prepare_targets(ScrimGraph *graph, const ScrimPass *pass, const Plan *plan) {
    ScrimGpuPass targets = {0};
    for (int resource = SCRIM_RESOURCE_BLUR + 1; resource < SCRIM_RESOURCE_COUNT; resource++) {
        if (!(pass->writes & 1u << resource)) {
            continue;
        }
        ScrimGpuTexture *texture = &graph->textures[resource];
        ScrimGpuShape shape = texture_shape(&graph->scene, resource);
        scrim_gpu_texture_shape(graph->gpu, texture, shape);
        bool is_new = !(plan->written & 1u << resource);
        if (shape.format == SCRIM_GPU_DEPTH) {
            targets.depth = texture;
            targets.clears_depth = is_new;
        } else {
            // Every sample of the other colours is replaced, which makes clearing them a waste.
            targets.color = texture;
            targets.clears_color = is_new && resource == SCRIM_RESOURCE_GATHERED;
        }
    }
    return targets;
}

static bool run_pass(ScrimGraph *graph, const ScrimPass *pass, Plan *plan) {
    if (!(pass->writes & plan->needed)) {
        return true;
    }
    ScrimGpuPass targets = prepare_targets(graph, pass, plan);
    int layers = targets.depth && targets.depth->shape.layers ? targets.depth->shape.layers : 1;
    for (; targets.layer < layers; targets.layer++) {
        scrim_gpu_pass(graph->gpu, &targets);
        for (int resource = 0; resource < SCRIM_RESOURCE_COUNT; resource++) {
            if (SLOTS[resource] && pass->reads & plan->needed & 1u << resource) {
                scrim_gpu_bind_texture(graph->gpu, SLOTS[resource], &graph->textures[resource],
                                       (ScrimGpuSampler){.filter = SCRIM_GPU_NEAREST});
            }
        }
        if (!pass->run(graph, targets.layer)) {
            return false;
        }
    }
    plan->written |= pass->writes;
    return true;
}

static bool run_passes(ScrimGraph *graph, int first, int after, Plan *plan) {
    for (int index = first; index < after; index++) {
        if (!run_pass(graph, PASSES[index], plan)) {
            return false;
        }
    }
    return true;
}

bool scrim_graph_run(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    Plan plan = {.needed = find_needed(scene)};
    graph->stats = (ScrimRenderStats){0};
    if (!run_passes(graph, 0, FIRST_REPEATED, &plan)) {
        return false;
    }
    ScrimRenderStats shared = graph->stats;
    int count = scene->options.sub_samples;
    for (int sub_sample = 0; sub_sample < count; sub_sample++) {
        graph->stats = shared;
        plan.written &= ~(SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH));
        scrim_blocks_bind_view(&graph->blocks, graph->gpu,
                               scrim_frustum_view(&scene->frustum, sub_sample, count));
        if (!run_passes(graph, FIRST_REPEATED, AFTER_REPEATED, &plan)) {
            return false;
        }
    }
    return run_passes(graph, AFTER_REPEATED, PASS_COUNT, &plan);
}
