#include "groups/pyramid.h"

#include "passes/passes.h"

/// As in groups/boxes.glsl. A texel of the first level covers this many pixels a side.
enum { FIRST_TEXEL = 4 };

/// The same. A test reads this many texels a side, so no level need be smaller.
enum { TEST_TEXELS = 4 };

enum { FIRST_LEVEL };

static const ScrimRecipe SHRINK = {.vertex = "screen.vert.glsl",
                                   .fragment = "groups/shrink.frag.glsl",
                                   .switches = (const char *const[]){"FIRST_LEVEL", NULL}};

// A power of two, so that each level is just half of the last.
static int first_side(int pixels) {
    int side = 1;
    while (side * FIRST_TEXEL < pixels) {
        side *= 2;
    }
    return side;
}

void scrim_pyramid_build(ScrimGraph *graph, ScrimPyramid *pyramid, const ScrimGpuTexture *depths) {
    ScrimGpu *gpu = graph->gpu;
    ScrimGpuTexture *texture = &pyramid->texture;
    pyramid->width = depths->shape.width;
    pyramid->height = depths->shape.height;
    ScrimGpuShape shape = {.format = SCRIM_GPU_R32F,
                           .width = first_side(pyramid->width),
                           .height = first_side(pyramid->height),
                           .mipmaps = true};
    scrim_gpu_texture_shape(gpu, texture, shape);
    int side = shape.width > shape.height ? shape.width : shape.height;
    int level = 0;
    for (; level == 0 || side >> level >= TEST_TEXELS; level++) {
        int source = level > 0 ? level - 1 : 0;
        scrim_gpu_texture_levels(gpu, texture, source, source);
        scrim_gpu_pass(gpu, &(ScrimGpuPass){.color = texture, .level = level});
        scrim_gpu_bind_texture(gpu, SCRIM_SLOT_OWN, level > 0 ? texture : depths,
                               (ScrimGpuSampler){0});
        scrim_graph_draw_screen(graph, &SHRINK,
                                (ScrimSwitches){.own = level == 0 ? SCRIM_ON(FIRST_LEVEL) : 0},
                                (ScrimGpuPipeline){0});
    }
    pyramid->level_count = level;
    scrim_gpu_texture_levels(gpu, texture, 0, level - 1);
}
