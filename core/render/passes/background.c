// The environment, where nothing else was drawn.
#include "passes/passes.h"

static const ScrimRecipe BACKGROUND = {.vertex = "screen.vert.glsl",
                                       .fragment = "lighting/background.frag.glsl"};

static void draw_background(ScrimGraph *graph) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_COLOR],
                                            .depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
    scrim_lighting_bind(graph, -1);
    if (graph->scene.frame->environment.panorama) {
        const ScrimGpuTexture *sky = &graph->lighting.environment.skies[0].background;
        bool is_shrunk = scrim_frustum_panorama_level(&graph->scene.frustum, sky->shape.width) > 0;
        ScrimGpuSampler around = {is_shrunk ? SCRIM_GPU_MIPMAPS : SCRIM_GPU_LINEAR,
                                  SCRIM_GPU_REPEAT, SCRIM_GPU_CLAMP};
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, sky, around);
    }
    ScrimSwitches switches = {.lighting =
                                  graph->lighting.switches & SCRIM_ON(SCRIM_LIGHTING_PANORAMA)};
    scrim_graph_draw_screen(graph, &BACKGROUND, switches, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_PASS_BACKGROUND = {.name = "background",
                                         .reads = SCRIM_USE(COLOR) | SCRIM_USE(DEPTH),
                                         .writes = SCRIM_USE(COLOR),
                                         .run = draw_background};
