// Draws particles over the scene, from the farthest.
#include "passes/passes.h"

enum { LIT, SHOWN };
enum { CORNERS = 6 };

static const ScrimRecipe PARTICLES = {.vertex = "skin/particles.vert.glsl",
                                      .fragment = "skin/particles.frag.glsl",
                                      .switches = (const char *const[]){"LIT", "SHOWN", NULL}};
static const ScrimRecipe CORES = {.vertex = "skin/particles.vert.glsl",
                                  .fragment = "skin/particle_depth.frag.glsl"};

// As in particles.vert.glsl.
typedef struct BatchBlock {
    int32_t first, padding[3];
} BatchBlock;

static bool has_particles(const ScrimGraph *graph) {
    return graph->skin.particles.batches.count > 0;
}

static void draw_batch(ScrimGraph *graph, ScrimParticleBatch batch, const ScrimRecipe *recipe,
                       ScrimSwitches switches, ScrimGpuPipeline pipeline) {
    pipeline.program = scrim_programs_find(&graph->programs, graph->gpu, recipe, switches);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, &graph->skin.particles.records,
                           (ScrimGpuSampler){0});
    scrim_graph_set_block(graph, &(BatchBlock){.first = batch.first}, sizeof(BatchBlock));
    scrim_gpu_draw_vertices(graph->gpu, &pipeline, CORNERS * batch.count);
    graph->stats.draw_calls++;
}

static ScrimParticleBatch all_particles(const ScrimGraph *graph) {
    const ScrimParticleState *state = &graph->skin.particles;
    ScrimParticleBatch last = state->batches.items[state->batches.count - 1];
    return (ScrimParticleBatch){.count = last.first + last.count};
}

static ScrimSwitches light_batch(ScrimGraph *graph, ScrimParticleBatch batch) {
    if (!batch.is_lit) {
        return (ScrimSwitches){0};
    }
    scrim_lighting_bind(graph, batch.lighting);
    uint64_t lighting = scrim_lighting_switches(graph, batch.lighting);
    if (graph->probes.is_on) {
        lighting |= SCRIM_ON(SCRIM_LIGHTING_PROBES);
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_PROBES, &graph->probes.particles,
                               (ScrimGpuSampler){0});
    }
    return (ScrimSwitches){
        .lighting = lighting, .shadows = graph->shadows.switches, .own = SCRIM_ON(LIT)};
}

static void draw_particles(ScrimGraph *graph) {
    const ScrimParticleState *state = &graph->skin.particles;
    scrim_graph_begin(graph, (ScrimGpuPass){.color = &graph->textures[SCRIM_RESOURCE_COLOR]});
    scrim_shadows_bind(graph);
    for (int index = 0; index < state->batches.count; index++) {
        ScrimParticleBatch batch = state->batches.items[index];
        draw_batch(graph, batch, &PARTICLES, light_batch(graph, batch),
                   (ScrimGpuPipeline){.blend = SCRIM_GPU_OVER});
    }
    if (graph->scene.frame->camera.opening > 0) {
        scrim_graph_begin(graph, (ScrimGpuPass){.depth = &graph->textures[SCRIM_RESOURCE_DEPTH]});
        draw_batch(graph, all_particles(graph), &CORES, (ScrimSwitches){0},
                   (ScrimGpuPipeline){.writes_depth = true});
    }
}

static void show_particles(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0, 0, 0, 1}, false);
    if (has_particles(graph)) {
        draw_batch(graph, all_particles(graph), &PARTICLES, (ScrimSwitches){.own = SCRIM_ON(SHOWN)},
                   (ScrimGpuPipeline){.blend = SCRIM_GPU_OVER});
    }
}

const ScrimPass SCRIM_PASS_PARTICLES = {.name = "particles",
                                        .reads = SCRIM_USE(DEPTH) | SCRIM_USE(SHADOW_MAPS) |
                                                 SCRIM_USE(COLOR),
                                        .writes = SCRIM_USE(COLOR),
                                        .is_wanted = has_particles,
                                        .run = draw_particles};
const ScrimPass SCRIM_SHOW_PARTICLES = {.name = "particles",
                                        .reads = SCRIM_USE(DEPTH),
                                        .writes = SCRIM_USE(SHOWN),
                                        .run = show_particles};
