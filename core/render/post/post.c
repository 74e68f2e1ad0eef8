#include "passes/passes.h"

// As in post/post.glsl.
typedef struct PostBlock {
    ScrimVec3 fade_color;
    float fade;
    ScrimVec3 balance;
    float exposure;
    ScrimVec3 lift;
    float contrast;
    ScrimVec3 power;
    float saturation;
    ScrimVec3 gain;
    float bloom;
    ScrimVec2 half_opening;
    float vignette, padding;
} PostBlock;

// What a camera multiplies red, green and blue by. A temperature of 1 turns daylight's white to
// about that of 4500 K. White keeps its luminance, so that a balance is not also an exposure.
static ScrimVec3 white_balance(const ScrimGrade *grade) {
    ScrimVec3 gains = {exp2f(0.42f * grade->temperature), exp2f(-0.35f * grade->tint),
                       exp2f(-0.56f * grade->temperature)};
    float luminance = scrim_vec3_dot(gains, scrim_vec3(0.2126f, 0.7152f, 0.0722f));
    return scrim_vec3_scale(gains, 1 / luminance);
}

static PostBlock describe(const ScrimPost *post, int width, int height) {
    const ScrimGrade *grade = &post->grade;
    ScrimVec2 bars = scrim_post_bars(post, width, height);
    return (PostBlock){
        .fade_color = post->fade_color,
        .fade = post->fade,
        .balance = white_balance(grade),
        .exposure = exp2f(post->exposure),
        .lift = grade->lift,
        .contrast = 1 + grade->contrast,
        .power = {1 / (1 + grade->gamma.x), 1 / (1 + grade->gamma.y), 1 / (1 + grade->gamma.z)},
        .saturation = 1 + grade->saturation,
        .gain = scrim_vec3_add(grade->gain, scrim_vec3(1, 1, 1)),
        .bloom = post->bloom,
        .half_opening = {(float)width / 2 - bars.x, (float)height / 2 - bars.y},
        .vignette = post->vignette};
}

void scrim_effects_prepare(ScrimGraph *graph) {
    const ScrimScene *scene = &graph->scene;
    const ScrimRenderOptions *options = &scene->options;
    bool has_lens = options->view == SCRIM_VIEW_FINAL || options->view == SCRIM_VIEW_DEFOCUS;
    graph->effects.lens = has_lens ? scrim_lens_make(&scene->frame->camera, &scene->frustum,
                                                     options, scrim_graph_slice_samples(graph))
                                   : (ScrimLens){0};
    PostBlock block = describe(&scene->frame->post, options->width, options->height);
    scrim_uniforms_set(graph->gpu, &graph->effects.block, SCRIM_BLOCK_POST, &block, sizeof block);
}

void scrim_effects_free(ScrimEffects *effects, const ScrimGpu *gpu) {
    for (int index = 0; gpu && index < SCRIM_POST_MAX_TABLES; index++) {
        scrim_gpu_texture_free(&effects->tables[index].entries);
    }
}
