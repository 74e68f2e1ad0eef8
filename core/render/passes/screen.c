// The passes that draw one triangle, which for most of them covers the whole picture.
#include "passes/passes.h"

bool scrim_graph_draw_screen(ScrimGraph *graph, ScrimShader shader, ScrimGpuBlend blend) {
    ScrimGpuPipeline pipeline = {.blend = blend};
    if (!scrim_programs_find(&graph->programs, graph->gpu, shader, graph->scene.features,
                             &pipeline.program)) {
        return false;
    }
    scrim_gpu_draw(graph->gpu, &pipeline, NULL);
    graph->stats.draw_calls++;
    return true;
}

static bool draw_background(ScrimGraph *graph, int layer) {
    (void)layer;
    if (graph->scene.features & SCRIM_WITH(PANORAMA)) {
        const ScrimGpuTexture *sky = &graph->environment.skies[0].background;
        bool is_shrunk = scrim_frustum_panorama_level(&graph->scene.frustum, sky->shape.width) > 0;
        ScrimGpuSampler around = {is_shrunk ? SCRIM_GPU_MIPMAPS : SCRIM_GPU_LINEAR,
                                  SCRIM_GPU_REPEAT, SCRIM_GPU_CLAMP};
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_PANORAMA, sky, around);
    }
    return scrim_graph_draw_screen(graph, SCRIM_SHADER_BACKGROUND, SCRIM_GPU_REPLACE);
}

static bool draw_floor(ScrimGraph *graph, int layer) {
    (void)layer;
    const ScrimScene *scene = &graph->scene;
    bool shows_light = scene->features & (SCRIM_WITH(VIEW_FINAL) | SCRIM_WITH(VIEW_LINEAR));
    return !shows_light || scrim_bounds_is_empty(scene->shadowed_floor) ||
           scene->frame->camera.position.y <= 0 ||
           scrim_graph_draw_screen(graph, SCRIM_SHADER_FLOOR, SCRIM_GPU_OVER);
}

static bool gather(ScrimGraph *graph, int layer) {
    (void)layer;
    if (graph->scene.features & SCRIM_WITH(DEFOCUS)) {
        scrim_graph_bind_blur(graph);
    }
    return scrim_graph_draw_screen(graph, SCRIM_SHADER_GATHER, SCRIM_GPU_ADD);
}

static bool develop(ScrimGraph *graph, int layer) {
    (void)layer;
    return scrim_graph_draw_screen(graph, SCRIM_SHADER_DEVELOP, SCRIM_GPU_REPLACE);
}

const ScrimPass SCRIM_PASS_BACKGROUND = {.writes = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH),
                                         .run = draw_background};

const ScrimPass SCRIM_PASS_FLOOR = {.reads = SCRIM_USE(SHADOW_MAPS),
                                    .writes = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH),
                                    .run = draw_floor};

const ScrimPass SCRIM_PASS_GATHER = {.reads = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(SCENE_DEPTH) |
                                              SCRIM_USE(BLUR),
                                     .writes = SCRIM_USE(GATHERED),
                                     .run = gather};

const ScrimPass SCRIM_PASS_DEVELOP = {.reads = SCRIM_USE(SCENE_COLOR) | SCRIM_USE(GATHERED),
                                      .writes = SCRIM_USE(PICTURE),
                                      .run = develop};
