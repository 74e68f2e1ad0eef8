// The view of the probes: each is a white ball in its own light, in the dimmed scene.
#include "passes/passes.h"
#include "skin/records.h"

enum { CORNERS = 6 };

static const ScrimRecipe SCENE = {.vertex = "screen.vert.glsl",
                                  .fragment = "probes/show_scene.frag.glsl"};
static const ScrimRecipe BALLS = {.vertex = "probes/show.vert.glsl",
                                  .fragment = "probes/show.frag.glsl"};

// As in show.vert.glsl.
typedef struct Ball {
    ScrimVec3 position;
    float radius;
    ScrimProbeRecord light;
} Ball;

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static void describe_cell(ScrimGraph *graph, ScrimProbeSet set, int index, Ball *balls) {
    const ScrimFrame *frame = graph->scene.frame;
    const ScrimLightProbes *probes = frame->bake->probes;
    const ScrimProbeCell *cell = &probes->cells[index];
    for (int child = 0; child < cell->child_count; child++) {
        describe_cell(graph, set, cell->first_child + child, balls);
    }
    // The probe of a cell that is split only stands in for those below it.
    if (cell->probe >= 0 && cell->child_count == 0) {
        ScrimDouble3 position =
            scrim_double3_offset(probes->origin, probes->probes[cell->probe].position);
        Ball *ball = &balls[cell->probe];
        *ball = (Ball){scrim_double3_relative(position, frame->camera.position),
                       (set == SCRIM_ACTORS_PROBES ? 0.05f : 0.07f) * sqrtf(cell->size),
                       scrim_probe_record(*scrim_relight_probe(&graph->probes.now, cell->probe),
                                          set == SCRIM_ACTORS_PROBES)};
    }
}

static void draw_balls(ScrimGraph *graph) {
    int count = graph->scene.frame->bake->probes->probe_count;
    Ball *balls = scrim_allocate((size_t)count, sizeof *balls);
    if (!balls) {
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    describe_cell(graph, SCRIM_PROPS_PROBES, SCRIM_PROPS_PROBES, balls);
    describe_cell(graph, SCRIM_ACTORS_PROBES, SCRIM_ACTORS_PROBES, balls);
    scrim_records_fill(graph->gpu, &graph->probes.shown, balls, count * sizeof *balls);
    scrim_free(balls);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &graph->probes.shown, (ScrimGpuSampler){0});
    ScrimGpuPipeline pipeline = {
        .program = scrim_programs_find(&graph->programs, graph->gpu, &BALLS, (ScrimSwitches){0}),
        .writes_depth = true};
    scrim_gpu_draw_vertices(graph->gpu, &pipeline, CORNERS * count);
}

static void show_probes(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, true);
    scrim_graph_draw_screen(graph, &SCENE, (ScrimSwitches){0},
                            (ScrimGpuPipeline){.depth_test = SCRIM_GPU_ANY_DEPTH});
    if (graph->probes.is_on) {
        draw_balls(graph);
    }
}

const ScrimPass SCRIM_SHOW_PROBES = {.name = "probes",
                                     .reads = SCRIM_USE(DEPTH) | SCRIM_USE(COLOR),
                                     .writes = SCRIM_USE(SHOWN),
                                     .run = show_probes};
