// Turns the scene's light into the picture.
#include "passes/passes.h"

enum { VIEW_FINAL, NEUTRAL, CLIPPED, BLOOM, VIGNETTE, GRADE, WHEELS, FADE, LETTERBOX, TABLE_1 };

static const ScrimRecipe DEVELOP = {
    .vertex = "screen.vert.glsl",
    .fragment = "post/develop.frag.glsl",
    .switches = (const char *const[]){"VIEW_FINAL", "NEUTRAL", "CLIPPED", "BLOOM", "VIGNETTE",
                                      "GRADE", "WHEELS", "FADE", "LETTERBOX", "TABLE_1", "TABLE_2",
                                      "TABLE_3", "TABLE_4", NULL}};

static uint64_t on_if(int place, bool is_on) {
    return is_on ? SCRIM_ON(place) : 0;
}

static uint64_t tone_switches(const ScrimPost *post) {
    return SCRIM_ON(VIEW_FINAL) | on_if(NEUTRAL, post->tone_map == SCRIM_TONE_MAP_NEUTRAL) |
           on_if(CLIPPED, post->tone_map == SCRIM_TONE_MAP_NONE);
}

static uint64_t effect_switches(const ScrimPost *post) {
    const ScrimGrade *grade = &post->grade;
    bool has_grade = grade->temperature != 0 || grade->tint != 0 || grade->contrast != 0 ||
                     grade->saturation != 0;
    float wheels = scrim_vec3_length(grade->lift) + scrim_vec3_length(grade->gamma) +
                   scrim_vec3_length(grade->gain);
    return on_if(VIGNETTE, post->vignette > 0) | on_if(GRADE, has_grade) |
           on_if(WHEELS, wheels > 0) | on_if(FADE, post->fade > 0) |
           on_if(LETTERBOX, post->letterbox > 0);
}

static void develop(ScrimGraph *graph) {
    const ScrimPost *post = &graph->scene.frame->post;
    ScrimView view = graph->scene.options.view;
    ScrimGpuFormat format = view == SCRIM_VIEW_LINEAR ? SCRIM_GPU_RGBA32F : SCRIM_GPU_RGBA8;
    scrim_graph_begin(
        graph, (ScrimGpuPass){.color = scrim_graph_target(graph, SCRIM_RESOURCE_PICTURE, format)});
    ScrimSwitches switches = {.own = view == SCRIM_VIEW_LINEAR ? 0 : tone_switches(post)};
    if (view == SCRIM_VIEW_FINAL) {
        uint64_t tables = SCRIM_ON(scrim_effects_bind_tables(graph)) - 1;
        scrim_effects_bind_bloom(graph);
        switches.own |= effect_switches(post) | tables << TABLE_1 |
                        on_if(BLOOM, scrim_graph_has(graph, SCRIM_RESOURCE_BLOOM));
    }
    scrim_graph_draw_screen(graph, &DEVELOP, switches, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_PASS_DEVELOP = {.name = "develop",
                                      .reads = SCRIM_USE(GATHERED) | SCRIM_USE(BLOOM),
                                      .writes = SCRIM_USE(PICTURE),
                                      .run = develop};
