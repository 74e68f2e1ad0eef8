// The glow that a lens scatters round bright things. The picture is halved again and again, and the
// levels are mixed on the way back up. Every filter's weights add up to 1, so no light is made.
#include "passes/passes.h"

// The glow is this many blurs with equal shares of the light, each half as wide as the one before.
// That falls off with the square of the distance, as glare does.
enum { OCTAVES = 5 };

enum { FIRST, DOWN };

static const ScrimRecipe GLOW = {.vertex = "screen.vert.glsl",
                                 .fragment = "post/glow.frag.glsl",
                                 .switches = (const char *const[]){"FIRST", "DOWN", NULL}};
static const ScrimRecipe SHOW = {.vertex = "screen.vert.glsl",
                                 .fragment = "post/show_bloom.frag.glsl"};

static ScrimGpuTexture *level_texture(ScrimGraph *graph, int level) {
    return level == 0 ? &graph->textures[SCRIM_RESOURCE_BLOOM] : &graph->effects.glows[level - 1];
}

// A blur is shared between the two levels nearest its width, so the glow has the same size in a
// picture of any size, and grows smoothly with a keyed radius. Gives the last level with a share.
static int share_out(const ScrimScene *scene, float *shares) {
    int side =
        scene->options.width > scene->options.height ? scene->options.width : scene->options.height;
    // Level 0 has texels of two pixels, and a level's blur reaches two of its texels.
    float widest = scrim_clamp(log2f(scene->frame->post.bloom_radius * (float)side / 4), 0,
                               SCRIM_BLOOM_MAX_LEVELS - 1);
    for (int octave = 0; octave < OCTAVES; octave++) {
        float place = scrim_max(widest - (float)octave, 0), rest = place - floorf(place);
        shares[(int)place] += (1 - rest) / OCTAVES;
        shares[(int)place + 1] += rest / OCTAVES;
    }
    return (int)ceilf(widest);
}

static void draw(ScrimGraph *graph, int from, int to, uint64_t own, float share) {
    scrim_graph_begin(graph, (ScrimGpuPass){.color = level_texture(graph, to)});
    if (from >= 0) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN, level_texture(graph, from),
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
    ScrimVec4 block = {.x = share};
    scrim_graph_set_block(graph, &block, sizeof block);
    scrim_graph_draw_screen(
        graph, &GLOW, (ScrimSwitches){.own = own},
        (ScrimGpuPipeline){.blend = share < 1 ? SCRIM_GPU_OVER : SCRIM_GPU_REPLACE});
}

static void bloom(ScrimGraph *graph) {
    float shares[SCRIM_BLOOM_MAX_LEVELS + 1] = {0};
    int last = share_out(&graph->scene, shares);
    ScrimGpuShape shape = {.format = SCRIM_GPU_RGBA16F,
                           .width = graph->scene.options.width,
                           .height = graph->scene.options.height};
    for (int level = 0; level <= last; level++) {
        shape.width = (shape.width + 1) / 2;
        shape.height = (shape.height + 1) / 2;
        scrim_gpu_texture_shape(graph->gpu, level_texture(graph, level), shape);
        draw(graph, level - 1, level, SCRIM_ON(level == 0 ? FIRST : DOWN), 1);
    }
    float coarser = 0;
    for (int level = last; level > 0; level--) {
        coarser += shares[level];
        draw(graph, level, level - 1, 0, coarser / (coarser + shares[level - 1]));
    }
}

static bool has_bloom(const ScrimGraph *graph) {
    ScrimView view = graph->scene.options.view;
    return view == SCRIM_VIEW_BLOOM ||
           (view == SCRIM_VIEW_FINAL && graph->scene.frame->post.bloom > 0);
}

void scrim_effects_bind_bloom(ScrimGraph *graph) {
    if (scrim_graph_has(graph, SCRIM_RESOURCE_BLOOM)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_RESOURCES + SCRIM_RESOURCE_BLOOM,
                               level_texture(graph, 0),
                               (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
    }
}

static void show_bloom(ScrimGraph *graph) {
    scrim_graph_begin_view(graph, (ScrimVec4){0}, false);
    scrim_effects_bind_bloom(graph);
    scrim_graph_draw_screen(graph, &SHOW, (ScrimSwitches){0}, (ScrimGpuPipeline){0});
}

const ScrimPass SCRIM_PASS_BLOOM = {.name = "bloom",
                                    .reads = SCRIM_USE(GATHERED),
                                    .writes = SCRIM_USE(BLOOM),
                                    .is_wanted = has_bloom,
                                    .run = bloom};
const ScrimPass SCRIM_SHOW_BLOOM = {
    .name = "show_bloom", .reads = SCRIM_USE(BLOOM), .writes = SCRIM_USE(SHOWN), .run = show_bloom};
