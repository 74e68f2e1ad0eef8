/// The uniform blocks and texture slots that the shaders declare, and how a scene fills them.
#ifndef SCRIM_RENDER_BLOCKS_H
#define SCRIM_RENDER_BLOCKS_H

#include "scene.h"

enum {
    SCRIM_BLOCK_VIEW,
    SCRIM_BLOCK_SCENE,
    SCRIM_BLOCK_DRAW,
    SCRIM_BLOCK_LIGHTS,
    SCRIM_BLOCK_TOON,
    SCRIM_BLOCK_LENS,
};

/// A material's textures come first, in the order of ScrimTextureSlot. The passes that draw no mesh
/// use those slots for their own.
enum {
    SCRIM_SLOT_PANORAMA,
    SCRIM_SLOT_SCENE_COLOR,
    SCRIM_SLOT_GATHERED,
    SCRIM_SLOT_SCENE_DEPTH,
    SCRIM_SLOT_SORTED,
    SCRIM_SLOT_TILES,
    SCRIM_SLOT_BLURRED,
    SCRIM_SLOT_REFLECTANCE = SCRIM_TEXTURE_SLOT_COUNT,
    SCRIM_SLOT_ATLAS,
    SCRIM_SLOT_SHADOW_MAPS,
};

/// A zeroed one is empty.
typedef struct ScrimBlocks {
    ScrimGpuBuffer view, scene, draws, toons, lights;
} ScrimBlocks;

/// Fills all but the view, and binds the scene and the lights. False if memory runs out.
bool scrim_blocks_fill(ScrimBlocks *blocks, ScrimGpu *gpu, const ScrimScene *scene,
                       int panorama_width);
void scrim_blocks_bind_view(ScrimBlocks *blocks, ScrimGpu *gpu, ScrimViewBlock view);
void scrim_blocks_bind_item(const ScrimBlocks *blocks, ScrimGpu *gpu, const ScrimScene *scene,
                            int item);

#endif
