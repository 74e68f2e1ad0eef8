// Blurs a mirror's image by its roughness: not at all where a thing touches the mirror, and more as
// it is further off.
//
// The image is halved again and again, and each part of it goes down only as far as its own blur
// calls for. On the way back up, what stayed at a level is laid over what went on, which is also
// what lay behind it.
#include "passes/passes.h"

// The radians by which reflected rays stray, over the square of the roughness.
static const float LOBE_WIDTH = 1.3f;

enum { STREAKED, LAST };

#define RECIPE(name)                                                                               \
    { .vertex = "screen.vert.glsl", .fragment = "mirrors/" name ".frag.glsl", .switches = SWITCHES }

static const char *const SWITCHES[] = {"STREAKED", "LAST", NULL};
static const ScrimRecipe SPREAD = RECIPE("spread"), SHRINK = RECIPE("shrink");
static const ScrimRecipe ENLARGE = RECIPE("enlarge");

// As in blur.glsl.
typedef struct BlurBlock {
    ScrimVec3 normal;
    float depth_scale;
    ScrimVec2 half_size, texel;
    float widest, level, padding[2];
} BlurBlock;

static const ScrimGpuTexture *shaped(ScrimGraph *graph, ScrimGpuTexture *texture,
                                     ScrimGpuFormat format, int level) {
    ScrimGpuShape whole = graph->mirrors.shape;
    scrim_gpu_texture_shape(graph->gpu, texture,
                            (ScrimGpuShape){.format = format,
                                            .width = ((whole.width - 1) >> level) + 1,
                                            .height = ((whole.height - 1) >> level) + 1});
    return texture;
}

static void bind_smooth(ScrimGraph *graph, int slot, const ScrimGpuTexture *texture) {
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN + slot, texture,
                           (ScrimGpuSampler){.filter = SCRIM_GPU_LINEAR});
}

static void begin(ScrimGraph *graph, ScrimGpuPass targets, BlurBlock block) {
    scrim_gpu_pass(graph->gpu, &targets);
    block.texel = (ScrimVec2){1.0f / (float)targets.color->shape.width,
                              1.0f / (float)targets.color->shape.height};
    scrim_graph_set_block(graph, &block, sizeof block);
}

static void begin_reading(ScrimGraph *graph, ScrimGpuPass targets, BlurBlock block, int level) {
    block.level = (float)level;
    begin(graph, targets, block);
    bind_smooth(graph, 0, &graph->mirrors.levels[level].light);
    bind_smooth(graph, 1, &graph->mirrors.levels[level].spread);
}

static ScrimGpuPass level_targets(ScrimGraph *graph, int number) {
    ScrimMirrorLevel *level = &graph->mirrors.levels[number];
    return (ScrimGpuPass){.color = shaped(graph, &level->light, SCRIM_GPU_RGBA16F, number),
                          .more_colors = {shaped(graph, &level->spread, SCRIM_GPU_RG16F, number)}};
}

static void draw(ScrimGraph *graph, const ScrimRecipe *recipe, uint64_t own) {
    scrim_graph_draw_screen(graph, recipe, (ScrimSwitches){.own = own}, (ScrimGpuPipeline){0});
}

static void blur_layer(ScrimGraph *graph, BlurBlock block, int layer) {
    ScrimMirrorLevel *levels = graph->mirrors.levels;
    // As `level_for` in blur.glsl has it, a level blurs by about its own texel.
    int last = (int)scrim_min(ceilf(0.5f * log2f(1 + 1.2f * block.widest * block.widest) - 0.02f),
                              SCRIM_MIRROR_LEVELS - 1);
    for (int level = 1; level <= last; level++) {
        begin_reading(graph, level_targets(graph, level), block, level - 1);
        draw(graph, &SHRINK, 0);
    }
    for (int level = last; level >= 0; level--) {
        ScrimGpuPass targets = {.color = &graph->mirrors.images, .layer = layer};
        if (level > 0) {
            targets = (ScrimGpuPass){
                .color = shaped(graph, &levels[level].blurred, SCRIM_GPU_RGBA16F, level)};
        }
        begin_reading(graph, targets, block, level);
        if (level < last) {
            bind_smooth(graph, 2, &levels[level + 1].blurred);
        }
        draw(graph, &ENLARGE,
             (level > 0 ? SCRIM_ON(STREAKED) : 0) | (level == last ? SCRIM_ON(LAST) : 0));
    }
}

void scrim_mirror_blur(ScrimGraph *graph, const ScrimMirror *mirror) {
    ScrimMirrors *mirrors = &graph->mirrors;
    const ScrimFrustum *frustum = &mirror->frustum;
    BlurBlock block = {.normal = {scrim_vec3_dot(mirror->normal, frustum->right),
                                  scrim_vec3_dot(mirror->normal, frustum->up),
                                  scrim_vec3_dot(mirror->normal, frustum->forward)},
                       .depth_scale = scrim_mirror_depth_scale(mirror),
                       .half_size = frustum->half_size};
    ScrimGpuPass first = level_targets(graph, 0);
    first.more_colors[1] = &mirrors->images;
    first.layer = mirror->first_layer + mirror->layer_count;
    begin(graph, first, block);
    bind_smooth(graph, 2, &mirrors->drawn);
    scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_OWN + 3, &mirrors->depth, (ScrimGpuSampler){0});
    draw(graph, &SPREAD, 0);
    float texel_radians = frustum->half_size.x * frustum->pixel_size.x;
    for (int layer = 0; layer < mirror->layer_count; layer++) {
        float share = layer > 0 ? (float)layer / (float)(mirror->layer_count - 1) : 0;
        float roughness = mirror->smoothest + share * (mirror->roughest - mirror->smoothest);
        block.widest = LOBE_WIDTH * roughness * roughness / texel_radians;
        blur_layer(graph, block, mirror->first_layer + layer);
    }
}
