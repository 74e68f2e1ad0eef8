/// The passes that make a picture. Each declares what it reads and writes. From that the graph
/// leaves out those whose work nobody reads, and binds the textures that the rest read.
#ifndef SCRIM_RENDER_PASSES_H
#define SCRIM_RENDER_PASSES_H

#include "history.h"
#include "lighting/lighting.h"
#include "materials/materials.h"
#include "mirrors/mirrors.h"
#include "post/post.h"
#include "probes/probes.h"
#include "reflections/reflections.h"
#include "shadows/shadows.h"
#include "skin/skin.h"
#include "volumes/volumes.h"

/// Up to SHOWN each is one texture, which screen.glsl declares. Their passes keep and bind the
/// rest.
typedef enum ScrimResource {
    SCRIM_RESOURCE_DEPTH,
    SCRIM_RESOURCE_NORMALS,
    SCRIM_RESOURCE_MOTION,
    SCRIM_RESOURCE_OCCLUSION,
    SCRIM_RESOURCE_MASK,
    SCRIM_RESOURCE_COLOR,
    SCRIM_RESOURCE_DIFFUSE,  ///< The light that enters skin.
    SCRIM_RESOURCE_GATHERED, ///< The sum of the sub-samples.
    SCRIM_RESOURCE_BLOOM,
    SCRIM_RESOURCE_SHOWN, ///< A debug view.
    SCRIM_RESOURCE_PICTURE,
    SCRIM_RESOURCE_POSED, ///< Vertices.
    SCRIM_RESOURCE_SHADOW_MAPS,
    SCRIM_RESOURCE_MIRRORS,
    SCRIM_RESOURCE_SURFACES,   ///< What the light pre-pass keeps of each pixel.
    SCRIM_RESOURCE_LAMP_LIGHT, ///< What its volumes add up.
    SCRIM_RESOURCE_BLUR,
    SCRIM_RESOURCE_SLICES, ///< The sum of those of the shutter.
} ScrimResource;

/// A resource's bit, in a set of them.
#define SCRIM_USE(resource) (1u << SCRIM_RESOURCE_##resource)

/// All that passes work with. It lasts from picture to picture.
typedef struct ScrimGraph {
    ScrimGpu *gpu;
    ScrimAssets assets;
    ScrimPrograms programs;
    ScrimScene scene;
    ScrimLighting lighting;
    ScrimProbeState probes;
    ScrimVolumes volumes;
    ScrimReflectionState reflections;
    ScrimShadows shadows;
    ScrimMirrors mirrors;
    ScrimMaterials materials;
    ScrimSkinState skin;
    ScrimEffects effects;
    ScrimHistory history;
    ScrimRecentBlocks own_blocks;
    ScrimGpuBuffer view, posed, joints;
    ScrimGpuTexture textures[SCRIM_RESOURCE_PICTURE + 1];
    const struct ScrimPass *pass; ///< That is running.
    unsigned needed;              ///< The resources that the picture depends on.
    unsigned written;             ///< Those that hold this picture's work.
    int sub_sample;               ///< That is being drawn.
    ScrimViewBlock sub_sample_view;
    ScrimRenderStats stats;
} ScrimGraph;

typedef struct ScrimPass {
    const char *name;
    unsigned reads, writes;
    bool (*is_wanted)(const ScrimGraph *graph); ///< NULL if it always is.
    void (*run)(ScrimGraph *graph);
} ScrimPass;

extern const ScrimPass SCRIM_PASS_DEFORM, SCRIM_PASS_SHADOW, SCRIM_PASS_CULL, SCRIM_PASS_PREPASS,
    SCRIM_PASS_OCCLUSION, SCRIM_PASS_MASK, SCRIM_PASS_VOLUMES, SCRIM_PASS_FOLIAGE,
    SCRIM_PASS_OPAQUE, SCRIM_PASS_SCATTER, SCRIM_PASS_BACKGROUND, SCRIM_PASS_FLOOR,
    SCRIM_PASS_BLENDED, SCRIM_PASS_PARTICLES, SCRIM_PASS_SIFT, SCRIM_PASS_DEFOCUS,
    SCRIM_PASS_GATHER, SCRIM_PASS_EDGES, SCRIM_PASS_SMEAR, SCRIM_PASS_SHUTTER, SCRIM_PASS_TEMPORAL,
    SCRIM_PASS_BLOOM, SCRIM_PASS_DEVELOP;

extern const ScrimPass SCRIM_PASS_MIRROR;

/// The debug views. Each writes SHOWN, after one sub-sample of the passes that it reads from.
extern const ScrimPass SCRIM_SHOW_SHADOW_MASK, SCRIM_SHOW_NORMAL, SCRIM_SHOW_DEPTH,
    SCRIM_SHOW_MOTION, SCRIM_SHOW_LIGHTS, SCRIM_SHOW_SUMMED_LIGHT, SCRIM_SHOW_SHADOW_MAPS,
    SCRIM_SHOW_SHADOW_CHOICE, SCRIM_SHOW_PENUMBRA, SCRIM_SHOW_OCCLUSION, SCRIM_SHOW_ALBEDO,
    SCRIM_SHOW_SCATTER, SCRIM_SHOW_SKIN_MASKS, SCRIM_SHOW_PARTICLES, SCRIM_SHOW_DEFOCUS,
    SCRIM_SHOW_BLOOM, SCRIM_SHOW_LEVELS, SCRIM_SHOW_LIGHTMAPS, SCRIM_SHOW_PROBES;

// graph.c

/// Draws a frame into the picture's texture. Each part prepares once for each slice of the shutter.
/// A failure of the device is left for scrim_gpu_end.
bool scrim_graph_run(ScrimGraph *graph, const ScrimFrame *frame, const ScrimRenderOptions *options,
                     ScrimError *error);

/// How many sub-samples show each slice of the shutter.
static inline int scrim_graph_slice_samples(const ScrimGraph *graph) {
    return graph->scene.options.sub_samples / graph->history.shutter.slices;
}

/// Whether a pass has made this resource for this picture.
static inline bool scrim_graph_has(const ScrimGraph *graph, ScrimResource resource) {
    return graph->written & 1u << resource;
}

/// Gives a resource's texture this format, and the picture's size.
const ScrimGpuTexture *scrim_graph_target(ScrimGraph *graph, ScrimResource resource,
                                          ScrimGpuFormat format);
/// Starts drawing to these targets, and binds the other textures that the running pass reads.
void scrim_graph_begin(ScrimGraph *graph, ScrimGpuPass targets);
/// Starts a debug view on this colour, with the scene's depth if it is to draw items.
void scrim_graph_begin_view(ScrimGraph *graph, ScrimVec4 clear, bool draws_items);

// items.c

/// Uploads the places of the scene's items that are new, and binds the camera's.
void scrim_graph_place_items(ScrimGraph *graph);
/// Draws one of them. The pipeline's program, layout and winding are filled in, and what the
/// switches call for is bound.
void scrim_graph_draw_item(ScrimGraph *graph, int index, const ScrimRecipe *recipe,
                           ScrimSwitches switches, ScrimGpuPipeline pipeline);
/// The faces of an item that the camera sees.
ScrimGpuFaces scrim_item_faces(const ScrimItem *item);
/// Draws one triangle, which with screen.vert.glsl covers the target.
void scrim_graph_draw_screen(ScrimGraph *graph, const ScrimRecipe *recipe, ScrimSwitches switches,
                             ScrimGpuPipeline pipeline);

/// Binds a block in the running pass's own slot.
static inline void scrim_graph_set_block(ScrimGraph *graph, const void *block, size_t size) {
    scrim_uniforms_choose(graph->gpu, &graph->own_blocks, SCRIM_BLOCK_OWN, block, size);
}

static inline void scrim_graph_set_view(ScrimGraph *graph, ScrimViewBlock view) {
    scrim_uniforms_set(graph->gpu, &graph->view, SCRIM_BLOCK_VIEW, &view, sizeof view);
}

#endif
