#include "passes/passes.h"

// As in post/post.glsl.
typedef struct PostBlock {
    ScrimVec3 fade_color;
    float fade;
    float exposure, padding[3];
} PostBlock;

void scrim_effects_prepare(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    const ScrimPost *post = &scene->frame->post;
    bool is_final = scene->options.view == SCRIM_VIEW_FINAL;
    graph->effects.lens = is_final ? scrim_lens_make(&scene->frame->camera, &scene->frustum,
                                                     scene->options.width, scene->options.height)
                                   : (ScrimLens){0};
    PostBlock block = {.fade_color = post->fade_color,
                       .fade = is_final ? post->fade : 0,
                       .exposure = exp2f(post->exposure)};
    scrim_uniforms_set(graph->gpu, &graph->effects.block, SCRIM_BLOCK_POST, &block, sizeof block);
}

void scrim_effects_free(ScrimEffects *effects, const ScrimGpu *gpu) {
    (void)effects;
    (void)gpu;
}
