/// The passes that make a picture. Each declares what it reads and writes. From that the graph
/// leaves out those whose work nobody reads, and makes, clears and binds the textures of the rest.
#ifndef SCRIM_RENDER_PASSES_H
#define SCRIM_RENDER_PASSES_H

#include "blocks.h"
#include "environment.h"
#include "programs.h"

typedef enum ScrimResource {
    SCRIM_RESOURCE_POSED, ///< Vertices.
    SCRIM_RESOURCE_BLUR,  ///< Levels, which their pass makes and binds. The rest are one texture
                          ///< each.
    SCRIM_RESOURCE_SHADOW_MAPS,
    SCRIM_RESOURCE_SCENE_COLOR,
    SCRIM_RESOURCE_SCENE_DEPTH,
    SCRIM_RESOURCE_GATHERED, ///< The sum of the sub-samples, where there are several, or a blur.
    SCRIM_RESOURCE_PICTURE,
    SCRIM_RESOURCE_COUNT,
} ScrimResource;

/// A resource's bit, in a set of them.
#define SCRIM_USE(resource) (1u << SCRIM_RESOURCE_##resource)

/// As passes/defocus.c describes it.
typedef struct ScrimBlurLevel {
    ScrimGpuTexture sorted, tiles, blurred;
} ScrimBlurLevel;

typedef struct ScrimBlur {
    ScrimBlurLevel levels[SCRIM_BLUR_MAX_LEVELS];
    ScrimGpuBuffer block;
} ScrimBlur;

/// All that passes work with. It lasts from picture to picture, but carries no result over.
typedef struct ScrimGraph {
    ScrimGpu *gpu;
    ScrimScene scene;
    ScrimPrograms programs;
    ScrimBlocks blocks;
    ScrimEnvironmentMaps environment;
    ScrimGpuBuffer posed, joints, deform_block;
    ScrimGpuTexture textures[SCRIM_RESOURCE_COUNT];
    ScrimBlur blur;
    ScrimRenderStats stats;
} ScrimGraph;

typedef struct ScrimPass {
    unsigned reads, writes;
    /// Called once for each layer of what it writes. False if memory runs out.
    bool (*run)(ScrimGraph *graph, int layer);
} ScrimPass;

extern const ScrimPass SCRIM_PASS_DEFORM, SCRIM_PASS_SHADOW;
extern const ScrimPass SCRIM_PASS_OPAQUE, SCRIM_PASS_BACKGROUND, SCRIM_PASS_FLOOR,
    SCRIM_PASS_BLENDED;
extern const ScrimPass SCRIM_PASS_DEFOCUS, SCRIM_PASS_GATHER, SCRIM_PASS_DEVELOP;

/// Draws the prepared scene into the picture's texture. False if memory runs out.
bool scrim_graph_run(ScrimGraph *graph);

/// Draws one of the scene's items with this shader. The pipeline's program, layout and winding are
/// filled in. False if memory runs out.
bool scrim_graph_draw_item(ScrimGraph *graph, int index, ScrimShader shader,
                           ScrimGpuPipeline pipeline);

/// Draws one triangle, which for most shaders covers the target. False if memory runs out.
bool scrim_graph_draw_screen(ScrimGraph *graph, ScrimShader shader, ScrimGpuBlend blend);

/// For a pass that reads the blur.
void scrim_graph_bind_blur(ScrimGraph *graph);

#endif
