// Spreads the light that has entered skin, and adds what comes out to the scene's colour.
#include "passes/passes.h"

enum { LAST, SHOWN };
enum { ENTERED_SLOT, LEAVING_SLOT, REACH_SLOT };

static const ScrimRecipe SCATTER = {.vertex = "screen.vert.glsl",
                                    .fragment = "materials/scatter.frag.glsl",
                                    .switches = (const char *const[]){"LAST", "SHOWN", NULL}};

static const int TAPS[] = {
    [SCRIM_QUALITY_DRAFT] = 4, [SCRIM_QUALITY_GOOD] = 9, [SCRIM_QUALITY_FINAL] = 16};

static void spread(ScrimGraph *graph, const ScrimGpuTexture *source, uint64_t own,
                   ScrimGpuBlend blend) {
    const int block[4] = {TAPS[graph->scene.options.quality]};
    const ScrimGpuSampler plain = {0};
    scrim_graph_set_block(graph, block, sizeof block);
    scrim_gpu_bind_texture(graph->gpu, ENTERED_SLOT, source, plain);
    scrim_gpu_bind_texture(graph->gpu, LEAVING_SLOT, &graph->materials.leaving, plain);
    scrim_gpu_bind_texture(graph->gpu, REACH_SLOT, &graph->materials.reach, plain);
    scrim_graph_draw_screen(graph, &SCATTER, (ScrimSwitches){.own = own},
                            (ScrimGpuPipeline){.blend = blend});
}

static void spread_rows(ScrimGraph *graph) {
    const ScrimGpuTexture *entered = &graph->textures[SCRIM_RESOURCE_DIFFUSE];
    scrim_gpu_texture_shape(graph->gpu, &graph->materials.spread, entered->shape);
    scrim_graph_begin(graph,
                      (ScrimGpuPass){.color = &graph->materials.spread, .clears_color = true});
    spread(graph, entered, 0, SCRIM_GPU_REPLACE);
}

static void scatter(ScrimGraph *graph) {
    spread_rows(graph);
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_COLOR]});
    spread(graph, &graph->materials.spread, SCRIM_ON(LAST), SCRIM_GPU_ADD);
}

// The scatter pass has run, since this reads the colour, and has left its rows.
static void show_scatter(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, false);
    if (scrim_graph_has_skin(graph)) {
        spread(graph, &graph->materials.spread, SCRIM_ON(LAST) | SCRIM_ON(SHOWN),
               SCRIM_GPU_REPLACE);
    }
}

// The opaque pass makes DIFFUSE along with the colour, if there is skin.
const ScrimPass SCRIM_PASS_SCATTER = {.name = "scatter",
                                      .reads = SCRIM_USE(DEPTH) | SCRIM_USE(COLOR),
                                      .writes = SCRIM_USE(COLOR),
                                      .is_wanted = scrim_graph_has_skin,
                                      .run = scatter};
const ScrimPass SCRIM_SHOW_SCATTER = {.name = "scatter",
                                      .reads = SCRIM_USE(DEPTH) | SCRIM_USE(COLOR),
                                      .writes = SCRIM_USE(SHOWN),
                                      .run = show_scatter};
